package syncgate

import (
	"errors"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/diff"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func widget(name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": "a.io/v1", "kind": "Widget", "metadata": map[string]any{"name": name}}}
}

// compared returns the resources of the next comparison of app, which has one Widget.
func compared(app *appv1.Application, result healthcheck.Result) []appv1.ResourceStatus {
	resources := []appv1.ResourceStatus{{Group: "a.io", Kind: "Widget", Name: "w", Status: appv1.SyncStatusCodeSynced}}
	holds := NewHolds(app)
	holds.Update(0, widget("w"), result)
	holds.Mark(resources)
	return resources
}

func heldWidget() []appv1.ResourceStatus {
	return compared(&appv1.Application{}, healthcheck.Result{Err: errors.New("boom")})
}

func verdict(status health.HealthStatusCode) healthcheck.Result {
	return healthcheck.Result{Status: &health.HealthStatus{Status: status}}
}

func TestHoldLastsUntilHealthy(t *testing.T) {
	t.Parallel()
	app := &appv1.Application{Status: appv1.ApplicationStatus{Resources: heldWidget()}}
	for _, status := range []health.HealthStatusCode{health.HealthStatusProgressing, health.HealthStatusSuspended, health.HealthStatusDegraded} {
		next := compared(app, verdict(status))[0]
		assert.Equal(t, status, next.Health.Status)
		assert.Same(t, heldSince(app.Status.Resources[0]), heldSince(next), "a new time would be a write on every refresh")
		assert.Nil(t, compared(&appv1.Application{}, verdict(status))[0].Health, "its check never failed")
	}
	assert.False(t, IsHeld(compared(app, verdict(health.HealthStatusHealthy))[0]))
	assert.False(t, IsHeld(compared(app, healthcheck.Result{})[0]), "it no longer has a check")

	unread := []appv1.ResourceStatus{{Group: "a.io", Kind: "Widget", Name: "w"}, {Group: "a.io", Kind: "Widget", Name: "other"}}
	NewHolds(app).Mark(unread)
	assert.True(t, IsHeld(unread[0]), "its cluster could not be read")
	assert.Nil(t, unread[1].Health)
}

func TestAddHeldAhead(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		other        appv1.ResourceStatus
		prune, ahead bool
	}{
		"a later wave":            {other: appv1.ResourceStatus{SyncWave: 1}, ahead: true},
		"the same wave":           {other: appv1.ResourceStatus{}},
		"a later wave, in sync":   {other: appv1.ResourceStatus{SyncWave: 1, Status: appv1.SyncStatusCodeSynced}},
		"a hook":                  {other: appv1.ResourceStatus{SyncWave: 1, Hook: true}},
		"a prune":                 {other: appv1.ResourceStatus{RequiresPruning: true}, prune: true, ahead: true},
		"a prune that is not run": {other: appv1.ResourceStatus{SyncWave: 1, RequiresPruning: true}},
	} {
		for _, automated := range []bool{true, false} {
			op := &appv1.Operation{Sync: &appv1.SyncOperation{Prune: tt.prune, Resources: []appv1.SyncOperationResource{{Name: "other"}}}}
			op.InitiatedBy.Automated = automated
			// Each step of the sync calls it.
			AddHeldAhead(op, append(heldWidget(), tt.other))
			AddHeldAhead(op, append(heldWidget(), tt.other))
			want := []appv1.SyncOperationResource{{Name: "other"}}
			if tt.ahead && automated {
				want = append(want, appv1.SyncOperationResource{Group: "a.io", Kind: "Widget", Name: "w"})
			}
			assert.Equal(t, want, op.Sync.Resources, name)
		}
	}
}

func TestAwaitHeld(t *testing.T) {
	t.Parallel()
	diffs := &diff.DiffResultList{Diffs: []diff.DiffResult{{}, {}}}
	var results []synccommon.ResourceSyncResult
	for _, name := range []string{"w", "sound"} {
		key := kube.NewResourceKey("a.io", "Widget", "destination", name)
		results = append(results, synccommon.ResourceSyncResult{ResourceKey: key, Status: synccommon.ResultCodeSynced, HookPhase: synccommon.OperationSucceeded})
	}

	AwaitHeld(append(heldWidget(), appv1.ResourceStatus{Group: "a.io", Kind: "Widget", Name: "sound"}), diffs, results)

	assert.Equal(t, []diff.DiffResult{{Modified: true}, {}}, diffs.Diffs)
	assert.Equal(t, synccommon.OperationRunning, results[0].HookPhase)
	assert.Equal(t, synccommon.OperationSucceeded, results[1].HookPhase)
}

func TestHealthThatShowsTheFailureIsLeftAsItIs(t *testing.T) {
	t.Parallel()
	result := healthcheck.For(map[string]appv1.ResourceOverride{"*": {HealthLua: "error('boom')"}}).Judge(widget("w"))
	shown := appv1.HealthStatus{Status: health.HealthStatusUnknown, Message: result.Err.Error()}
	app := &appv1.Application{}
	holds := NewHolds(app)
	app.Status.Resources = []appv1.ResourceStatus{{Group: "a.io", Kind: "Widget", Name: "w", Health: new(shown)}}
	holds.Update(0, widget("w"), result)
	holds.Mark(app.Status.Resources)

	assert.Equal(t, &shown, app.Status.Resources[0].Health)
	assert.True(t, IsHeld(app.Status.Resources[0]))
	assert.True(t, IsHeld(compared(app, verdict(health.HealthStatusProgressing))[0]))
	assert.False(t, IsHeld(appv1.ResourceStatus{Health: &appv1.HealthStatus{Status: health.HealthStatusUnknown, Message: "no news"}}))
}
