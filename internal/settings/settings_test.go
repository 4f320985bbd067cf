package settings

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/input"
)

func TestSettingsAreFoundInEachSortOfFile(t *testing.T) {
	t.Parallel()
	const data = `{resource.customizations.health.Pod: script, resource.customizations.useOpenLibs.Pod: true}`
	const configMap = "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: " + data + "}"
	for text, line := range map[string]int{
		configMap: 1,
		strings.ReplaceAll(configMap, "argocd-cm", "prod-argocd-cm"):                                                      1,
		"{kind: ConfigMap, metadata: {name: argocd-rbac-cm}, data: {a: b}}\n---\n\n" + configMap:                          4,
		"kind: List\nitems:\n- {kind: Secret}\n- " + configMap:                                                            4,
		"configs:\n  cm: " + strings.Replace(data, "{", "{create: true, annotations: {a: true}, url: '', gone: null,", 1): 2,
		"argo-cd:\n  configs:\n    cm: " + data:                                                                           3,
	} {
		cm, err := FromFiles(input.File{Name: "f", Text: text})
		require.NoError(t, err, text)
		assert.Equal(t, map[string]string{SplitKey("Pod"): "script", SplitOpenLibsKey("Pod"): "true"}, cm.Data, text)
		assert.Equal(t, line, cm.mention(SplitKey("Pod")).Place.Line, text)
	}
	for text, want := range map[string]string{
		"": "found neither a ConfigMap named argocd-cm",
		"{kind: ConfigMap, metadata: {name: argocd-rbac-cm}, data: {a: b}}": "found neither a ConfigMap named argocd-cm",
		configMap + "\n---\n" + configMap:                                   "document 2 (line 3): it holds a second argocd-cm",
		"configs: {cm: [a]}":                                                "configs.cm is not a mapping",
	} {
		_, err := FromFiles(input.File{Name: "f", Text: text})
		assert.ErrorContains(t, err, want, text)
	}
}

// Each part is tried alone by rules that repeat the parser's, so the two are compared.
func TestFindingsAreFatalWhenTheParserFails(t *testing.T) {
	t.Parallel()
	for _, setting := range [][2]string{
		{"", ""},
		{"", "# nothing"},
		{"", "text"},
		{"", "a/B: text"},
		{"", "*/B:\n  health.lua: x"},
		{"", "{a,b}/B:\n  health.lua: x"},
		{"", "a/B: *nowhere"},
		{"", "a/B: &x {health.lua: x}\na/C: *x\n<<: {a/D: *x}"},
		{"", "a/B:\n\thealth.lua: x"},
		{"", "a/B: {Health.Lua: x, health.lau: 1}"},
		{"", "a/B: {health.lua: 1}"},
		{"", "a/B: {health.lua.useOpenLibs: yes}"},
		{"", "a/B: {health.lua.useOpenLibs: 'true'}"},
		{"", "a/B: {ignoreDifferences: {jsonPointers: []}}"},
		{"", "a/B: {ignoreDifferences: 'jsonPointers: 1'}"},
		{".health", "x"},
		{".health.", "x"},
		{".health.all", "x"},
		{".health._", "x"},
		{".health.a_v1_B", "x"},
		{".Health.a_B", "x"},
		{"X.health.a_B", "x"},
		{".useOpenLibs.a_B", "1"},
		{".useOpenLibs.a_B", "true\n"},
		{".actions.a_B", "{"},
		{".ignoreResourceUpdates.a_B", "{"},
		{".knownTypeFields.a_B", "field: x"},
	} {
		t.Run(fmt.Sprint(setting), func(t *testing.T) {
			t.Parallel()
			data := map[string]string{Customizations + setting[0]: setting[1], SplitKey("a/Sound"): "script"}
			settings, err := (&ConfigMap{Data: data}).Parse(t.Context())
			require.NoError(t, err)
			assert.Equal(t, "script", settings.Overrides["a/Sound"].HealthLua, "the rest is still read")
			if want, err := ParseOverrides(t.Context(), data); err != nil {
				assert.Error(t, settings.Err())
			} else {
				require.NoError(t, settings.Err())
				assert.Equal(t, want, settings.Overrides)
			}
		})
	}
}

func TestOnlyPatternsAreSaidToNeedQuotes(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]Rule{
		"  *: {health.lua: x}":       UnquotedKey,
		"{a,b}/B: {health.lua: x}":   UnquotedKey,
		"[ab]/B: {health.lua: x}":    UnquotedKey,
		`{"{a,b}/B": {health.lua: x`: InvalidValue,
		`{a/B: {health.lua: x`:       InvalidValue,
	} {
		settings, err := (&ConfigMap{Data: map[string]string{Customizations: text}}).Parse(t.Context())
		require.NoError(t, err)
		require.Len(t, settings.Findings, 1, text)
		assert.Equal(t, want, settings.Findings[0].Rule, text)
	}
}

func TestAliasBombsInsideSettingsAreRefused(t *testing.T) {
	t.Parallel()
	bomb := "a: &a " + strings.Repeat("x", 1<<16) + "\nb: [" + strings.Repeat("*a,", 1<<12) + "]"
	for _, data := range []map[string]string{
		{Customizations: bomb},
		{Customizations + ".ignoreDifferences.all": bomb},
		{Customizations: fmt.Sprintf("a/B: {ignoreDifferences: %q}", bomb)},
	} {
		_, err := (&ConfigMap{Data: data}).Parse(t.Context())
		assert.ErrorIs(t, err, input.ErrLimit)
	}
}

func TestAsPattern(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{
		"_.upbound.io__": "*.upbound.io/*", "_.upbound.io_": "*.upbound.io/*", "_.upbound.io": "*.upbound.io/*",
		"_.upbound.io_Bucket": "*.upbound.io/Bucket", "__Bucket": "*/Bucket", "apps_": "apps/*", "apps__": "apps/*", "_": "*/*", "___": "*/*",
	} {
		assert.Equal(t, want, asPattern(name), name)
	}
}

func TestSlipsInTheLayoutAreFound(t *testing.T) {
	t.Parallel()
	const configMap = "kind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n"
	for text, want := range map[string]string{
		configMap + "  url: a\nresource.customizations.health.Pod: x":                                  "f:5 unknown-field resource.customizations.health.Pod",
		"configs:\n  cm: {}\n  resource.customizations: x":                                             "f:3 unknown-field resource.customizations",
		configMap + "  resource.customizations: |\n  a.io/B:\n    health.lua: x":                       "f:5 invalid-value a.io/B",
		"configs:\n  cm:\n    resource:\n      customizations: x":                                      "f:3 invalid-value resource",
		configMap + "  resource.customizations: |\n    a.io/B:":                                        "f:5 invalid-value a.io/B",
		configMap + "  resource.customizations: |\n    a/B:\n      health.lua: x\n      health.lua: z": "f:6 never-wins a/B",
	} {
		cm, err := FromFiles(input.File{Name: "f", Text: text})
		require.NoError(t, err, text)
		settings, err := cm.Parse(t.Context())
		require.NoError(t, err, text)
		require.Len(t, settings.Findings, 1, text)
		f := settings.Findings[0]
		assert.Equal(t, want, fmt.Sprint(f.Place, " ", f.Rule, " ", f.Key))
	}
}
