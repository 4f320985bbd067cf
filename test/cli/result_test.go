package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const deployment = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {paused: true}}"

// writeSuite returns a directory with one test of the deployment, which is also there as input.yaml.
func writeSuite(t *testing.T, wanted string) string {
	t.Helper()
	dir := filepath.Dir(writeFile(t, "input.yaml", deployment))
	suite := "tests: [{inputPath: input.yaml, healthStatus: " + wanted + "}]"
	require.NoError(t, os.WriteFile(filepath.Join(dir, "health_test.yaml"), []byte(suite), 0o600))
	return dir
}

func TestScriptThatHandsOverRunsOnce(t *testing.T) {
	t.Parallel()
	settings := writeFile(t, "values.yaml", "configs: {cm: {resource.customizations.health.apps_Deployment: print('ran')}}")
	dir := writeSuite(t, "{status: Suspended, message: Deployment is paused}")
	input := filepath.Join(dir, "input.yaml")
	for _, args := range [][]string{{"check", input}, {"explain", input}, {"test", "-v", dir}} {
		got := run(t, "", append(args, "--argocd-cm-path", settings)...)
		assert.Zero(t, got.exit, args[0])
		assert.Contains(t, got.stdout, `Go check "apps/Deployment"`, args[0])
		assert.Equal(t, "script: ran\n", got.stderr, args[0])
	}
}

func TestScriptBesideItsSuiteGivesItsOwnAnswer(t *testing.T) {
	t.Parallel()
	for script, wanted := range map[string]string{
		"":                 "null",
		"return nil":       "null",
		"error('boom', 0)": "{status: Unknown, message: boom}",
	} {
		dir := writeSuite(t, wanted)
		require.NoError(t, os.WriteFile(filepath.Join(dir, "health.lua"), []byte(script), 0o600))
		got := run(t, "", "test", dir)
		assert.Zero(t, got.exit, "%q: %s", script, got.stdout)
	}
}

func TestFailedTestHintsAtOpenLibs(t *testing.T) {
	t.Parallel()
	settings := writeFile(t, "values.yaml", "configs: {cm: {resource.customizations.health.shop.example.com_Gadget: string.upper('a')}}")
	for _, flag := range []string{"--use-open-libs=false", "--argocd-cm-path=" + settings} {
		got := run(t, "", "test", "testdata/suites/script", flag)
		assert.Equal(t, 1, got.exit, flag)
		assert.Regexp(t, `got:    Unknown ".* \(the string library needs useOpenLibs\)"`, got.stdout, flag)
	}
}

func TestSuiteGetsNoGrace(t *testing.T) {
	t.Parallel()
	settings := writeFile(t, "values.yaml", `configs: {cm: {resource.customizations: "{apps/Deployment: {health.lua: return nextHealth()},
  '*/*': {health.lua: 'return {status = \"Degraded\", since = true}'}}"}}`)
	dir := writeSuite(t, "{status: Degraded}")

	assert.Zero(t, run(t, "", "test", dir, "--argocd-cm-path", settings).exit)
	assert.Equal(t, "Progressing", run(t, "", "check", filepath.Join(dir, "input.yaml"), "-o", "json", "--argocd-cm-path", settings).resources(t)[0].Status)
}
