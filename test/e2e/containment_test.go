package e2e

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestFailedCheckCostsOneVerdictUntilItIsFixed(t *testing.T) {
	scenario(t)
	others := always("*/Widget", "Healthy")
	app := deploy(t, blownFuses+others, fuse("fuse", "")+widget)
	require.NoError(t, app.AwaitSynced(t.Context()))

	inApplication, inTree := verdicts(t, app)
	assert.Equal(t, map[string]appv1.HealthStatus{
		"fuse":   {Status: health.HealthStatusUnknown, Message: fuseFailure},
		"widget": {Status: health.HealthStatusHealthy, Message: "*/Widget"},
	}, inApplication)
	assert.Equal(t, inApplication, inTree)
	assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionComparisonError), fuseFailure)

	// The edit itself refreshes the Application.
	require.NoError(t, argo.AwaitLog(t.Context(), []string{"Requesting app refresh", app.Name, "argocd-cm"}, func() error {
		return argo.SetOverrides(t.Context(), soundFuses+others)
	}))

	awaitRecovery(t, app)
	tree, err := app.Tree()
	require.NoError(t, err)
	require.Len(t, tree.Nodes, 2)
	for _, node := range tree.Nodes {
		assert.Equal(t, health.HealthStatusHealthy, node.Health.Status, node.Name)
	}
}

func TestManualSyncsGoOnBesideFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("kept", "")+fuse("pruned", "")+configMap("pruned", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	awaitCondition(t, app, appv1.ApplicationConditionComparisonError)
	require.NoError(t, app.SetManifests(t.Context(), fuse("kept", "")+configMap("selected", "")+configMap("rest", "")))

	requireSync(t, app, appv1.SyncOperation{Resources: []appv1.SyncOperationResource{{Kind: "ConfigMap", Name: "selected"}}}, synccommon.OperationSucceeded)
	assert.True(t, hasConfigMap(t, app, "selected"))
	assert.False(t, hasConfigMap(t, app, "rest"))

	requireSync(t, app, appv1.SyncOperation{Prune: true, SyncOptions: inBackground}, synccommon.OperationSucceeded)
	assert.True(t, hasConfigMap(t, app, "rest"))
	assert.False(t, hasConfigMap(t, app, "pruned"))
	assert.False(t, hasFuse(t, app, "pruned"))
	assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionComparisonError), fuseFailure)
}

func TestAutoSyncGoesOnBesideFailedCheck(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", "")+configMap("old", ""), automated(0))
	require.NoError(t, app.AwaitSynced(t.Context()))
	awaitCondition(t, app, appv1.ApplicationConditionComparisonError)

	require.NoError(t, app.SetManifests(t.Context(), fuse("fuse", "")+configMap("new", "")))
	awaitConfigMap(t, app, "new")
	require.NoError(t, app.AwaitSynced(t.Context()))
	assert.False(t, hasConfigMap(t, app, "old"))

	deleteConfigMap(t, app, "new")
	awaitConfigMap(t, app, "new")
}

func TestOtherComparisonErrorStillBlocksSync(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	awaitCondition(t, app, appv1.ApplicationConditionComparisonError)
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) { a.Spec.Source.Path = "error setting app health" }))

	message := requireSync(t, app, appv1.SyncOperation{Prune: true, SyncOptions: inBackground}, synccommon.OperationError)

	assert.Contains(t, message, "Failed to load target state")
	assert.True(t, hasFuse(t, app, "fuse"))
}
