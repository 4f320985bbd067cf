// Package verdict judges resources, and an Application made of them, as the application controller does.
package verdict

import (
	"fmt"
	"reflect"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// Verdict is the health of one resource.
type Verdict struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Status is empty for a resource that has no health.
	Status  health.HealthStatusCode `json:"status"`
	Message string                  `json:"message"`
	// Check names the check that gave the status, or the script that declined to. It is empty if there is none.
	Check string `json:"check"`
	// Declined names the script that returned nil, and so handed over to a Go check.
	Declined string `json:"declined,omitempty"`
	// Failed says that the check ended in an error, which is then the message.
	Failed bool `json:"failed,omitempty"`
	// NotCounted is why the status has no part in the Application's.
	NotCounted string `json:"notCounted,omitempty"`
}

// Judge runs the check for obj.
func Judge(checks *healthcheck.Checks, obj *unstructured.Unstructured) Verdict {
	gvk := obj.GroupVersionKind()
	v := Verdict{Group: gvk.Group, Kind: gvk.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}
	status, err := evaluate(obj, healthjudge.Judge{Checks: checks})
	if v.Failed = err != nil; status != nil {
		v.Status, v.Message = status.Status, status.Message
	}

	check := checks.CheckFor(obj)
	if check.Script != "" && handedOver(checks, obj, status, v.Failed) {
		v.Declined = check.String()
		check = healthmatch.Check{Source: healthmatch.SourceGo, Key: lua.GetConfigMapKey(gvk)}
	}
	if check.Source != "" {
		v.Check = check.String()
	}
	v.NotCounted = whyNotCounted(obj, v.Status)
	return v
}

// evaluate survives the Go checks, which trust the API server to have validated and defaulted the object.
func evaluate(obj *unstructured.Unstructured, judge health.HealthOverride) (status *health.HealthStatus, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the check crashed: %v", cause)
			status = &health.HealthStatus{Status: health.HealthStatusUnknown, Message: err.Error()}
		}
	}()
	return health.GetResourceHealth(obj, judge)
}

// handedOver reports whether a script left obj to its Go check, which the controller's judge does not say. A script may
// print, so it is run again only if the outcome could be the Go check's.
func handedOver(checks *healthcheck.Checks, obj *unstructured.Unstructured, got *health.HealthStatus, failed bool) bool {
	if health.GetHealthCheckFunc(obj.GroupVersionKind()) == nil {
		return false
	}
	if byGo, err := evaluate(obj, nil); failed != (err != nil) || !failed && !reflect.DeepEqual(got, byGo) {
		return false
	}
	status, err := checks.GetResourceHealth(obj)
	return status == nil && err == nil
}
