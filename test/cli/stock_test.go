package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// envStock is the stock argocd binary, which `make test-switch` builds.
const envStock = "E2E_ARGOCD_STOCK"

// upstreamFixtures returns the resources of upstream's health tests, as one stream of JSON too.
func upstreamFixtures(t *testing.T) (objects []*unstructured.Unstructured, stream string) {
	t.Helper()
	command(t)
	paths, err := fs.Glob(resource_customizations.Embedded, "*/*/testdata/*.yaml")
	require.NoError(t, err)
	var all strings.Builder
	for _, name := range paths {
		text, err := fs.ReadFile(resource_customizations.Embedded, name)
		require.NoError(t, err)
		script, _ := fs.ReadFile(resource_customizations.Embedded, path.Join(name, "../../health.lua"))
		if strings.Contains(string(script), "os.time") { // Its answer may differ from run to run.
			continue
		}
		// A few are not valid resources.
		_ = input.File{Text: string(text)}.EachResource(func(obj *unstructured.Unstructured) {
			encoded, err := obj.MarshalJSON()
			require.NoError(t, err)
			all.Write(encoded)
			objects = append(objects, obj)
		})
	}
	require.Greater(t, len(objects), 1000)
	return objects, all.String()
}

func TestTargetStockIsStockOnItsFixtures(t *testing.T) {
	t.Parallel()
	objects, stream := upstreamFixtures(t)
	got := run(t, stream, "check", "-", "-o", "json", "--target", "stock").resources(t)
	require.Len(t, got, len(objects))
	for i, obj := range objects {
		want, _ := health.GetResourceHealth(obj, lua.ResourceHealthOverrides{})
		if want == nil {
			want = &health.HealthStatus{}
		}
		possible := []string{got[i].Status}
		for _, other := range got[i].Alternatives {
			possible = append(possible, other.Status)
		}
		assert.Contains(t, possible, string(want.Status), "%+v", got[i])
	}
}

func TestStockScriptsGiveStockVerdictsBack(t *testing.T) {
	t.Parallel()
	const resources = `{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, status: {conditions: [{type: Synced, status: "False", reason: ReconcilePaused}]}}
--- {apiVersion: acme.io/v1, kind: XCache, spec: {compositionRef: {name: a}}}
--- {apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, status: {phase: Failed}}
--- ` + deployment
	assert.Contains(t, run(t, resources, "diff", "-").stdout, "3 of 4 resources will change")
	exported := run(t, resources, "export", "-", "--with-scripts", "stock")
	require.Zero(t, exported.exit, exported.stderr)
	ours := run(t, resources, "check", "-", "-o", "json", "--argocd-cm-path", writeFile(t, "cm.yaml", exported.stdout)).resources(t)
	for i, want := range run(t, resources, "check", "-", "-o", "json", "--target", "stock").resources(t) {
		assert.Equal(t, [2]string{want.Status, want.Message}, [2]string{ours[i].Status, ours[i].Message}, want.Kind)
	}
	assert.Equal(t, 2, run(t, resources, "export", "-", "--with-scripts", "stock,olm").exit)
}

func TestTargetStockAgreesWithTheStockBinary(t *testing.T) {
	t.Parallel()
	if os.Getenv(envStock) == "" {
		t.Skipf("%s is not set; run `make test-switch`", envStock)
	}
	settings := writeFile(t, "cm.yaml", `{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {
		resource.customizations.health.a.io_Report: "return {status = 'Degraded', message = {'x'}}",
		resource.customizations.health.a.io_Empty: "return {}",
		resource.customizations.health.apps_Deployment: "return nil"}}`)
	for _, resource := range []string{
		"{apiVersion: a.io/v1, kind: Empty}",
		deployment,
		`{apiVersion: s3.aws.upbound.io/v1, kind: Bucket, status: {conditions: [{type: Synced, status: "False", reason: ReconcilePaused, message: paused}]}}`,
		"{apiVersion: acme.io/v1, kind: XCache, spec: {compositionRef: {name: a}}}",
		"{apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, status: {phase: Failed}}",
		"{apiVersion: a.io/v1, kind: Report}",
	} {
		file := writeFile(t, "resource.yaml", "# YAML\n"+resource)
		stock := exec.CommandContext(t.Context(), os.Getenv(envStock), "admin", "settings", "resource-overrides", "health", file, "--argocd-cm-path", settings)
		stock.Env = []string{"HOME=" + t.TempDir(), "ARGOCD_BINARY_NAME=argocd"}
		printed, err := stock.Output()
		require.NoError(t, err, resource)
		if got := run(t, "", "check", file, "-o", "json", "--target", "stock", "--argocd-cm-path", settings).resources(t)[0]; got.Check == "" {
			assert.Contains(t, string(printed), "Health script is not configured", resource)
		} else {
			assert.Equal(t, "STATUS: "+got.Status+"\nMESSAGE: "+got.Message+"\n", string(printed), resource)
		}
	}
}
