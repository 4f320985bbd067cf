package cli

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGenericCheckInEveryCommand(t *testing.T) {
	const widget = `{apiVersion: a.io/v1, kind: Widget, metadata: {name: w}, status: {phase: Failed}}`
	values := writeFile(t, "values.yaml", `configs:
  cm:
    resource.health.generic: |
      - match: "*/*"
    resource.customizations.health.a.io_Gadget: return nextHealth()
`)
	with := func(args ...string) outcome { return run(t, widget, append(args, "-", "--argocd-cm-path", values)...) }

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

func TestExplainSaysWhenTheStaleGuardDecided(t *testing.T) {
	got := run(t, "", "explain", "../operators/testdata/reported/certificate-edited-not-yet-seen.yaml")
	assert.Contains(t, got.stdout, "The script said Healthy, but the status is about an older spec")
	assert.Contains(t, got.stdout, "Waiting for the controller to observe generation")
}
