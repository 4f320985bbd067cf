package main

import (
	"flag"
	"os"
	"regexp"
	"strings"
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

// The first topic must be small enough to review at once, and to backport.
func TestFirstTopicIsSmall(t *testing.T) {
	t.Parallel()
	isCode := func(file string) bool { return strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") }
	total, copied := 0, map[string]bool{}
	for i, topic := range ourTopics(t) {
		for section := range strings.SplitSeq("\n"+topic.rest, "\ndiff --git ") {
			header, hunks, _ := strings.Cut(section, "\n@@")
			_, file, _ := strings.Cut(header, "\n+++ b/")
			added, removed := strings.Count(hunks, "\n+"), strings.Count(hunks, "\n-")
			if i == 0 && isCode(file) {
				total += added
			} else if copied[file] {
				total -= added - removed // The file here is as the last topic leaves it.
			}
		}
		for line := range strings.Lines(topic.rest) {
			if file, ok := strings.CutPrefix(strings.TrimSuffix(line, "\n"), copyField); ok && i == 0 && isCode(file) {
				content, err := os.ReadFile("../../" + file)
				require.NoError(t, err)
				total += strings.Count(string(content), "\n")
				copied[file] = true
			}
		}
	}
	assert.LessOrEqual(t, total, 120, "lines of Go outside tests that topic 1 adds")
}
