package cli

import (
	"io/fs"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/patched"
)

// The command links stock Argo CD. These tests keep what it adds to that equal to what the topics add.

// envArgocd is the patched argocd binary.
const envArgocd = "E2E_ARGOCD"

func TestEmbeddedScriptsAreThoseOfTheTree(t *testing.T) {
	t.Parallel()
	command(t)
	tree := os.DirFS(treeDir + "/resource_customizations")
	names := func(files fs.FS) (names []string) {
		require.NoError(t, fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Name() == "health.lua" {
				names = append(names, name)
			}
			return err
		}), "run `make tree`")
		return names
	}
	require.Equal(t, names(tree), names(patched.Scripts()))
	for _, name := range names(tree) {
		want, err := fs.ReadFile(tree, name)
		require.NoError(t, err)
		got, err := fs.ReadFile(patched.Scripts(), name)
		require.NoError(t, err)
		assert.Equal(t, string(want), string(got), name)
	}
}

func TestSettingsAreReadAsThePatchedArgocdReadsThem(t *testing.T) {
	t.Parallel()
	if os.Getenv(envArgocd) == "" {
		t.Skipf("%s is not set; run `make test`", envArgocd)
	}
	const (
		generic = `resource.health.generic: "[{match: '*/*'}]"`
		refused = "refused"
	)
	widget := writeFile(t, "widget.yaml", "# YAML\n{apiVersion: a.io/v1, kind: Widget, metadata: {name: w, creationTimestamp: '2020-01-01T00:00:00Z'}, status: {phase: Failed}}")
	for data, want := range map[string]string{
		generic: "Degraded",
		generic + `, resource.customizations.health.a.io_Widget: "return nextHealth()"`: "Degraded",
		`resource.health.generic: ""`:                                 "Degraded",
		`resource.health.generic: "[{match: '*/*', enabled: false}]"`: "",
		`resource.health.generic: "[3]"`:                              refused,
		`resource.customizations: "a.io/Widget:"`:                     refused,
		`resource.customizations.useOpenLibs.a.io_B: "on"`:            refused,
		`resource.customizations: "'*.io/*': {health.lua: 'return {status = string.rep(\"Missing\", 1)}', health.lua.useOpenLibs: true}",
		resource.customizations.health.all: "return {status = 'Healthy'}"`: "Missing",
	} {
		settings := writeFile(t, "cm.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: argocd-cm}, data: {"+data+"}}")
		argocd := exec.CommandContext(t.Context(), os.Getenv(envArgocd), "admin", "settings", "resource-overrides", "health", widget, "--argocd-cm-path", settings, "--loglevel", "warn")
		argocd.Env = []string{"HOME=" + t.TempDir(), "ARGOCD_BINARY_NAME=argocd"}
		printed, _ := argocd.CombinedOutput()
		ours := run(t, "", "check", widget, "-o", "json", "--argocd-cm-path", settings)
		if want == refused {
			assert.Contains(t, string(printed), "invalid entry", data)
			assert.Contains(t, ours.stderr, "Argo CD loads no overrides at all", data)
			continue
		}
		got := ours.resources(t)[0]
		assert.Equal(t, want, got.Status, data)
		if want == "" {
			assert.Contains(t, string(printed), "Health script is not configured", data)
		} else {
			assert.Equal(t, "STATUS: "+got.Status+"\nMESSAGE: "+got.Message+"\n", string(printed), data)
		}
	}
}
