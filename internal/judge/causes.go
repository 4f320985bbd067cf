package judge

import (
	"cmp"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/live"
	"argocd-health/util/lua/healthcheck"
)

// runKinds stay behind as history when they have failed.
var runKinds = []string{"Job.batch", "AnalysisRun.argoproj.io", "Experiment.argoproj.io", "Workflow.argoproj.io", "PipelineRun.tekton.dev", "TaskRun.tekton.dev"}

// Trail is a resource that is not Healthy or stands above one, and what is wrong below it.
type Trail struct {
	Verdict
	// Application is the NAMESPACE/NAME of the nearest one above it.
	Application string
	// Below has the worst first.
	Below []Trail
	// Repeated says that the resource was reached before, and what is below it is given there.
	Repeated bool
}

// Culprit is a resource whose status nothing below it explains.
type Culprit struct {
	Verdict
	Application string `json:"application"`
	// Via is the way down to it.
	Via []Resource `json:"via"`
}

// Tracer follows child Applications and owners down to what is wrong.
type Tracer struct {
	// Read gives an Application that was not read with its parent, and the Judge for its Argo CD. It gives nil if it cannot.
	Read func(live.Instance, Resource) (*Judge, *live.Application)
	// Incomplete is told of each child on the way that has something that was not read.
	Incomplete func(*Judge, *live.Application)
}

// Trace returns a Trail for each resource that keeps app from being Healthy, or may hold up its sync.
func (t Tracer) Trace(j *Judge, app *live.Application) []Trail {
	d := descent{t, map[string]bool{app.ID: true}}
	return d.application(j, app)
}

type descent struct {
	Tracer
	// entered has the ID of each Application that was reached.
	entered map[string]bool
}

func (d descent) application(j *Judge, app *live.Application) (trails []Trail) {
	judged := j.Application(app)
	owners := owners{d, j.around(app), app, map[Resource]bool{}}
	isSyncOpen := app.Status.OperationState != nil && !app.Status.OperationState.Phase.Successful()
	for i, v := range judged.Verdicts {
		matters := v.NotCounted == "" || v.NotCounted == child || isSyncOpen && (v.NotCounted == isHook || v.NotCounted == ignored)
		if !matters || !v.IsUnwell() {
			continue
		}
		if r := app.Resources[i]; live.IsApplication(r.Live) {
			trails = append(trails, d.child(j, r, owners.start(v)))
		} else if trail, ok := owners.trail(v); ok {
			trails = append(trails, trail)
		}
	}
	return worstFirst(trails)
}

func (d descent) child(j *Judge, r live.Resource, trail Trail) Trail {
	app := r.Child
	if r.RunBy != nil {
		j, app = d.Read(*r.RunBy, trail.Resource)
	}
	if app == nil {
		return trail
	}
	if trail.Repeated = d.entered[app.ID]; trail.Repeated {
		return trail
	}
	d.entered[app.ID] = true
	if app.NotRead != "" || slices.ContainsFunc(app.Resources, j.Misses) {
		d.Incomplete(j, app)
	}
	trail.Below = d.application(j, app)
	return trail
}

// owners goes down through what the resources of one Application own.
type owners struct {
	descent descent
	judge   *Judge
	app     *live.Application
	// hasTrail has each resource that was reached. It is false until the search below it has ended, which cuts a cycle.
	hasTrail map[Resource]bool
}

func (o owners) start(v Verdict) Trail {
	return Trail{Verdict: v, Application: o.app.Namespace + "/" + o.app.Name}
}

// trail returns false if nothing is wrong at or below a resource.
func (o owners) trail(v Verdict) (Trail, bool) {
	trail := o.start(v)
	if has, reached := o.hasTrail[v.Resource]; reached {
		trail.Repeated = true
		return trail, has
	}
	o.hasTrail[v.Resource] = false
	// A Healthy or Suspended owner is believed, and a failed check is its own cause.
	if o.judge.neighbours != nil && (v.canBe("") || v.canBe(health.HealthStatusProgressing) || v.canBe(health.HealthStatusDegraded)) {
		owned := slices.Clone(o.judge.neighbours.Children(kube.NewResourceKey(v.Group, v.Kind, v.Namespace, v.Name)))
		slices.SortFunc(owned, func(a, b healthcheck.Neighbour) int { return cmp.Compare(a.Key.String(), b.Key.String()) })
		for _, n := range owned {
			below := o.judge.Verdict(n.Object)
			if below.NotCounted == ignored || below.Status == health.HealthStatusDegraded && isEarlierRun(n, owned) {
				continue
			}
			// An ApplicationSet owns Applications.
			if live.IsApplication(n.Object) && below.IsUnwell() {
				trail.Below = append(trail.Below, o.descent.child(o.judge, live.Resource{RunBy: o.app.InstanceOf(n.Object)}, o.start(below)))
			} else if next, ok := o.trail(below); ok {
				trail.Below = append(trail.Below, next)
			}
		}
	}
	trail.Below, o.hasTrail[v.Resource] = worstFirst(trail.Below), v.IsUnwell() || len(trail.Below) > 0
	return trail, o.hasTrail[v.Resource]
}

// isEarlierRun reports whether a failed resource has ended, and its owner has made another since.
func isEarlierRun(failed healthcheck.Neighbour, siblings []healthcheck.Neighbour) bool {
	phase, _, _ := unstructured.NestedString(failed.Object.Object, "status", "phase")
	hasEnded := slices.Contains(runKinds, failed.Key.GroupKind().String()) || failed.Key.Kind == kube.PodKind && phase == "Failed"
	return hasEnded && slices.ContainsFunc(siblings, func(n healthcheck.Neighbour) bool {
		return n.Key.GroupKind() == failed.Key.GroupKind() && n.Created.After(failed.Created)
	})
}

func worstFirst(trails []Trail) []Trail {
	slices.SortStableFunc(trails, func(a, b Trail) int { return compareStatuses(b.worst(), a.worst()) })
	return trails
}

func (t Trail) worst() health.HealthStatusCode {
	if len(t.Below) == 0 {
		return t.Status
	}
	return slices.MaxFunc([]health.HealthStatusCode{t.Status, t.Below[0].worst()}, compareStatuses)
}

// Culprits returns the ends of trails, and what is worse than all below it, as a child whose sync has failed may be.
// Applications that hold each other are the cause only if there is no other.
func Culprits(trails []Trail) []Culprit {
	ends, repeated := []Culprit{}, []Culprit{}
	var visit func(trails []Trail, via []Resource)
	visit = func(trails []Trail, via []Resource) {
		for _, t := range trails {
			switch end := (Culprit{t.Verdict, t.Application, via}); {
			case t.Repeated:
				end.Message = "Applications that hold each other keep each other's status"
				repeated = append(repeated, end)
			case len(t.Below) == 0:
				ends = append(ends, end)
			default:
				visit(t.Below, append(slices.Clip(via), t.Resource))
				if compareStatuses(t.Status, t.Below[0].worst()) > 0 {
					ends = append(ends, end)
				}
			}
		}
	}
	if visit(trails, []Resource{}); len(ends) == 0 {
		return repeated
	}
	return ends
}
