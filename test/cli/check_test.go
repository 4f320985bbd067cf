package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

// The cases are model-labelled, and each follows the report to Argo CD that it names.
func TestReportedCases(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct{ name, status, message, check, lint string }{
		{"overlapping-wildcards", "Degraded", "database rule", `wildcard override "*.db.example.com/*"`, "hides-built-in"}, // argoproj/argo-cd#16905
		{"wildcard-without-script", "Degraded", "company rule", `wildcard override "*.example.com/*"`, ""},                 // argoproj/argo-cd#20232
		{"nil-reaches-go-check", "Progressing", "1 of 2 updated replicas", `Go check "apps/Deployment"`, ""},               // argoproj/argo-cd#19284
		{"misspelt-group", "Progressing", "1 of 2 updated replicas", `Go check "apps/Deployment"`, "near-miss"},            // argoproj/argo-cd#14043
		{"pairs-order", "Degraded", "a=full b=slow c=lost d=hot", `override "shop.example.com/Gadget"`, "no-status"},       // argoproj/argo-cd#25391
		{"string-without-openlibs", "Unknown", "useOpenLibs", `override "shop.example.com/Gadget"`, "needs-open-libs"},     // argoproj/argo-cd#28602
		{"bundled-script-no-status", "Progressing", "", `built-in script "postgresql.cnpg.io/Cluster"`, ""},                // argoproj/argo-cd#29055
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(reportedCases, tt.name)
			settings := filepath.Join(dir, "argocd-cm.yaml")
			// Stock is often right by luck.
			objects := strings.Repeat(readFile(t, filepath.Join(dir, "object.yaml"))+"---\n", 20)
			got := run(t, objects, "check", "-", "-o", "json", "--argocd-cm-path", settings).resources(t)
			require.Len(t, got, 20)
			for _, r := range got {
				require.Equal(t, tt.status, r.Status, r.Message)
				require.Contains(t, r.Message, tt.message)
				require.Equal(t, tt.check, r.Check)
			}

			if findings := run(t, "", "lint", settings).stdout; tt.lint == "" {
				assert.Empty(t, findings)
			} else {
				assert.Contains(t, findings, "["+tt.lint+"]")
			}
		})
	}
}

func TestFailOnLooksAtEachResource(t *testing.T) {
	t.Parallel()
	for failOn, exit := range map[string]int{"progressing": 1, "Missing,Suspended": 1, "Missing,Unknown": 0, "": 0} {
		assert.Equal(t, exit, run(t, "", "check", exampleResources, "--argocd-cm-path", exampleSettings, "--fail-on", failOn).exit, failOn)
	}
}

func TestFilesFromPowerShellGiveTheSameResult(t *testing.T) {
	t.Parallel()
	resave := func(path string) string {
		text, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(readFile(t, path), "\n", "\r\n"))
		require.NoError(t, err)
		return writeFile(t, filepath.Base(path), text)
	}
	const resources, settings = "testdata/check/mixed.yaml", "testdata/check/values.yaml"
	want := run(t, "", "check", resources, "-o", "json", "--argocd-cm-path", settings).resources(t)
	require.Len(t, want, 4)
	assert.Equal(t, want, run(t, "", "check", resave(resources), "-o", "json", "--argocd-cm-path", resave(settings)).resources(t))
}

func TestWhatScriptsWriteStaysOutOfTheResults(t *testing.T) {
	t.Parallel()
	settings := writeFile(t, "values.yaml", `
configs:
  cm:
    resource.customizations.useOpenLibs.Pod: true
    resource.customizations.health.Pod: |
      print("\27[2J")
      print("a", 1)
      return {status = "Healthy"}
`)
	got := run(t, "{apiVersion: v1, kind: Pod}", "check", "-", "-o", "json", "--argocd-cm-path", settings)
	assert.Equal(t, "Healthy", got.resources(t)[0].Status)
	assert.Equal(t, "script: \\x1b[2J\nscript: a 1\n", got.stderr)
}

func TestCompositeIsNamed(t *testing.T) {
	t.Parallel()
	const composite = "{apiVersion: acme.io/v1, kind: XCache, spec: {compositionRef: {name: a}}}"
	got := run(t, composite, "check", "-", "-o", "json").resources(t)[0]
	assert.Equal(t, "Progressing", got.Status)
	assert.Contains(t, got.Check, "Crossplane composite")
	assert.Contains(t, run(t, composite, "explain", "-").stdout, "is judged by "+got.Check)
}

func TestFailuresHaveTheControllersMessage(t *testing.T) {
	t.Parallel()
	settings := writeFile(t, "values.yaml", "configs: {cm: {resource.customizations.health.Pod: error('"+strings.Repeat("x", 1000)+"')}}")
	const resources = "{apiVersion: v1, kind: Pod}\n--- {apiVersion: apps/v1, kind: Deployment, spec: {replicas: many}}"
	got := run(t, resources, "check", "-", "-o", "json", "--argocd-cm-path", settings).resources(t)
	require.Len(t, got, 2)
	assert.Regexp(t, `^.{497}xxx\.\.\.$`, got[0].Message)
	assert.Contains(t, got[1].Message, `Go check "apps/Deployment": `)
}
