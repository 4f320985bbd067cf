package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const failedWidget = `{apiVersion: a.io/v1, kind: Widget, metadata: {name: w, creationTimestamp: "2020-01-01T00:00:00Z"}, status: {phase: Failed}}`

func TestDefaultGenericCheckInEveryCommand(t *testing.T) {
	with := func(entries string, args ...string) outcome {
		return run(t, failedWidget, append(args, "-", "--argocd-cm-path", writeFile(t, "values.yaml", "configs: {cm: {"+entries+"}}"))...)
	}
	const unrelated = "resource.customizations.health.b.io_Other: return nil"
	assert.Equal(t, "Degraded", with(unrelated, "check", "-o", "json").resources(t)[0].Status)
	assert.Empty(t, with(unrelated, "check", "-o", "json", "--target", "stock").resources(t)[0].Check)
	assert.Contains(t, with(unrelated, "explain").stdout, "is judged by default generic check")
	assert.Contains(t, with(unrelated, "explain", "--target", "stock").stdout, "has no check")
	assert.Contains(t, with(unrelated, "diff").stdout, "phase is Failed")
	assert.Contains(t, with(unrelated, "export").stderr, "these kinds have no health there: a.io/Widget")
	assert.Contains(t, with(unrelated, "export", "--with-scripts", "stock").stdout, "a.io/Widget:")

	assert.NotContains(t, with("resource.customizations.health.all: return nil", "explain").stdout, "generic")
	assert.Contains(t, with("resource.customizations.health.all: return nextHealth()", "explain").stdout, "default generic check")

	const off = `resource.health.generic: "[{match: '*/*', enabled: false}]"`
	assert.Empty(t, with(off, "check", "-o", "json").resources(t)[0].Status)
	assert.Zero(t, with(off, "diff").exit)
	assert.NotContains(t, with(off, "export").stderr, "generic")
	for _, target := range []string{"patched", "stock"} {
		assert.NotContains(t, run(t, "", "lint", writeFile(t, "values.yaml", "configs: {cm: {"+off+"}}"), "--target", target).stdout, "generic")
	}
}

func TestGoldenOfTheDefaultGenericCheckInACluster(t *testing.T) {
	server := newAPIServer(t, readFile(t, "testdata/apps/unscripted.yaml"))
	requireGolden(t, "unscripted-diff-apps", 1, run(t, "", "diff", "--apps", "shop", "--server", server.URL, "-n", "argocd"))
}

func TestGenericCheckInEveryCommand(t *testing.T) {
	values := writeFile(t, "values.yaml", `configs:
  cm:
    resource.health.generic: |
      - match: "*/*"
    resource.customizations.health.a.io_Gadget: return nextHealth()
`)
	with := func(args ...string) outcome {
		return run(t, failedWidget, append(args, "-", "--argocd-cm-path", values)...)
	}

	judged := with("check", "-o", "json").resources(t)
	require.Len(t, judged, 1)
	assert.Equal(t, "Degraded", judged[0].Status)
	assert.Empty(t, with("check", "-o", "json", "--target", "stock").resources(t)[0].Status)
	assert.Regexp(t, `generic check "\*/\*" +wins +.*values.yaml:3`, with("explain").stdout)
	assert.Contains(t, with("diff").stdout, "phase is Failed")
	exported := with("export")
	assert.Contains(t, exported.stdout, `- match: "*/*"`)
	assert.Contains(t, exported.stderr, "stock ignores resource.health.generic")
	assert.Contains(t, exported.stderr, `the script of "a.io/Gadget" fails on stock`)
	assert.Contains(t, run(t, "", "lint", values).stdout, "[no-rollback]")
}

const plainWidget = `{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}}`

func TestStockIgnoresABadGenericCheck(t *testing.T) {
	values := writeFile(t, "values.yaml", "configs: {cm: {resource.health.generic: '- 3'}}")
	assert.Equal(t, 2, run(t, plainWidget, "check", "-", "--argocd-cm-path", values).exit)
	assert.Zero(t, run(t, plainWidget, "check", "-", "--argocd-cm-path", values, "--target", "stock").exit)
	assert.Equal(t, 1, run(t, "", "lint", values).exit)
	linted := run(t, "", "lint", values, "--target", "stock")
	assert.Zero(t, linted.exit)
	assert.Contains(t, linted.stdout, "stock ignores the setting")
}

func TestExportWarnsOfAPinThatUsesNextHealth(t *testing.T) {
	values := writeFile(t, "values.yaml", "configs: {cm: {resource.customizations.health.all: return nextHealth and nextHealth()}}")
	assert.Contains(t, run(t, plainWidget, "export", "-", "--argocd-cm-path", values).stderr, `the script of "*/*" uses nextHealth`)
}

func TestDiffFromValuesThatSetNothingYet(t *testing.T) {
	old := writeFile(t, "old.yaml", "server: {replicas: 2}")
	values := writeFile(t, "values.yaml", `configs: {cm: {resource.customizations.health.all: 'return {status = "Degraded"}'}}`)
	got := run(t, plainWidget, "diff", "-", "--old-argocd-cm-path", old, "--argocd-cm-path", values)
	assert.Equal(t, 1, got.exit)
	assert.Contains(t, got.stdout, "Degraded")
	assert.Contains(t, got.stderr, "the old settings count as empty")
}

func TestExplainSaysWhenTheStaleGuardDecided(t *testing.T) {
	got := run(t, "", "explain", "../operators/testdata/reported/certificate-edited-not-yet-seen.yaml")
	assert.Contains(t, got.stdout, "The script said Healthy, but the status is about an older spec")
	assert.Contains(t, got.stdout, "Waiting for the controller to observe generation")
}
