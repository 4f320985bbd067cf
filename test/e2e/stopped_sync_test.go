package e2e

import (
	"slices"
	"strings"
	"testing"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Applications as commits e793c4b and a161e74 stored them. An upgrade finds them in the cluster, so they must never be
// edited. The digest is that of blownFuses.
const (
	stoppedByCheck = `
status:
  operationState:
    phase: Failed
    message: 'one or more synchronization tasks completed unsuccessfully'
    operation:
      initiatedBy: {automated: true}
      info:
      - name: Sync blocked by the health check of example.com/Fuse/first
        value: sha256:bd25b9cef76b0435
    syncResult:
      resources:
      - {group: example.com, version: v1, kind: Fuse, name: first, status: Synced, syncPhase: Sync, hookPhase: Succeeded}
      - {group: example.com, version: v1, kind: Fuse, name: fuse, status: Synced, syncPhase: Sync, hookPhase: Failed}
`
	stoppedBetweenRetries = `
operation:
  initiatedBy: {automated: true}
  sync: {}
status:
  operationState:
    phase: Running
    message: 'one or more synchronization tasks completed unsuccessfully. Retrying attempt #1 at 2026-12-28T09:00:05Z.'
    retryCount: 1
    operation:
      initiatedBy: {automated: true}
      retry: {limit: 5, backoff: {duration: 1s}}
      sync: {syncOptions: [ApplyOutOfSyncOnly=true]}
      info:
      - name: Sync blocked by the health check of example.com/Fuse/fuse
        value: sha256:bd25b9cef76b0435
    syncResult:
      resources:
      - {group: example.com, version: v1, kind: Fuse, name: first, status: Synced, syncPhase: Sync, hookPhase: Failed}
      - {group: example.com, version: v1, kind: Fuse, name: fuse, status: Synced, syncPhase: Sync, hookPhase: Failed}
`
	stoppedAndThenSyncedInPart = `
status:
  conditions:
  - type: SyncError
    message: 'Failed last sync attempt to [1a2b3c]: one or more synchronization tasks completed unsuccessfully; failed to get resource health for "Fuse" with name "fuse" in namespace "shop": wildcard override "*/Fuse": <string>:1: boom'
  resources:
  - {group: example.com, version: v1, kind: Fuse, name: first, status: Synced, health: {status: Unknown, message: 'wildcard override "*/Fuse": <string>:1: boom'}}
  - {group: example.com, version: v1, kind: Fuse, name: fuse, status: Synced, health: {status: Progressing, lastTransitionTime: "2026-12-28T09:00:00Z"}}
  operationState:
    operation:
      sync: {resources: [{group: example.com, kind: Fuse, name: first}]}
`
	stoppedByHook = `
status:
  operationState:
    phase: Failed
    message: 'one or more synchronization tasks completed unsuccessfully'
    operation:
      initiatedBy: {automated: true}
      info:
      - name: Sync blocked by the health check of example.com/Fuse/hook
        value: sha256:bd25b9cef76b0435
    syncResult:
      resources:
      - {group: example.com, version: v1, kind: Fuse, name: hook, status: Synced, syncPhase: PreSync, hookType: PreSync, hookPhase: Failed}
`
	stoppedByDegraded = `
status:
  operationState:
    phase: Failed
    message: 'one or more synchronization tasks completed unsuccessfully; example.com/Fuse/shop/fuse has not been Healthy since its health check failed: */Fuse'
    operation:
      initiatedBy: {automated: true}
      info:
      - name: Sync blocked by the health check of example.com/Fuse/fuse
        value: until it is Healthy
    syncResult:
      resources:
      - {group: example.com, version: v1, kind: Fuse, name: fuse, status: Synced, syncPhase: Sync, hookPhase: Failed}
`
	stoppedBySettings = `
status:
  operationState:
    phase: Error
    message: 'ComparisonError: Failed to load settings: invalid entry "resource.customizations.heatlh.example.com_Fuse" in ConfigMap argocd-cm'
    operation:
      initiatedBy: {automated: true}
      info:
      - name: Sync blocked by unreadable settings
        value: argocd-cm
`
)

func TestStoredSyncWaitsAndFinishes(t *testing.T) {
	scenario(t)
	apps, created := map[string]*fixture.App{}, map[string]types.UID{}
	for name, stored := range map[string]string{"stopped": stoppedByCheck, "between retries": stoppedBetweenRetries, "synced in part": stoppedAndThenSyncedInPart} {
		apps[name] = deployFirstWave(t, blownFuses, "")
		created[name] = getFuse(t, apps[name]).GetUID()
		store(t, apps[name], stored)
		awaitFailedCheck(t, apps[name])
	}

	require.NoError(t, argo.SetOverrides(t.Context(), slowFuses))
	for _, app := range apps {
		makeReady(t, app, "first")
		requireGated(t, app)
		makeReady(t, app, "fuse")
	}

	for name, app := range apps {
		awaitConfigMap(t, app, "gated")
		require.NoError(t, app.AwaitSynced(t.Context()), name)
		assert.Equal(t, created[name], getFuse(t, app).GetUID(), name)
	}
}

func TestStoredSyncThatWouldFailAgainIsKeptUntilTheFix(t *testing.T) {
	for _, tt := range []struct{ name, overrides, hook, stored string }{
		{"a hook", blownFuses, fuse("hook", hookOf("PreSync")), stoppedByHook},
		{"a Degraded resource", always("*/Fuse", "Degraded"), "", stoppedByDegraded},
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			app := deployFirstWave(t, tt.overrides, tt.hook)
			stored := store(t, app, tt.stored)
			rested, err := app.AwaitRest(t.Context(), hasTakenStep)
			require.NoError(t, err)
			require.Equal(t, stored, rested.Status.OperationState)

			require.NoError(t, argo.SetOverrides(t.Context(), soundFuses))

			awaitConfigMap(t, app, "gated")
			require.NoError(t, app.AwaitSynced(t.Context()))
		})
	}
}

func TestStoredNoteOfUnreadableSettingsIsHonoured(t *testing.T) {
	scenario(t)
	app := deployFirstWave(t, soundFuses, "")
	fix := breakSettings(t, misspeltType)
	store(t, app, stoppedBySettings)

	fix()

	awaitConfigMap(t, app, "gated")
	require.NoError(t, app.AwaitSynced(t.Context()))
}

// deployFirstWave leaves no trace of a stopped sync, so that only what is stored can tell of one.
func deployFirstWave(t *testing.T, overrides, hook string) *fixture.App {
	t.Helper()
	app := deploy(t, overrides, hook+fuse("first", "")+fuse("fuse", replaced)+configMap("gated", lateWave), func(a *appv1.Application) { a.Operation = nil })
	requireSync(t, app, only("example.com", "Fuse", "first", "fuse"), synccommon.OperationSucceeded)
	require.NoError(t, fixture.Await(t.Context(), "the first wave to be in sync", func() (bool, error) {
		a, err := app.Refresh(t.Context())
		return err == nil && len(slices.DeleteFunc(a.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Status != appv1.SyncStatusCodeSynced })) == 2, err
	}))
	return app
}

// store lays text over the Application and its last sync, and turns on automated sync with ApplyOutOfSyncOnly.
func store(t *testing.T, app *fixture.App, text string) (stored *appv1.OperationState) {
	t.Helper()
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) {
		automated(0)(a)
		outOfSyncOnly(a)
		stored = a.Status.OperationState
		stored.Operation.Sync.Resources, stored.SyncResult.Resources = nil, nil
		a.Status.Conditions = nil
		if strings.Contains(text, "\n  resources:") {
			a.Status.Resources = nil
		}
		require.NoError(t, yaml.UnmarshalStrict([]byte(text), a))
		for _, result := range stored.SyncResult.Resources {
			result.Namespace = app.Name
		}
		for i := range a.Status.Resources {
			a.Status.Resources[i].Namespace = app.Name
		}
	}))
	return stored
}
