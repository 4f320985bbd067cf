package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"argocd-health/examples"
	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// lendToChild returns a child Application that does not exist yet, and its manifest, which ends in the spec. The lender
// is never synced. It lends the child its repository and its namespace.
func lendToChild(t *testing.T, overrides, manifests string) (lender, child *fixture.App, childManifest string) {
	t.Helper()
	lender = deploy(t, overrides, manifests, func(a *appv1.Application) { a.Operation = nil })
	lent, err := lender.Get(t.Context())
	require.NoError(t, err)
	child = argo.App(lender.Name + "-child")
	deleteAfterwards(t, child)
	return lender, child, fmt.Sprintf(`
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata: {name: %s, namespace: %s}
spec:
  project: default
  source: {repoURL: %q, path: .}
  destination: {server: %q, namespace: %s}
`, child.Name, cluster.Namespace, lent.Spec.Source.RepoURL, appv1.KubernetesInternalAPIServerAddr, lender.Name)
}

func TestRootWaitsForChildApplication(t *testing.T) {
	scenario(t)
	text, err := examples.Files.ReadFile("app-of-apps/argocd-cm.yaml")
	require.NoError(t, err)
	var example corev1.ConfigMap
	require.NoError(t, yaml.Unmarshal(text, &example))
	for key, value := range example.Data {
		setEntry(t, key, value)
	}

	lender, child, childManifest := lendToChild(t, slowFuses, fuse("fuse", ""))
	root := deploy(t, slowFuses, childManifest+configMap("gated", lateWave))

	awaitVerdict(t, root, child.Name, appv1.HealthStatus{Status: "Progressing", Message: "Waiting for the Application to be synced"})
	requireGated(t, root)

	require.NoError(t, child.StartSync(t.Context(), appv1.SyncOperation{}))
	awaitVerdict(t, root, child.Name, appv1.HealthStatus{Status: "Progressing", Message: "The Application is Progressing"})
	requireGated(t, root)

	makeReady(t, lender, "fuse")
	require.NoError(t, root.AwaitSynced(t.Context()))
	assert.True(t, hasConfigMap(t, root, "gated"))
}
