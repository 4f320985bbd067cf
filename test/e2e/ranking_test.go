package e2e

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func deployExample(t *testing.T) *fixture.Example {
	t.Helper()
	example, err := argo.DeployExample(t.Context())
	require.NoError(t, err)
	deleteAfterwards(t, example.App)
	return example
}

// verdicts refreshes the Application, and returns the health of its resources by name, there and in the resource tree.
func verdicts(t *testing.T, app *fixture.App) (inApplication, inTree map[string]appv1.HealthStatus) {
	t.Helper()
	application, err := app.Refresh(t.Context())
	require.NoError(t, err)
	tree, err := app.Tree()
	require.NoError(t, err)
	inApplication, inTree = map[string]appv1.HealthStatus{}, map[string]appv1.HealthStatus{}
	for _, resource := range application.Status.Resources {
		require.NotNil(t, resource.Health, resource.Name)
		inApplication[resource.Name] = *resource.Health
	}
	for _, node := range tree.Nodes {
		require.NotNil(t, node.Health, node.Name)
		inTree[node.Name] = *node.Health
	}
	return inApplication, inTree
}

func TestMostSpecificKeyWinsOnEveryRefresh(t *testing.T) {
	scenario(t)
	example := deployExample(t)
	want := fixture.Tally{Verdicts: 180, Wrong: map[string]int{}}

	tally, err := example.Observe(t.Context(), 30)
	require.NoError(t, err)
	assert.Equal(t, want, tally)

	require.NoError(t, argo.RestartController(t.Context()))
	tally, err = example.Observe(t.Context(), 30)
	require.NoError(t, err)
	assert.Equal(t, want, tally, "after a restart")
	t.Logf("wrong verdicts of %d, by kind: %v", tally.Verdicts, tally.Wrong)
}

func TestResourceTreeAgreesWithApplication(t *testing.T) {
	scenario(t)
	example := deployExample(t)
	for range 10 {
		inApplication, inTree := verdicts(t, example.App)
		require.Len(t, inApplication, 6)
		require.Equal(t, inApplication, inTree)
	}
}
