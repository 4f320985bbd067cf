package operators

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/patched"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

// A table lists scripts in its first column, by keys such as `keda.sh/{ScaledJob,ScaledObject}`.
var (
	firstColumn = regexp.MustCompile(`(?m)^\|[^|\n]*`)
	listedKinds = regexp.MustCompile("`([a-z0-9.*{},-]+/[^`]+)`")
)

func TestEveryChangedScriptIsListed(t *testing.T) {
	const page = "docs/upgrading.md"
	text, err := os.ReadFile("../../" + page)
	require.NoError(t, err)
	var keys []string
	for _, match := range listedKinds.FindAllStringSubmatch(strings.Join(firstColumn.FindAllString(string(text), -1), "\n"), -1) {
		keys = append(keys, match[1])
	}

	var changed []string
	for _, files := range []fs.FS{resource_customizations.Embedded, patched.Scripts()} {
		dirs, err := fs.Glob(files, "*/*")
		require.NoError(t, err)
		changed = append(changed, slices.DeleteFunc(dirs, func(dir string) bool { return !isChanged(dir) })...)
	}
	slices.Sort(changed)
	changed = slices.Compact(changed)
	for _, dir := range changed {
		listed := slices.ContainsFunc(keys, func(key string) bool { return doublestar.MatchUnvalidated(key, dir) })
		assert.True(t, listed, "the script for %s differs from stock's: add its changed verdicts to %s", dir, page)
	}
	for _, key := range keys {
		isUsed := slices.ContainsFunc(changed, func(dir string) bool { return doublestar.MatchUnvalidated(key, dir) })
		assert.True(t, isUsed, "no patch changes the script for %s: remove it from %s", key, page)
	}
}
