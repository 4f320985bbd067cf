package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	degradedScript = "return {status = 'Degraded', message = 'new'}"
	staleSuite     = "tests:\n\n- inputPath: input.yaml\n  healthStatus:\n    # Why.\n    status: Healthy # Paged.\n    message: old\n"
)

func TestUpdate(t *testing.T) {
	t.Parallel()
	const suite = staleSuite + "- inputPath: input.yaml\n"
	mended := strings.Replace(suite, "Healthy", "Degraded", 1) + "  healthStatus:\n    status: Degraded\n"
	for flag, want := range map[string]string{
		"--status-only":       mended,
		"--status-only=false": strings.Replace(mended, "old", "new", 1) + "    message: new\n",
	} {
		dir := scriptSuite(t, degradedScript, suite)
		got := run(t, "", "test", "--update", flag, dir)
		assert.Zero(t, got.exit, got.stderr)
		assert.Contains(t, got.stdout, "0 passed, 0 failed, 2 updated")
		assert.Equal(t, want, readFile(t, filepath.Join(dir, "health_test.yaml")))
		assert.Contains(t, run(t, "", "test", flag, dir).stdout, "2 passed, 0 failed")
	}

	dir := scriptSuite(t, "error('a bug')", suite)
	assert.Equal(t, 1, run(t, "", "test", "--update", dir).exit)
	assert.Equal(t, suite, readFile(t, filepath.Join(dir, "health_test.yaml")))
}

func TestUpdateKeepsALinkAndTheMode(t *testing.T) {
	t.Parallel()
	dir, target := scriptSuite(t, degradedScript, ""), writeFile(t, "suite.yaml", staleSuite)
	link := filepath.Join(dir, "link.yaml")
	require.NoError(t, os.Symlink(target, link))

	require.NoError(t, os.Chmod(target, 0o444))
	assert.Equal(t, 2, run(t, "", "test", "--update", link).exit)
	assert.Equal(t, staleSuite, readFile(t, target))

	require.NoError(t, os.Chmod(target, 0o660))
	assert.Zero(t, run(t, "", "test", "--update", link).exit)
	assert.Contains(t, readFile(t, target), "Degraded")
	info, err := os.Stat(target)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o660), info.Mode())
}

func TestAFailedWriteLosesNothing(t *testing.T) {
	t.Parallel()
	dir := scriptSuite(t, degradedScript, staleSuite)
	report := filepath.Join(dir, "old.xml")
	require.NoError(t, os.WriteFile(report, []byte("earlier"), 0o600))
	for _, path := range []string{report, filepath.Join(dir, "new.xml")} {
		cmd := command(t, "test", "--update", "--junit", path, dir)
		// This limit stands in for a full disk, and binds root too.
		cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 0 && exec "$0" "$@"`}, cmd.Args...)
		out, _ := cmd.CombinedOutput()
		assert.Equal(t, 2, cmd.ProcessState.ExitCode())
		assert.Contains(t, string(out), "0 passed, 1 failed, 0 updated")
		assert.Contains(t, string(out), "health_test.yaml: it was not written: file too large")
	}
	assert.Equal(t, staleSuite, readFile(t, filepath.Join(dir, "health_test.yaml")))
	assert.Equal(t, "earlier", readFile(t, report))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, files, 4)
}
