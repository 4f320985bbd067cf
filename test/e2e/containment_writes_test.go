package e2e

// A check that fails for a while must cause no write that stock would not make. test/e2e/histories compares with the
// stock binary at random.

import (
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestSelfHealLeavesAloneResourceWhoseCheckFailed(t *testing.T) {
	scenario(t)
	app := deploy(t, soundFuses, fuse("fuse", replaced)+configMap("later", lateWave), automated(0))
	require.NoError(t, app.AwaitSynced(t.Context()))
	before := getFuse(t, app)

	for _, overrides := range []string{blownFuses, always("*/Fuse", "Suspended")} {
		require.NoError(t, argo.SetOverrides(t.Context(), overrides))
		_, err := app.Refresh(t.Context())
		require.NoError(t, err)
		deleteConfigMap(t, app, "later")
		awaitConfigMap(t, app, "later")
		require.NoError(t, app.AwaitSynced(t.Context()))
	}

	assert.Equal(t, before, getFuse(t, app))
}

func TestScriptThatNeedsAStatusCostsOneSync(t *testing.T) {
	scenario(t)
	needsStatus := override("*/Fuse", `return {status = obj.status.ready and "Healthy" or "Progressing"}`)
	app := deploy(t, needsStatus, fuse("fuse", replaced)+configMap("gated", lateWave), automated(2))
	awaitRunning(t, app, `wildcard override "*/Fuse"`)
	created := getFuse(t, app).GetUID()

	makeReady(t, app, "fuse")

	require.NoError(t, app.AwaitSynced(t.Context()))
	assert.Equal(t, created, getFuse(t, app).GetUID())
}

func TestTerminatedSyncStaysEndedAfterTheFix(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("gated", lateWave), automated(2))
	awaitFailedCheck(t, app)
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) { a.Status.OperationState.Phase = synccommon.OperationTerminating }))
	state, err := app.AwaitOperation(t.Context())
	require.NoError(t, err)
	require.Equal(t, "Operation terminated", state.Message)

	require.NoError(t, argo.SetOverrides(t.Context(), soundFuses))

	requireGated(t, app)
}
