package main

import (
	"flag"
	"os"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the table in docs/upstream.md")

// ourTopics reads this repository's patches, and leaves its tree alone.
func ourTopics(t *testing.T) (topics []topic) {
	t.Helper()
	require.NoError(t, inWorkspace(t.TempDir(), upstream{}, func(w workspace) error {
		w.root = "../.."
		patches, err := w.patches()
		for _, patch := range patches {
			topic, err := w.readTopic(patch)
			require.NoError(t, err, patch)
			topics = append(topics, topic)
		}
		return err
	}))
	require.NotEmpty(t, topics)
	return topics
}

func TestTableInTheDocsIsThatOfThePatches(t *testing.T) {
	t.Parallel()
	var messages []string
	for _, topic := range ourTopics(t) {
		messages = append(messages, topic.message)
	}
	o, err := parseOutline(messages)
	require.NoError(t, err)

	const page = "../../docs/upstream.md"
	table := regexp.MustCompile(`(?m)^\| # \| Topic .*\n(\|.*\n)*`)
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	if *update {
		text = table.ReplaceAllLiteral(text, []byte(o.table()))
		require.NoError(t, os.WriteFile(page, text, 0o644))
	}
	assert.Equal(t, o.table(), string(table.Find(text)), "run `go test ./hack/tree -run Table -update`")
}
