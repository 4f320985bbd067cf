package syncgate

import (
	"fmt"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

type overrides = map[string]appv1.ResourceOverride

const widgetFailure = `failed to get resource health for "Widget" with name "w" in namespace "": wildcard override "a.io/*": <string>:1: boom`

var (
	broken = overrides{"a.io/*": {HealthLua: `error("boom")`}}
	fixed  = overrides{"a.io/*": {HealthLua: `return {status = "Progressing"}`}}
)

func newSync() *appv1.OperationState {
	return &appv1.OperationState{Operation: appv1.Operation{Sync: &appv1.SyncOperation{}}, SyncResult: &appv1.SyncOperationResult{Revision: "abc"}}
}

// step has the engine ask about objects, and leave their tasks and the operation in phase.
func step(s Step, phase synccommon.OperationPhase, objects ...*unstructured.Unstructured) *appv1.OperationState {
	s.Judge = healthcheck.For(s.Overrides).Judge
	for _, obj := range objects {
		_, _ = health.GetResourceHealth(obj, &s)
		s.State.SyncResult.Resources = append(s.State.SyncResult.Resources,
			&appv1.ResourceResult{Group: "a.io", Kind: obj.GetKind(), Namespace: "destination", Name: obj.GetName(), HookPhase: phase})
	}
	s.State.Phase, s.State.Message = phase, "engine"
	s.End()
	return s.State
}

func stopped(objects ...*unstructured.Unstructured) *appv1.OperationState {
	return step(Step{State: newSync(), Overrides: broken}, synccommon.OperationFailed, objects...)
}

func TestOnlyAFailedTaskIsNoted(t *testing.T) {
	t.Parallel()
	for phase, want := range map[synccommon.OperationPhase]bool{
		synccommon.OperationFailed: true, synccommon.OperationError: true, synccommon.OperationRunning: false, synccommon.OperationSucceeded: false,
	} {
		assert.Equal(t, want, Blocked(step(Step{State: newSync(), Overrides: broken}, phase, widget("w"))), phase)
	}
	terminating := newSync()
	terminating.Phase = synccommon.OperationTerminating
	assert.False(t, Blocked(step(Step{State: terminating, Overrides: broken}, synccommon.OperationFailed, widget("w"))))
}

func TestEachCheckIsNamedOnceInEveryLaterStep(t *testing.T) {
	t.Parallel()
	state := stopped(widget("w"), widget("x"))
	assert.Equal(t, "engine; "+widgetFailure, state.Message)

	// The script is fixed while a SyncFail hook runs.
	assert.Equal(t, "engine; "+widgetFailure, step(Step{State: state, Overrides: fixed}, synccommon.OperationFailed).Message)
}

func TestDegradedResourceIsNotedOnlyIfHeld(t *testing.T) {
	t.Parallel()
	degraded := overrides{"a.io/*": {HealthLua: `return {status = "Degraded"}`}}
	assert.False(t, Blocked(step(Step{State: newSync(), Overrides: degraded}, synccommon.OperationFailed, widget("w"))))

	state := step(Step{State: newSync(), Overrides: degraded, Resources: heldWidget()}, synccommon.OperationFailed, widget("w"))
	assert.False(t, unblocked(state, fixed, heldWidget()))
	assert.True(t, unblocked(state, degraded, nil))
}

func TestFailureThatOnlyTheSyncSawHolds(t *testing.T) {
	t.Parallel()
	app := &appv1.Application{Status: appv1.ApplicationStatus{OperationState: stopped(widget("x"), widget("w"))}}
	assert.True(t, IsHeld(compared(app, verdict(health.HealthStatusProgressing))[0]))
}

func TestNotesAreBounded(t *testing.T) {
	t.Parallel()
	many := overrides{}
	var objects []*unstructured.Unstructured
	for i := range 3 * maxNotes {
		objects = append(objects, widget("w"))
		objects[i].SetKind(fmt.Sprint("Kind", i))
		many["a.io/"+objects[i].GetKind()] = broken["a.io/*"]
	}
	assert.Len(t, step(Step{State: newSync(), Overrides: many}, synccommon.OperationFailed, objects...).Operation.Info, maxNotes)
}

func TestUnblocked(t *testing.T) {
	t.Parallel()
	failing, sound := broken["a.io/*"], fixed["a.io/*"]
	state := stopped(widget("w"), widget("x"))
	state.SyncResult.Resources[0].HookPhase = synccommon.OperationSucceeded // The one that the note names recovered.
	for name, tt := range map[string]struct {
		overrides overrides
		want      bool
	}{
		"nothing changed":       {broken, false},
		"another key changed":   {overrides{"a.io/*": failing, "*/*": sound}, false},
		"the script changed":    {fixed, true},
		"libraries were opened": {overrides{"a.io/*": {HealthLua: failing.HealthLua, UseOpenLibs: true}}, true},
		"a better key came":     {overrides{"a.io/*": failing, "a.io/Widget": sound}, true},
		"the key went":          {nil, true},
	} {
		assert.Equal(t, tt.want, unblocked(state, tt.overrides, nil), name)
	}
}

func TestUsersInfoIsKept(t *testing.T) {
	t.Parallel()
	reason := &appv1.Info{Name: "Reason", Value: "release"}
	shared := []*appv1.Info{reason, nil}
	state := newSync()
	state.Operation.Info = shared[:1]
	assert.False(t, Blocked(state))

	step(Step{State: state, Overrides: broken}, synccommon.OperationFailed, widget("w"))
	assert.True(t, Blocked(state))
	assert.Nil(t, shared[1])

	Reset(state)
	assert.Equal(t, []*appv1.Info{reason}, state.Operation.Info)
}
