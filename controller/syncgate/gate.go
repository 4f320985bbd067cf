// Package syncgate stops a sync that would have to wait for a verdict that no check can give, and remembers why it
// stopped, so that automated sync can go on once the cause is gone.
package syncgate

import (
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Gate is the health override for one step of a sync. Given an error, gitops-engine would wait for the resource for
// good, so the Gate reports Degraded in its place.
type Gate struct {
	judge       health.HealthOverride
	overrides   map[string]appv1.ResourceOverride
	state       *appv1.OperationState
	terminating bool
	hookRunning bool
}

var _ health.HealthOverride = (*Gate)(nil)

// New returns the Gate for the next step of state. judge must judge by overrides, and run Go checks too.
func New(state *appv1.OperationState, overrides map[string]appv1.ResourceOverride, judge health.HealthOverride) *Gate {
	return &Gate{
		judge:       judge,
		overrides:   overrides,
		state:       state,
		terminating: state.Phase == synccommon.OperationTerminating,
		hookRunning: slices.ContainsFunc(results(state), func(result *appv1.ResourceResult) bool {
			return result.HookType != "" && result.HookPhase.Running()
		}),
	}
}

// GetResourceHealth fails the task of a resource whose check fails, and notes that in the operation.
func (g *Gate) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	status, err := g.judge.GetResourceHealth(obj)
	switch {
	case err == nil:
		return status, nil
	case g.terminating:
		// The engine deletes a hook that may still be running, but would leave a Degraded one.
		return nil, err
	case g.hookRunning && !hook.IsHook(obj):
		// While it waits for a hook, the engine also asks about resources that it will not wait for. If it does need
		// this one, it asks again after the hook.
		return nil, err
	}
	noteFailedCheck(g.state, obj, g.overrides)
	message := healthreport.Summarize([]healthreport.Failure{healthjudge.Failure(obj, err)}).Error()
	// Without a DeletionMessage, a resource that is being deleted would read Progressing.
	return &health.HealthStatus{Status: health.HealthStatusDegraded, Message: message, DeletionMessage: message}, nil
}

// Explain adds the failed checks to the operation's message, in which the engine names only what it could not apply.
// Call it once the step's results are in the state.
func (g *Gate) Explain() {
	for _, note := range g.state.Operation.Info {
		if result := failedResult(g.state, note); result != nil {
			g.state.Message += "; " + result.Message
		}
	}
}

func results(state *appv1.OperationState) appv1.ResourceResults {
	if state.SyncResult == nil {
		return nil
	}
	return state.SyncResult.Resources
}
