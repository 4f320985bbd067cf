package e2e

import (
	"strings"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestSyncThatMustWaitForFailedCheckFails(t *testing.T) {
	gated := configMap("gated", lateWave)
	for _, tt := range []struct{ name, manifests string }{
		{"a later wave", fuse("fuse", "") + gated},
		{"a later wave, beside a hook", fuse("fuse", "") + configMap("hook", hookOf("Sync")) + gated},
		{"a later hook", fuse("fuse", "") + configMap("gated", hookOf("PostSync"))},
		{"a PreSync hook", fuse("fuse", hookOf("PreSync")) + gated},
		{"a Sync hook", fuse("fuse", hookOf("Sync"))},
		{"a PostSync hook", configMap("plain", "") + fuse("fuse", hookOf("PostSync"))},
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			app := deploy(t, blownFuses, tt.manifests)

			state, err := app.AwaitOperation(t.Context())

			require.NoError(t, err)
			assert.Equal(t, synccommon.OperationFailed, state.Phase)
			assert.Contains(t, state.Message, fuseFailure)
			assert.False(t, hasConfigMap(t, app, "gated"))
		})
	}
}

func TestSyncFailsWithoutWaitingForTheRestOfTheWave(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses+gateOverrides("Healthy"), fuse("fuse", "")+manifest(gateAPIVersion, "Gate", "gate", "")+configMap("gated", lateWave))

	state, err := app.AwaitOperation(t.Context())

	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationFailed, state.Phase)
	assert.Equal(t, 1, strings.Count(state.Message, fuseFailure), state.Message)
	assert.False(t, hasConfigMap(t, app, "gated"))
}

func TestRetryWithApplyOutOfSyncOnlyReleasesNothing(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", earlyWave)+configMap("gated", ""), automated(2), func(a *appv1.Application) {
		a.Spec.SyncPolicy.SyncOptions = appv1.SyncOptions{"ApplyOutOfSyncOnly=true"}
	})

	state, err := app.AwaitOperation(t.Context())

	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationFailed, state.Phase)
	assert.EqualValues(t, 2, state.RetryCount)
	assert.False(t, hasConfigMap(t, app, "gated"))
}

func TestSlowPruneBesideFailedCheckSucceeds(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("old", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	patchResource(t, app, "v1", "ConfigMap", "old", `{"metadata": {"finalizers": ["example.com/slow"]}}`)
	// The hook keeps the sync going once everything is applied.
	require.NoError(t, app.SetManifests(t.Context(), fuse("fuse", "")+configMap("hook", hookOf("Sync"))))
	require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{Prune: true, SyncOptions: inBackground}))
	_, err := app.Await(t.Context(), "the sync to wait for the prune", func(a *appv1.Application) bool {
		return a.Status.OperationState != nil && strings.Contains(a.Status.OperationState.Message, "waiting for deletion of")
	})
	require.NoError(t, err)

	patchResource(t, app, "v1", "ConfigMap", "old", `{"metadata": {"finalizers": null}}`)

	state, err := app.AwaitOperation(t.Context())
	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationSucceeded, state.Phase, state.Message)
}

func TestSyncThatNeedNotWaitForFailedCheckSucceeds(t *testing.T) {
	for name, manifests := range map[string]string{
		"in the last wave":       configMap("plain", earlyWave) + fuse("fuse", ""),
		"after a PreSync hook":   configMap("hook", hookOf("PreSync")) + fuse("fuse", ""),
		"beside a Sync hook":     configMap("hook", hookOf("Sync")) + fuse("fuse", ""),
		"an idle SyncFail hook":  configMap("plain", "") + fuse("hook", hookOf("SyncFail")),
		"beside a SyncFail hook": configMap("hook", hookOf("SyncFail")) + fuse("fuse", ""),
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t)
			require.NoError(t, deploy(t, blownFuses, manifests).AwaitSynced(t.Context()))
		})
	}
}

func TestSyncFailHooksRunAfterFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", earlyWave)+configMap("gated", "")+configMap("alarm", hookOf("SyncFail"))+fuse("alarm", hookOf("SyncFail")))

	state, err := app.AwaitOperation(t.Context())

	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationFailed, state.Phase)
	assert.Contains(t, state.Message, fuseFailure)
	assert.True(t, hasConfigMap(t, app, "alarm"))
	assert.False(t, hasConfigMap(t, app, "gated"))
}

func TestPruneLastIsNotReleasedByFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("old", "argocd.argoproj.io/sync-options: PruneLast=true"))
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.NoError(t, app.SetManifests(t.Context(), fuse("fuse", "")))

	message := requireSync(t, app, appv1.SyncOperation{Prune: true, SyncOptions: inBackground}, synccommon.OperationFailed)

	assert.Contains(t, message, fuseFailure)
	assert.True(t, hasConfigMap(t, app, "old"))
}

func TestAutoSyncRecoversOnceTheCheckIsFixed(t *testing.T) {
	for name, annotations := range map[string]string{"a wave": earlyWave, "a hook": hookOf("PreSync")} {
		t.Run(name, func(t *testing.T) {
			scenario(t)
			app := deploy(t, blownFuses, fuse("fuse", annotations)+configMap("gated", ""), automated(1))
			assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionSyncError), fuseFailure)
			failed, err := app.AwaitOperation(t.Context())
			require.NoError(t, err)
			require.EqualValues(t, 1, failed.RetryCount)

			require.NoError(t, argo.SetOverrides(t.Context(), blownFuses+always("*/Widget", "Healthy")))
			for range 3 {
				application, err := app.Refresh(t.Context())
				require.NoError(t, err)
				require.Nil(t, application.Operation, "an edit of another key is no reason to try again")
				require.Equal(t, failed, application.Status.OperationState)
			}

			require.NoError(t, argo.SetOverrides(t.Context(), soundFuses))
			awaitRecovery(t, app)
			assert.True(t, hasConfigMap(t, app, "gated"))
		})
	}
}
