package judge

import (
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"

	"argocd-health/internal/live"
	"argocd-health/internal/neighbours"
)

// Diff compares two Judges.
type Diff struct{ Before, After *Judge }

// Change is a resource whose status is, or can be, another after than before.
type Change struct {
	Resource
	// Application is NAMESPACE/NAME, for a resource that was found through one.
	Application string   `json:"application,omitempty"`
	Before      []Health `json:"before"`
	// After is the worst, and Alternatives are the others that stock may give by chance.
	After        Health   `json:"after"`
	Alternatives []Health `json:"alternatives,omitempty"`
}

// ApplicationDiff is an Application before and after.
type ApplicationDiff struct {
	Namespace    string                    `json:"namespace"`
	Name         string                    `json:"name"`
	Before       []health.HealthStatusCode `json:"before"`
	After        health.HealthStatusCode   `json:"after"`
	Alternatives []health.HealthStatusCode `json:"alternatives,omitempty"`
	Waves        []WaveChange              `json:"waves"`
	Changes      []Change                  `json:"-"`
}

// Resources compares objs, which are each other's neighbours, and the resources of apps, which are among them.
func (d Diff) Resources(objs []*unstructured.Unstructured, apps live.Manifests) []Change {
	around := neighbours.In(objs)
	before, after := d.Before.Among(around), d.After.Among(around)
	verdict := func(j *Judge, obj *unstructured.Unstructured) Verdict {
		if apps[obj] != nil && j.JudgesApplications() {
			j.Application(apps[obj])
		}
		return j.childVerdict(obj, apps[obj])
	}
	changes := []Change{}
	for _, obj := range objs {
		if change, ok := changeOf(verdict(before, obj), verdict(after, obj)); ok {
			changes = append(changes, change)
		}
	}
	return changes
}

// changeOf returns false if nothing is known to change but, perhaps, the message.
func changeOf(before, after Verdict) (Change, bool) {
	statuses := func(v Verdict) sets.Set[Health] {
		set := sets.New[Health]()
		for _, h := range v.Possible() {
			set.Insert(Health{Status: h.Status, Blank: h.Blank})
		}
		return set
	}
	change := Change{Resource: after.Resource, Before: before.Possible(), After: after.Health, Alternatives: after.Alternatives}
	return change, !before.NotRead && !after.NotRead && !statuses(before).Equal(statuses(after))
}

// Application compares the health of app, of its resources, and what a sync would do at each wave.
func (d Diff) Application(app *live.Application) ApplicationDiff {
	before, after := d.Before.Application(app), d.After.Application(app)
	diff := ApplicationDiff{Namespace: app.Namespace, Name: app.Name, Before: before.Health, After: after.Health[0], Alternatives: after.Health[1:]}
	for i := range app.Resources {
		if change, ok := changeOf(before.Verdicts[i], after.Verdicts[i]); ok {
			change.Application = app.Namespace + "/" + app.Name
			diff.Changes = append(diff.Changes, change)
		}
	}
	diff.Waves = d.waves(app, before.Verdicts, after.Verdicts)
	return diff
}
