package healthcheck

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthvm"
)

var (
	podKind = schema.GroupKind{Kind: kube.PodKind}

	// runKinds have retries of their own, and are Degraded only for a run that has ended.
	runKinds = kindsOf("Job.batch CronJob.batch AnalysisRun.argoproj.io Experiment.argoproj.io Workflow.argoproj.io PipelineRun.tekton.dev TaskRun.tekton.dev")
	// rolloutKinds have a deadline of their own.
	rolloutKinds = kindsOf("Deployment.apps DeploymentConfig.apps.openshift.io Rollout.argoproj.io Canary.flagger.app")
)

func kindsOf(names string) map[schema.GroupKind]bool {
	kinds := map[schema.GroupKind]bool{}
	for name := range strings.FieldsSeq(names) {
		kinds[schema.ParseGroupKind(name)] = true
	}
	return kinds
}

// limitsItself reports whether a resource says by itself when it gives up.
func limitsItself(key kube.ResourceKey) bool {
	return runKinds[key.GroupKind()] || rolloutKinds[key.GroupKind()]
}

// blameOwned makes a Progressing resource Degraded if something that it owns has been Degraded for its whole grace.
func (s *survey) blameOwned(key kube.ResourceKey, owner Standing, caller *healthvm.Caller) Standing {
	if !owner.mayWait() || owner.believed || limitsItself(key) || s.cycle != nil {
		return owner
	}
	// A child whose script asks about its owner is told what the owner's check said.
	s.final.put(key, owner)
	d := descent{survey: s, caller: caller, visited: map[kube.ResourceKey]time.Time{}, failures: map[kube.ResourceKey]failure{}}
	d.visit(key, owner.restarted)

	owner.Expires = sooner(owner.Expires, d.expires)
	if len(d.failures) == 0 {
		return owner
	}
	first := slices.MinFunc(slices.Collect(maps.Values(d.failures)), func(a, b failure) int {
		return cmp.Or(a.start.Compare(b.start), a.FailingSince.Compare(b.FailingSince), compareKeys(a.key, b.key))
	})
	verdict := &health.HealthStatus{Status: health.HealthStatusDegraded, Message: describe(first.key) + " is Degraded"}
	if first.Health.Message != "" {
		verdict.Message += ": " + shorten(first.Health.Message)
	}
	if owner.badGrace != nil {
		verdict.Message += fmt.Sprintf(" (%v)", owner.badGrace)
	}
	start := later(first.start, s.checks.waveStart)
	switch end := start.Add(owner.grace); {
	case s.now.IsZero() || owner.grace == 0:
	case start.IsZero():
		// Objects that are not in a cluster have no time at all.
		return owner
	case s.now.Before(end):
		if owner.Expires = sooner(owner.Expires, end); !owner.inDoubt {
			return owner
		}
		verdict.Status = health.HealthStatusProgressing
	}
	owner.Health, owner.FailingSince, owner.cause = verdict, start, first.key
	return owner
}

// failure is an owned resource that is Degraded. The grace for it begins at start.
type failure struct {
	Standing
	key   kube.ResourceKey
	start time.Time
}

// descent looks for failures below one resource.
type descent struct {
	*survey
	caller   *healthvm.Caller
	visited  map[kube.ResourceKey]time.Time
	failures map[kube.ResourceKey]failure
	expires  time.Time
}

// siblings sums up the resources of one kind that have one owner.
type siblings struct {
	newest  time.Time
	running bool
}

// visit is given the last time at which the grace of owner, or of a resource above it, began.
func (d *descent) visit(owner kube.ResourceKey, restarted time.Time) {
	// Of two ways to one resource, the one with the later time counts.
	if before, ok := d.visited[owner]; ok && !restarted.After(before) {
		return
	}
	d.visited[owner] = restarted
	children := slices.SortedFunc(slices.Values(d.checks.neighbours.Children(owner)), func(a, b Neighbour) int { return compareKeys(a.Key, b.Key) })
	kinds := map[schema.GroupKind]siblings{}
	standings := make([]Standing, len(children))
	for i, child := range children {
		standings[i] = d.own(child, d.caller)
		// The child's own verdict reports that.
		d.cycle = nil
		kind := kinds[child.Key.GroupKind()]
		kinds[child.Key.GroupKind()] = siblings{later(kind.newest, child.Created), kind.running || standings[i].is(health.HealthStatusProgressing)}
	}
	for i, child := range children {
		standing := standings[i]
		d.expires = sooner(d.expires, standing.Expires)
		if standing.ignored || standing.is(health.HealthStatusHealthy) || standing.is(health.HealthStatusSuspended) {
			continue
		}
		if standing.is(health.HealthStatusDegraded) {
			isLivePod := child.Key.GroupKind() == podKind && !standing.ended
			if !isLivePod && (limitsItself(owner) || isEarlierRun(child, standing, kinds[child.Key.GroupKind()], restarted)) {
				continue
			}
			d.failures[child.Key] = failure{standing, child.Key, later(d.failures[child.Key].start, later(standing.FailingSince, restarted))}
		}
		if !standing.believed && child.Key.GroupKind() != podKind {
			d.visit(child.Key, later(restarted, standing.restarted))
		}
	}
}

// isEarlierRun reports whether the owner has moved on from a failed child, and only keeps it as history.
func isEarlierRun(child Neighbour, standing Standing, kind siblings, restarted time.Time) bool {
	// An operator's Deployments are its parts, and do not replace each other.
	if !rolloutKinds[child.Key.GroupKind()] && kind.newest.After(later(standing.FailingSince, child.Created)) {
		return true
	}
	return standing.ended && (kind.running || kind.newest.After(child.Created) || standing.FailingSince.Before(restarted))
}

func compareKeys(a, b kube.ResourceKey) int {
	return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}
