package e2e

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestEndOfGraceReachesTheSyncAndTheTree(t *testing.T) {
	scenario(t)
	const shortGrace = "8s"
	app := deploy(t, override("*/Fuse", `return {status = "Degraded", message = "down", since = true}`), fuse("fuse", "")+configMap("gated", lateWave))
	awaitRunning(t, app, "waiting for healthy state")
	// It asks for no refresh.
	awaitTree := func(want map[string]health.HealthStatusCode) {
		require.NoError(t, fixture.Await(t.Context(), "the tree", func() (bool, error) {
			tree, err := app.Tree()
			if err != nil {
				return false, err
			}
			got := map[string]health.HealthStatusCode{}
			for _, node := range tree.Nodes {
				if node.Kind == "Fuse" && node.Health != nil {
					got[node.Name] = node.Health.Status
				}
			}
			return assert.ObjectsAreEqual(want, got), nil
		}))
	}
	awaitTree(map[string]health.HealthStatusCode{"fuse": "Progressing"})

	// The cache keeps no manifest of a child.
	child := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "example.com/v1", "kind": "Fuse"}}
	child.SetNamespace(app.Name)
	child.SetName("child")
	child.SetAnnotations(map[string]string{"argocd.argoproj.io/health-grace": shortGrace})
	child.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "example.com/v1", Kind: "Fuse", Name: "fuse", UID: getFuse(t, app).GetUID()}})
	require.NoError(t, argo.Kube.Create(t.Context(), child))
	awaitTree(map[string]health.HealthStatusCode{"fuse": "Progressing", "child": "Degraded"})

	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"metadata": {"annotations": {"argocd.argoproj.io/health-grace": "`+shortGrace+`"}}}`)

	awaitTree(map[string]health.HealthStatusCode{"fuse": "Degraded", "child": "Degraded"})
	_, err := app.Await(t.Context(), "Degraded", func(a *appv1.Application) bool { return a.Status.Health.Status == health.HealthStatusDegraded })
	require.NoError(t, err)
	state, err := app.AwaitOperation(t.Context())
	require.NoError(t, err)
	assert.Equal(t, synccommon.OperationFailed, state.Phase)
	assert.False(t, hasConfigMap(t, app, "gated"))
}
