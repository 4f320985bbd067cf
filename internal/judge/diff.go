package judge

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/live"
)

// Diff compares two Judges. After must be of the patched build, which leaves nothing to chance.
type Diff struct{ Before, After *Judge }

// Change is a resource whose status is, or can be, another after than before.
type Change struct {
	Resource
	// Application is NAMESPACE/NAME, for a resource that was found through one.
	Application string   `json:"application,omitempty"`
	Before      []Health `json:"before"`
	After       Health   `json:"after"`
}

// ApplicationDiff is an Application before and after.
type ApplicationDiff struct {
	Namespace string                    `json:"namespace"`
	Name      string                    `json:"name"`
	Before    []health.HealthStatusCode `json:"before"`
	After     health.HealthStatusCode   `json:"after"`
	Waves     []WaveChange              `json:"waves"`
	Changes   []Change                  `json:"-"`
}

// Resource returns false if nothing changes for obj but, perhaps, the message.
func (d Diff) Resource(obj *unstructured.Unstructured) (Change, bool) {
	return changeOf(d.Before.Verdict(obj), d.After.Verdict(obj))
}

func changeOf(before, after Verdict) (Change, bool) {
	change := Change{Resource: after.Resource, Before: before.Possible(), After: after.Health}
	return change, slices.ContainsFunc(change.Before, func(h Health) bool { return h.Status != after.Status || h.Blank != after.Blank })
}

// Application compares the health of app, of its resources, and what a sync would do at each wave.
func (d Diff) Application(app *live.Application) ApplicationDiff {
	before, after := d.Before.Application(app), d.After.Application(app)
	diff := ApplicationDiff{Namespace: app.Namespace, Name: app.Name, Before: before.Health, After: after.Health[0]}
	for i := range app.Resources {
		if change, ok := changeOf(before.Verdicts[i], after.Verdicts[i]); ok {
			change.Application = app.Namespace + "/" + app.Name
			diff.Changes = append(diff.Changes, change)
		}
	}
	diff.Waves = d.waves(app, before.Verdicts, after.Verdicts)
	return diff
}
