package healthcheck

import (
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
)

// Result is what became of judging one resource.
type Result struct {
	// Status is the verdict. It is nil if the resource has no health, or the check failed.
	Status *health.HealthStatus
	// Check is the one that answered, or failed. It is the zero Check if the resource has none.
	Check healthmatch.Check
	// Declined is the script that returned nil, and so handed over to the Go check.
	Declined healthmatch.Check
	// Stale is what a built-in script answered, if that was about an older spec and Status is Progressing in its place.
	Stale *health.HealthStatus
	// Expires is when a grace ends, and the resource must be judged again. It is zero if none is running.
	Expires time.Time
	// Since is when the failure began, if the check says so. Status is then Degraded, or Progressing in the grace.
	Since time.Time
	// Cause is the owned resource whose failure decided Status, if one did.
	Cause kube.ResourceKey
	// Asked is whether a script called healthOf().
	Asked bool
	// inDoubt is for a resource that has no health, but may still be waiting for one that it owns.
	inDoubt bool
	// Err is an *Error if the check failed.
	Err error
}

// GetResourceHealth makes a Result a health.HealthOverride that runs nothing. health.GetResourceHealth(obj, result)
// then gives the health to show: Unknown for a failed check, and "Pending deletion" for an object that is going.
func (r Result) GetResourceHealth(*unstructured.Unstructured) (*health.HealthStatus, error) {
	if r.Err != nil {
		return nil, shortError{r.Err}
	}
	return r.Status, nil
}

func (r Result) with(status *health.HealthStatus, err error) Result {
	if err != nil {
		r.Err = &Error{Check: r.Check, Err: err}
	} else {
		r.Status = status
	}
	return r
}
