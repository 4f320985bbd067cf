package syncgate

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/diff"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Gate is the health override for one step of a sync on stock gitops-engine, which would wait for good on an error.
// One step notes that the engine is left waiting, the next reports Degraded, and a third fails the rest of the wave.
//
// Deprecated: the patched engine fails the task itself, so use Step.
type Gate struct {
	judge     health.HealthOverride
	overrides map[string]appv1.ResourceOverride
	state     *appv1.OperationState
	// These are as the step found them.
	terminating, blocked, doomed bool
	// unjudged are the resources for which the engine was given an error.
	unjudged []*unstructured.Unstructured
}

var _ health.HealthOverride = (*Gate)(nil)

// New returns the Gate for the next step of state. judge must judge by overrides, and run Go checks too.
func New(state *appv1.OperationState, overrides map[string]appv1.ResourceOverride, judge health.HealthOverride) *Gate {
	return &Gate{
		judge:       judge,
		overrides:   overrides,
		state:       state,
		terminating: state.Phase == synccommon.OperationTerminating,
		blocked:     Blocked(state),
		doomed:      slices.ContainsFunc(state.Operation.Info, func(note *appv1.Info) bool { return failedResult(state, note) != nil }),
	}
}

// KeepUnjudged marks as modified each live resource whose check fails. With ApplyOutOfSyncOnly the engine would skip
// it, and a mere retry would release the next wave.
func (g *Gate) KeepUnjudged(live []*unstructured.Unstructured, diffs *diff.DiffResultList) {
	if diffs == nil || len(diffs.Diffs) != len(live) {
		return
	}
	for i, obj := range live {
		if obj != nil && !diffs.Diffs[i].Modified {
			_, err := g.judge.GetResourceHealth(obj)
			diffs.Diffs[i].Modified = err != nil
		}
	}
}

// GetResourceHealth fails the task of a resource whose check fails, if the sync must wait for it.
func (g *Gate) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	status, err := g.judge.GetResourceHealth(obj)
	switch {
	case g.terminating:
		// The engine deletes a hook that may still be running, but would leave a Degraded one.
		return status, err
	case err == nil && g.doomed && !hook.IsHook(obj) && isUnsettled(status):
		return degraded("not awaited, because the health check of another resource failed"), nil
	case err == nil:
		return status, nil
	case !g.blocked && !hook.IsHook(obj):
		g.unjudged = append(g.unjudged, obj)
		return nil, err
	}
	g.note(obj)
	return degraded(healthreport.Summarize([]healthreport.Failure{healthjudge.Failure(obj, err)}).Error()), nil
}

func isUnsettled(status *health.HealthStatus) bool {
	return status != nil && status.Status != health.HealthStatusHealthy && status.Status != health.HealthStatusDegraded
}

func degraded(message string) *health.HealthStatus {
	// Without a DeletionMessage, a resource that is being deleted would read Progressing.
	return &health.HealthStatus{Status: health.HealthStatusDegraded, Message: message, DeletionMessage: message}
}

// EndStep notes the resources that the engine is left waiting for. It also adds the failed checks to the operation's
// message, in which the engine names only what it could not apply. Call it once the step's results are in the state.
func (g *Gate) EndStep(live []*unstructured.Unstructured) {
	if g.state.Phase == synccommon.OperationRunning && !g.waitsForHookOrPrune(live) {
		for _, obj := range g.unjudged {
			g.note(obj)
		}
	}
	explain(g.state)
}

// waitsForHookOrPrune reports whether the engine has another reason to wait than the health of resources.
func (g *Gate) waitsForHookOrPrune(live []*unstructured.Unstructured) bool {
	deleting := map[kube.ResourceKey]bool{}
	for _, obj := range live {
		if obj != nil && obj.GetDeletionTimestamp() != nil {
			deleting[kube.GetResourceKey(obj)] = true
		}
	}
	return slices.ContainsFunc(results(g.state), func(r *appv1.ResourceResult) bool {
		return r.HookType != "" && r.HookPhase.Running() ||
			r.Status == synccommon.ResultCodePruned && deleting[kube.NewResourceKey(r.Group, r.Kind, r.Namespace, r.Name)]
	})
}

func (g *Gate) note(obj *unstructured.Unstructured) {
	gk := obj.GroupVersionKind().GroupKind()
	addNote(g.state, failedCheckName(gk.Group, gk.Kind, obj.GetName()), digest(gk, g.overrides))
}

// Unblocked reports whether something that blocked the operation has changed, given the current overrides.
//
// Deprecated: use FindStop.
func Unblocked(state *appv1.OperationState, overrides map[string]appv1.ResourceOverride) bool {
	// Only for a full sync does the answer not depend on the resources.
	full := *state
	full.Operation.Sync = &appv1.SyncOperation{}
	return unblocked(&full, overrides, nil)
}
