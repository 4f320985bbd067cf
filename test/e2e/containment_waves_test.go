package e2e

import (
	"strings"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestSyncWaitsForFailedCheckAndGoesOnAfterTheFix(t *testing.T) {
	scenario(t)
	gated, before := configMap("gated", lateWave), configMap("before", hookOf("PreSync"))
	apps := map[string]*fixture.App{
		"a later wave":                deploy(t, blownFuses, before+fuse("fuse", "")+gated+configMap("alarm", hookOf("SyncFail"))),
		"a later wave, beside a hook": deploy(t, blownFuses, fuse("fuse", "")+configMap("hook", hookOf("Sync"))+gated),
		"a later hook":                deploy(t, blownFuses, fuse("fuse", "")+configMap("gated", hookOf("PostSync")), automated(0)),
		"ApplyOutOfSyncOnly":          deploy(t, blownFuses, fuse("fuse", "")+gated, automated(2), outOfSyncOnly),
		"ignore-healthcheck":          deploy(t, blownFuses, fuse("fuse", `argocd.argoproj.io/ignore-healthcheck: "true"`)+gated, automated(0)),
	}
	waiting := map[string]*appv1.OperationState{}
	for name, app := range apps {
		waiting[name] = awaitFailedCheck(t, app)
	}

	require.NoError(t, argo.SetOverrides(t.Context(), slowFuses))
	for _, app := range apps {
		requireGated(t, app)
		makeReady(t, app, "fuse")
	}

	for name, app := range apps {
		require.NoError(t, app.AwaitSynced(t.Context()), name)
		application, err := app.Get(t.Context())
		require.NoError(t, err)
		assert.Equal(t, waiting[name].StartedAt, *application.Status.History[0].DeployStartedAt, name)
		assert.True(t, hasConfigMap(t, app, "gated"), name)
		assert.False(t, hasConfigMap(t, app, "alarm"), name)
	}
}

func TestSyncHookWhoseCheckFailsHasFailed(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", hookOf("PreSync"))+configMap("gated", ""))

	state, err := app.AwaitOperation(t.Context())

	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationFailed, state.Phase)
	assert.Contains(t, state.Message, fuseFailure)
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
	scenario(t)
	for name, app := range map[string]*fixture.App{
		"in the last wave":       deploy(t, blownFuses, configMap("plain", earlyWave)+fuse("fuse", "")),
		"after a PreSync hook":   deploy(t, blownFuses, configMap("hook", hookOf("PreSync"))+fuse("fuse", "")),
		"beside a Sync hook":     deploy(t, blownFuses, configMap("hook", hookOf("Sync"))+fuse("fuse", "")),
		"an idle SyncFail hook":  deploy(t, blownFuses, configMap("plain", "")+fuse("hook", hookOf("SyncFail"))),
		"beside a SyncFail hook": deploy(t, blownFuses, configMap("hook", hookOf("SyncFail"))+fuse("fuse", "")),
	} {
		require.NoError(t, app.AwaitSynced(t.Context()), name)
	}
}

func TestPruneLastIsNotReleasedByFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("old", "argocd.argoproj.io/sync-options: PruneLast=true"))
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.NoError(t, app.SetManifests(t.Context(), fuse("fuse", "")))

	require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{Prune: true, SyncOptions: inBackground}))

	awaitFailedCheck(t, app)
	assert.True(t, hasConfigMap(t, app, "old"))
}
