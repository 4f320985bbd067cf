package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// noHealth stands for the verdict on a resource that has none.
const noHealth health.HealthStatusCode = ""

// awaitShown waits until the tree gives the resource the status, with says in its message, and the Application agrees if
// it manages the resource. It asks for no refresh, and returns the Application and the message.
func awaitShown(t *testing.T, app *fixture.App, name string, status health.HealthStatusCode, says string) (*appv1.Application, string) {
	t.Helper()
	var inTree, inApplication appv1.HealthStatus
	orNone := func(verdict *appv1.HealthStatus) appv1.HealthStatus {
		if verdict == nil {
			return appv1.HealthStatus{}
		}
		return *verdict
	}
	application, err := app.Await(t.Context(), name+" to be "+string(status)+": "+says, func(a *appv1.Application) bool {
		// There is none until the first refresh.
		tree, err := app.Tree()
		if err != nil {
			return false
		}
		node := slices.IndexFunc(tree.Nodes, func(n appv1.ResourceNode) bool { return n.Name == name && n.UID != "" })
		if node < 0 {
			return false
		}
		inTree = orNone(tree.Nodes[node].Health)
		inApplication = inTree
		if i := slices.IndexFunc(a.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Name == name }); i >= 0 {
			inApplication = orNone(a.Status.Resources[i].Health)
		}
		return inTree == inApplication && inTree.Status == status && strings.Contains(inTree.Message, says)
	})
	require.NoError(t, err, "the tree has %+v, and the Application %+v", inTree, inApplication)
	return application, inTree.Message
}

// awaitVerdict refreshes the Application, since a new message alone does not.
func awaitVerdict(t *testing.T, app *fixture.App, name string, want appv1.HealthStatus) {
	t.Helper()
	require.NoError(t, fixture.Await(t.Context(), "the verdict "+want.Message, func() (bool, error) {
		application, err := app.Refresh(t.Context())
		if err != nil {
			return false, err
		}
		tree, err := app.Tree()
		return err == nil &&
			slices.ContainsFunc(application.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Name == name && r.Health != nil && *r.Health == want }) &&
			slices.ContainsFunc(tree.Nodes, func(n appv1.ResourceNode) bool { return n.Name == name && n.Health != nil && *n.Health == want }), err
	}))
}

// requireWaveFails waits for the dependency to fail the sync, with says in its message.
func requireWaveFails(t *testing.T, app *fixture.App, says string) {
	t.Helper()
	state, err := app.AwaitOperation(t.Context())
	require.NoError(t, err)
	require.Equal(t, synccommon.OperationFailed, state.Phase, state.Message)
	require.Contains(t, state.SyncResult.Resources[0].Message, says)
	require.False(t, dependentExists(t, app))
}

// requireWavePasses waits for the sync to succeed.
func requireWavePasses(t *testing.T, app *fixture.App) {
	t.Helper()
	require.NoError(t, app.AwaitSynced(t.Context()))
	require.True(t, dependentExists(t, app))
}

// denyKind moves the Application to a project of its own, which permits all but one kind.
func denyKind(t *testing.T, app *fixture.App, group, kind string) {
	t.Helper()
	application, err := app.Get(t.Context())
	require.NoError(t, err)
	project := &appv1.AppProject{Name: app.Name, Namespace: application.Namespace}
	project.Spec.SourceRepos = []string{"*"}
	project.Spec.Destinations = []appv1.ApplicationDestination{application.Spec.Destination}
	project.Spec.NamespaceResourceBlacklist = []metav1.GroupKind{{Group: group, Kind: kind}}
	require.NoError(t, argo.Kube.Create(t.Context(), project))
	require.NoError(t, app.Edit(t.Context(), func(a *appv1.Application) { a.Spec.Project = project.Name }))
	// The controller may hear of the edit before it hears of the project.
	require.NoError(t, fixture.Await(t.Context(), "the project to be known", func() (bool, error) {
		application, err := app.Refresh(t.Context())
		return err == nil && len(application.Status.Conditions) == 0, err
	}))
}
