package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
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

func TestDeletionEndsSyncThatWaitsForFailedCheck(t *testing.T) {
	scenario(t)
	inWave := deploy(t, blownFuses, fuse("fuse", earlyWave)+configMap("gated", ""), automated(noLimit), cascading)
	asHook := deploy(t, blownFuses, fuse("fuse", hookOf("PreSync"))+configMap("gated", ""), automated(noLimit), cascading)
	for _, app := range []*fixture.App{inWave, asHook} {
		awaitFailedCheck(t, app)

		require.NoError(t, app.Delete(t.Context()))

		require.NoError(t, app.AwaitGone(t.Context()))
		assert.False(t, hasFuse(t, app, "fuse"))
		assert.False(t, hasConfigMap(t, app, "gated"))
	}
}

func TestDeletionDuringBrokenSettingsReleasesRunningHook(t *testing.T) {
	scenario(t)
	app := deploy(t, slowFuses, fuse("hook", hookOf("PreSync"))+configMap("gated", ""), automated(noLimit), cascading)
	require.NoError(t, fixture.Await(t.Context(), "the hook", func() (bool, error) { return hasFuse(t, app, "hook"), nil }))
	breakSettings(t, unquotedKey)

	require.NoError(t, app.Delete(t.Context()))

	require.NoError(t, app.AwaitGone(t.Context()))
	assert.False(t, hasFuse(t, app, "hook"))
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
