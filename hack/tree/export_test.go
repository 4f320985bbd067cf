package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestExportPutsEachEditInItsTopic(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	writeFiles(c.tree, files{"crlf.txt": "fixed\r\n"})
	c.git("commit", "--all", "--fixup", "HEAD~")
	writeFiles(c.tree, files{
		linesFile: "edited\n", "util/lua/new.txt": "in upstream's package\n", "util/ours/deep/new.txt": "in ours\n", "top.txt": "elsewhere\n",
		ourFile: readFiles(t, c.tree)[ourFile] + "\nvar x int\n",
	})
	require.NoError(t, os.Rename(filepath.Join(c.tree, ourText), filepath.Join(c.tree, "util/ours/renamed.txt")))
	require.NoError(t, os.Remove(filepath.Join(c.tree, "other.txt")))

	exported := c.roundTrip()

	assert.Subset(t, exported, files{ourFile: ourSource + "\nvar x int\n", "util/ours/deep/new.txt": "in ours\n", "util/ours/renamed.txt": lines})
	assert.NotContains(t, exported, ourText)
	for _, want := range []string{"#1 is why.", "+fixed\r\n", "+edited", "+in upstream's package"} {
		assert.Contains(t, exported[firstPatch], want)
	}
	for _, want := range []string{"+elsewhere", "Remove: other.txt", "Copy: util/ours/deep/new.txt", "Copy: util/ours/renamed.txt"} {
		assert.Contains(t, exported[secondPatch], want)
	}
	assert.NotContains(t, exported[secondPatch], "upstream's words")

	writeFiles(c.tree, files{ourFile + "~": "litter", "crlf.txt.orig": "litter"})
	c.run("export")
	assert.NotContains(t, fmt.Sprint(readFiles(t, c.root)), "litter")
}

func TestExportSortsNewTopicsIntoTheirPlaces(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const long = "chore: with a subject so long that a mail header cannot hold it on one line, é"
	c.commit("fix: b\n\nUpstream: carry\nOperator: a-b", files{scriptB: "b\n"})
	c.commit("fix: a\n\nupstream:proposal \nOperator: a", files{scriptA: "a\n"})
	c.commit("fix: carried\n\nUpstream: carry", files{"carried.txt": "new\n"})
	c.git("mv", "other.txt", "util/ours/moved.txt")
	c.git("commit", "-m", long)

	exported := c.roundTrip()

	assert.Equal(t, "fix: first\n"+long+"\nfix: b\nfix: a\nfeat: second\nfix: carried", c.git("log", "--reverse", "--format=%s", "v3.7.0.."))
	const renaming = "patches/upstream/0002-chore-with-a-subject-so-long-that-a-mail-header-cannot-hold-it-on-one-line.patch"
	assert.ElementsMatch(t, []string{
		firstPatch, renaming, "patches/scripts/a-b.patch", "patches/scripts/a.patch", secondPatch, "patches/carry/0002-fix-carried.patch",
	}, must(fs.Glob(os.DirFS(c.root), "patches/*/*")))
	assert.Contains(t, exported[renaming], "rename to util/ours/moved.txt")
	assert.NotContains(t, exported[renaming], "upstream's words")

	writeFiles(c.root, files{ourText: "edited\n"})
	assert.Contains(t, c.run("assemble"), renaming+" does not say what it is for")
}

func TestExportBringsAnUneditedTreeUpToDate(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	want := c.roundTrip()
	c.commit("feat: from another layout\n\nUpstream: proposal", files{ourText: lines + "10\n"})
	c.git("update-ref", syncedRef, "HEAD")

	c.run("export")

	assert.Equal(t, want, readFiles(t, c.root))
	assert.Equal(t, lines, readFiles(t, c.tree)[ourText])
}

func TestExportJoinsEditsOnBothSides(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	writeFiles(c.root, files{
		firstPatch:            strings.Replace(read(filepath.Join(c.root, firstPatch)), "\n---\n", "\n---\nCopy: util/ours/added.txt\nRemove: other.txt\n", 1),
		"util/ours/added.txt": "more of upstream's words\n", ourText: "here\n" + lines,
	})
	writeFiles(c.tree, files{linesFile: strings.Replace(lines, "5", "V", 1), ourText: lines + "there\n"})

	c.run("export")

	assert.Subset(t, readFiles(t, c.tree), files{linesFile: strings.Replace(lines, "5", "V", 1), ourText: "here\n" + lines + "there\n"})
	assert.Contains(t, c.roundTrip()[firstPatch], "\n---\nRemove: other.txt\nCopy: util/ours/added.txt\n", "a copy that resembles a removed file is no rename")
}

func TestExportRefusesWhatWouldLoseWork(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	amend := func(message string) func() {
		return func() { c.git("commit", "--amend", "-m", message) }
	}
	for _, tt := range []struct {
		want string
		edit func()
	}{
		{`changes util/ours/more.txt, which "feat: second" copies whole`, func() { c.commit("feat: third\n\nUpstream: carry", files{ourText: lines + "10\n"}) }},
		{`"feat: third" cannot be sorted into patches/upstream/`, func() { c.commit("feat: third\n\nUpstream: proposal", files{ourText: lines + "10\n"}) }},
		{`"fix: b" is a second topic for the operator a`, func() {
			c.commit("fix: a\n\nOperator: a", files{scriptA: "a\n"})
			c.commit("fix: b\n\nOperator: a", files{scriptB: "b\n"})
		}},
		{"no topic has the operator of " + scriptB, func() {
			c.commit("fix: a\n\nOperator: a", files{scriptA: "a\n"})
			writeFiles(c.tree, files{scriptB: "b\n"})
		}},
		{"needs one name that matches", amend("feat: x\n\nOperator: ../a")},
		{"needs exactly one of pull-request, proposal, carry", amend("feat: x\n\nUpstream: maybe")},
		{"needs exactly one of", amend("feat: x\n\nUpstream: carry\nUpstream: proposal")},
		{`cannot hold the message of "feat: rule"`, amend("feat: rule\n\nBefore.\n\n---\n\nAfter.")},
		{`cannot hold the message of "feat: quote"`, amend("feat: quote\n\ndiff --git a/x b/x")},
		{"cannot fold the fixups", func() { c.commit("fixup! fix: first", files{ourText: "too early\n"}) }},
		{"is not on its branch", func() { c.git("checkout", "HEAD~") }},
		{"finish or abort the rebase or merge", func() {
			writeFiles(c.tree, files{"other.txt": "stashed\n"})
			c.git("stash")
			c.commit("feat: third", files{"other.txt": "committed\n"})
			_, _ = openGit(c.tree).try("stash", "pop")
		}},
		{"new tree\nutil/ours/more.txt\nutil/ours/unlisted.txt\n", func() {
			writeFiles(c.root, files{ourText: "here\n", "util/ours/unlisted.txt": "here\n"})
			writeFiles(c.tree, files{ourText: "there\n", "util/ours/unlisted.txt": "there\n", linesFile: "edited\n"})
		}},
		{"finish or abort the rebase", func() { _, _ = openGit(c.tree).try("rebase", "--exec", "false", "v3.7.0") }},
	} {
		c.dropEdits()
		tt.edit()
		c.refuses(tt.want, "export")
	}
}
