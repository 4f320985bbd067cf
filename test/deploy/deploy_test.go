package deploy

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

func findProject(t *testing.T) Project {
	t.Helper()
	project, err := FindProject(t.Context())
	require.NoError(t, err)
	return project
}

func (p Project) read(t *testing.T, file string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(p.Root, file))
	require.NoError(t, err)
	return string(content)
}

func (p Project) renderLines(t *testing.T, dir string) []string {
	t.Helper()
	resources, err := p.Render(dir)
	require.NoError(t, err)
	text, err := resources.AsYaml()
	require.NoError(t, err)
	return strings.Split(string(text), "\n")
}

func kustomization(t *testing.T, text string) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "kustomization.yaml"), []byte(text), 0o600))
	return dir
}

// relativeTo is needed because Kustomize refuses an absolute path to a directory.
func relativeTo(t *testing.T, dir, target string) string {
	t.Helper()
	relative, err := filepath.Rel(dir, target)
	require.NoError(t, err)
	return relative
}

func requireOnlyControllerImageDiffers(t *testing.T, stock, patched []string, image string) {
	t.Helper()
	require.Len(t, patched, len(stock))
	var changes []string
	for i := range stock {
		if stock[i] != patched[i] {
			// A container's keys are sorted, and its name comes after its image and pull policy.
			changes = append(changes, strings.Join(strings.Fields(patched[i]+patched[i+2]), " "))
		}
	}
	require.Equal(t, []string{"image: " + image + " name: argocd-application-controller"}, changes)
}

func TestOverlayChangesOnlyTheControllersImage(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	stock := kustomization(t, fmt.Sprintf("namespace: argocd\nresources: [%q]", filepath.Join(p.UpstreamDir, "manifests/install.yaml")))
	requireOnlyControllerImageDiffers(t, p.renderLines(t, stock), p.renderLines(t, filepath.Join(p.Root, "deploy/kustomize")),
		"registry.example.com/argocd-health:"+p.Version)
}

func TestComponentFitsEveryKindOfInstallation(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	for _, manifests := range []string{
		"ha/namespace-install.yaml", "namespace-install-with-hydrator.yaml", "core-install.yaml",
		"base/application-controller-deployment/argocd-application-controller-deployment.yaml",
	} {
		t.Run(manifests, func(t *testing.T) {
			t.Parallel()
			// The label makes Kustomize write every object anew, as it does one that it patches.
			base := fmt.Sprintf("labels: [{pairs: {team: platform}}]\nresources: [%q]\n", filepath.Join(p.UpstreamDir, "manifests", manifests))
			stock := kustomization(t, base)
			patched := kustomization(t, base+fmt.Sprintf("components: [%q]\nimages: [{name: argocd-health, newName: mine, newTag: tagged}]",
				relativeTo(t, stock, filepath.Join(p.Root, "deploy/kustomize/component"))))
			requireOnlyControllerImageDiffers(t, p.renderLines(t, stock), p.renderLines(t, patched), "mine:tagged")
		})
	}
}

func TestRenderRefusesAnotherRelease(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	p.Version = "v0.0.1"
	_, err := p.Render(filepath.Join(p.Root, "deploy/kustomize"))
	require.ErrorContains(t, err, "not-the-pinned-release")
}

func TestHelmValuesSetOnlyTheControllersImage(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	values, err := yaml.YAMLToJSON([]byte(p.read(t, "deploy/helm/values.yaml")))
	require.NoError(t, err)
	assert.JSONEq(t, fmt.Sprintf(`{"controller": {"image": {"repository": "registry.example.com/argocd-health", "tag": %q}}}`, p.Version), string(values))
}

func TestVersionsFollowGoMod(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	release := regexp.MustCompile(`\bv\d+\.\d+\.\d+(-rc\d+)?`)
	for _, file := range []string{"Dockerfile", "deploy/helm/values.yaml", "deploy/kustomize/kustomization.yaml", "deploy/kustomize/component/kustomization.yaml"} {
		assert.Equal(t, []string{p.Version}, release.FindAllString(p.read(t, file), -1), file)
	}
	// The toolchain line, where there is one, comes after the go line.
	goVersions := regexp.MustCompile(`(?m)^(?:go |toolchain go)(.*)$`).FindAllStringSubmatch(p.read(t, "go.mod"), -1)
	assert.Contains(t, p.read(t, "Dockerfile"), "/golang:"+goVersions[len(goVersions)-1][1]+"\n")
}
