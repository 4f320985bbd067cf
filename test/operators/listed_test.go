package operators

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var changedScript = regexp.MustCompile(`(?m)^(?:\+\+\+ b/|Copy: )resource_customizations/([^/]+)/([^/]+)/health\.lua$`)

// Users learn what changes for their operator from its topic's message, as docs/upgrading.md#your-operator tells them to.
func TestEachTopicNamesTheKindsThatItChanges(t *testing.T) {
	topics, err := filepath.Glob("../../patches/scripts/*.patch")
	require.NoError(t, err)
	require.NotEmpty(t, topics)
	for _, topic := range topics {
		text, err := os.ReadFile(topic)
		require.NoError(t, err)
		message, changes, _ := strings.Cut(string(text), "\n---\n")
		scripts := changedScript.FindAllStringSubmatch(changes, -1)
		assert.NotEmpty(t, scripts, "%s changes no script", topic)
		for _, script := range scripts {
			group, name := script[1], script[2]
			if name == "_" {
				name = strings.TrimPrefix(group, "_.")
			}
			isNamed := regexp.MustCompile(`\b` + regexp.QuoteMeta(name) + `\b`).MatchString(message)
			assert.True(t, isNamed, "say in the message of %s what changes for %s", filepath.Base(topic), name)
		}
	}
}
