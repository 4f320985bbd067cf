package settings

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"argocd-health/internal/input"
)

const (
	kustomization = "kustomization.yaml"
	header        = "apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}"
	component     = "apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n"
	// addJob is a JSON patch, in quotes.
	addJob = `'[{"op": "add", "path": "/data/` + job + `", "value": "patch"}]'`
)

// tree is files by their paths.
type tree map[string]string

// bases are in every tree.
var bases = tree{
	"base/" + kustomization: "resources: [cm.yaml]",
	"base/cm.yaml": `apiVersion: v1
kind: ConfigMap
metadata: {name: argocd-cm, labels: {team: ops}, annotations: {tier: a}}
data:
  url: base
  ` + pod + `: base
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: samples, namespace: docs, labels: {team: docs}}, data: {a: b}}
---
{apiVersion: v1, kind: Secret, metadata: {name: argocd-secret}, data: {a: Yg==}}`,
	"prod/" + kustomization:     "{resources: [../base], namePrefix: prod-, nameSuffix: -eu, namespace: cd, labels: [{pairs: {env: prod}}]}",
	"operator/" + kustomization: "resources: [argocd.yaml]",
	"operator/argocd.yaml": `{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, metadata: {name: a},
  spec: {extraConfig: {url: base}, resourceHealthChecks: [{kind: Pod, check: a}, {group: batch, kind: Job, check: b}]}}`,
	"app/" + kustomization: "resources: [app.yaml]",
	"app/app.yaml": `{apiVersion: argoproj.io/v1alpha1, kind: Application, metadata: {name: a},
  spec: {source: {helm: {values: "configs: {cm: {url: base}}"}}}}`,
}

// write returns the directory of the files.
func (files tree) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	all := maps.Clone(bases)
	maps.Copy(all, files)
	for name, text := range all {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func fromPaths(t *testing.T, dir string, names ...string) (*ConfigMap, error) {
	t.Helper()
	var files []input.File
	for _, name := range names {
		file, err := ReadFile(filepath.Join(dir, name), nil)
		require.NoError(t, err)
		files = append(files, file)
	}
	return FromFiles(files...)
}

func TestKustomizationsGiveWhatKustomizeBuilds(t *testing.T) {
	t.Parallel()
	on := func(base, rest string) tree { return tree{kustomization: "resources: [" + base + "]\n" + rest} }
	merging := func(fields string) tree { return on("base", "patches: [{patch: '{"+header+", "+fields+"}'}]") }
	targeting := func(base, target string) tree {
		return on(base, "patches: [{target: {"+target+"}, patch: "+addJob+"}]")
	}
	running := func(base, kind, operations string) tree {
		return on(base, "patches: [{target: {"+kind+"}, patch: '"+operations+"'}]")
	}
	mergingSpec := func(base, kind, spec string) tree {
		return on(base, "patches: [{target: {kind: "+kind+"}, patch: '{kind: Any, metadata: {name: any}, spec: "+spec+"}'}]")
	}
	for name, files := range map[string]tree{
		"a base":                    on("base", ""),
		"a list":                    {kustomization: "resources: [l.yaml]", "l.yaml": "{apiVersion: v1, kind: List, items: [{" + header + ", data: {a: b}}]}"},
		"a null value":              merging("data: {" + pod + ": null}"),
		"null data":                 merging("data: null"),
		"replaced data":             merging("data: {$patch: replace, a: b}"),
		"deleted data":              merging("data: {$patch: delete}"),
		"a target's kind":           targeting("base", "kind: Secret"),
		"every ConfigMap":           targeting("base", "kind: ConfigMap"),
		"a target's pattern":        targeting("base", "name: argocd-c.*"),
		"a part of the name":        targeting("base", "name: argocd"),
		"a target's labels":         targeting("base", "labelSelector: 'team in (ops)'"),
		"another's labels":          targeting("base", "kind: ConfigMap, labelSelector: team=docs"),
		"a target's annotations":    targeting("base", "annotationSelector: tier=a"),
		"another namespace":         targeting("base", "name: argocd-cm, namespace: docs"),
		"another group":             targeting("base", "group: apps, name: argocd-cm"),
		"the name before a prefix":  targeting("prod", "name: argocd-cm"),
		"the name after a prefix":   targeting("prod", "name: prod-argocd-cm-eu, namespace: cd, labelSelector: env=prod"),
		"a prefix that comes later": on("base", "namePrefix: x-\npatches: [{target: {name: x-argocd-cm}, patch: "+addJob+"}]"),
		"the old list of patches":   on("base", "namePrefix: x-\npatchesJson6902: [{target: {name: x-argocd-cm}, patch: "+addJob+"}]"),
		"a move":                    running("base", "name: argocd-cm", "- {op: move, from: /data/"+pod+", path: /data/"+job+"}"),
		"a copy":                    running("base", "name: argocd-cm", "- {op: copy, from: /data/"+pod+", path: /data/"+job+"}"),
		"a removed check":           running("operator", "kind: ArgoCD", "- {op: remove, path: /spec/resourceHealthChecks/0}"),
		"a check's script":          running("operator", "kind: ArgoCD", "- {op: replace, path: /spec/resourceHealthChecks/1/check, value: c}"),
		"a replaced list":           mergingSpec("operator", "ArgoCD", "{resourceHealthChecks: [{kind: Pod, check: c}]}"),
		"a replaced extraConfig":    mergingSpec("operator", "ArgoCD", "{extraConfig: {$patch: replace, a: b}}"),
		"a replaced spec":           mergingSpec("operator", "ArgoCD", "{$patch: replace, extraConfig: {a: b}}"),
		"values as text":            mergingSpec("app", "Application", `{source: {helm: {values: "configs: {cm: {a: b}}"}}}`),
		"a generator that merges":   on("prod", `configMapGenerator: [{name: prod-argocd-cm-eu, namespace: cd, behavior: merge, literals: ['a="b=c"']}]`),
		"a generator that replaces": on("base", "configMapGenerator: [{name: argocd-cm, behavior: replace, literals: ["+job+"=b]}]"),
		"a generator with a hash": {
			kustomization: "configMapGenerator: [{name: argocd-cm, files: [" + pod + "=pod.lua, lua/" + job + "], envs: [env]}]\npatches: [{path: p.yaml}]",
			"pod.lua":     "return 1\n", "lua/" + job: "return 2\n", "env": "# a=b\n c=d\n\ne='f'\n", "p.yaml": "{" + header + ", data: {c: patch}}",
		},
		"a component, before the patches": {
			kustomization:        "resources: [base]\ncomponents: [c]\npatchesStrategicMerge: [p.yaml]",
			"c/" + kustomization: component + "patches: [{path: p.yaml}]",
			"c/p.yaml":           "{" + header + ", data: {url: component, a: component}}",
			"p.yaml":             "{" + header + ", data: {url: patch}}",
		},
		"a patch in another base": {
			kustomization:        "resources: [base, b]",
			"b/" + kustomization: "resources: [../app]\npatches: [{target: {name: argocd-cm}, patch: " + addJob + "}]",
		},
		"a deleted object": {
			kustomization:        "resources: [b, cm.yaml]",
			"b/" + kustomization: "resources: [../base]\npatches: [{patch: '{" + header + ", $patch: delete}'}]",
			"cm.yaml":            "{" + header + ", data: {a: b}}",
		},
	} {
		// Kustomize has global state, so these run in turn.
		t.Run(name, func(t *testing.T) {
			dir := files.write(t)
			built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(filesys.MakeFsOnDisk(), dir)
			require.NoError(t, err)
			rendered, err := built.AsYaml()
			require.NoError(t, err)
			want, err := fromTexts(string(rendered))
			require.NoError(t, err)

			got, err := fromPaths(t, dir, ".")
			require.NoError(t, err)
			assert.Equal(t, want.Data, got.Data)
			assert.Empty(t, got.Notes)
		})
	}
}

func TestKeysKeepTheirFileAndLine(t *testing.T) {
	t.Parallel()
	dir := tree{
		kustomization: `resources: [prod]
configMapGenerator:
- name: argocd-cm
  behavior: merge
  files:
  - ` + job + `=job.lua
  - ` + Customizations + `=nested.yaml
patches:
- path: patch.yaml
- target: {name: argocd-cm}
  patch: |
    - op: add
      path: /data/` + SplitKey("Node") + `
      value: |
        return nil`,
		"job.lua":     "\ufeffreturn\r\nnil",
		"nested.yaml": "\na/B:\n  health.lua: |\n    return nil",
		"patch.yaml":  "kind: ConfigMap\nmetadata: {name: argocd-cm}\ndata:\n  " + SplitKey("Service") + ": |\n    return nil",
	}.write(t)
	cm, err := fromPaths(t, dir, ".")
	require.NoError(t, err)
	parsed, err := cm.Parse(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "return\nnil", cm.Data[job])
	for key, want := range map[string][2]string{
		"Pod":       {"base/cm.yaml:6", "base/cm.yaml:6"},
		"batch/Job": {kustomization + ":6", "job.lua:1"},
		"a/B":       {"nested.yaml:2", "nested.yaml:4"},
		"Service":   {"patch.yaml:4", "patch.yaml:5"},
		"Node":      {kustomization + ":14", kustomization + ":15"},
	} {
		script := parsed.Keys[key].Script
		assert.Equal(t, filepath.Join(dir, want[0]), script.Place.String(), key)
		assert.Equal(t, filepath.Join(dir, want[1]), script.AtLine(1).Place.String(), key)
	}
}

func TestAFileThatIsNamedTwiceCountsOnce(t *testing.T) {
	t.Parallel()
	dir := tree{
		kustomization: "resources: [operator]\npatches: [{target: {kind: ArgoCD}, path: p.yaml}]",
		"p.yaml":      "- {op: remove, path: /spec/resourceHealthChecks/0}",
	}.write(t)
	for _, names := range [][]string{{"operator", "."}, {"operator/argocd.yaml", "p.yaml", kustomization}, {".", "p.yaml"}} {
		cm, err := fromPaths(t, dir, names...)
		require.NoError(t, err, names)
		assert.Equal(t, map[string]string{"url": "base", job: "b"}, cm.Data, names)
		assert.Empty(t, cm.Notes, names)
	}
}

func TestPatchesOfARemoteBaseAreRead(t *testing.T) {
	t.Parallel()
	const remote = "https://example.invalid/install.yaml"
	for target, isRead := range map[string]bool{
		"name: argocd-cm": true,
		"version: v1, name: argocd-cm, namespace: argocd": true,
		"name: prod-argocd-cm":                            true,
		"kind: ConfigMap":                                 true,
		"labelSelector: app.kubernetes.io/name=argocd-cm": true,
		"name: argocd-rbac-cm":                            false,
		"kind: Secret":                                    false,
		"kind: ConfigMap, labelSelector: team=docs":       false,
	} {
		dir := tree{
			"b/" + kustomization: "namePrefix: prod-\nresources: [" + remote + "]\nconfigMapGenerator: [{name: argocd-cm, behavior: merge, literals: [a=b]}]",
			kustomization: `resources: [b]
patches:
- patch: '{apiVersion: apps/v1, kind: Deployment, metadata: {name: argocd-server}, $patch: delete}'
- {target: {name: argocd-cm}, patch: '[{op: remove, path: /data/gone}]'}
- {target: {` + target + `}, patch: ` + addJob + `}`,
		}.write(t)
		cm, err := fromPaths(t, dir, ".")
		require.NoError(t, err, target)
		assert.Equal(t, "b", cm.Data["a"], target)
		assert.Equal(t, isRead, cm.Data[job] != "", target)
		require.Len(t, cm.Notes, 1, target)
		assert.Contains(t, cm.Notes[0], remote+" (in "+filepath.Join(dir, "b", kustomization)+")")
		assert.Equal(t, !isRead && !strings.Contains(target, "rbac"), strings.Contains(cm.Notes[0], "target is not argocd-cm"), target)
	}
}

func TestAPatchOfLabelsDoesNotHideTheSettings(t *testing.T) {
	t.Parallel()
	const patch = "{target: {kind: ConfigMap}, patch: '{kind: ConfigMap, metadata: {name: any, labels: {part-of: argocd}}}'}"
	cm, err := fromPaths(t, tree{kustomization: "resources: [example.invalid/a, app]\npatches: [" + patch + "]"}.write(t), ".")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"url": "base"}, cm.Data)
}

func TestAPatchMayNameTheNamespaceThatIsSetLater(t *testing.T) {
	t.Parallel()
	const patch = "{patch: '{kind: ConfigMap, metadata: {name: argocd-cm, namespace: cd}, data: {url: patch}}'}"
	cm, err := fromPaths(t, tree{kustomization: "resources: [base]\nnamespace: cd\npatches: [" + patch + "]"}.write(t), ".")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"url": "patch", pod: "base"}, cm.Data)
}

func TestAPatchWithAMisspeltNameIsNoted(t *testing.T) {
	t.Parallel()
	for name, notes := range map[string]int{"argo-cm": 1, "samples": 0} {
		cm, err := fromPaths(t, tree{
			kustomization: "resources: [base]\npatches: [{path: p.yaml}]",
			"p.yaml":      "{kind: ConfigMap, metadata: {name: " + name + "}, data: {" + job + ": patch}}",
		}.write(t), ".")
		require.NoError(t, err, name)
		assert.NotContains(t, cm.Data, job, name)
		assert.Len(t, cm.Notes, notes, name)
	}
}

func TestAMisspeltFieldIsNoted(t *testing.T) {
	t.Parallel()
	for field, want := range map[string]string{"patchs: [{path: p.yaml}]": `unknown field "patchs"`, "patches: {path: p.yaml}": "type slice belongs"} {
		cm, err := fromPaths(t, tree{kustomization: "resources: [base]\n" + field}.write(t), ".")
		require.NoError(t, err, field)
		require.Len(t, cm.Notes, 1, field)
		assert.Contains(t, cm.Notes[0], want)
	}
}

func TestNothingIsFetchedOrRun(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake commands are shell scripts")
	}
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	bin := t.TempDir()
	ran := filepath.Join(bin, "ran")
	for _, name := range []string{"git", "helm", "docker", "plugin"} {
		require.NoError(t, os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n: > '"+ran+"'\n"), 0o700))
	}
	t.Setenv("PATH", bin)

	plugin := `{apiVersion: a/v1, kind: P, metadata: {name: p, annotations: {config.kubernetes.io/function: "exec: {path: plugin}"}}}`
	for _, field := range []string{
		"resources: [URL]", "bases: [URL]", "components: [URL]", "crds: [URL]", "configurations: [URL]", "openapi: {path: URL}",
		"patches: [{path: URL}]", "patchesStrategicMerge: [URL]", "patchesJson6902: [{target: {name: a}, path: URL}]", "replacements: [{path: URL}]",
		"configMapGenerator: [{name: argocd-cm, files: [URL], envs: [URL]}]", "secretGenerator: [{name: a, files: [URL]}]",
		"generators: [URL, plugin.yaml]", "transformers: [URL, plugin.yaml]", "validators: [URL, plugin.yaml]",
		"transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: URL}']",
		"helmCharts: [{name: a, repo: URL, valuesFile: URL}]",
	} {
		for _, url := range []string{server.URL + "/a.yaml", server.URL + "/org/repo.git//dir?ref=main", "file://" + bin + "/repo.git"} {
			dir := tree{
				kustomization:        "resources: [b]\npatches: [{target: {name: argocd-cm}, patch: " + addJob + "}]",
				"b/" + kustomization: "components: [../c]",
				"c/" + kustomization: component + strings.ReplaceAll(field, "URL", `"`+url+`"`),
				"c/plugin.yaml":      plugin,
			}.write(t)
			// With no argocd-cm and nothing left out, the patch has no target.
			if _, err := fromPaths(t, dir, "."); err != nil {
				require.ErrorIs(t, err, ErrNotFound, field)
			}
		}
	}
	assert.Zero(t, requests.Load())
	assert.NoFileExists(t, ran)
}

func TestOnlyAKustomizationsOwnFilesAreOpened(t *testing.T) {
	t.Parallel()
	const generator = "configMapGenerator: [{name: argocd-cm, literals: [a=b], files: [url=%s]}]"
	dir := tree{
		"secret":                "text",
		"up/" + kustomization:   fmt.Sprintf(generator, "../secret"),
		"link/" + kustomization: fmt.Sprintf(generator, "link"),
		"flux.yaml":             "kind: Kustomization\nspec: {" + fmt.Sprintf(generator, "secret") + "}",
	}.write(t)
	require.NoError(t, os.Symlink("../secret", filepath.Join(dir, "link/link")))
	for _, name := range []string{"up", "link", "flux.yaml"} {
		cm, err := fromPaths(t, dir, name)
		require.NoError(t, err, name)
		assert.Equal(t, map[string]string{"a": "b"}, cm.Data, name)
		assert.Len(t, cm.Notes, 1, name)
	}
}

func TestBadKustomizationsAreRefused(t *testing.T) {
	t.Parallel()
	const doubleData = `{"op": "copy", "from": "/metadata", "path": "/data/a"}, {"op": "copy", "from": "/data", "path": "/data/b"}, {"op": "copy", "from": "/data", "path": "/metadata/c"}, `
	doubling := tree{kustomization: "resources: [d0]"}
	for i := range 40 {
		doubling[fmt.Sprintf("d%d/%s", i, kustomization)] = fmt.Sprintf("resources: [../d%d, ../d%[1]d]", i+1)
	}
	for want, files := range map[string]tree{
		"includes itself":             {kustomization: "resources: [b]", "b/" + kustomization: "resources: [..]"},
		"reads more than 128 MiB":     doubling,
		"holds a second argocd-cm":    {kustomization: "resources: [base, prod]"},
		"the target is not valid":     {kustomization: "resources: [base]\npatches: [{target: [a], patch: " + addJob + "}]"},
		"missing closing )":           {kustomization: "resources: [base]\npatches: [{target: {name: '('}, patch: " + addJob + "}]"},
		"accumulated size increase":   {kustomization: "resources: [base]\npatches: [{target: {name: argocd-cm}, patch: '[" + strings.Repeat(doubleData, 40) + `{"op": "remove", "path": "/data"}` + "]'}]"},
		"Kustomize crashes on it":     {kustomization: "resources: [base]\npatches: [{patch: '{kind: ConfigMap, metadata: {name: argocd-cm, annotations: [a]}, data: {}}'}]"},
		"values.yaml of ConfigMap v":  {kustomization: "resources: [r.yaml]", "r.yaml": "{kind: HelmRelease, spec: {valuesFrom: [{name: v}]}}"},
		"p.yaml: document 1":          {kustomization: "resources: [base]\npatches: [{path: p.yaml}]", "p.yaml": "data: ["},
		"not read: example.invalid/a": {kustomization: "resources: [example.invalid/a]"},
	} {
		_, err := fromPaths(t, files.write(t), ".")
		require.ErrorContains(t, err, want)
	}
	_, err := ReadFile(t.TempDir(), nil)
	assert.ErrorContains(t, err, "no kustomization.yaml")
}

func TestAKustomizationIsWrittenBackIfItHasSettings(t *testing.T) {
	t.Parallel()
	dir := tree{
		kustomization: "resources: [base]\npatches: [{target: {name: argocd-cm}, patch: " + addJob + "}, {path: p.yaml}]",
		"p.yaml":      "{" + header + ", data: {url: patch}}",
	}.write(t)
	for _, name := range []string{"base", "operator"} {
		cm, err := fromPaths(t, dir, name)
		require.NoError(t, err)
		assert.True(t, cm.IsPlain(), name)
	}
	cm, err := fromPaths(t, dir, ".")
	require.NoError(t, err)
	require.False(t, cm.IsPlain())
	data := maps.Clone(cm.Data)
	data[Customizations] = "a/B: {}"
	written, err := cm.Rewrite(data)
	require.NoError(t, err)
	assert.Contains(t, written, "resources: [base]")
	assert.Contains(t, written, "a/B: {}")
}
