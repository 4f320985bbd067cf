package commands

import (
	"errors"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// verdict is the health of one resource, as check and explain print it.
type verdict struct {
	Group     string `json:"group"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Status is empty for a resource that has no health.
	Status  health.HealthStatusCode `json:"status"`
	Message string                  `json:"message"`
	// Check names the check that ran last. It is empty if there is none.
	Check string `json:"check"`
	// Declined names the script that returned nil, and so handed over to a Go check.
	Declined string `json:"declined,omitempty"`
	// Failed says that the check ended in an error, which is then the message.
	Failed bool `json:"failed,omitempty"`
	// NotCounted says why the status is left out of the Application's health.
	NotCounted string `json:"notCounted,omitempty"`
}

// newVerdict describes the result of judging obj.
func newVerdict(obj *unstructured.Unstructured, result healthcheck.Result) verdict {
	gvk := obj.GroupVersionKind()
	v := verdict{
		Group: gvk.Group, Kind: gvk.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName(),
		Check: checkName(result.Check), Declined: checkName(result.Declined), Failed: result.Err != nil,
	}
	// This gives Unknown for an error, and "Pending deletion" for a resource that is being deleted.
	if status, _ := health.GetResourceHealth(obj, result); status != nil {
		v.Status, v.Message = status.Status, status.Message
	}
	if errors.Is(result.Err, healthcheck.ErrCrashed) {
		v.Message = errors.Unwrap(result.Err).Error() // A crash is shown without the check's name.
	}
	v.NotCounted = whyNotCounted(obj, v.Status)
	return v
}

// checkName is empty if there is no check.
func checkName(check healthmatch.Check) string {
	if check.Source == "" {
		return ""
	}
	return check.String()
}
