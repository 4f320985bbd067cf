package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	fleetApps       = 100
	resourcesPerApp = 30
	fleetKinds      = 20
	kindsPerApp     = 3
	// flipEvery is how many status writes there are for one that changes a resource's health.
	flipEvery = 5

	part = `---
apiVersion: %s/v1
kind: Part
metadata: {name: part-%d}
spec: {deletionPolicy: Delete, providerConfigRef: {name: default}, forProvider: {region: eu-west-1, tags: {team: web}}}
`
	partScript = `
local hs = {status = "Progressing", message = "Waiting for the provider"}
for _, condition in ipairs(obj.status and obj.status.conditions or {}) do
  if condition.type == "Synced" and condition.status == "False" then
    return {status = "Degraded", message = condition.reason}
  elseif condition.type == "Ready" and condition.status == "True" then
    hs = {status = "Healthy", message = %q}
  end
end
return hs`
)

func groupOf(kind int) string {
	return fmt.Sprintf("g%d.example.com", kind%fleetKinds)
}

// fleetOverrides has 40 keys: a script for each kind, ten wildcards with a script, and ten with jq paths to ignore. The
// script of the first kind gives message.
func fleetOverrides(message string) string {
	var text strings.Builder
	for kind := range fleetKinds {
		fmt.Fprintf(&text, "%s/Part: {health.lua: %q}\n", groupOf(kind), fmt.Sprintf(partScript, message))
		message = "Ready"
	}
	for i := range 10 {
		fmt.Fprintf(&text, "'*.other%d.io/*': {health.lua: %q}\n", i, fmt.Sprintf(partScript, message))
		fmt.Fprintf(&text, "%s/*: {%s: %q}\n", groupOf(i), []string{"ignoreDifferences", "ignoreResourceUpdates"}[i%2], `jqPathExpressions: ['.spec.forProvider.tags.owner']`)
	}
	return text.String()
}

// fleet is many small Applications.
type fleet struct {
	argo  *fixture.ArgoCD
	apps  []*fixture.App
	parts []*unstructured.Unstructured
}

// deployFleet creates the resources itself, since syncs would take far longer.
func deployFleet(ctx context.Context, argo *fixture.ArgoCD) (*fleet, error) {
	if err := argo.SetOverrides(ctx, fleetOverrides("Ready")); err != nil {
		return nil, err
	}
	f := &fleet{argo: argo}
	for i := range fleetApps {
		manifests := make([]string, resourcesPerApp)
		for j := range manifests {
			manifests[j] = fmt.Sprintf(part, groupOf(i+j%kindsPerApp), j)
		}
		app, err := argo.CreateApp(ctx, strings.Join(manifests, ""), func(a *appv1.Application) { a.Operation = nil })
		if err != nil {
			return nil, err
		}
		f.apps = append(f.apps, app)
		var creating errgroup.Group
		for _, manifest := range manifests {
			obj := &unstructured.Unstructured{}
			if err := yaml.Unmarshal([]byte(manifest+ready), obj); err != nil {
				return nil, err
			}
			obj.SetNamespace(app.Name)
			obj.SetAnnotations(map[string]string{
				common.AnnotationKeyAppInstance: fmt.Sprintf("%s:%s/Part:%[1]s/%[3]s", app.Name, obj.GroupVersionKind().Group, obj.GetName()),
			})
			f.parts = append(f.parts, obj)
			creating.Go(func() error { return argo.Kube.Create(ctx, obj) })
		}
		if err := creating.Wait(); err != nil {
			return nil, err
		}
	}
	return f, awaitAll(ctx, f.apps, "the fleet to be Synced and Healthy", func(a *appv1.Application) bool {
		return a.Status.Sync.Status == appv1.SyncStatusCodeSynced && a.Status.Health.Status == health.HealthStatusHealthy
	})
}

func awaitAll(ctx context.Context, apps []*fixture.App, what string, done func(*appv1.Application) bool) error {
	for _, app := range apps {
		if _, err := app.Await(ctx, what, done); err != nil {
			return err
		}
	}
	return nil
}

// writeStatus makes the nth write. The stride is prime, so writes spread over Applications and kinds.
func (f *fleet) writeStatus(ctx context.Context, n int) error {
	patch := fmt.Sprintf(`{"status": {"atProvider": {"lastSeen": %d}}}`, n)
	if n%flipEvery == 0 {
		patch = `{"status": {"conditions": [{"type": "Ready", "status": "False", "reason": "Updating"}]}}`
	}
	return f.argo.Kube.Patch(ctx, f.parts[n*31%len(f.parts)], client.RawPatch(types.MergePatchType, []byte(patch)))
}

// holdersOfFirstKind returns the Applications that an edit of its script concerns.
func (f *fleet) holdersOfFirstKind() (apps []*fixture.App) {
	for i, app := range f.apps {
		if (i+kindsPerApp-1)%fleetKinds < kindsPerApp {
			apps = append(apps, app)
		}
	}
	return apps
}
