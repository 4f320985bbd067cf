package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// setEntry sets an entry of argocd-cm that concerns health, until the scenario ends.
func setEntry(t *testing.T, key, value string) {
	t.Helper()
	t.Cleanup(func() {
		require.NoError(t, argo.SetSetting(context.WithoutCancel(t.Context()), key, "", "settings subscribers"))
	})
	require.NoError(t, argo.SetSetting(t.Context(), key, value, fixture.SettingsApplied))
}

func TestGenericCheckGatesWave(t *testing.T) {
	scenario(t)
	setEntry(t, healthmatch.GenericKey, `[{match: "example.com/*", waitForStatus: true}]`)
	app := deploy(t, "", fuse("fuse", "")+configMap("gated", lateWave))
	requireGated(t, app)

	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"status": {"phase": "Pending"}}`)
	awaitVerdict(t, app, "fuse", appv1.HealthStatus{Status: "Progressing", Message: "phase is Pending"})
	requireGated(t, app)

	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"status": {"phase": "Ready"}}`)
	require.NoError(t, app.AwaitSynced(t.Context()))
	assert.True(t, hasConfigMap(t, app, "gated"))

	require.NoError(t, argo.SetOverrides(t.Context(), override("*/Fuse", `local next = nextHealth(); return {status = "Suspended", message = next.message}`)))
	awaitVerdict(t, app, "fuse", appv1.HealthStatus{Status: "Suspended", Message: "phase is Ready"})

	breakSettings(t, typo{key: healthmatch.GenericKey, value: "- macth: a"})
	assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionComparisonError), `"resource.health.generic" in ConfigMap argocd-cm: entry 1: unknown field "macth"`)
}

// deployUnscripted starts to sync a custom resource that no script judges, and a later wave. Its manifest has the first
// status, since with none it would have no health, and the wave would not wait.
func deployUnscripted(t *testing.T, status string) *fixture.App {
	t.Helper()
	app := deploy(t, "", database.named("dependency", earlyWave)+"status: {"+status+"}\n"+configMap("dependent", ""))
	awaitFirstWave(t, app)
	return app
}

func readyCondition(status, reason string) string {
	return fmt.Sprintf(`"conditions": [{"type": "Ready", "status": %q, "reason": %q, "lastTransitionTime": %q}]`, status, reason, time.Now().UTC().Format(time.RFC3339))
}

func TestCustomResourceIsJudgedByDefault(t *testing.T) {
	t.Run("a fault while it starts holds the wave", func(t *testing.T) {
		scenario(t)
		app := deployUnscripted(t, readyCondition("False", "ConnectionFailed"))
		awaitShown(t, app, "dependency", progressing, "ConnectionFailed")
		requireWaveHeld(t, app)

		database.setStatus(t, app, readyCondition("True", "Connected"))
		requireWavePasses(t, app)
		awaitShown(t, app, "dependency", healthy, "")
	})
	t.Run("a fault that lasts fails it", func(t *testing.T) {
		cliScenario(t)
		app := deployUnscripted(t, readyCondition("False", "CrashLoopBackOff"))
		database.setGrace(t, app, "2s")
		application, _ := awaitShown(t, app, "dependency", degraded, "CrashLoopBackOff")
		assert.Equal(t, degraded, application.Status.Health.Status)
		requireWaveFails(t, app, "CrashLoopBackOff")
		assert.Contains(t, runOnApps(t, 1, "app", app.Name), app.Name+" is Degraded\n")
	})
	t.Run("a status that says nothing of health lets it pass", func(t *testing.T) {
		scenario(t)
		app := deployUnscripted(t, `"endpoint": "db.example.com"`)
		requireWavePasses(t, app)
		awaitShown(t, app, "dependency", noHealth, "")
	})
	t.Run("the setting turns that off for a pattern", func(t *testing.T) {
		scenario(t)
		app := deployUnscripted(t, readyCondition("False", "Starting"))
		awaitShown(t, app, "dependency", progressing, "Starting")
		requireWaveHeld(t, app)

		setEntry(t, healthmatch.GenericKey, `[{match: "example.com/*", enabled: false}]`)
		requireWavePasses(t, app)
		awaitShown(t, app, "dependency", noHealth, "")
	})
}
