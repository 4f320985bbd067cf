package export_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/export"
	"argocd-health/internal/input"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
)

const application = "kind: Application\nspec:\n  source:\n    chart: argo-cd\n"

func TestAFileGetsItsFirstSettings(t *testing.T) {
	t.Parallel()
	for text, added := range map[string]string{
		"global:\n  domain: a.io\n\n# Ingress\nserver:\n  ingress: {enabled: true}\n": "configs:\n  cm:\n    ",
		"configs:\n  secret:\n    createSecret: false\n":                              "  cm:\n    ",
		"global: {}\nargo-cd:\n  dex: {enabled: false}\n":                             "  configs:\n    cm:\n      ",
		"kind: Namespace\n---\nkind: ArgoCD\nmetadata: {name: a}\n":                   "spec:\n  extraConfig:\n    ",
		"kind: ArgoCD\nspec:\n  server: {route: {enabled: true}}\n":                   "  extraConfig:\n    ",
		"kind: ConfigMap\nmetadata: {name: argocd-cm}\n":                              "data:\n  ",
		"kind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n":                       "  ",
		"kind: HelmRelease\nspec:\n  chart: {spec: {chart: argo-cd}}\n":               "  values:\n    configs:\n      cm:\n        ",
		application: "    helm:\n      valuesObject:\n        configs:\n          cm:\n            ",
		application + "    helm:\n      values: |\n        dex: {enabled: false}\n": "        configs:\n          cm:\n            ",
	} {
		cm, err := export.FromFiles(input.File{Name: "f.yaml", Text: text})
		require.NoError(t, err, text)
		parsed, err := cm.Parse(t.Context())
		require.NoError(t, err, text)
		result, err := export.Pack(t.Context(), parsed, nil, []string{"kro.run"})
		require.NoError(t, err, text)
		before, _, _ := strings.Cut(result.YAML, "argocd-health.pack:")
		assert.Equal(t, text+added, before)
		assert.Contains(t, parse(t, result.YAML).Keys, "kro.run/*", text)
		assert.Equal(t, result.YAML, packed(t, result.YAML), text)
	}
}

func TestAFileOfNoCertainShapeIsRefused(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"", // The shell empties a file that is also the output.
		"replicaCount: 1\nimage: {tag: a}\nserver: {}\n",
		"kind: Deployment\nspec: {}\n",
		"kind: HelmRelease\nspec: {chart: {spec: {chart: redis}}}\n",
		"kind: HelmRelease\nspec: {chart: {spec: {chart: argo-cd}}, valuesFrom: [{name: elsewhere}]}\n",
		application + "    helm: {valueFiles: [elsewhere.yaml]}\n",
		application + "---\n" + application,
	} {
		_, err := export.FromFiles(input.File{Name: "f.yaml", Text: text})
		require.ErrorIs(t, err, settings.ErrNotFound, text)
		assert.ErrorContains(t, err, `add "configs: {cm: {}}"`, text)
	}
}

func TestAConfigMapKeepsItsFile(t *testing.T) {
	t.Parallel()
	const (
		own = "# Ours\nkind: ConfigMap\napiVersion: v1\nmetadata:\n  name: argocd-cm\n  labels: {team: a} # billing\n\n" +
			"data:\n  # Public\n  url: https://a.io\n\n  admin.enabled: 'false'\n  resource.customizations: |\n" +
			"    \"a.io/*\":\n      health.lua: |\n        local hs = nil \n        return hs\n"
		other = "---\n# Another\nkind: Secret\napiVersion: v1\nmetadata: {name: a}\n"
	)
	text := packed(t, other+"---\n"+own+other, "kro.run")
	assert.True(t, strings.HasPrefix(text, other+"---\n"+own), text)
	assert.True(t, strings.HasSuffix(text, other), text)

	pinned := func(text string) string {
		result, err := export.Run(t.Context(), parse(t, text), export.InUse{keys.ParseName("a.io/A"): false}, nil)
		require.NoError(t, err)
		return result.YAML
	}
	head, _, _ := strings.Cut(own, `"a.io/*"`)
	assert.Contains(t, pinned(own), head)
	assert.NotContains(t, pinned(own+other), "Secret", "without the pack, the ConfigMap is printed alone")
}
