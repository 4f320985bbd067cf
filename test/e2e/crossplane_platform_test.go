package e2e

import (
	"context"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/crossplane"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// crossplaneOptions are set by `make e2e-crossplane`.
var crossplaneOptions = crossplane.Options{BinDir: os.Getenv("E2E_CROSSPLANE"), WithProvider: os.Getenv("E2E_PRIVATE_NETWORK") != ""}

const (
	functionName = "function-patch-and-transform"

	platformAPI = "shop.example.org/v1"
	providerAPI = "kubernetes.m.crossplane.io/v1alpha1"

	// definitions are of a composite, App, and of a claim, Site.
	definitions = `
apiVersion: apiextensions.crossplane.io/v2
kind: CompositeResourceDefinition
metadata: {name: apps.shop.example.org}
spec:
  group: shop.example.org
  names: {kind: App, plural: apps}
  versions:` + definedVersions + `
---
apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
metadata: {name: xsites.shop.example.org}
spec:
  group: shop.example.org
  names: {kind: XSite, plural: xsites}
  claimNames: {kind: Site, plural: sites}
  versions:` + definedVersions

	definedVersions = `
  - name: v1
    served: true
    referenceable: true
    schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {size: {type: string}, image: {type: string}, deadline: {type: integer}}}}}}`

	webSpec = `{selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: none}]}}}`
)

// composition makes the Deployment web, with the label edition. Any size but small is a fatal error. A new image
// leaves the Deployment Available during its rollout, and so the composite Ready.
func composition(name, kind, edition string) string {
	namespace := map[string]string{"App": "metadata.namespace", "XSite": "spec.claimRef.namespace"}[kind]
	return manifest("apiextensions.crossplane.io/v1", "Composition", name, earlyWave) + fmt.Sprintf(`spec:
  compositeTypeRef: {apiVersion: %s, kind: %s}
  mode: Pipeline
  pipeline:
  - step: render
    functionRef: {name: %s}
    input:
      apiVersion: pt.fn.crossplane.io/v1beta1
      kind: Resources
      resources:
      - name: web
        base: {apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {edition: %q}}, spec: %s}
        patches:
        - {fromFieldPath: %s, toFieldPath: metadata.namespace}
        - {fromFieldPath: spec.size, toFieldPath: spec.replicas, transforms: [{type: map, map: {small: 1}}]}
        - {fromFieldPath: spec.image, toFieldPath: "spec.template.spec.containers[0].image"}
        - {fromFieldPath: spec.deadline, toFieldPath: spec.progressDeadlineSeconds}
        readinessChecks: [{type: MatchCondition, matchCondition: {type: Available, status: "True"}}]
`, platformAPI, kind, functionName, edition, webSpec, namespace)
}

func create(ctx context.Context, manifests string) error {
	objects, err := kube.SplitYAML([]byte(manifests))
	for i := 0; err == nil && i < len(objects); i++ {
		err = argo.Kube.Create(ctx, objects[i])
	}
	return err
}

// startPlatform returns once every kind is served, or the fixture would install a stand-in for it.
var startPlatform = sync.OnceValues(func() (*crossplane.Crossplane, error) {
	ctx := context.Background()
	platform, err := crossplane.Start(ctx, argo.Cluster.(cluster.Host), argo.Kube, crossplaneOptions)
	if err != nil {
		return nil, err
	}
	if err := create(ctx, definitions); err != nil {
		return nil, err
	}
	kinds := []schema.GroupVersionKind{schema.FromAPIVersionAndKind(platformAPI, "App"), schema.FromAPIVersionAndKind(platformAPI, "Site")}
	if crossplaneOptions.WithProvider {
		kinds = append(kinds, schema.FromAPIVersionAndKind(providerAPI, "Object"), schema.FromAPIVersionAndKind(providerAPI, "ProviderConfig"))
	}
	for _, kind := range kinds {
		if err := fixture.Await(ctx, "the kind "+kind.Kind, func() (bool, error) {
			_, err := argo.Kube.RESTMapper().RESTMapping(kind.GroupKind(), kind.Version)
			if meta.IsNoMatchError(err) {
				return false, nil
			}
			return true, err
		}); err != nil {
			return nil, err
		}
	}
	allowClusterKinds := client.RawPatch(types.MergePatchType, []byte(`{"spec": {"clusterResourceWhitelist": [{"group": "*", "kind": "*"}]}}`))
	return platform, argo.Kube.Patch(ctx, &appv1.AppProject{Name: appv1.DefaultAppProjectName, Namespace: cluster.Namespace}, allowClusterKinds)
})

// crossplaneScenario takes the place of scenario. The test's name must start with TestCrossplane.
func crossplaneScenario(t *testing.T) *crossplane.Crossplane {
	t.Helper()
	if crossplaneOptions.BinDir == "" {
		t.Skip("it needs a real Crossplane; run `make e2e-crossplane`")
	}
	scenario(t)
	platform, err := startPlatform()
	require.NoError(t, err)
	return platform
}
