package syncgate

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Step is the health override for one step of a sync. It remembers the results that stop the sync.
type Step struct {
	State     *appv1.OperationState
	Overrides map[string]appv1.ResourceOverride
	Judge     func(*unstructured.Unstructured) healthcheck.Result
	// Resources are those of the step's comparison.
	Resources []appv1.ResourceStatus

	stops []stopCause
}

type stopCause struct {
	key            kube.ResourceKey
	value, message string
}

var _ health.HealthOverride = (*Step)(nil)

// GetResourceHealth is Judge for gitops-engine.
func (s *Step) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	key, result := kube.GetResourceKey(obj), s.Judge(obj)
	switch {
	case s.State.Phase == synccommon.OperationTerminating:
	case result.Err != nil:
		summary := healthreport.Summarize([]healthreport.Failure{healthreport.FailureOf(obj, result)})
		s.stops = append(s.stops, stopCause{key, digest(key.GroupKind(), s.Overrides), summary.Error()})
	case result.Status != nil && result.Status.Status == health.HealthStatusDegraded && isHeldIn(s.Resources, key):
		s.stops = append(s.stops, stopCause{key, untilHealthy, key.String() + notHealthySince + result.Status.Message})
	}
	return result.GetResourceHealth(obj)
}

// End notes what stopped the sync, and adds it to the operation's message, in which gitops-engine names only what it
// could not apply. Call it once the step's results are in the State.
func (s *Step) End() {
	for _, result := range results(s.State) {
		if i := slices.IndexFunc(s.stops, func(c stopCause) bool { return isResultOf(c.key, resultKey(result)) }); i >= 0 && isUnsuccessful(result.HookPhase) {
			result.HookPhase, result.Message = synccommon.OperationFailed, s.stops[i].message
			addNote(s.State, failedCheckName(result.Group, result.Kind, result.Name), s.stops[i].value)
		}
	}
	explain(s.State)
}

func resultKey(result *appv1.ResourceResult) kube.ResourceKey {
	return kube.NewResourceKey(result.Group, result.Kind, result.Namespace, result.Name)
}

func isUnsuccessful(phase synccommon.OperationPhase) bool {
	return phase.Completed() && !phase.Successful()
}
