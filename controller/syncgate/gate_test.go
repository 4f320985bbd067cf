package syncgate

import (
	"fmt"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthjudge"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

type overrides = map[string]appv1.ResourceOverride

const widgetFailure = `failed to get resource health for "Widget" with name "w" in namespace "": wildcard override "a.io/*": <string>:1: boom`

var broken = overrides{"a.io/*": {HealthLua: `error("boom")`}, "a.io/Sound": {HealthLua: `return {status = "Progressing"}`}}

func object(group, kind, name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": group + "/v1", "kind": kind, "metadata": map[string]any{"name": name}, "spec": "malformed"}}
}

func running(results ...*appv1.ResourceResult) *appv1.OperationState {
	return &appv1.OperationState{Phase: synccommon.OperationRunning, SyncResult: &appv1.SyncOperationResult{Resources: results}}
}

func newGate(state *appv1.OperationState, overrides overrides) *Gate {
	return New(state, overrides, healthjudge.For(overrides))
}

// fail does what the engine does with objects whose checks fail.
func fail(t *testing.T, state *appv1.OperationState, overrides overrides, objects ...*unstructured.Unstructured) {
	t.Helper()
	gate := newGate(state, overrides)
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
	gate.Explain()
}

func TestGate(t *testing.T) {
	t.Parallel()
	widget, hook, deleted := object("a.io", "Widget", "w"), object("a.io", "Widget", "w"), object("a.io", "Widget", "w")
	hook.SetAnnotations(map[string]string{synccommon.AnnotationKeyHook: "Sync"})
	deleted.SetDeletionTimestamp(new(metav1.Now()))
	afterHook := func(phase synccommon.OperationPhase) *appv1.OperationState {
		return running(&appv1.ResourceResult{HookType: synccommon.HookTypeSync, HookPhase: phase})
	}
	for _, tt := range []struct {
		name  string
		state *appv1.OperationState
		obj   *unstructured.Unstructured
		// The engine sees Unknown only beside an error.
		want health.HealthStatusCode
	}{
		{"a verdict passes", running(), object("a.io", "Sound", "s"), health.HealthStatusProgressing},
		{"a script fails", running(&appv1.ResourceResult{HookPhase: synccommon.OperationRunning}), widget, health.HealthStatusDegraded},
		{"a Go check fails", running(), object("apps", "Deployment", "d"), health.HealthStatusDegraded},
		{"the resource is being deleted", running(), deleted, health.HealthStatusDegraded},
		{"the hook itself", afterHook(synccommon.OperationRunning), hook, health.HealthStatusDegraded},
		{"beside a running hook", afterHook(synccommon.OperationRunning), widget, health.HealthStatusUnknown},
		{"after the hook", afterHook(synccommon.OperationSucceeded), widget, health.HealthStatusDegraded},
		{"terminating", &appv1.OperationState{Phase: synccommon.OperationTerminating}, hook, health.HealthStatusUnknown},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			status, err := health.GetResourceHealth(tt.obj, newGate(tt.state, broken))
			assert.Equal(t, tt.want, status.Status)
			assert.Equal(t, tt.want == health.HealthStatusUnknown, err != nil)
			assert.Equal(t, tt.want == health.HealthStatusDegraded, Blocked(tt.state))
		})
	}
}

func TestExplainNamesEachCheckOnceInEveryLaterStep(t *testing.T) {
	t.Parallel()
	state := running(&appv1.ResourceResult{Group: "a.io", Kind: "Sound", Name: "w", HookPhase: synccommon.OperationFailed, Message: "really degraded"})
	fail(t, state, broken, object("a.io", "Widget", "w"), object("a.io", "Gadget", "g"))
	assert.Equal(t, "failed; "+widgetFailure, state.Message)

	// The script is fixed while a SyncFail hook runs.
	fail(t, state, nil)
	assert.Equal(t, "failed; "+widgetFailure, state.Message)
}

func TestNotesAreBounded(t *testing.T) {
	t.Parallel()
	many := overrides{}
	var objects []*unstructured.Unstructured
	for i := range 3 * maxNotes {
		kind := fmt.Sprint("Kind", i)
		many["a.io/"+kind] = broken["a.io/*"]
		objects = append(objects, object("a.io", kind, "x"))
	}
	state := running()
	fail(t, state, many, objects...)
	assert.Len(t, state.Operation.Info, maxNotes)
}

func TestUnblocked(t *testing.T) {
	t.Parallel()
	state := running()
	fail(t, state, broken, object("a.io", "Widget", "w"))
	failing, fixed := broken["a.io/*"], broken["a.io/Sound"]
	for name, tt := range map[string]struct {
		overrides overrides
		want      bool
	}{
		"nothing changed":       {broken, false},
		"another key changed":   {overrides{"a.io/*": failing, "*/*": fixed}, false},
		"the script changed":    {overrides{"a.io/*": fixed}, true},
		"libraries were opened": {overrides{"a.io/*": {HealthLua: failing.HealthLua, UseOpenLibs: true}}, true},
		"a better key came":     {overrides{"a.io/*": failing, "a.io/Widget": fixed}, true},
		"the key went":          {nil, true},
	} {
		assert.Equal(t, tt.want, Unblocked(state, tt.overrides), name)
	}
}

func TestUsersInfoIsKept(t *testing.T) {
	t.Parallel()
	reason := &appv1.Info{Name: "Reason", Value: "release"}
	shared := []*appv1.Info{reason, nil}
	state := running()
	state.Operation.Info = shared[:1]
	assert.False(t, Blocked(state))

	fail(t, state, broken, object("a.io", "Widget", "w"))
	assert.True(t, Blocked(state))
	assert.Nil(t, shared[1])

	Reset(state)
	assert.Equal(t, []*appv1.Info{reason}, state.Operation.Info)
}

func TestUnreadableSettings(t *testing.T) {
	t.Parallel()
	state := running()
	NoteUnreadableSettings(state)
	assert.True(t, Blocked(state))
	assert.True(t, Unblocked(state, broken))

	Reset(state)
	assert.False(t, Unblocked(state, broken))
}
