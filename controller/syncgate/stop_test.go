package syncgate

import (
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func findStop(app *appv1.Application, now overrides) Stop {
	return FindStop(app, &appv1.SyncStatus{Status: appv1.SyncStatusCodeSynced, Revision: "abc"}, nil, func() (overrides, error) { return now, nil })
}

func TestStopOutlivesASelectiveSync(t *testing.T) {
	t.Parallel()
	app := &appv1.Application{Status: appv1.ApplicationStatus{OperationState: stopped(widget("w"))}}
	standing := findStop(app, broken).Error
	require.NotNil(t, standing)
	assert.Equal(t, "Failed last sync attempt to [abc]: engine; "+widgetFailure, standing.Message)

	selective := newSync()
	selective.Phase, selective.StartedAt = synccommon.OperationSucceeded, metav1.Unix(20, 0)
	selective.Operation.Sync.Resources = []appv1.SyncOperationResource{{Name: "unrelated"}}
	app.Status.OperationState = selective
	app.Status.Conditions = []appv1.ApplicationCondition{*standing, {Type: appv1.ApplicationConditionComparisonError, Message: widgetFailure, LastTransitionTime: new(metav1.Unix(10, 0))}}
	assert.Equal(t, Stop{Error: standing, Owed: standing}, findStop(app, broken))

	rerun := Stop{Owed: standing, Over: true, Rerun: true}
	app.Status.Conditions[1].Message = `override "b.io/Unrelated": boom`
	assert.Equal(t, rerun, findStop(app, fixed))
	app.Status.Conditions = app.Status.Conditions[:1]
	assert.Equal(t, rerun, findStop(app, fixed))

	app.Status.Conditions[0].Message = "Failed last sync attempt to [abc]: one or more objects failed to apply"
	assert.Zero(t, findStop(app, fixed))
}

func TestStoppedPartialSyncOwesAFullOneOnlyIfThatWasStoppedToo(t *testing.T) {
	t.Parallel()
	full, partial := stopped(widget("w")), stopped(widget("w"))
	partial.Operation.Sync.Resources = []appv1.SyncOperationResource{{Name: "w"}}
	app := &appv1.Application{Status: appv1.ApplicationStatus{OperationState: partial}}
	stillHeld := FindStop(app, &appv1.SyncStatus{}, heldWidget(), func() (overrides, error) { return broken, nil })
	require.NotNil(t, stillHeld.Error)
	assert.True(t, findStop(app, broken).Over, "the resource has been Healthy")

	app.Status.Conditions = []appv1.ApplicationCondition{*stillHeld.Error}
	assert.False(t, findStop(app, fixed).Rerun)
	app.Status.Conditions = []appv1.ApplicationCondition{*SyncError(app, full)}
	assert.True(t, findStop(app, fixed).Rerun)
}

func TestWaitForAHeldResourceHoldsUpDeletion(t *testing.T) {
	t.Parallel()
	state := step(Step{State: newSync(), Overrides: fixed}, synccommon.OperationRunning, widget("w"))
	app := &appv1.Application{Status: appv1.ApplicationStatus{OperationState: state}}
	assert.False(t, HoldsUpDeletion(app))

	app.Status.Resources = heldWidget()
	assert.True(t, HoldsUpDeletion(app))

	state.SyncResult.Resources = append(state.SyncResult.Resources, &appv1.ResourceResult{HookType: synccommon.HookTypeSync, HookPhase: synccommon.OperationRunning})
	assert.False(t, HoldsUpDeletion(app), "a hook may finish first")
}
