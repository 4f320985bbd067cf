package e2e

import (
	"crypto/rand"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
)

var widget = manifest("example.com/v1", "Widget", "widget", "")

func requireJudgedBy(t *testing.T, app *fixture.App, key string) {
	t.Helper()
	for range 10 {
		inApplication, inTree := verdicts(t, app)
		require.Equal(t, key, inApplication["widget"].Message)
		require.Equal(t, key, inTree["widget"].Message, "in the resource tree")
	}
}

func TestEditingSettingsChangesTheWinner(t *testing.T) {
	scenario(t)
	wide := always("*/*", "Healthy") + always("*.com/*", "Suspended")
	app := deploy(t, wide, widget)
	require.NoError(t, app.AwaitSynced(t.Context()))
	requireJudgedBy(t, app, "*.com/*")

	require.NoError(t, argo.SetOverrides(t.Context(), wide+always("*/Widget", "Degraded")))
	requireJudgedBy(t, app, "*/Widget")

	require.NoError(t, argo.SetOverrides(t.Context(), wide))
	requireJudgedBy(t, app, "*.com/*")
}

func TestUnrelatedEditKeepsTheClusterCache(t *testing.T) {
	scenario(t)
	app := deploy(t, always("*/*", "Healthy"), widget)
	require.NoError(t, app.AwaitSynced(t.Context()))
	dropsBefore := countLogs(t, fixture.CacheDropped)

	for range 3 {
		require.NoError(t, argo.SetSetting(t.Context(), "ui.bannercontent", rand.Text(), "settings subscribers"))
		requireJudgedBy(t, app, "*/*")
	}
	// Edits are handled in order, so once this one shows, the unrelated ones have had their effect.
	require.NoError(t, argo.SetOverrides(t.Context(), always("*/Widget", "Healthy")))
	requireJudgedBy(t, app, "*/Widget")

	assert.Equal(t, dropsBefore, countLogs(t, fixture.CacheDropped))
}

func TestBadKeyIsLoggedOncePerSettingsChange(t *testing.T) {
	scenario(t)
	// No refresh that began on the earlier settings is running when the key arrives.
	app := deploy(t, always("*/*", "Healthy"), widget)
	require.NoError(t, app.AwaitSynced(t.Context()))
	requireJudgedBy(t, app, "*/*")

	unclosed := rand.Text() + "/[Widget"
	for change, key := range []string{"*/Widget", "*/Widge?"} {
		require.NoError(t, argo.SetOverrides(t.Context(), always(unclosed, "Degraded")+always(key, "Healthy")))
		requireJudgedBy(t, app, key)
		require.Equal(t, change+1, countLogs(t, unclosed))
	}
}
