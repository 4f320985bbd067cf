// Package operators tests the built-in scripts as the patches leave them, without assembling the tree.
package operators

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"argocd-health/internal/patched"
	"argocd-health/test/builtins"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

const scriptsDir = "resource_customizations"

// patchedFixtures returns the fixtures of every built-in script: stock's, with those that the topics add or change.
func patchedFixtures(t *testing.T) []builtins.Fixture {
	t.Helper()
	project, err := filepath.Abs("../..")
	require.NoError(t, err)
	topics, err := filepath.Glob(filepath.Join(project, "patches/scripts/*.patch"))
	require.NoError(t, err)
	require.NotEmpty(t, topics)

	root := t.TempDir()
	dir := filepath.Join(root, scriptsDir)
	require.NoError(t, os.CopyFS(dir, resource_customizations.Embedded))
	runIn(t, root, "git", append([]string{"-c", "core.autocrlf=false", "apply", "--whitespace=nowarn", "--include=" + scriptsDir + "/*"}, topics...)...)

	// A topic only names the files that it copies or removes whole, so git has done neither.
	runIn(t, root, "cp", "-R", filepath.Join(project, scriptsDir), ".")
	suites, err := fs.Glob(os.DirFS(dir), "*/*/health_test.yaml")
	require.NoError(t, err)
	for _, suite := range suites {
		if script(patched.Scripts(), path.Dir(suite)) == "" {
			require.NoError(t, os.Remove(filepath.Join(dir, suite)))
		}
	}

	fixtures, err := builtins.Fixtures(os.DirFS(dir))
	require.NoError(t, err)
	return fixtures
}

func runIn(t *testing.T, dir, name string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	// Inside a repository, git would take the patches' paths from its top.
	cmd.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(dir))
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// script returns the health script in dir, which is group/Kind, or "" if there is none.
func script(files fs.FS, dir string) string {
	text, _ := fs.ReadFile(files, path.Join(dir, "health.lua"))
	return string(text)
}

// isChanged says whether a topic adds, edits or removes the script in dir.
func isChanged(dir string) bool {
	return script(patched.Scripts(), dir) != script(resource_customizations.Embedded, dir)
}
