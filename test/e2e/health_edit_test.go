package e2e

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// saying is an override whose resources are Healthy, so that an edit changes nothing but their message.
func saying(key, message string) string {
	return override(key, fmt.Sprintf(`return {status = "Healthy", message = %q}`, message))
}

// awaitMessages waits, and asks for no refresh, until the tree has just these messages and the Application agrees.
func awaitMessages(t *testing.T, app *fixture.App, want map[string]string) {
	t.Helper()
	_, err := app.Await(t.Context(), fmt.Sprint("the messages ", want), func(application *appv1.Application) bool {
		tree, err := app.Tree()
		require.NoError(t, err)
		inTree := map[string]string{}
		for _, node := range tree.Nodes {
			if node.Health != nil {
				inTree[node.Name] = node.Health.Message
			}
		}
		for _, resource := range application.Status.Resources {
			if resource.Health == nil || resource.Health.Message != want[resource.Name] {
				return false
			}
		}
		return assert.ObjectsAreEqual(want, inTree)
	})
	require.NoError(t, err)
}

// listsOf counts the requests to list a kind, by its plural.
func listsOf(t *testing.T, plural string) (count int) {
	t.Helper()
	page, err := discovery.NewDiscoveryClientForConfigOrDie(argo.RESTConfig()).RESTClient().Get().AbsPath("/metrics").DoRaw(t.Context())
	require.NoError(t, err)
	for _, match := range regexp.MustCompile(`(?m)^apiserver_request_total\{.*resource="`+plural+`".*verb="LIST".*\} (\d+)$`).FindAllStringSubmatch(string(page), -1) {
		n, _ := strconv.Atoi(match[1])
		count += n
	}
	return count
}

func TestScriptEditListsOnlyItsKind(t *testing.T) {
	scenario(t)
	if os.Getenv(envKindCluster) != "" {
		t.Skip("Kubernetes' own controllers list a new kind too")
	}
	overrides := func(message string) string {
		return saying("edit.example.com/Cog", message) + saying("edit.example.com/Axle", "axle")
	}
	holder := deploy(t, overrides("first"), manifest("edit.example.com/v1", "Cog", "cog", ""))
	owner := deploy(t, overrides("first"), manifest("edit.example.com/v1", "Axle", "owner", ""))
	bystander := deploy(t, overrides("first"), manifest("edit.example.com/v1", "Axle", "axle", ""))
	for _, app := range []*fixture.App{holder, owner, bystander} {
		require.NoError(t, app.AwaitSynced(t.Context()))
	}
	// The cache keeps no manifest of a child, so only a list can judge it again.
	tree, err := owner.Tree()
	require.NoError(t, err)
	child := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "edit.example.com/v1", "kind": "Cog"}}
	child.SetNamespace(owner.Name)
	child.SetName("child")
	child.SetOwnerReferences([]metav1.OwnerReference{{APIVersion: "edit.example.com/v1", Kind: "Axle", Name: "owner", UID: types.UID(tree.Nodes[0].UID)}})
	require.NoError(t, argo.Kube.Create(t.Context(), child))
	awaitMessages(t, owner, map[string]string{"owner": "axle", "child": "first"})

	refreshesOfBystander := func() int { return countLogs(t, "Requesting app refresh", "application="+bystander.Name+" ") }
	drops, refreshes, cogLists, axleLists := countLogs(t, fixture.CacheDropped), refreshesOfBystander(), listsOf(t, "cogs"), listsOf(t, "axles")
	require.NoError(t, argo.SetOverrides(t.Context(), overrides("second")))
	awaitMessages(t, holder, map[string]string{"cog": "second"})
	awaitMessages(t, owner, map[string]string{"owner": "axle", "child": "second"})
	assert.Equal(t, cogLists+1, listsOf(t, "cogs"))

	settings := &corev1.ConfigMap{Namespace: cluster.Namespace, Name: common.ArgoCDConfigMapName}
	for _, message := range []string{"a", "b", "second", "c", "a", "last"} {
		patch := fmt.Appendf(nil, `{"data": {"resource.customizations": %q}}`, overrides(message))
		require.NoError(t, argo.Kube.Patch(t.Context(), settings, client.RawPatch(types.MergePatchType, patch)))
	}
	awaitMessages(t, holder, map[string]string{"cog": "last"})
	awaitMessages(t, owner, map[string]string{"owner": "axle", "child": "last"})

	assert.Equal(t, axleLists, listsOf(t, "axles"))
	assert.Equal(t, drops, countLogs(t, fixture.CacheDropped))
	assert.Equal(t, refreshes, refreshesOfBystander())
}
