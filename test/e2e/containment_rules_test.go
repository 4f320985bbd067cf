package e2e

// Two rules hold for syncs around a failed check:
//
//   - Nothing slips. No sync applies what comes after a resource whose check fails, or failed and has not been Healthy
//     since, unless a person selected it.
//   - Nothing sticks. Once the check is fixed and the resource is ready, automated sync finishes the work that was
//     stopped, hooks included. A deletion always ends.

import (
	"slices"
	"testing"
	"time"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestSelectiveSyncDoesNotLetSelfHealPassFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("other", "")+configMap("gated", lateWave), automated(0))
	awaitFailedSync(t, app)

	// It may be refused.
	require.NoError(t, app.StartSync(t.Context(), only("", "ConfigMap", "other")))

	requireGated(t, app)
	requireGatedUntilReady(t, app)
}

func TestRunningSelfHealDoesNotPassCheckThatBreaks(t *testing.T) {
	scenario(t)
	gate := manifest("example.com/v1", "Relay", "relay", lateWave)
	app := deploy(t, soundFuses, fuse("fuse", "")+gate+configMap("gated", `argocd.argoproj.io/sync-wave: "2"`), automated(0), withoutSelfHeal)
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.NoError(t, argo.SetOverrides(t.Context(), soundFuses+always("*/Relay", "Progressing")))
	deleteConfigMap(t, app, "gated")
	patchResource(t, app, "example.com/v1", "Relay", "relay", `{"metadata": {"annotations": {"argocd.argoproj.io/sync-wave": "01"}}}`)
	_, err := app.Await(t.Context(), "both to drift", func(a *appv1.Application) bool {
		return len(slices.DeleteFunc(a.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Status == appv1.SyncStatusCodeSynced })) == 2
	})
	require.NoError(t, err)
	require.NoError(t, app.Edit(t.Context(), automated(0)))
	requireGated(t, app)

	require.NoError(t, argo.SetOverrides(t.Context(), blownFuses+always("*/Relay", "Healthy")))

	awaitFailedSync(t, app)
	requireGatedUntilReady(t, app)
}

func TestAutoSyncRecoversAfterSelectiveSync(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("other", "")+configMap("gated", lateWave), automated(0), withoutSelfHeal)
	awaitFailedSync(t, app)

	// It may be refused.
	require.NoError(t, app.StartSync(t.Context(), only("", "ConfigMap", "other")))

	requireGated(t, app)
	requireGatedUntilReady(t, app)
}

func TestFixWithApplyOutOfSyncOnlyWaitsForResource(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("gated", lateWave), automated(0), outOfSyncOnly)
	awaitFailedSync(t, app)

	requireGatedUntilReady(t, app)
}

func TestPostSyncHookRunsOnceTheCheckIsFixed(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("gated", hookOf("PostSync")), automated(0))
	awaitFailedSync(t, app)

	requireGatedUntilReady(t, app)
}

func TestDeletionDuringBrokenSettingsReleasesRunningHook(t *testing.T) {
	scenario(t)
	app := deploy(t, slowFuses, fuse("hook", hookOf("PreSync"))+configMap("gated", ""), automated(noLimit), cascading)
	require.NoError(t, fixture.Await(t.Context(), "the hook", func() (bool, error) { return hasFuse(t, app, "hook"), nil }))
	requireGated(t, app)
	fix := breakSettings(t, unquotedKey)
	awaitRetryAfter := func(count int64) {
		_, err := app.Await(t.Context(), "a retry, or the end of the sync", func(a *appv1.Application) bool {
			return a.Operation == nil || a.Status.OperationState.RetryCount > count
		})
		require.NoError(t, client.IgnoreNotFound(err))
	}
	awaitRetryAfter(0)

	require.NoError(t, app.Delete(t.Context()))
	// The next attempt may have begun before the deletion.
	awaitRetryAfter(2)
	// This also lets the hook finish.
	fix()

	require.NoError(t, app.AwaitGone(t.Context()))
	assert.False(t, hasFuse(t, app, "hook"))
}

func TestAutoSyncRecoversAfterOneOfTwoResourcesRecovered(t *testing.T) {
	scenario(t)
	failsUntilReady := override("*/Fuse", `return {status = obj.status.ready and "Healthy" or "Progressing"}`)
	app := deploy(t, failsUntilReady, fuse("first", "")+fuse("fuse", "")+configMap("gated", lateWave), automated(0))

	// Polling would miss the moment between the sync's first sight of the failure and its end.
	watcher, err := client.NewWithWatch(argo.RESTConfig(), client.Options{Scheme: argo.Kube.Scheme()})
	require.NoError(t, err)
	changes, err := watcher.Watch(t.Context(), &appv1.ApplicationList{}, client.InNamespace(cluster.Namespace), client.MatchingFields{"metadata.name": app.Name})
	require.NoError(t, err)
	defer changes.Stop()
	defer time.AfterFunc(fixture.WaitTimeout, changes.Stop).Stop()
	for change := range changes.ResultChan() {
		if a, ok := change.Object.(*appv1.Application); ok && a.Status.OperationState != nil {
			if state := a.Status.OperationState; len(state.Operation.Info) > 0 || state.Phase.Completed() {
				break
			}
		}
	}
	makeReady(t, app, "first")
	awaitFailedSync(t, app)

	requireGatedUntilReady(t, app)
}

func awaitFailedSync(t *testing.T, app *fixture.App) {
	t.Helper()
	state, err := app.AwaitOperation(t.Context())
	require.NoError(t, err)
	require.NotEqual(t, synccommon.OperationSucceeded, state.Phase, state.Message)
}

// requireGated lets the controller do what it will, and requires that this leaves out the ConfigMap "gated".
func requireGated(t *testing.T, app *fixture.App) {
	t.Helper()
	// One sync can lead to another.
	for range 3 {
		_, err := app.AwaitRest(t.Context(), hasTakenStep)
		require.NoError(t, err)
	}
	require.False(t, hasConfigMap(t, app, "gated"), "what follows the Fuse was released")
}

// requireGatedUntilReady fixes the check of the Fuse "fuse", and only then makes it ready.
func requireGatedUntilReady(t *testing.T, app *fixture.App) {
	t.Helper()
	require.NoError(t, argo.SetOverrides(t.Context(), slowFuses))
	requireGated(t, app)

	makeReady(t, app, "fuse")
	awaitConfigMap(t, app, "gated")
	require.NoError(t, app.AwaitSynced(t.Context()))
}
