package syncgate

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/diff"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

var mixed = overrides{"a.io/*": broken["a.io/*"], "a.io/Sound": fixed["a.io/*"]}

func object(group, kind, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": group + "/v1", "kind": kind, "metadata": map[string]any{"name": name}, "spec": "malformed"}}
}

func running(results ...*appv1.ResourceResult) *appv1.OperationState {
	return &appv1.OperationState{Phase: synccommon.OperationRunning, SyncResult: &appv1.SyncOperationResult{Resources: results}}
}

func newGate(state *appv1.OperationState, overrides overrides) *Gate {
	return New(state, overrides, healthjudge.For(overrides))
}

// ask is a step in which the engine asks about objects and goes on waiting.
func ask(state *appv1.OperationState, overrides overrides, live ...*unstructured.Unstructured) *appv1.OperationState {
	gate := newGate(state, overrides)
	for _, obj := range live {
		_, _ = health.GetResourceHealth(obj, gate)
	}
	gate.EndStep(live)
	return state
}

// fail does what the engine does with objects whose checks fail.
func fail(t *testing.T, state *appv1.OperationState, overrides overrides, objects ...*unstructured.Unstructured) {
	t.Helper()
	gate := newGate(ask(state, overrides, objects...), overrides)
	for _, obj := range objects {
		status, err := health.GetResourceHealth(obj, gate)
		require.NoError(t, err)
		require.Equal(t, health.HealthStatusDegraded, status.Status)
		state.SyncResult.Resources = append(state.SyncResult.Resources, &appv1.ResourceResult{
			Group: obj.GroupVersionKind().Group, Kind: obj.GetKind(), Namespace: "destination", Name: obj.GetName(),
			HookPhase: synccommon.OperationFailed, Message: status.Message,
		})
	}
	state.Phase, state.Message = synccommon.OperationFailed, "failed"
	gate.EndStep(nil)
}

func TestGate(t *testing.T) {
	t.Parallel()
	widget, hook, deleted := object("a.io", "Widget", "w"), object("a.io", "Widget", "w"), object("a.io", "Widget", "w")
	hook.SetAnnotations(map[string]string{synccommon.AnnotationKeyHook: "Sync"})
	deleted.SetDeletionTimestamp(new(metav1.Now()))
	sound := object("a.io", "Sound", "s")
	blocked := func() *appv1.OperationState { return ask(running(), broken, widget) }
	doomed := func() *appv1.OperationState {
		state := running()
		fail(t, state, broken, widget)
		state.Phase = synccommon.OperationRunning
		return state
	}
	soundHook := sound.DeepCopy()
	soundHook.SetAnnotations(hook.GetAnnotations())
	for _, tt := range []struct {
		name  string
		state *appv1.OperationState
		obj   *unstructured.Unstructured
		// The engine sees Unknown only beside an error.
		want health.HealthStatusCode
	}{
		{"a verdict passes", blocked(), sound, health.HealthStatusProgressing},
		{"a script fails at first", running(), widget, health.HealthStatusUnknown},
		{"a script fails while it is awaited", blocked(), widget, health.HealthStatusDegraded},
		{"a Go check fails", blocked(), object("apps", "Deployment", "d"), health.HealthStatusDegraded},
		{"the resource is being deleted", blocked(), deleted, health.HealthStatusDegraded},
		{"a hook", running(), hook, health.HealthStatusDegraded},
		{"the rest of a failed wave", doomed(), sound, health.HealthStatusDegraded},
		{"a hook in a failed wave", doomed(), soundHook, health.HealthStatusProgressing},
		{"terminating", &appv1.OperationState{Phase: synccommon.OperationTerminating}, hook, health.HealthStatusUnknown},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			status, err := health.GetResourceHealth(tt.obj, newGate(tt.state, mixed))
			assert.Equal(t, tt.want, status.Status)
			assert.Equal(t, tt.want == health.HealthStatusUnknown, err != nil)
		})
	}
}

func TestOnlyAnAwaitedResourceBlocks(t *testing.T) {
	t.Parallel()
	widget, old := object("a.io", "Widget", "w"), object("b.io", "Old", "o")
	old.SetDeletionTimestamp(new(metav1.Now()))
	hook := func(phase synccommon.OperationPhase) *appv1.OperationState {
		return running(&appv1.ResourceResult{HookType: synccommon.HookTypeSync, HookPhase: phase})
	}
	pruned := func() *appv1.OperationState {
		return running(&appv1.ResourceResult{Group: "b.io", Kind: "Old", Name: "o", Status: synccommon.ResultCodePruned})
	}
	assert.False(t, Blocked(ask(hook(synccommon.OperationRunning), broken, widget)))
	assert.True(t, Blocked(ask(hook(synccommon.OperationSucceeded), broken, widget)))
	assert.False(t, Blocked(ask(pruned(), broken, widget, old)))
	assert.True(t, Blocked(ask(pruned(), broken, widget)))
	assert.False(t, Blocked(ask(&appv1.OperationState{Phase: synccommon.OperationSucceeded}, broken, widget)))
}

func TestKeepUnjudged(t *testing.T) {
	t.Parallel()
	sound := object("a.io", "Sound", "s")
	diffs := &diff.DiffResultList{Diffs: []diff.DiffResult{{}, {}, {Modified: true}, {}}}
	newGate(running(), mixed).KeepUnjudged([]*unstructured.Unstructured{object("a.io", "Widget", "w"), sound, sound, nil}, diffs)
	assert.Equal(t, []diff.DiffResult{{Modified: true}, {}, {Modified: true}, {}}, diffs.Diffs)
}

func TestGateNotesWhatUnblockedReads(t *testing.T) {
	t.Parallel()
	state := running()
	fail(t, state, broken, object("a.io", "Widget", "w"))
	assert.Equal(t, "failed; "+widgetFailure, state.Message)
	assert.False(t, Unblocked(state, broken))
	assert.True(t, Unblocked(state, fixed))
}
