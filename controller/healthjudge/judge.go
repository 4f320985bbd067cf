// Package healthjudge gives the controller one health override for scripts and Go checks alike, so that a failure of
// either is named and handled in the same way.
package healthjudge

import (
	"fmt"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// maxMessageLength is in characters. The message is stored for every resource that a check fails for, and an
// Application whose status is too large can no longer be updated.
const maxMessageLength = 500

// Judge runs the script or the Go check of a resource. It is safe for concurrent use.
type Judge struct {
	*healthcheck.Checks
}

var _ health.HealthOverride = Judge{}

// For returns the Judge for overrides, which must not be modified afterwards. Make one for each batch of resources.
func For(overrides map[string]appv1.ResourceOverride) Judge {
	return Judge{healthcheck.For(overrides)}
}

// GetResourceHealth runs the Go check too, because health.GetResourceHealth would keep its error from any wrapper.
// Every error wraps a *healthcheck.Error.
func (j Judge) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	status, err := j.Checks.GetResourceHealth(obj)
	if status == nil && err == nil {
		if goCheck := health.GetHealthCheckFunc(obj.GroupVersionKind()); goCheck != nil {
			status, err = goCheck(obj)
		}
	}
	if err != nil {
		return nil, shortError{healthcheck.Attribute(obj, err)}
	}
	return status, nil
}

// Failure describes an error that a Judge returned for obj, directly or through health.GetResourceHealth.
func Failure(obj *unstructured.Unstructured, err error) healthreport.Failure {
	checkErr := healthcheck.Attribute(obj, err)
	return healthreport.Failure{Resource: healthreport.Resource(kube.GetResourceKey(obj)), Check: checkErr.Check.String(), Err: checkErr}
}

// shortError is fit to be the health message of a resource. The error that it wraps is whole.
type shortError struct {
	whole error
}

func (e shortError) Error() string {
	text := e.whole.Error()
	if short := fmt.Sprintf("%.*s", maxMessageLength, text); short != text {
		return short + "..."
	}
	return text
}

func (e shortError) Unwrap() error {
	return e.whole
}
