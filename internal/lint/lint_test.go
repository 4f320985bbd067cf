package lint

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// lintScripts returns "rule key" for each finding.
func lintScripts(t *testing.T, scripts map[string]string) []string {
	t.Helper()
	entries := map[string]map[string]string{}
	for key, script := range scripts {
		entries[key] = map[string]string{settings.FieldScript: script}
	}
	text, err := json.Marshal(entries)
	require.NoError(t, err)
	return lintText(t, string(text))
}

func lintText(t *testing.T, customizations string) []string {
	t.Helper()
	parsed, err := (&settings.ConfigMap{Data: map[string]string{settings.Customizations: customizations}}).Parse(t.Context())
	require.NoError(t, err)
	var found []string
	for _, f := range Run(parsed, judge.Patched) {
		// Which scripts are patched changes from one release to the next. A golden file of the command covers that note.
		if !f.IsNote {
			found = append(found, fmt.Sprintf("%s %s", f.Rule, f.Key))
		}
	}
	return found
}

func TestKeys(t *testing.T) {
	t.Parallel()
	for texts, want := range map[string][]string{
		"*.a.io/* *.b.a.io/* c.b.a.io/* c.b.a.io/Thing": nil,
		"*/Thing *.a.io/*":                                {"crossing-keys *.a.io/*"},
		"*/Thing *.a.io/* *.a.io/Thing":                   nil,
		"*/Thing *.a.io/* example.a.io/Thing":             {"crossing-keys *.a.io/*"},
		"*/Thing b.a.io/* b.a.io/Thing":                   nil,
		"*/Thing *.a.io/* b.a.io/* *.a.io/Thing":          {"crossing-keys b.a.io/*"},
		"*.b.*/X* *.a.io/X* {*.b.*.a.io,*.b.a.io}/X*":     nil,
		"*.a.io/Thing *Thing":                             nil,
		"*.a.io/* **.a.io/*":                              {"never-wins *.a.io/*"},
		"b.a.io/* *.a.io/?*":                              {"never-wins b.a.io/*"},
		"a.io/[AB]x a.io/Ax":                              nil,
		"a.io/[AB]x a.io/Ax a.io/Bx":                      {"never-wins a.io/[AB]x"},
		"{*.a.io/*,b.a.io/Th*} *.a.io/*":                  nil,
		"Thing A.io/Thing a.io/thing a.io/v1/Thing":       {"never-wins A.io/Thing", "never-wins Thing", "never-wins a.io/thing", "never-wins a.io/v1/Thing"},
		"/Thing ??.io/thing":                              {"never-wins /Thing", "never-wins ??.io/thing"},
		"_.a.io/_ all":                                    {"never-wins _.a.io/_", "never-wins all"},
		"acid.zalan.do/postgresql a.io?Thing ConfigMap":   nil,
		"apps/Deployment {apps,batch}/Job *.upbound.io/*": nil,
		"extensions/Ingress lua.io/Thing":                 nil,
		"apps/Deploy apps/Job":                            {"never-wins apps/Deploy", "never-wins apps/Job"},
		"cert-manager.io/*":                               {"hides-built-in cert-manager.io/*"},
		"*upbound.io/*":                                   {"hides-built-in *upbound.io/*"},
		"batch/* batch/Job batch/CronJob":                 nil,
		"*/Pod":                                           {"near-miss */Pod"},
		"*/Pod Pod":                                       nil,
		strings.Repeat("{*a,*b}", 11) + ".x/*":            {"never-wins " + strings.Repeat("{*a,*b}", 11) + ".x/*"},
	} {
		t.Run(texts, func(t *testing.T) {
			t.Parallel()
			scripts := map[string]string{}
			for key := range strings.FieldsSeq(texts) {
				scripts[key] = fmt.Sprintf("return {status = 'Healthy', message = %q}", key)
			}
			assert.Equal(t, want, lintScripts(t, scripts))
		})
	}
}

func TestEmptyScriptNeverWins(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{"never-wins a.io/Empty"}, lintText(t, "a.io/Empty: {health.lua: ''}\na.io/Other: {actions: ''}"))
}

func TestFieldAsTheTypeOfASplitKey(t *testing.T) {
	t.Parallel()
	for written, meant := range map[string]string{
		"health.lua.a.io_Thing":             "health.a.io_Thing",
		"health.lua.apps_Deployment":        "health.apps_Deployment",
		"health.lua.Pod":                    "health.Pod",
		"health.lua.useOpenLibs.a.io_Thing": "useOpenLibs.a.io_Thing",
		"health.useOpenLibs.a.io_Thing":     "useOpenLibs.a.io_Thing",
		"health.lua.io_Thing":               "",
	} {
		parsed, err := (&settings.ConfigMap{Data: map[string]string{settings.Customizations + "." + written: "return nil"}}).Parse(t.Context())
		require.NoError(t, err)
		if findings := Run(parsed, judge.Patched); meant == "" {
			assert.Empty(t, findings, written)
		} else if assert.Len(t, findings, 1, written) {
			assert.Equal(t, fmt.Sprintf("write %q", settings.Customizations+"."+meant), findings[0].Remedy)
		}
	}
}

func TestEachKindThatAScriptNamesIsTriedWithoutAStatus(t *testing.T) {
	t.Parallel()
	const script = `local function inUse() return obj.kind == "ProviderConfig" and obj.status.users end
		return {status = inUse() and "Healthy" or "Progressing"}`
	for key, want := range map[string][]string{"*.a.io/*": {"no-status *.a.io/*"}, "*.a.io/X*": nil, "a.io/Thing": nil} {
		assert.Equal(t, want, lintScripts(t, map[string]string{key: script}))
	}
}

func TestKeysThatMakeNoDifferenceAreSilent(t *testing.T) {
	t.Parallel()
	const first = "'*/Thing': &entry {health.lua: &script return nil}\n'*.a.io/*': "
	for _, shared := range []string{"*entry", "{health.lua: *script}", "{<<: *entry}"} {
		assert.Empty(t, lintText(t, first+shared), "they cross with one script: %s", shared)
	}
	assert.NotEmpty(t, lintText(t, first+"{health.lua: return nil}"), "a copy")
	assert.NotEmpty(t, lintText(t, first+"{<<: *entry, health.lua.useOpenLibs: true}"), "another flag")
	assert.Empty(t, lintScripts(t, map[string]string{"autoscaling/*": "return nil"}), "it hands over to the Go check")
}

func TestFailureWithoutStatus(t *testing.T) {
	t.Parallel()
	const healthy = ` return {status = "Healthy"}`
	for script, want := range map[string]string{
		"\nlocal p = obj.status.phase" + healthy:                                     "line 2: attempt to index",
		"local s = obj.status or {} for _ in ipairs(s.conditions) do end" + healthy:  "line 1: bad argument",
		"if obj.spec.paused then return nil end local p = obj.status.a" + healthy:    "with key 'a'",
		"local n = obj.spec.a.b + 1 local p = obj.status.phase" + healthy:            "with key 'phase'",
		"type = 1 pairs = 2 local p = obj.status.phase" + healthy:                    "with key 'phase'",
		"hs = {} if obj.status then hs.status = 'Healthy' end return hs":             "it returns no valid status",
		"return 'Healthy' -- not a table":                                            "it returns no valid status",
		"error({})":                                                                  "table",
		"if obj.status then local p = obj.status.phase end":                          "",
		"local n = obj.spec.forProvider.region" + healthy:                            "",
		"local n = obj.metadata.labels.app .. obj.data.state" + healthy:              "",
		"return {status = obj.data.state}":                                           "",
		"if not obj.status then x = 'for ' .. obj.spec.a .. obj.spec.b end":          "",
		"local n, p = obj.spec.n, obj.spec.p x = (obj.status and 1 or 0) < n":        "",
		"local s = obj.status or {} for _ in ipairs(obj.spec.ports) do end":          "",
		"local s = obj.status or {} x = obj.spec.a.b.c + obj.spec.a.b.d" + healthy:   "",
		"if obj.status == nil then return {status = 'Unknown', message = 'new'} end": "",
	} {
		_, got := failureOn(keys.NewResource(anyKind), rule{Script: script}, judge.Patched)
		if assert.Equal(t, want == "", got == "", "%s\ngives %q", script, got) {
			assert.Contains(t, got, want, script)
		}
	}
}

// Real scripts are the test for false alarms: a finding must show on a resource that only lacks its status.
func TestFailureWithoutStatusIsRealForBuiltinScripts(t *testing.T) {
	t.Parallel()
	paths, err := fs.Glob(resource_customizations.Embedded, "*/*/health.lua")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		script, err := fs.ReadFile(resource_customizations.Embedded, path)
		require.NoError(t, err)
		dir := strings.TrimSuffix(path, "/health.lua")
		r := rule{Script: string(script), UseOpenLibs: true, key: keys.Parse(keys.BuiltinKey(dir))}
		if _, failure := failureOn(keys.NewResource(sampleKinds(r, nil)[0]), r, judge.Patched); failure != "" {
			assert.True(t, failsOnAFixture(t, dir, r.Script), "%s: %s", dir, failure)
		}
	}
}

func failsOnAFixture(t *testing.T, dir, script string) (fails bool) {
	t.Helper()
	paths, err := fs.Glob(resource_customizations.Embedded, dir+"/testdata/*.yaml")
	require.NoError(t, err)
	for _, path := range paths {
		text, err := fs.ReadFile(resource_customizations.Embedded, path)
		require.NoError(t, err)
		require.NoError(t, input.File{Name: path, Text: string(text)}.EachResource(func(obj *unstructured.Unstructured) {
			delete(obj.Object, "status")
			status, err := lua.VM{UseOpenLibs: true}.ExecuteHealthLua(obj, script)
			fails = fails || err != nil || status != nil && (status.Status == "" || status.Status == "Unknown")
		}))
	}
	return fails
}

func TestAWrongStatusIsReportedOnce(t *testing.T) {
	t.Parallel()
	for script, want := range map[string][]string{
		`return {status = "Ready"}`:                {"unknown-status a.io/A"},
		`return "Healthy"`:                         {"result-field a.io/A"},
		`return {status = "Re" .. "ady"}`:          {"no-status a.io/A"},
		`return {status = obj.status and "Ready"}`: {"unknown-status a.io/A", "no-status a.io/A"},
	} {
		assert.ElementsMatch(t, want, lintScripts(t, map[string]string{"a.io/A": script}), script)
	}
}
