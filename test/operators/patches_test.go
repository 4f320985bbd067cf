// Package operators tests the built-in scripts as the patches leave them, without assembling the tree.
package operators

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

const scriptsDir = "resource_customizations"

// The lines by which a patch edits one of upstream's scripts, and by which it adds or removes one whole.
var (
	editsScript    = regexp.MustCompile(`(?m)^diff --git a/` + scriptsDir + `/([^/]+/[^/]+)/health\.lua `)
	replacesScript = regexp.MustCompile(`(?m)^(?:Copy|Remove): ` + scriptsDir + `/([^/]+/[^/]+)/health\.lua$`)
)

func patches(t *testing.T) []string {
	t.Helper()
	pattern, err := filepath.Abs("../../patches/*.patch")
	require.NoError(t, err)
	files, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	return files
}

// scriptsNamedBy returns the directory, as group/Kind, of each script that such a line of a patch names.
func scriptsNamedBy(t *testing.T, line *regexp.Regexp) []string {
	t.Helper()
	var dirs []string
	for _, patch := range patches(t) {
		text, err := os.ReadFile(patch)
		require.NoError(t, err)
		for _, match := range line.FindAllStringSubmatch(string(text), -1) {
			dirs = append(dirs, match[1])
		}
	}
	require.NotEmpty(t, dirs)
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// patched returns those of stock's directories, with every patch applied to them.
func patched(t *testing.T, dirs []string) fs.FS {
	t.Helper()
	root := t.TempDir()
	apply := []string{"-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"}
	for _, dir := range dirs {
		stock, err := fs.Sub(resource_customizations.Embedded, dir)
		require.NoError(t, err)
		require.NoError(t, os.CopyFS(filepath.Join(root, scriptsDir, dir), stock))
		apply = append(apply, "--include="+path.Join(scriptsDir, dir, "*"))
	}
	git := exec.CommandContext(t.Context(), "git", append(apply, patches(t)...)...)
	git.Dir = root
	// Inside a repository, git would take the patches' paths from its top.
	git.Env = append(os.Environ(), "GIT_CEILING_DIRECTORIES="+filepath.Dir(root))
	output, err := git.CombinedOutput()
	require.NoError(t, err, "%s", output)
	return os.DirFS(filepath.Join(root, scriptsDir))
}
