package healthcheck

import (
	"fmt"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
)

// guardStale keeps a built-in script from repeating its verdict on an older spec.
func guardStale(obj *unstructured.Unstructured, result Result) Result {
	builtin := result.Check.Source == healthmatch.SourceExactBuiltin || result.Check.Source == healthmatch.SourceWildcardBuiltin
	if !builtin || result.Status == nil {
		return result
	}
	guard := StaleGuardOf(obj.GroupVersionKind())
	if !guard.Acts {
		return result
	}
	conditions := fields(obj.Object).child("status").conditions()
	wait := awaitedGeneration(obj, conditions)
	// The generation also rises when deletion starts, and a paused controller may never observe it.
	if wait == nil || obj.GetDeletionTimestamp() != nil || pausedBy(obj) != "" || slices.ContainsFunc(conditions, isPausedCondition) {
		return result
	}
	if result.Status.Status == health.HealthStatusHealthy || result.Status.Status == health.HealthStatusDegraded && guard.Failures && areDated(conditions) {
		result.Status, result.Stale = wait, result.Status
	}
	return result
}

// awaitedGeneration returns Progressing if the status describes an older spec, and otherwise nil. The newest number
// counts, because many controllers leave an old one on a condition that they no longer write.
func awaitedGeneration(obj *unstructured.Unstructured, conditions []fields) *health.HealthStatus {
	generation := fields(obj.Object).child("metadata").wholeNumber("generation")
	seen := newestObserved(fields(obj.Object).child("status").wholeNumber("observedGeneration"), conditions)
	if generation <= 0 || seen == 0 || seen >= generation {
		return nil
	}
	return &health.HealthStatus{
		Status:  health.HealthStatusProgressing,
		Message: fmt.Sprintf("Waiting for the controller to observe generation %d (it has seen %d)", generation, seen),
	}
}

// newestObserved takes 0 for no number. Flux starts at -1.
func newestObserved(newest int64, conditions []fields) int64 {
	for _, c := range conditions {
		if seen := c.wholeNumber("observedGeneration"); seen != 0 && (newest == 0 || seen > newest) {
			newest = seen
		}
	}
	return newest
}

// areDated reports whether a failure can be told to be old. Some controllers advance status.observedGeneration only
// when they succeed, so by that number alone a current failure would look old for ever.
func areDated(conditions []fields) bool {
	return len(conditions) > 0 && !slices.ContainsFunc(conditions, func(c fields) bool { return c.wholeNumber("observedGeneration") == 0 })
}
