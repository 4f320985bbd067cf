package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	testdeploy "argocd-health/test/deploy"
	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	fleetKinds    = 20
	kindsPerApp   = 3
	exclusionsKey = "resource.exclusions"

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

// fleet is Applications of one size, on a cluster where the controllers take turns.
type fleet struct {
	argo *fixture.ArgoCD
	apps []*fixture.App
	// parts has the resources of each Application.
	parts [][]*unstructured.Unstructured
}

// deployFleet creates the resources itself, since syncs would take far longer. It leaves the controller stopped.
func deployFleet(ctx context.Context, argo *fixture.ArgoCD, apps, size int) (*fleet, error) {
	exclusions, err := defaultExclusions(ctx)
	if err != nil {
		return nil, err
	}
	if err := argo.SetSetting(ctx, exclusionsKey, exclusions, fixture.SettingsApplied); err != nil {
		return nil, err
	}
	if err := argo.SetOverrides(ctx, fleetOverrides("Ready")); err != nil {
		return nil, err
	}
	if err := argo.Cluster.(cluster.Bench).StopController(); err != nil {
		return nil, err
	}
	err = inParallel(min(fleetKinds, apps+kindsPerApp-1), func(kind int) error {
		obj := &unstructured.Unstructured{}
		obj.SetGroupVersionKind(schema.GroupVersionKind{Group: groupOf(kind), Version: "v1", Kind: "Part"})
		return argo.InstallKinds([]*unstructured.Unstructured{obj})
	})
	if err != nil {
		return nil, err
	}
	f := &fleet{argo: argo, apps: make([]*fixture.App, apps), parts: make([][]*unstructured.Unstructured, apps)}
	return f, inParallel(apps, func(i int) error { return f.deployApp(ctx, i, size) })
}

func (f *fleet) deployApp(ctx context.Context, i, size int) error {
	manifests := make([]string, size)
	for j := range manifests {
		manifests[j] = fmt.Sprintf(part, groupOf(i+j%kindsPerApp), j)
	}
	app, err := f.argo.CreateApp(ctx, strings.Join(manifests, ""), func(a *appv1.Application) { a.Operation = nil })
	if err != nil {
		return err
	}
	f.apps[i], f.parts[i] = app, make([]*unstructured.Unstructured, size)
	return inParallel(size, func(j int) error {
		obj := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(manifests[j]+ready), obj); err != nil {
			return err
		}
		obj.SetNamespace(app.Name)
		obj.SetAnnotations(map[string]string{
			common.AnnotationKeyAppInstance: fmt.Sprintf("%s:%s/Part:%[1]s/%[3]s", app.Name, obj.GroupVersionKind().Group, obj.GetName()),
		})
		f.parts[i][j] = obj
		return f.argo.Kube.Create(ctx, obj)
	})
}

// defaultExclusions returns those that upstream's manifests install.
func defaultExclusions(ctx context.Context) (string, error) {
	project, err := testdeploy.FindProject(ctx)
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(filepath.Join(project.UpstreamDir, "manifests/base/config/argocd-cm.yaml"))
	if err != nil {
		return "", err
	}
	var settings corev1.ConfigMap
	err = yaml.Unmarshal(text, &settings)
	return settings.Data[exclusionsKey], err
}

func inParallel(count int, do func(i int) error) error {
	var work errgroup.Group
	work.SetLimit(8)
	for i := range count {
		work.Go(func() error { return do(i) })
	}
	return work.Wait()
}

// warmUp has the controller compare every Application, and makes sure that it finds every resource.
func (f *fleet) warmUp(ctx context.Context) error {
	return inParallel(len(f.apps), func(i int) error {
		a, err := f.apps[i].Refresh(ctx)
		if err == nil && (a.Status.Sync.Status != appv1.SyncStatusCodeSynced || a.Status.Health.Status != health.HealthStatusHealthy) {
			err = fmt.Errorf("%s is %q and %q, with the conditions %v", a.Name, a.Status.Sync.Status, a.Status.Health.Status, a.Status.Conditions)
		}
		return err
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

func (f *fleet) writeStatus(ctx context.Context, part *unstructured.Unstructured, status string) error {
	return f.argo.Kube.Patch(ctx, part.DeepCopy(), client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"status": %s}`, status)))
}

// restore gives a part the status that it was created with.
func (f *fleet) restore(ctx context.Context, part *unstructured.Unstructured) error {
	patch, err := json.Marshal([]map[string]any{{"op": "replace", "path": "/status", "value": part.Object["status"]}})
	if err != nil {
		return err
	}
	return f.argo.Kube.Patch(ctx, part.DeepCopy(), client.RawPatch(types.JSONPatchType, patch))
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
