package cli

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// scriptSuite returns a directory with the script, the suite, and the deployment as input.yaml.
func scriptSuite(t *testing.T, script, suite string) string {
	t.Helper()
	dir := filepath.Dir(writeFile(t, "input.yaml", deployment))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "health.lua"), []byte(script), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "health_test.yaml"), []byte(suite), 0o600))
	return dir
}

func TestStatusOnly(t *testing.T) {
	t.Parallel()
	const script = "return {status = 'Healthy', message = 'new words'}"
	for wanted, exit := range map[string]int{"{status: Healthy, message: old words}": 0, "{status: Degraded, message: new words}": 1, "null": 1} {
		dir := scriptSuite(t, script, "tests: [{inputPath: input.yaml, healthStatus: "+wanted+"}]")
		assert.Equal(t, exit, run(t, "", "test", "--status-only", dir).exit, wanted)
		assert.Equal(t, 1, run(t, "", "test", dir).exit, wanted)
	}
}

func TestJUnit(t *testing.T) {
	t.Parallel()
	dir := scriptSuite(t, "return {status = 'Healthy', message = obj.spec.paused and '<&>'}",
		"tests: [{inputPath: input.yaml, healthStatus: {status: Healthy, message: <&>}}, {inputPath: input.yaml}]")
	path := filepath.Join(t.TempDir(), "reports", "report.xml")
	assert.Equal(t, 2, run(t, "", "test", "--junit", path, dir, "testdata/suites/empty").exit)
	var report struct {
		Tests    int      `xml:"tests,attr"`
		Failures []string `xml:"testsuite>testcase>failure"`
		Errors   []string `xml:"testsuite>testcase>error"`
	}
	require.NoError(t, xml.Unmarshal([]byte(readFile(t, path)), &report))
	assert.Equal(t, 3, report.Tests)
	require.Len(t, report.Failures, 1)
	assert.Contains(t, report.Failures[0], `Healthy "<&>"`)
	assert.Len(t, report.Errors, 1)
	assert.Regexp(t, `(?s)<testsuite [^>]* time="[\d.]+">\s*<testcase name="input.yaml" [^>]* time="[\d.]+">.*<testcase name="input.yaml \(2\)"`, readFile(t, path))
}

func TestCoverageAndLibrariesOfAScript(t *testing.T) {
	t.Parallel()
	const suite = "tests: [{inputPath: input.yaml, healthStatus: {status: Healthy}}]"
	dir := scriptSuite(t, "print('once')\nif obj.status then\n  return nil\nend\nreturn {status = ('healthy'):gsub('^h', 'H') .. ''}", suite)
	got := run(t, "", "test", "--coverage", dir)
	assert.Zero(t, got.exit, got.stdout)
	assert.Contains(t, got.stdout, "The tests reach 3 of 4 lines")
	assert.Contains(t, got.stdout, "health.lua:3: not reached: return nil\n")
	assert.Contains(t, got.stderr, "works only because Lua's libraries were open")
	assert.Equal(t, "script: once\n", run(t, "", "test", "--coverage", "--use-open-libs", dir).stderr)
	assert.Empty(t, run(t, "", "test", scriptSuite(t, "return {status = 'Healthy'}", suite)).stderr)
}
