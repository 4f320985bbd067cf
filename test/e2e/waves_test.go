package e2e

import (
	"strconv"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
)

const (
	gateAPIVersion = "gates.example.com/v1"
	// looksAtGate is how often the controller must find a gate closed, where one wrong look would let it through.
	looksAtGate = 20
)

// gateOverrides hold a Gate at Progressing until it is ready, beside two wider keys that say widerStatus.
func gateOverrides(widerStatus string) string {
	return override("gates.example.com/*", `return {status = obj.status and obj.status.ready and "Healthy" or "Progressing"}`) +
		always("*.example.com/*", widerStatus) + always("*/*", widerStatus)
}

func patchResource(t *testing.T, app *fixture.App, apiVersion, kind, name, patch string) {
	t.Helper()
	resource := &unstructured.Unstructured{}
	resource.SetAPIVersion(apiVersion)
	resource.SetKind(kind)
	resource.SetNamespace(app.Name)
	resource.SetName(name)
	require.NoError(t, argo.Kube.Patch(t.Context(), resource, client.RawPatch(types.MergePatchType, []byte(patch))))
}

func openGate(t *testing.T, app *fixture.App) {
	t.Helper()
	patchResource(t, app, gateAPIVersion, "Gate", "gate", `{"status": {"ready": true}}`)
}

func TestSyncWaitsForGate(t *testing.T) {
	for _, tt := range []struct{ name, gateAnnotations, widerStatus string }{
		{"wave beside Healthy", `argocd.argoproj.io/sync-wave: "-1"`, "Healthy"},
		{"wave beside Degraded", `argocd.argoproj.io/sync-wave: "-1"`, "Degraded"},
		{"hook beside Healthy", "argocd.argoproj.io/hook: PreSync", "Healthy"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			app := deploy(t, gateOverrides(tt.widerStatus), manifest(gateAPIVersion, "Gate", "gate", tt.gateAnnotations)+manifest("v1", "ConfigMap", "gated", ""))
			getGated := func() error {
				return argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: "gated"}, &corev1.ConfigMap{})
			}
			awaitFirstWave(t, app)

			// Each refresh also resumes the sync.
			for range looksAtGate {
				application, err := app.Refresh(t.Context())
				require.NoError(t, err)
				require.Equal(t, synccommon.OperationRunning, application.Status.OperationState.Phase, application.Status.OperationState.Message)
			}
			require.True(t, apierrors.IsNotFound(getGated()), "the next wave was released")

			openGate(t, app)
			require.NoError(t, app.AwaitSynced(t.Context()))
			require.NoError(t, getGated())
		})
	}
}

func TestDeletionWaitsForHook(t *testing.T) {
	scenario(t)
	app := deploy(t, gateOverrides("Healthy"), manifest(gateAPIVersion, "Gate", "gate", "argocd.argoproj.io/hook: PostDelete")+manifest("v1", "ConfigMap", "plain", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.NoError(t, app.Delete(t.Context()))

	touches := 0
	require.NoError(t, fixture.Await(t.Context(), "the deletion to wait for the hook", func() (bool, error) {
		touches++
		return countLogs(t, app.Name, "hooks to complete") >= looksAtGate, app.Touch(t.Context(), "example.com/touches", strconv.Itoa(touches))
	}))

	openGate(t, app)
	require.NoError(t, app.AwaitGone(t.Context()))
}
