package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/patched"
)

type finding struct {
	Rule, Key, File, Remedy string
	Line                    int
}

func (o outcome) findings(t *testing.T) []finding {
	t.Helper()
	var report struct{ Findings []finding }
	require.NoError(t, json.Unmarshal([]byte(o.stdout), &report), o.stderr)
	return report.Findings
}

// The files are model-written, in the shapes that public repositories have. Each has one mistake, which mend corrects.
func TestEachShapeOfFile(t *testing.T) {
	t.Parallel()
	for name, tt := range map[string]struct {
		rule   string
		line   int
		remedy string
		mend   [2]string
	}{
		"chart-server-config":             {"unknown-field", 8, `"health.lua"`, [2]string{"healthLua", "health.lua"}},
		"key-wrong-parent":                {"unknown-field", 7, "configs.cm", [2]string{"  params:\n", ""}},
		"kustomize-json6902":              {"near-miss", 7, "apps_Deployment", [2]string{"app_", "apps_"}},
		"kustomize-strategic":             {"unknown-field", 13, `"health"`, [2]string{"heatlh", "health"}},
		"operator-extraconfig":            {"unquoted-key", 11, "quotes", [2]string{"*.platform.example.com/*", `"*.platform.example.com/*"`}},
		"operator-healthchecks":           {"split-key-wildcard", 16, "spec.extraConfig", [2]string{"*", "A"}},
		"operator-resourcecustomizations": {"unknown-field", 10, `"health.lua"`, [2]string{"lau", "lua"}},
		"script-boolean-condition":        {"boolean-condition", 9, `"True"`, [2]string{"== true", `== "True"`}},
		"script-misspelt-field":           {"result-field", 11, `"message"`, [2]string{"mesage", "message"}},
		"script-no-return":                {"no-return", 15, "return nil", [2]string{"      end\n    end", "      end\n    end return nil"}},
		"script-unknown-status":           {"unknown-status", 10, `"Healthy"`, [2]string{`"Ready"`, `"Healthy"`}},
		"values-in-application":           {"split-key-wildcard", 18, "platform.example.com/*", [2]string{"com__", "com_Thing"}},
		"values-in-helmrelease":           {"lua-syntax", 27, "Lua", [2]string{"!=", "~="}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := readFile(t, "testdata/inputs/"+name+".yaml")
			found := run(t, text, "lint", "-", "-o", "json").findings(t)
			require.Len(t, found, 1)
			assert.Equal(t, tt.rule, found[0].Rule)
			assert.Equal(t, tt.line, found[0].Line)
			assert.Contains(t, found[0].Remedy, tt.remedy)

			sound := strings.ReplaceAll(strings.ReplaceAll(text, tt.mend[0], tt.mend[1]), `"A.platform`, `"a.platform`)
			assert.Empty(t, run(t, sound, "lint", "-", "-o", "json").findings(t))

			// The export has the shape of its input, and makes stock agree.
			const plan = "{apiVersion: operators.coreos.com/v1alpha1, kind: InstallPlan, status: {phase: Failed}}"
			exported := run(t, plan, "export", "-", "--with-scripts", "olm", "--argocd-cm-path", writeFile(t, "in.yaml", sound))
			require.Zero(t, exported.exit, exported.stderr)
			if !strings.HasPrefix(name, "script-") {
				assert.True(t, strings.HasPrefix(exported.stdout, "# want: "), exported.stdout)
			}
			assert.Equal(t, "Degraded", run(t, plan, "check", "-", "-o", "json", "--target", "stock", "--argocd-cm-path", writeFile(t, "out.yaml", exported.stdout)).resources(t)[0].Status)
		})
	}
}

func TestTemplateIsRefused(t *testing.T) {
	t.Parallel()
	got := run(t, "", "lint", "testdata/inputs/helm-template.yaml")
	assert.Equal(t, 2, got.exit)
	assert.Contains(t, got.stderr, "helm template")
}

func TestBuiltInScriptsAreSound(t *testing.T) {
	t.Parallel()
	command(t)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, patched.Scripts()))
	scripts, err := filepath.Glob(filepath.Join(dir, "*/*/health.lua"))
	require.NoError(t, err)
	require.NotEmpty(t, scripts)
	lint := func(args ...string) []finding {
		return run(t, "", append([]string{"lint", "--use-open-libs", "-o", "json"}, args...)...).findings(t)
	}
	// Some of upstream's count on conditions that exclude each other, or are for kinds that may never get a status.
	found := lint(scripts...)
	for _, f := range found {
		assert.Contains(t, []string{"condition-order", "healthy-when-new"}, f.Rule, f.File)
	}
	assert.Less(t, len(found), len(scripts)/10)

	ours, err := filepath.Glob("../../resource_customizations/*/*/health.lua")
	require.NoError(t, err)
	assert.Empty(t, lint(ours...))
}

// crossingKeys returns settings with count keys for kinds, each of which crosses count keys for groups.
func crossingKeys(count int) string {
	var text strings.Builder
	text.WriteString("configs:\n  cm:\n    resource.customizations: |\n")
	for i := range count {
		for _, key := range []string{"*/Kind%d", "*.group%d.example.com/*"} {
			fmt.Fprintf(&text, "      '"+key+"': {health.lua: \"return {status = 'Healthy', message = '"+key+"'}\"}\n", i, i)
		}
	}
	return text.String()
}

func TestManyCrossingsAreSummedUp(t *testing.T) {
	t.Parallel()
	const count = 50
	got := run(t, crossingKeys(count), "lint", "-", "--ignore", "hides-built-in")
	assert.Equal(t, 20, strings.Count(got.stdout, "remedy: "))
	assert.Contains(t, got.stdout, "30 more warnings [crossing-keys]")

	got = run(t, crossingKeys(4*count), "lint", "-", "--ignore", "hides-built-in")
	assert.Contains(t, got.stdout, "more pairs of keys may overlap")
}

func TestThePreCommitHookTakesOnlyArgoCDCM(t *testing.T) {
	t.Parallel()
	var hooks []struct{ Files string }
	require.NoError(t, yaml.Unmarshal([]byte(readFile(t, "../../.pre-commit-hooks.yaml")), &hooks))
	for name, want := range map[string]bool{
		"argocd-cm.yaml": true, "a/argocd-cm-patch.yaml": true, "argocd-cm.prod.yml": true, "a/health.lua": true,
		"argocd-cmd-params-cm.yaml": false, "a/argocd-cmp-cm.yaml": false,
	} {
		assert.Equal(t, want, regexp.MustCompile(hooks[0].Files).MatchString(name), name)
	}
}
