package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const seriesDir = "dist/series"

// knownAs is the checkout of a user who has told git that much about themselves.
func (c checkout) knownAs(identity string) checkout {
	home := c.t.TempDir()
	writeFiles(home, files{".gitconfig": "[user]\n" + identity})
	return c.with("HOME="+home, "EMAIL=guess@example.invalid")
}

const zoe = "name = Zoë O'Neil, Jr\nemail = zoe@example.invalid\n"

func TestGitAmTurnsTheSeriesIntoTheTree(t *testing.T) {
	t.Parallel()
	c := newCheckout(t).knownAs(zoe)
	c.commit("fix: untold\n\nIt has no trailers.", files{"untold.txt": "new\n"})
	c.git("mv", "crlf.txt", "moved é.txt")
	c.commit("fix: a|b\n\nLine ends.\n\nRefs https://example.invalid/1\n\nUpstream: carry\nDepends-on: fix: first\nDepends-On: feat:\n  second",
		files{"moved é.txt": "1\r\n2\r\n3\r\n4\r\nfive\r\n", "util/ours/new.yaml": "new\r\n", "docs/a.md": "text\n", "a_test.go": "package a\n"})
	c.run("export")
	dir := filepath.Join(c.root, seriesDir)
	mine := files{"notes.md": "mine", "2026-notes.md": "mine", "0000-cover-letter.patch": "mine", "0001-review.txt": "mine"}
	writeFiles(dir, mine)
	writeFiles(dir, files{"0009-dropped.patch": "", "0009-dropped.md": ""})

	assert.Contains(t, c.run("series", seriesDir), `
| 1 | fix: first | upstream/ | pull-request | none |
| 2 | fix: untold | upstream/ | not said | 1 |
| 3 | feat: second | carry/ | carry | 1 |
| 4 | fix: a\|b | carry/ | carry | 1, 3 |
`)

	written := readFiles(t, dir)
	assert.Subset(t, written, mine)
	assert.Len(t, written, len(mine)+2*4)
	want := c.git("log", "--format=%T %s", "v3.7.0..")
	c.git("checkout", "--detach", "v3.7.0")
	c.git(append([]string{"am"}, must(filepath.Glob(filepath.Join(dir, "000[1-9]*.patch")))...)...)
	assert.Equal(t, want, c.git("log", "--format=%T %s", "v3.7.0.."))
	const signed = "Zoë O'Neil, Jr <zoe@example.invalid>"
	assert.Equal(t, strings.Repeat(signed+"|"+signed+";", 4), strings.ReplaceAll(c.git("log", "--format=%an <%ae>|%(trailers:key=Signed-off-by,valueonly);", "v3.7.0.."), "\n", ""))
	assert.Contains(t, written["0004-fix-a-b.patch"], "\n+text\n", "only files with a carriage return are encoded")
	assert.NotRegexp(t, ourModule+"|Upstream:|Depends-", fmt.Sprint(written))
	assert.Contains(t, written["0001-fix-first.md"], "health. It needs no other part.\n")
	for _, want := range []string{
		"Title: fix: a|b\n", "Line ends.\n\nRefs https://example.invalid/1\n", `part 4 of 4`, "This topic is carried",
		`health. It builds on "fix: first" and on "feat: second". It needs no later part.`,
		"Tests:\n\n- `a_test.go`\n", "Documentation:\n\n- `docs/a.md`\n", "* [x] The title of the PR conforms to the rules\n* [ ] My build is green\n",
	} {
		assert.Contains(t, written["0004-fix-a-b.md"], want)
	}
}

func TestSeriesRefusesWhatUpstreamWould(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for _, identity := range []string{"", "name = Zoë\n", "email = zoe@example.invalid\n", "name = Zoë\nemail =\n"} {
		c.knownAs(identity).refuses("git does not know it", "series", seriesDir)
	}
	c = c.knownAs(zoe)
	writeFiles(c.root, files{ourText: "see argocd-health/docs\n"})
	for want, patch := range map[string]string{
		`title check refuses "second"`:               "second\n\nBecause.\n\nUpstream: carry\n---\n",
		"needs a body":                               "feat: second\n\nUpstream: carry\n---\n",
		"does not know, in its message":              "feat: second\n\nFor argocd-health.\n\nUpstream: carry\n---\n",
		"does not know, in " + ourText:               "feat: second\n\nBecause.\n\nUpstream: carry\n---\nCopy: " + ourText + "\n",
		`"Depends-on: fix: frist", but no earlier`:   "feat: second\n\nBecause.\n\nUpstream: carry\nDepends-on: fix: frist\n---\n",
		`"Depends-on: feat: second", but no earlier`: "feat: second\n\nBecause.\n\nUpstream: carry\nDepends-on: feat: second\n---\n",
	} {
		writeFiles(c.root, files{secondPatch: patchHeader + patch})
		assert.Contains(t, c.fails("series", seriesDir), want)
		require.NoDirExists(t, filepath.Join(c.root, seriesDir))
	}
	writeFiles(c.tree, files{linesFile: "edited\n"})
	c.refuses("has unexported edits: run `make patches` first", "series", seriesDir)
}

func TestEachTopicAppliesWithOnlyItsDependencies(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.commit("fix: third\n\nUpstream: carry", files{linesFile: readFiles(t, c.tree)[linesFile] + "10\n", "gitops-engine/p.go": "package patched\n"})
	c.commit("fix: fourth\n\nUpstream: carry", files{linesFile: readFiles(t, c.tree)[linesFile] + "11\n"})
	c.run("export")
	c.refuses(`"fix: fourth" does not apply with only its dependencies`, "alone")

	c.git("commit", "--amend", "-m", "fix: fourth\n\nUpstream: carry\nDepends-on: fix: third\nDepends-on: feat: second")
	c.run("export")
	commits := strings.Fields(c.run("alone"))
	require.Len(t, commits, 4)
	assert.Equal(t, "fix: third\nArgo CD v3.7.0", c.git("log", "--format=%s", commits[2]))
	assert.Equal(t, c.git("log", "--format=%T %B"), c.git("log", "--format=%T %B", commits[3]), "it needs the first through the second")
}
