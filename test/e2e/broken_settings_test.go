package e2e

import (
	"context"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

type typo struct{ key, value, soundValue, cause string }

var (
	unquotedKey  = typo{"resource.customizations", soundFuses + "*/*:\n  health.lua: return nil\n", soundFuses, "the key on line 3 starts with *, so it must be quoted"}
	misspeltType = typo{"resource.customizations.heatlh.example.com_Fuse", "return nil", "", "type heatlh not supported"}
)

// breakSettings returns what undoes the typo. That also happens when the scenario ends.
func breakSettings(t *testing.T, typo typo) (fix func()) {
	t.Helper()
	fix = func() {
		require.NoError(t, argo.SetSetting(context.WithoutCancel(t.Context()), typo.key, typo.soundValue, "settings subscribers"))
	}
	t.Cleanup(fix)
	require.NoError(t, argo.SetSetting(t.Context(), typo.key, typo.value, "Failed to read updated settings"))
	return fix
}

func TestBrokenSettingsAreNamedAndBlockSyncs(t *testing.T) {
	scenario(t)
	app := deploy(t, soundFuses, fuse("fuse", "")+configMap("plain", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	fix := breakSettings(t, misspeltType)

	condition := awaitCondition(t, app, appv1.ApplicationConditionComparisonError)
	assert.Contains(t, condition, `entry "`+misspeltType.key+`" in ConfigMap argocd-cm`)
	assert.Contains(t, condition, misspeltType.cause)
	assert.Contains(t, requireSync(t, app, appv1.SyncOperation{}, synccommon.OperationError), condition)
	before, err := app.Refresh(t.Context())
	require.NoError(t, err)
	assert.Equal(t, health.HealthStatusUnknown, before.Status.Health.Status)

	fix()

	awaitRecovery(t, app)
	tree, err := app.Tree()
	require.NoError(t, err)
	assert.Len(t, tree.Nodes, 2)
	requireSync(t, app, appv1.SyncOperation{}, synccommon.OperationSucceeded)
}

func TestAutoSyncRecoversOnceSettingsAreFixed(t *testing.T) {
	scenario(t)
	app := deploy(t, soundFuses, configMap("plain", ""), automated(0))
	require.NoError(t, app.AwaitSynced(t.Context()))
	application, err := app.Get(t.Context())
	require.NoError(t, err)
	fix := breakSettings(t, misspeltType)
	deleteConfigMap(t, app, "plain")

	// A failed sync to the current revision is what keeps automated sync from trying.
	requireSync(t, app, appv1.SyncOperation{Revision: application.Status.Sync.Revision}, synccommon.OperationError)
	assert.False(t, hasConfigMap(t, app, "plain"))

	fix()
	awaitConfigMap(t, app, "plain")
	awaitRecovery(t, app)
}

func TestRunningSyncOutlastsBrokenSettings(t *testing.T) {
	scenario(t)
	app := deploy(t, slowFuses, fuse("fuse", "")+configMap("gated", lateWave), automated(0))
	started := awaitRunning(t, app, "waiting for healthy state").StartedAt
	fix := breakSettings(t, misspeltType)
	assert.Equal(t, started, awaitRunning(t, app, "argocd-cm").StartedAt)

	fix()

	assert.Equal(t, started, awaitRunning(t, app, "waiting for healthy state").StartedAt)
	makeReady(t, app, "fuse")
	require.NoError(t, app.AwaitSynced(t.Context()))
}

func TestControllerStartsWithBrokenSettings(t *testing.T) {
	scenario(t)
	kept := deploy(t, soundFuses, fuse("fuse", ""))
	deleted := deploy(t, soundFuses, configMap("plain", ""), cascading)
	require.NoError(t, kept.AwaitSynced(t.Context()))
	require.NoError(t, deleted.AwaitSynced(t.Context()))
	fix := breakSettings(t, unquotedKey)

	require.NoError(t, argo.RestartController(t.Context()))

	created, err := argo.CreateApp(t.Context(), configMap("plain", ""), automated(0))
	require.NoError(t, err)
	deleteAfterwards(t, created)
	assert.Contains(t, awaitCondition(t, created, appv1.ApplicationConditionComparisonError), unquotedKey.cause)
	assert.False(t, hasConfigMap(t, created, "plain"))
	// Without settings the controller cannot tell whose a resource is, so it must not find none and let go.
	require.NoError(t, deleted.Delete(t.Context()))
	assert.Contains(t, awaitCondition(t, deleted, appv1.ApplicationConditionDeletionError), unquotedKey.cause)

	fix()

	awaitRecovery(t, kept)
	awaitRecovery(t, created)
	require.NoError(t, deleted.AwaitGone(t.Context()))
	assert.False(t, hasConfigMap(t, deleted, "plain"))
}

func TestDeleteHooksOutlastBrokenSettings(t *testing.T) {
	scenario(t)
	app := deploy(t, soundFuses, configMap("plain", "")+fuse("hook", hookOf("PreDelete")), cascading)
	require.NoError(t, app.AwaitSynced(t.Context()))
	fix := breakSettings(t, misspeltType)
	awaitCondition(t, app, appv1.ApplicationConditionComparisonError)

	require.NoError(t, app.Delete(t.Context()))

	assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionDeletionError), misspeltType.key)
	assert.True(t, hasConfigMap(t, app, "plain"))
	fix()
	require.NoError(t, app.AwaitGone(t.Context()))
}

func TestChangeMadeWhileSettingsAreBrokenIsSyncedAfterwards(t *testing.T) {
	scenario(t)
	app := deploy(t, soundFuses, configMap("old", ""), automated(0), func(a *appv1.Application) { a.Spec.SyncPolicy.Automated.SelfHeal = nil })
	require.NoError(t, app.AwaitSynced(t.Context()))
	fix := breakSettings(t, misspeltType)

	require.NoError(t, app.SetManifests(t.Context(), configMap("new", "")))
	first, err := app.Refresh(t.Context())
	require.NoError(t, err)
	second, err := app.Refresh(t.Context())
	require.NoError(t, err)
	assert.Equal(t, first.Status, second.Status)
	assert.False(t, hasConfigMap(t, app, "new"))

	fix()
	awaitConfigMap(t, app, "new")
	awaitRecovery(t, app)
}
