package e2e

import (
	"strings"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	// fuseFailure is how the failure of blownFuses reads.
	fuseFailure = `wildcard override "*/Fuse": <string>:1: boom`

	lateWave = `argocd.argoproj.io/sync-wave: "1"`
	// replaced makes each apply delete the resource and create it again.
	replaced = `argocd.argoproj.io/sync-options: "Force=true,Replace=true"`

	// noLimit is a number of retries.
	noLimit = -1
)

var (
	blownFuses = override("*/Fuse", `error("boom")`)
	soundFuses = always("*/Fuse", "Healthy")
	// slowFuses hold a Fuse at Progressing until it is ready.
	slowFuses = override("*/Fuse", `return {status = obj.status and obj.status.ready and "Healthy" or "Progressing"}`)

	// inBackground is for syncs that delete: the local cluster has no garbage collector to end a foreground deletion.
	inBackground = appv1.SyncOptions{"PrunePropagationPolicy=background"}
)

func fuse(name, annotations string) string {
	return manifest("example.com/v1", "Fuse", name, annotations)
}

func configMap(name, annotations string) string {
	return manifest("v1", "ConfigMap", name, annotations)
}

func hookOf[Phase ~string](phase Phase) string {
	return "argocd.argoproj.io/hook: " + string(phase)
}

// automated leaves the first sync to the controller too.
func automated(retries int64) func(*appv1.Application) {
	return func(a *appv1.Application) {
		a.Operation = nil
		a.Spec.SyncPolicy = &appv1.SyncPolicy{
			Automated:   &appv1.SyncPolicyAutomated{Prune: new(true), SelfHeal: new(true)},
			SyncOptions: inBackground,
			Retry:       &appv1.RetryStrategy{Limit: retries, Backoff: &appv1.Backoff{Duration: "1s"}},
		}
	}
}

func outOfSyncOnly(a *appv1.Application) {
	a.Spec.SyncPolicy.SyncOptions = append(appv1.SyncOptions{"ApplyOutOfSyncOnly=true"}, inBackground...)
}

func cascading(a *appv1.Application) {
	a.Finalizers = append(a.Finalizers, appv1.BackgroundPropagationPolicyFinalizer)
}

// only is a selective sync.
func only(group, kind string, names ...string) (sync appv1.SyncOperation) {
	for _, name := range names {
		sync.Resources = append(sync.Resources, appv1.SyncOperationResource{Group: group, Kind: kind, Name: name})
	}
	return sync
}

// hasTakenStep reports whether the running sync has more to show than that it has started.
func hasTakenStep(state *appv1.OperationState) bool {
	return state.Message != ""
}

// awaitFailedCheck returns the sync once it is running, and its message names the check of blownFuses.
func awaitFailedCheck(t *testing.T, app *fixture.App) *appv1.OperationState {
	t.Helper()
	return awaitRunning(t, app, fuseFailure)
}

func awaitRunning(t *testing.T, app *fixture.App, message string) *appv1.OperationState {
	t.Helper()
	application, err := app.Await(t.Context(), "a running sync that says "+message, func(a *appv1.Application) bool {
		state := a.Status.OperationState
		return state != nil && state.Phase == synccommon.OperationRunning && strings.Contains(state.Message, message)
	})
	require.NoError(t, err)
	return application.Status.OperationState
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

// getFuse reads the Fuse "fuse".
func getFuse(t *testing.T, app *fixture.App) *unstructured.Unstructured {
	t.Helper()
	resource := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Fuse"}}
	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: "fuse"}, resource))
	return resource
}

func makeReady(t *testing.T, app *fixture.App, fuseName string) {
	t.Helper()
	patchResource(t, app, "example.com/v1", "Fuse", fuseName, `{"status": {"ready": true}}`)
}

func requireSync(t *testing.T, app *fixture.App, sync appv1.SyncOperation, want synccommon.OperationPhase) (message string) {
	t.Helper()
	state, err := app.Sync(t.Context(), sync)
	require.NoError(t, err)
	require.Equal(t, want, state.Phase, state.Message)
	return state.Message
}

func awaitCondition(t *testing.T, app *fixture.App, conditionType appv1.ApplicationConditionType) (message string) {
	t.Helper()
	message, err := app.AwaitCondition(t.Context(), conditionType)
	require.NoError(t, err)
	return message
}

// awaitRecovery asks for no refresh.
func awaitRecovery(t *testing.T, app *fixture.App) *appv1.Application {
	t.Helper()
	application, err := app.Await(t.Context(), "the Application to recover", func(a *appv1.Application) bool {
		return len(a.Status.Conditions) == 0 && a.Status.Sync.Status == appv1.SyncStatusCodeSynced && a.Status.Health.Status == "Healthy"
	})
	require.NoError(t, err)
	return application
}

func exists(t *testing.T, app *fixture.App, apiVersion, kind, name string) bool {
	t.Helper()
	resource := &unstructured.Unstructured{}
	resource.SetAPIVersion(apiVersion)
	resource.SetKind(kind)
	err := argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: name}, resource)
	require.NoError(t, client.IgnoreNotFound(err))
	return err == nil
}

func hasConfigMap(t *testing.T, app *fixture.App, name string) bool {
	t.Helper()
	return exists(t, app, "v1", "ConfigMap", name)
}

func hasFuse(t *testing.T, app *fixture.App, name string) bool {
	t.Helper()
	return exists(t, app, "example.com/v1", "Fuse", name)
}

func awaitConfigMap(t *testing.T, app *fixture.App, name string) {
	t.Helper()
	require.NoError(t, fixture.Await(t.Context(), "ConfigMap "+name, func() (bool, error) { return hasConfigMap(t, app, name), nil }))
}

func deleteConfigMap(t *testing.T, app *fixture.App, name string) {
	t.Helper()
	require.NoError(t, argo.Kube.Delete(t.Context(), &corev1.ConfigMap{Namespace: app.Name, Name: name}))
}
