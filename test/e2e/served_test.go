package e2e

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	red, green, blue = `"color":"red"`, `"color":"green"`, `"color":"blue"`
	paintBlue        = "{" + blue + "}"
)

// These scenarios pass on stock's controller too: whatever ours saves, argocd-server must have the same, no later.
func TestServerShowsWhatItDoesOnStock(t *testing.T) {
	s := startServer(t)
	t.Run("changes of health", s.showsChangesOfHealth)
	t.Run("a child", s.showsChild)
	t.Run("drift", s.showsDrift)
	t.Run("drift in the write that changes health", s.showsDriftWithHealth)
	t.Run("a resource that is deleted and made again", s.showsNewResource)
	t.Run("a new commit", s.showsCommit)
	t.Run("ignoreDifferences in the Application", s.followsIgnoreDifferences)
	t.Run("ignoreDifferences in argocd-cm", s.followsIgnoreDifferencesSetting)
	t.Run("a Secret that changes", s.masksSecret)
	t.Run("sensitive annotations that change", s.masksAnnotations)
	t.Run("a change of health after Redis lost data", s.refillsOnChange)
	t.Run("a refresh that changes nothing after Redis was flushed", s.refillsFlushed)
}

func (s server) showsChangesOfHealth(t *testing.T) {
	app := deployLamps(t, configMap("plain", ""))
	for _, status := range []health.HealthStatusCode{degraded, progressing, healthy} {
		setLamp(t, app, "floor", status, "{}")
		application := setLamp(t, app, "desk", status, "{}")
		assert.Equal(t, status, application.Status.Health.Status)
		assert.Equal(t, appv1.SyncStatusCodeSynced, application.Status.Sync.Status)

		v := s.currentView(t, app)
		v.requireLamp(t, app, "desk", status)
		v.requireLamp(t, app, "floor", status)
		assert.Len(t, v.Items, 3)
	}
}

func (s server) showsChild(t *testing.T) {
	app := deployLamps(t, "")
	createIn(t, app, lampManifest("bulb", "white"), parse(t, s.view(t, app).item(t, "desk").LiveState))
	awaitShown(t, app, "bulb", healthy, "")
	patchResource(t, app, lampAPIVersion, "Lamp", "bulb", `{"status": {"health": "Degraded"}}`)
	awaitShown(t, app, "bulb", degraded, "")

	setLamp(t, app, "floor", progressing, "{}")
	v := s.currentView(t, app)
	assert.Len(t, v.Nodes, 3)
	assert.Len(t, v.Items, 2)
}

// requireDiff requires the colors on the two sides of the lamp's diff.
func (v view) requireDiff(t *testing.T, name, live, target string) {
	t.Helper()
	item := v.item(t, name)
	require.Equal(t, live != target, item.Modified)
	require.Contains(t, item.LiveState, live)
	require.Contains(t, item.NormalizedLiveState, live)
	require.Contains(t, item.TargetState, target)
	require.Contains(t, item.PredictedLiveState, target)
}

func (s server) showsDrift(t *testing.T) {
	app := deployLamps(t, "")
	patchResource(t, app, lampAPIVersion, "Lamp", "floor", `{"spec": `+paintBlue+`}`)
	awaitSyncStatus(t, app, "floor", appv1.SyncStatusCodeOutOfSync)
	s.currentView(t, app).requireDiff(t, "floor", blue, red)

	assert.Equal(t, appv1.SyncStatusCodeOutOfSync, setLamp(t, app, "desk", degraded, "{}").Status.Sync.Status)
	s.currentView(t, app).requireDiff(t, "floor", blue, red)
}

func (s server) showsDriftWithHealth(t *testing.T) {
	app := deployLamps(t, "")
	assert.Equal(t, appv1.SyncStatusCodeOutOfSync, setLamp(t, app, "desk", degraded, paintBlue).Status.Sync.Status)
	v := s.currentView(t, app)
	v.requireLamp(t, app, "desk", degraded)
	v.requireDiff(t, "desk", blue, red)

	assert.Equal(t, appv1.SyncStatusCodeSynced, setLamp(t, app, "desk", healthy, "{"+red+"}").Status.Sync.Status)
	s.currentView(t, app).requireDiff(t, "desk", red, red)
}

func (s server) showsNewResource(t *testing.T) {
	app := deployLamps(t, "")
	require.NoError(t, argo.Kube.Delete(t.Context(), parse(t, s.view(t, app).item(t, "floor").LiveState)))
	awaitSyncStatus(t, app, "floor", appv1.SyncStatusCodeOutOfSync)
	setLamp(t, app, "desk", degraded, "{}")
	assert.Equal(t, "null", s.currentView(t, app).item(t, "floor").LiveState)

	require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{}))
	require.NoError(t, app.AwaitSynced(t.Context()))
	setLamp(t, app, "desk", healthy, "{}")
	s.currentView(t, app).requireLamp(t, app, "floor", healthy)
}

func (s server) showsCommit(t *testing.T) {
	app := deployLamps(t, configMap("dropped", ""))
	manifests := lampManifest("desk", "red") + lampManifest("floor", "green") + lampManifest("added", "red")
	require.NoError(t, argo.Cluster.(cluster.Committer).Commit(t.Context(), app.Name, []byte(manifests)))
	_, err := app.Refresh(t.Context())
	require.NoError(t, err)
	s.view(t, app).requireDiff(t, "floor", red, green)

	assert.Equal(t, appv1.SyncStatusCodeOutOfSync, setLamp(t, app, "desk", degraded, "{}").Status.Sync.Status)
	v := s.currentView(t, app)
	v.requireDiff(t, "floor", red, green)
	assert.Equal(t, "null", v.item(t, "added").LiveState)
	assert.Equal(t, "null", v.item(t, "dropped").TargetState)
}

// requireColorIgnored requires that the blue lamp's color is in its live state, and on neither side of its diff.
func (v view) requireColorIgnored(t *testing.T, name string) {
	t.Helper()
	item := v.item(t, name)
	require.False(t, item.Modified)
	require.Contains(t, item.LiveState, blue)
	require.NotContains(t, item.NormalizedLiveState, blue)
	require.NotContains(t, item.PredictedLiveState, red)
}

func ignoreDifferences(t *testing.T, app *fixture.App, rules ...appv1.ResourceIgnoreDifferences) {
	t.Helper()
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) { a.Spec.IgnoreDifferences = rules }))
}

func (s server) followsIgnoreDifferences(t *testing.T) {
	app := deployLamps(t, "")
	setLamp(t, app, "floor", progressing, paintBlue)

	ignoreDifferences(t, app, appv1.ResourceIgnoreDifferences{Group: "lamps.example.com", Kind: "Lamp", JSONPointers: []string{"/spec/color"}})
	awaitSyncStatus(t, app, "floor", appv1.SyncStatusCodeSynced)
	setLamp(t, app, "desk", degraded, "{}")
	s.currentView(t, app).requireColorIgnored(t, "floor")

	ignoreDifferences(t, app)
	awaitSyncStatus(t, app, "floor", appv1.SyncStatusCodeOutOfSync)
	setLamp(t, app, "desk", healthy, "{}")
	s.currentView(t, app).requireDiff(t, "floor", blue, red)
}

// Stock applies the setting to a resource that changes, and to the others at the next refresh that is asked for.
func (s server) followsIgnoreDifferencesSetting(t *testing.T) {
	app := deployLamps(t, "")
	setLamp(t, app, "floor", progressing, paintBlue)

	require.NoError(t, argo.SetOverrides(t.Context(), lampOverride+"  ignoreDifferences: 'jsonPointers: [/spec/color]'\n"))
	awaitCacheRebuilt(t)
	assert.Equal(t, appv1.SyncStatusCodeSynced, setLamp(t, app, "floor", degraded, "{}").Status.Sync.Status)
	s.view(t, app).requireColorIgnored(t, "floor")

	require.NoError(t, argo.SetOverrides(t.Context(), lampOverride))
	_, err := app.Refresh(t.Context())
	require.NoError(t, err)
	s.currentView(t, app).requireDiff(t, "floor", blue, red)
}

// awaitCacheRebuilt follows an edit of argocd-cm, after which the controller may watch nothing until a refresh. It
// refreshes another Application, so that this one keeps what is remembered of it.
func awaitCacheRebuilt(t *testing.T) {
	t.Helper()
	other, err := argo.CreateApp(t.Context(), configMap("other", ""))
	require.NoError(t, err)
	deleteAfterwards(t, other)
	require.NoError(t, other.AwaitSynced(t.Context()))
}
