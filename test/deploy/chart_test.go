package deploy

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/kustomize/api/resmap"
)

var (
	realChart = flag.String("chart", "", "the argo-cd chart")
	renderer  = flag.String("renderer", "", "the program in ./helm")
)

// renderChart gives the chart the user's values, and then more files of them.
func renderChart(t *testing.T, values string, more ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "values.yaml")
	require.NoError(t, os.WriteFile(file, []byte(values), 0o600))
	cmd := exec.CommandContext(t.Context(), *renderer, append([]string{*realChart, file}, more...)...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

func TestRealChart(t *testing.T) {
	if *realChart == "" {
		t.Skip("it needs the chart: see `make test-chart`")
	}
	p := findProject(t)
	build := func(t *testing.T, manifests string, switched bool) resmap.ResMap {
		t.Helper()
		built, err := p.render(t, manifests, switched, "")
		require.NoError(t, err)
		return built
	}
	for name, values := range map[string]string{
		"default":              "",
		"dynamic distribution": "controller: {dynamicClusterDistribution: true}",
		"an image of its own":  "controller: {image: {repository: mirror.example.com/argocd, tag: old}}",
		"more containers":      "controller: {extraContainers: [{name: sidecar, image: sidecar}], initContainers: [{name: first, image: first}]}",
	} {
		t.Run(name, func(t *testing.T) {
			values += "\nglobal: {image: {tag: " + p.Version + "}}"
			manifests := renderChart(t, values)
			stock := build(t, manifests, false)

			withValues := build(t, renderChart(t, values, filepath.Join(p.Root, "deploy/helm/values.yaml")), false)
			changed := changedWorkloads(t, stock, withValues)
			require.Len(t, changed, 1)
			want := changed[0][0]
			controller := &want.Spec.Template.Spec.Containers[0]
			controller.Image, controller.ImagePullPolicy = "registry.example.com/argocd-health:"+p.Version, corev1.PullAlways
			require.Equal(t, want, changed[0][1])
			p.requireRollbackReaches(t, withValues, changed)

			changed = changedWorkloads(t, stock, build(t, manifests, true))
			require.Len(t, changed, 1)
			requireSwitched(t, changed[0], "argocd-health:"+p.Version)
		})
	}
}
