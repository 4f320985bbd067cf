package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestDeletionGoesOnBesideFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("before", hookOf("PreDelete"))+configMap("after", hookOf("PostDelete")), cascading)
	require.NoError(t, app.AwaitSynced(t.Context()))
	awaitCondition(t, app, appv1.ApplicationConditionComparisonError)
	// The check also fails while the resource is being deleted.
	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"metadata": {"finalizers": ["example.com/slow"]}}`)

	require.NoError(t, argo.AwaitLog(t.Context(), []string{app.Name, "objects remaining for deletion"}, func() error { return app.Delete(t.Context()) }))
	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"metadata": {"finalizers": null}}`)

	require.NoError(t, app.AwaitGone(t.Context()))
	assert.False(t, hasFuse(t, app, "fuse"))
	assert.True(t, hasConfigMap(t, app, "after"))
}

func TestDeletionDoesNotWaitForRetriesOfBlockedSync(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", earlyWave)+configMap("gated", ""), automated(noLimit), cascading)
	_, err := app.Await(t.Context(), "a retry", func(a *appv1.Application) bool {
		return a.Status.OperationState != nil && a.Status.OperationState.RetryCount > 0
	})
	require.NoError(t, err)

	require.NoError(t, app.Delete(t.Context()))

	require.NoError(t, app.AwaitGone(t.Context()))
	assert.False(t, hasFuse(t, app, "fuse"))
}

func TestDeleteHookWhoseCheckFailsIsNotFinished(t *testing.T) {
	for _, phase := range []string{"PreDelete", "PostDelete"} {
		t.Run(phase, func(t *testing.T) {
			scenario(t)
			app := deploy(t, blownFuses, fuse("hook", hookOf(phase))+configMap("plain", ""), cascading)
			require.NoError(t, app.AwaitSynced(t.Context()))

			require.NoError(t, app.Delete(t.Context()))

			assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionDeletionError), fuseFailure)
			assert.True(t, hasFuse(t, app, "hook"))
			assert.Equal(t, phase == "PreDelete", hasConfigMap(t, app, "plain"))

			require.NoError(t, argo.SetOverrides(t.Context(), soundFuses))
			require.NoError(t, app.AwaitGone(t.Context()))
			assert.False(t, hasConfigMap(t, app, "plain"))
		})
	}
}
