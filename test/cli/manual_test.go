package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestManualShowsRealOutput(t *testing.T) {
	t.Parallel()
	example := regexp.MustCompile("(?s)```console\n\\$ argocd-health ([^\n]* examples/[^\n]*)\n(.*?)```")
	for _, page := range []string{"README.md", "docs/cli.md", "docs/first-check.md"} {
		examples := example.FindAllStringSubmatch(readFile(t, "../../"+page), -1)
		require.NotEmpty(t, examples, page)
		for _, shown := range examples {
			cmd := command(t, strings.Fields(shown[1])...)
			cmd.Dir = "../.."
			printed, _ := cmd.CombinedOutput() // Some show a resource that is not well.
			assert.Equal(t, shown[2], string(printed), page)
		}
	}
	assert.Contains(t, readFile(t, "../../docs/first-check.md"), readFile(t, "../../examples/first-check/health.lua"))
}
