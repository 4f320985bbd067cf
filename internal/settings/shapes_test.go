package settings

import (
	"encoding/base64"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/input"
)

const pod, job = Customizations + ".health.Pod", Customizations + ".health.batch_Job"

func fromTexts(texts ...string) (*ConfigMap, error) {
	var files []input.File
	for i, text := range texts {
		files = append(files, input.File{Name: fmt.Sprint("f", i+1), Text: text})
	}
	return FromFiles(files...)
}

// Each of these gives Pod the script "yes", on the line that its value names.
var shapes = map[string]int{
	"# kept\nkind: ArgoCD\nspec:\n  resourceHealthChecks:\n  - {kind: Pod, check: 'no'}\n  - kind: Pod\n    check: 'yes'":                                 7,
	"# kept\nkind: ArgoCD\nspec:\n  extraConfig: {" + pod + ": 'yes'}\n  resourceHealthChecks: [{kind: Pod, check: 'no'}]":                                4,
	"# kept\nconfigs: {cm: {" + pod + ": 'yes'}}\nserver: {config: {" + pod + ": 'no'}}":                                                                  2,
	"# kept\nconfigs: {cm: {}}\nserver: {config: {" + pod + ": 'yes'}}":                                                                                   3,
	"# kept\nconfigs: {cm: {create: false, url: x}}\nextraObjects:\n- |\n  kind: ConfigMap\n  metadata: {name: argocd-cm}\n  data: {" + pod + ": 'yes'}":  7,
	"# kept\nx: &a\n  " + pod + ": 'yes'\nnote: >\n  folded\n    text\n  here\nconfigs:\n  cm:\n    <<: *a":                                               0,
	"# kept\n- {op: add, path: /data/" + job + ", value: x}\n- {op: remove, path: /data/" + job + "}\n- {op: add, path: /data/" + pod + ", value: 'yes'}": 4,
	"# kept\n- op: add\n  path: /data\n  value:\n    " + pod + ": 'yes'":                                                                                  5,
	"# kept\n- {op: add, path: /spec/resourceHealthChecks/-, value: {kind: Pod, check: 'yes'}}":                                                           2,
	"# kept\n- {op: add, path: /spec/values/configs/cm/" + pod + ", value: 'yes'}":                                                                        2,
	`# kept
patches:
- target: {name: other}
  patch: '[{op: add, path: /data/a, value: b}]'
- target: {kind: ConfigMap, name: argocd-cm}
  patch: |
    - op: replace
      path: /data/` + pod + `
      value: 'yes'
patchesStrategicMerge:
- file.yaml
- '{kind: ConfigMap, metadata: {name: argocd-cm}, data: {` + pod + `: "no"}}'`: 9,
	"# kept\nkind: Application\nspec:\n  sources:\n  - helm:\n      values: |\n        a: b\n        configs:\n          cm:\n            " + pod + ": 'yes'": 10,
	"# kept\nkind: Application\nspec: {source: {helm: {values: \"configs:\\n  cm:\\n    " + pod + ": 'yes'\"}}}":                                              3,
	`# kept
kind: HelmRelease
spec: {valuesFrom: [{name: values, valuesKey: prod}], values: {configs: {cm: {}}}}
---
kind: ConfigMap
metadata: {name: values}
data:
  prod: |
    configs: {cm: {` + pod + `: 'yes'}}
  dev.yaml: |
    configs: {cm: {` + job + `: 'no'}}`: 9,
	`# kept
kind: HelmRelease
spec:
  valuesFrom: [{name: first}, {name: second}]
---
kind: ConfigMap
metadata: {name: second}
data:
  values.yaml: |
    configs: {cm: {` + pod + `: 'yes'}}
---
kind: ConfigMap
metadata: {name: first}
data:
  values.yaml: |
    configs: {cm: {` + pod + `: 'no'}}`: 10,
}

func TestShapesAreReadAndWrittenBack(t *testing.T) {
	t.Parallel()
	for text, line := range shapes {
		cm, err := fromTexts(text)
		require.NoError(t, err, text)
		assert.Equal(t, map[string]string{pod: "yes"}, cm.Data, text)
		assert.Equal(t, line, cm.mention(pod).Place.Line, text)
		assert.Empty(t, cm.strays, text)
		require.False(t, cm.IsPlain(), text)

		want := map[string]string{pod: " odd: \"text\" \n", Customizations: "a/B:\n  health.lua: |\n    return nil\n"}
		written, err := cm.Rewrite(maps.Clone(want))
		require.NoError(t, err, text)
		assert.Contains(t, written, "# kept")
		again, err := fromTexts(written)
		require.NoError(t, err, written)
		assert.Equal(t, want, again.Data, written)
	}
}

func TestFilesAreMergedInOrder(t *testing.T) {
	t.Parallel()
	cm, err := fromTexts(
		"configs: {cm: {"+pod+": old, "+job+": removed, url: kept}}",
		"\nconfigs: {cm: {"+pod+": new, "+job+": null}}",
		"controller: {replicas: 2}")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{pod: "new", "url": "kept"}, cm.Data)
	assert.Equal(t, "f2:2", cm.mention(pod).Place.String())
	assert.Equal(t, []string{"f3: it sets nothing in argocd-cm"}, cm.Notes)
}

func TestCustomizationsThatArgoCDNeverSees(t *testing.T) {
	t.Parallel()
	for text, isAlone := range map[string]bool{
		"configs: {params: {" + pod + ": x}}":                                                                                false,
		"configs: {cm: {}}\ncontroller: {" + pod + ": x}":                                                                    false,
		"kind: ArgoCD\nspec: {server: {resourceHealthChecks: [{kind: Pod, check: x}]}}":                                      false,
		"kind: ArgoCD\nspec: {resourceHealthChecks: {kind: Pod, check: x}}":                                                  false,
		"kind: ArgoCD\nmetadata: {managedFields: [{'f:resourceHealthChecks': {}}]}\nspec: {resourceHealthCheck: []}":         false,
		"apiVersion: argoproj.io/v1beta1\nkind: ArgoCD\nspec: {resourceCustomizations: 'Pod: {health.lua: x}'}":              false,
		"apiVersion: argoproj.io/v1alpha1\nkind: ArgoCD\nspec: {resourceCustomisations: 'Pod: {health.lua: x}'}":             false,
		"kind: ArgoCD\nspec:\n  resourceExclusions: |\n    - kinds: [A]\n    resourceHealthChecks: [{kind: Pod, check: x}]":  false,
		"kind: ArgoCD\nspec:\n  rbac:\n    policy: |\n      g, a, b\n      extraConfig:\n        " + pod + ": x":             false,
		"configs: {cm: {create: false, " + pod + ": x}}":                                                                     true,
		"configs: {cm: {}}\nextraObjects: [{kind: ConfigMap, metadata: {name: argocd-cm}, data: {" + pod + ": x}}]":          false,
		"configs: {cm: {create: false}}\nextraObjects: [{kind: ConfigMap, metadata: {name: other}, data: {" + pod + ": x}}]": false,
		"server: {config: {resource.customisations.health.Pod: x}}":                                                          false,
		"kind: ArgoCD\nspec: {" + pod + ": x}":                                                                               false,
		"helm: {valuesObject: {configs: {cm: {}}}, values: 'configs: {cm: {" + pod + ": x}}'}":                               false,
		"{kind: ConfigMap, metadata: {name: argocd-cmd-params-cm}, data: {" + pod + ": x}}":                                  true,
		"- {op: add, path: data/" + pod + ", value: x}":                                                                      true,
		"config: {cm: {" + pod + ": x}}":                                                                                     true,
	} {
		cm, err := fromTexts(text)
		require.NoError(t, err, text)
		parsed, err := cm.Parse(t.Context())
		require.NoError(t, err)
		require.Len(t, parsed.Findings, 1, text)
		assert.Equal(t, UnknownField, parsed.Findings[0].Rule, text)
		assert.Equal(t, isAlone, parsed.Err() != nil, text)
	}
}

func TestTemplatesAreRefusedWithAHint(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"kind: ConfigMap\nmetadata:\n  name: {{ .Release.Name }}",
		"{% if checks %}\nconfigs: {}\n{% endif %}",
		"configs:\n  cm:\n    " + pod + ": |\n      {{- .Files.Get \"pod.lua\" | nindent 6 }}",
		"helm:\n  values: |\n    configs:\n      cm:\n        {{- if .on }}\n        " + pod + ": x",
	} {
		_, err := fromTexts(text)
		require.ErrorContains(t, err, "render it first", text)
	}
	_, err := fromTexts("configs:\n  cm:\n    " + pod + ": |\n      t = {\n      {{1}}}\n      return '{{ .Values }}'")
	assert.NoError(t, err)
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	t.Parallel()
	const inline = "{patch: '[{op: add, path: /data/url, value: x}]'}"
	for text, want := range map[string]string{
		"resources: [../base]\npatches: [{path: p.yaml}, {path: f2}, " + inline + "]":                       "../base, p.yaml",
		"configMapGenerator: [{name: argocd-cm, literals: [url=x], files: [a.lua]}, {name: b, files: [b]}]": "a.lua",
		"helm: {valueFiles: [prod.yaml], values: 'configs: {cm: {}}'}\nother: {valueFiles: [b]}":            "prod.yaml",
		"helmCharts: [{name: argo-cd, valuesFile: v.yaml, valuesInline: {configs: {cm: {}}}}]":              "the chart argo-cd, v.yaml",
		"kind: HelmRelease\nspec: {valuesFrom: [{kind: Secret, name: s}], values: {configs: {cm: {}}}}":     "values.yaml of Secret s",
	} {
		cm, err := fromTexts(text, "configs: {cm: {}}")
		require.NoError(t, err, text)
		require.Len(t, cm.Notes, 1, text)
		assert.Contains(t, cm.Notes[0], "not read: "+want+";")
	}
}

func TestValuesComeFromASecretAsKustomizeGeneratesIt(t *testing.T) {
	t.Parallel()
	read := func(data string) *ConfigMap {
		cm, err := fromTexts("{kind: HelmRelease, spec: {valuesFrom: [{kind: Secret, name: v}], values: {configs: {cm: {url: a}}}}}\n---\n" +
			"kind: Secret\nmetadata: {name: v}\ndata:\n  values.yaml: " + data)
		require.NoError(t, err, data)
		return cm
	}
	encoded := base64.StdEncoding.EncodeToString([]byte("configs:\n  cm:\n    " + pod + ": x"))
	for _, data := range []string{encoded, "|\n    " + encoded[:10] + "\n    " + encoded[10:]} {
		cm := read(data)
		assert.Equal(t, map[string]string{"url": "a", pod: "x"}, cm.Data, data)
		assert.Equal(t, "f1:6", cm.mention(pod).Place.String(), data)
		assert.Empty(t, cm.Notes, data)
	}
	assert.Len(t, read("ENC[AES256_GCM,data:abc]").Notes, 1)
}

func TestValuesComeOnlyFromWhatValuesFromNames(t *testing.T) {
	t.Parallel()
	const objects = `
---
{kind: ConfigMap, metadata: {name: v}, data: {values.yaml: 'configs: {cm: {url: named}}'}}
---
{kind: ConfigMap, metadata: {name: v, namespace: b}, data: {values.yaml: 'configs: {cm: {url: elsewhere}}'}}
---
{kind: Secret, metadata: {name: v, namespace: a}, stringData: {values.yaml: 'configs: {cm: {url: secret}}'}}`
	read := func(source string) (*ConfigMap, error) {
		return fromTexts("{kind: HelmRelease, metadata: {namespace: a}, spec: {valuesFrom: [{name: v, " + source + "}]}}" + objects)
	}
	for source, want := range map[string]string{"kind: ConfigMap": "named", "kind: Secret": "secret"} {
		cm, err := read(source)
		require.NoError(t, err, source)
		assert.Equal(t, map[string]string{"url": want}, cm.Data)
	}
	_, err := read("valuesKey: prod.yaml")
	assert.ErrorContains(t, err, "not read: prod.yaml of ConfigMap v")
}

func TestLaterLayersDropWhatKustomizeDrops(t *testing.T) {
	t.Parallel()
	const (
		operator = "kind: ArgoCD\nspec: {extraConfig: {url: x}, resourceHealthChecks: [{kind: Pod, check: a}, {group: batch, kind: Job, check: b}]}"
		plain    = "{kind: ConfigMap, metadata: {name: argocd-cm}, data: {" + pod + ": a}}"
		list     = "path: /spec/resourceHealthChecks"
	)
	for files, want := range map[[2]string]map[string]string{
		{operator, "kind: ArgoCD\nspec: {resourceHealthChecks: [{kind: Pod, check: c}]}"}:            {"url": "x", pod: "c"},
		{operator, "kind: ArgoCD\nspec: {extraConfig: {url: z}}"}:                                    {"url": "z", pod: "a", job: "b"},
		{operator, "- {op: remove, " + list + "/0}"}:                                                 {"url": "x", job: "b"},
		{operator, "- {op: remove, " + list + "}"}:                                                   {"url": "x"},
		{operator, "- {op: replace, " + list + "/1, value: {kind: Pod, check: c}}"}:                  {"url": "x", pod: "c"},
		{operator, "- {op: add, " + list + "/0, value: {kind: Pod, check: c}}"}:                      {"url": "x", pod: "a", job: "b"},
		{operator, "- {op: remove, path: /spec/extraConfig}"}:                                        {pod: "a", job: "b"},
		{plain, "- {op: replace, path: /data, value: {url: x}}"}:                                     {"url": "x"},
		{plain, `configMapGenerator: [{name: argocd-cm, behavior: merge, literals: ['url="a=b"']}]`}: {"url": "a=b", pod: "a"},
		{plain, "configMapGenerator: [{name: argocd-cm, behavior: replace, literals: [url=x]}]"}:     {"url": "x"},
		{operator, "- {op: remove, " + list + "/2}"}:                                                 nil,
		{operator, "- {op: replace, " + list + "/0/check, value: c}"}:                                nil,
		{operator, "spec: {resourceHealthChecks: [{kind: Pod, check: c}]}"}:                          {"url": "x", pod: "c"},
		{operator, "spec: {extraConfig: {url: null}}"}:                                               {pod: "a", job: "b"},
		{plain, "data: {$patch: replace, url: x}"}:                                                   {"url": "x"},
		{"data: {" + pod + ": null}", "data: {url: x}"}:                                              {"url": "x"},
		{operator, "- {op: replace, " + list + "/0/kind, value: c}"}:                                 nil,
	} {
		cm, err := fromTexts(files[:]...)
		if want == nil {
			require.ErrorContains(t, err, "resourceHealthChecks", files[1])
			continue
		}
		require.NoError(t, err, files[1])
		assert.Equal(t, want, cm.Data, files[1])
	}
}

func TestASlashInAPatchedKeyIsReported(t *testing.T) {
	t.Parallel()
	cm, err := fromTexts("- {op: add, path: /data/resource.customizations.health.a.io/Widget, value: return nil}")
	require.NoError(t, err)
	parsed, err := cm.Parse(t.Context())
	require.NoError(t, err)
	require.Len(t, parsed.Findings, 1)
	assert.Equal(t, InvalidKey, parsed.Findings[0].Rule)
}

func TestTheChartDecidesAcrossFiles(t *testing.T) {
	t.Parallel()
	const extra = "configs: {cm: {url: values}}\nextraObjects: [{kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: extra}}]"
	for files, want := range map[[2]string]map[string]string{
		{extra, "configs: {cm: {create: false}}"}: {"url": "extra"},
		{extra, "configs: {cm: {}}"}:              {"url": "values"},
		{"configs: {cm: {create: false, " + pod + ": a}}", "configs: {cm: {create: true}}"}:       {pod: "a"},
		{"configs: {cm: {" + pod + ": a}}", "server: {config: {" + pod + ": b, " + job + ": b}}"}: {pod: "a", job: "b"},
	} {
		cm, err := fromTexts(files[:]...)
		require.NoError(t, err, files)
		assert.Equal(t, want, cm.Data, files)
		assert.Empty(t, cm.strays, files)
	}
}

func TestExtraObjectsAreWrittenBackAsValues(t *testing.T) {
	t.Parallel()
	const values, object = "replicas: 2\nconfigs: {cm: {create: false}}\n", "{kind: ConfigMap, metadata: {name: argocd-cm}, data: {url: a}}"
	data := map[string]string{"url": "a", pod: "b"}
	for _, extra := range []string{"[" + object + "]", "['" + object + "']", "{cm: '" + object + "'}"} {
		cm, err := fromTexts(values + "extraObjects: " + extra)
		require.NoError(t, err, extra)
		require.False(t, cm.IsPlain(), extra)
		assert.False(t, cm.IsPatch(), extra)
		text, err := cm.Rewrite(data)
		require.NoError(t, err, extra)
		assert.Contains(t, text, values, extra)
	}
	cm, err := fromTexts(values)
	require.NoError(t, err)
	_, err = cm.Rewrite(map[string]string{pod: "b"})
	require.ErrorContains(t, err, "configs.cm.create is false")
}

func TestATargetPathIsSetAsHelmSetsIt(t *testing.T) {
	t.Parallel()
	path := "targetPath: configs.cm." + strings.ReplaceAll(pod, ".", `\.`)
	read := func(reference, text string) (*ConfigMap, error) {
		return fromTexts("{kind: HelmRelease, spec: {valuesFrom: [{name: v, valuesKey: k, " + reference + "}], values: {configs: {cm: {" + pod + ": inline}}}}}\n" +
			"---\n{kind: ConfigMap, metadata: {name: v}, data: {k: " + strconv.Quote(text) + "}}")
	}
	for _, tt := range []struct{ reference, text, want string }{
		{path, "return {a = 1}\n", "return {a = 1}\n"},
		{path, `return {1\, "\\n"}`, `return {1, "\n"}`},
		{path, `'return nil'`, "return nil"},
		{path + ", literal: true", `return {1, "\n"}`, `return {1, "\n"}`},
		{"targetPath: configs.secret.key", "a,b", "inline"},
	} {
		cm, err := read(tt.reference, tt.text)
		require.NoError(t, err, tt)
		assert.Equal(t, map[string]string{pod: tt.want}, cm.Data, tt)
		assert.Empty(t, cm.Notes, tt)
	}
	_, err := read(path, "return {1, 2}")
	require.ErrorContains(t, err, "f1:3: Flux reads this text as helm --set does")

	cm, err := read("targetPath: configs.cm."+pod, "return nil")
	require.NoError(t, err)
	assert.True(t, cm.written["resource"].structured, "its dots lack their backslashes")
}

func TestAKeyInTheTextOfAnotherEntry(t *testing.T) {
	t.Parallel()
	const script = pod + ": |\n      return nil"
	for text, line := range map[string]int{
		"data:\n  resource.exclusions: |\n    - kinds: [A]\n    " + script:                                         4,
		"data:\n  " + Customizations + ".ignoreDifferences.all: |\n    jsonPointers: [/a]\n    " + script:          4,
		"data:\n  oidc.config: >\n    name: x\n    " + script:                                                      2,
		"server:\n config:\n  dex.config: |\n    connectors: []\n    " + script:                                    5,
		"data:\n  " + Customizations + ": |\n    Pod:\n      actions: |\n        a: b\n        health.lua: return": 6,
		"data:\n  " + Customizations + ".actions.Pod: |\n    discovery.lua: |\n      -- See " + pod + ": |":        0,
		"data:\n  dex.config: |\n    # " + pod + ": x\n    note: see " + pod + ", and health.lua":                  0,
		"data:\n  " + pod + ": |\n    --[[\n    " + job + ": is much the same\n    ]]":                             0,
	} {
		cm, err := fromTexts(text)
		require.NoError(t, err, text)
		parsed, err := cm.Parse(t.Context())
		require.NoError(t, err)
		if line == 0 {
			assert.Empty(t, parsed.Findings, text)
		} else if assert.Len(t, parsed.Findings, 1, text) {
			assert.Contains(t, parsed.Findings[0].Problem, "is indented into the text of", text)
			assert.Equal(t, line, parsed.Findings[0].Line, text)
		}
	}
}
