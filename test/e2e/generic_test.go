package e2e

import (
	"context"
	"slices"
	"testing"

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

func awaitVerdict(t *testing.T, app *fixture.App, name string, want appv1.HealthStatus) {
	t.Helper()
	require.NoError(t, fixture.Await(t.Context(), "the verdict "+want.Message, func() (bool, error) {
		application, err := app.Refresh(t.Context())
		if err != nil {
			return false, err
		}
		tree, err := app.Tree()
		return err == nil &&
			slices.ContainsFunc(application.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Name == name && r.Health != nil && *r.Health == want }) &&
			slices.ContainsFunc(tree.Nodes, func(n appv1.ResourceNode) bool { return n.Name == name && n.Health != nil && *n.Health == want }), err
	}))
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
