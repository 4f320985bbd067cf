package judge

import (
	"cmp"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/ignore"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/live"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// This file follows the controller's setApplicationHealth, which is not exported. The e2e suite compares the two.

// Why a resource is left out of its Application's health.
const (
	skipped = "skipped"
	isHook  = "hook"
	ignored = "ignore-healthcheck"
	child   = "child Application"
	itself  = "the Application itself"
	missing = "missing"
)

// Application is the health of a live Application.
type Application struct {
	// Health lists what it can be, the worst first.
	Health []health.HealthStatusCode
	// Verdicts has one for each of the Application's resources, in their order.
	Verdicts []Verdict
}

// JudgesApplications reports whether a child Application has a health, which takes a check in the settings.
func (j *Judge) JudgesApplications() bool {
	return j.hasCheck(appv1.ApplicationSchemaGroupVersionKind.GroupKind())
}

// Misses reports whether a resource was not read, and may have a health.
func (j *Judge) Misses(r live.Resource) bool {
	return r.NotRead != "" && (!r.Withheld || j.hasCheck(r.GroupVersionKind().GroupKind()) || r.OfCrossplane && j.stock == nil)
}

func (j *Judge) judgeResources(app *live.Application) Application {
	judged := Application{Verdicts: make([]Verdict, len(app.Resources))}
	j = j.around(app)
	var isExpected, exists bool
	for i, r := range app.Resources {
		v := j.liveVerdict(app, r)
		if judged.Verdicts[i] = v; v.NotCounted != skipped && v.NotCounted != isHook {
			isExpected, exists = true, exists || v.NotCounted != missing
		}
	}
	switch {
	case app.NotRead != "":
		judged.Health = []health.HealthStatusCode{health.HealthStatusUnknown}
	case isExpected && !exists:
		judged.Health = []health.HealthStatusCode{health.HealthStatusMissing}
	default:
		judged.Health = Overall(judged.Verdicts)
	}
	return judged
}

func (j *Judge) liveVerdict(app *live.Application, r live.Resource) Verdict {
	v := Verdict{Resource: Resource{r.Group, r.Kind, r.Namespace, r.Name}}
	switch {
	case j.Misses(r):
		if v.Status, v.Message, v.NotRead = health.HealthStatusUnknown, "not read: "+r.NotRead, true; r.Hook {
			v.NotCounted = isHook
		}
	case r.Live == nil && r.Hook:
		v.NotCounted = isHook
	case r.Withheld && !isReportedMissing(app, r):
		// It has no health, whatever it holds.
	case r.Live == nil:
		v.Status, v.NotCounted = health.HealthStatusMissing, missing
	case r.Child == app || app.UID != "" && r.Live.GetUID() == app.UID:
		v = j.Verdict(r.Live)
		v.NotCounted, v.Alternatives = itself, nil
	default:
		v = j.childVerdict(r.Live, r.Child)
	}
	return v
}

// isReportedMissing takes the controller's word, which depends on no check.
func isReportedMissing(app *live.Application, r live.Resource) bool {
	if r.Health != nil {
		return r.Health.Status == health.HealthStatusMissing
	}
	return r.Status != appv1.SyncStatusCodeSynced && app.Status.Health.Status == health.HealthStatusMissing
}

// Overall returns each health that an Application of these resources can have, the worst first.
func Overall(verdicts []Verdict) []health.HealthStatusCode {
	choices := [][]health.HealthStatusCode{{health.HealthStatusHealthy}}
	for _, v := range verdicts {
		var statuses []health.HealthStatusCode
		for _, h := range v.Possible() {
			if h.NotCounted != "" {
				h.Status = ""
			}
			statuses = append(statuses, cmp.Or(h.Status, health.HealthStatusHealthy))
		}
		choices = append(choices, statuses)
	}
	return possibleWorst(choices, compareStatuses)
}

// possibleWorst returns what the worst value can be when one is picked from each list, the worst first.
func possibleWorst[T comparable](choices [][]T, compare func(a, b T) int) []T {
	floor := slices.MinFunc(choices[0], compare)
	for _, values := range choices {
		if best := slices.MinFunc(values, compare); compare(best, floor) > 0 {
			floor = best
		}
	}
	possible := slices.DeleteFunc(slices.Concat(choices...), func(value T) bool { return compare(value, floor) < 0 })
	slices.SortFunc(possible, func(a, b T) int { return compare(b, a) })
	return slices.Compact(possible)
}

func whyNotCounted(obj *unstructured.Unstructured, status health.HealthStatusCode) string {
	switch {
	case hook.Skip(obj):
		return skipped
	case hook.IsHook(obj) || ignore.Ignore(obj):
		return isHook
	case obj.GetAnnotations()[common.AnnotationIgnoreHealthCheck] == "true":
		return ignored
	case live.IsApplication(obj) && (status == health.HealthStatusMissing || status == health.HealthStatusUnknown):
		return child
	}
	return ""
}
