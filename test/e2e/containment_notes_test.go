package e2e

import (
	"fmt"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Operation states as commit e793c4b stored them. An upgrade finds them in the cluster, so they must never be edited.
const (
	// The digest is that of blownFuses. The verb is how the resource that the note names ended.
	stoppedByCheck = `
phase: Failed
message: 'one or more synchronization tasks completed unsuccessfully'
operation:
  initiatedBy: {automated: true}
  info:
  - name: Sync blocked by the health check of example.com/Fuse/first
    value: sha256:bd25b9cef76b0435
syncResult:
  resources:
  - {group: example.com, version: v1, kind: Fuse, name: first, status: Synced, syncPhase: Sync, hookPhase: %s}
  - {group: example.com, version: v1, kind: Fuse, name: fuse, status: Synced, syncPhase: Sync, hookPhase: Failed}
`
	stoppedBySettings = `
phase: Error
message: 'ComparisonError: Failed to load settings: invalid entry "resource.customizations.heatlh.example.com_Fuse" in ConfigMap argocd-cm'
operation:
  initiatedBy: {automated: true}
  info:
  - name: Sync blocked by unreadable settings
    value: argocd-cm
`
)

func TestStoredNoteOfFailedCheckIsHonoured(t *testing.T) {
	for name, phase := range map[string]string{"its resource failed": "Failed", "its resource recovered": "Succeeded"} {
		t.Run(name, func(t *testing.T) {
			scenario(t)
			app := deployFirstWave(t, blownFuses)
			stored := storeState(t, app, fmt.Sprintf(stoppedByCheck, phase))
			rested, err := app.AwaitRest(t.Context(), hasTakenStep)
			require.NoError(t, err)
			require.Equal(t, stored, rested.Status.OperationState, "the check has not changed, so there is no reason to try again")

			require.NoError(t, argo.SetOverrides(t.Context(), soundFuses))

			awaitConfigMap(t, app, "gated")
			require.NoError(t, app.AwaitSynced(t.Context()))
		})
	}
}

func TestStoredNoteOfUnreadableSettingsIsHonoured(t *testing.T) {
	scenario(t)
	app := deployFirstWave(t, soundFuses)
	fix := breakSettings(t, misspeltType)
	storeState(t, app, stoppedBySettings)

	fix()

	awaitConfigMap(t, app, "gated")
	require.NoError(t, app.AwaitSynced(t.Context()))
}

// deployFirstWave leaves no trace of a stopped sync, so that only the note can tell of one.
func deployFirstWave(t *testing.T, overrides string) *fixture.App {
	t.Helper()
	app := deploy(t, overrides, fuse("first", "")+fuse("fuse", "")+configMap("gated", lateWave), func(a *appv1.Application) { a.Operation = nil })
	requireSync(t, app, only("example.com", "Fuse", "first", "fuse"), synccommon.OperationSucceeded)
	_, err := app.Refresh(t.Context())
	require.NoError(t, err)
	return app
}

// storeState makes text the Application's last sync, of its current revision, and turns automated sync on.
func storeState(t *testing.T, app *fixture.App, text string) (stored *appv1.OperationState) {
	t.Helper()
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) {
		automated(0)(a)
		stored = a.Status.OperationState
		stored.Operation.Sync.Resources, stored.SyncResult.Resources = nil, nil
		require.NoError(t, yaml.UnmarshalStrict([]byte(text), stored))
		for _, result := range stored.SyncResult.Resources {
			result.Namespace = app.Name
		}
	}))
	return stored
}
