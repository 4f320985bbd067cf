package deploy

import (
	"go/version"
	"os"
	"path/filepath"
	"regexp"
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

func TestRenderRefusesAnotherRelease(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	p.Version = "v0.0.1"
	_, err := p.Render(filepath.Join(p.Root, "deploy/kustomize"))
	require.ErrorContains(t, err, "not-the-pinned-release")
}

func TestHelmValuesSetOnlyTheControllersImageAndLeaveItsTagToTheChart(t *testing.T) {
	t.Parallel()
	values, err := yaml.YAMLToJSON([]byte(findProject(t).read(t, "deploy/helm/values.yaml")))
	require.NoError(t, err)
	assert.JSONEq(t, `{"controller": {"image": {"repository": "registry.example.com/argocd-health", "tag": "", "imagePullPolicy": "Always"}}}`, string(values))
}

func TestVersionsFollowGoMod(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	release := regexp.MustCompile(`\bv\d+\.\d+\.\d+(-rc\d+)?`)
	for _, file := range []string{"Dockerfile", "README.md", "deploy/kustomize/kustomization.yaml", "deploy/kustomize/component/kustomization.yaml"} {
		assert.Equal(t, []string{p.Version}, release.FindAllString(p.read(t, file), -1), file)
	}
}

func TestGoIsNoOlderThanInTheStockImage(t *testing.T) {
	t.Parallel()
	p := findProject(t)
	dockerfile, err := os.ReadFile(filepath.Join(p.UpstreamDir, "Dockerfile"))
	require.NoError(t, err)
	theirs := regexp.MustCompile(`golang:([\d.]+)`).FindStringSubmatch(string(dockerfile))[1]
	ours := regexp.MustCompile(`GO_VERSION=([\d.]+)`).FindStringSubmatch(p.read(t, "Dockerfile"))[1]
	assert.GreaterOrEqual(t, version.Compare("go"+ours, "go"+theirs), 0, "ours is %s, and stock's %s", ours, theirs)
}
