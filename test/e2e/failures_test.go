package e2e

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// deployBroken syncs three resources, each of which has a script that fails in its own way.
func deployBroken(t *testing.T) *fixture.App {
	t.Helper()
	app := deploy(t, always("*/*", "Healthy"), widget+manifest("example.com/v1", "Gadget", "gadget", "")+manifest("example.com/v1", "Sprocket", "sprocket", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.NoError(t, argo.SetOverrides(t.Context(),
		override("example.com/Widget", "return obj.status.missing")+override("*/Gadget", "if then")+override("example.com/Sp*", "error({})")))
	return app
}

func TestEveryBrokenScriptIsReported(t *testing.T) {
	scenario(t)
	app := deployBroken(t)
	application, err := app.Refresh(t.Context())
	require.NoError(t, err)

	assert.Equal(t, health.HealthStatusUnknown, application.Status.Health.Status)
	require.Len(t, application.Status.Conditions, 1)
	condition := application.Status.Conditions[0]
	assert.Equal(t, appv1.ApplicationConditionComparisonError, condition.Type)
	assert.Contains(t, condition.Message, "for 3 resources")
	for name, key := range map[string]string{"widget": "example.com/Widget", "gadget": "*/Gadget", "sprocket": "example.com/Sp*"} {
		assert.Contains(t, condition.Message, `with name "`+name+`"`)
		assert.Contains(t, condition.Message, `override "`+key+`"`)
		assert.Positive(t, countLogs(t, app.Name, name, key), "log lines about %s", key)
	}
}

func TestUnchangedClusterCausesNoStatusWrite(t *testing.T) {
	scenario(t)
	app := deployBroken(t)
	first, err := app.Refresh(t.Context())
	require.NoError(t, err)
	require.NotEmpty(t, first.Status.Conditions)

	// A refresh on request always stamps reconciledAt.
	last := first
	for range 10 {
		last, err = app.Refresh(t.Context())
		require.NoError(t, err)
		first.Status.ReconciledAt = last.Status.ReconciledAt
		require.Equal(t, first.Status, last.Status)
	}

	// One that follows an event does not.
	require.NoError(t, argo.AwaitLog(t.Context(), []string{app.Name, "Reconciliation completed", "comparison-level=1"}, func() error {
		patchResource(t, app, "example.com/v1", "Widget", "widget", `{"metadata": {"labels": {"unmanaged": "yes"}}}`)
		return nil
	}))
	current, err := app.Get(t.Context())
	require.NoError(t, err)
	assert.Equal(t, last.ResourceVersion, current.ResourceVersion)
}
