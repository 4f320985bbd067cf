package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAssembleMakesOneCommitForEachTopic(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	assert.Equal(t, "feat: second\nfix: first\nArgo CD v3.7.0", c.git("log", "--format=%s"))
	assembled := readFiles(t, c.tree)
	assert.Subset(t, assembled, files{
		linesFile: strings.Replace(lines, "5", "five", 1), ourText: lines, "gitops-engine/p.go": "package p\n",
		ourFile: "package ours\n\nimport (\n\t_ \"github.com/argoproj/argo-cd/v3/util/lua\"\n\t_ \"github.com/argoproj/argo-cd/v3/util/ours/inner\"\n)\n",
	})
	assert.NotContains(t, assembled, "old.txt")
	assert.NotContains(t, assembled, "docs/assets/big.png")
	exported := c.roundTrip()
	assert.Equal(t, ourSource, exported[ourFile])

	home := t.TempDir()
	writeFiles(home, files{".gitconfig": "[core]\nautocrlf=true\n[commit]\ngpgsign=true\n[diff]\nnoprefix=true\n", ".config/git/attributes": "* text\n", ".config/git/ignore": "*.txt\n"})
	assert.Equal(t, exported, c.with("HOME="+home, "GIT_DIR="+home).roundTrip(), "a second export, under other git settings")

	c.goCommand("get", argoModule+"@v3.6.0")
	c.run("assemble")
	assert.Equal(t, "feat: second\nfix: first\nArgo CD v3.6.0", c.git("log", "--format=%s"), "it follows the pin")
}

func TestAssembleNamesWhatIsWrongWithAPatch(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const third, mail = "patches/carry/0002-third.patch", patchHeader + "third\n\nUpstream: carry\n"
	for content, want := range map[string]string{
		mail + "---\n" + diffOf("other.txt", "@@ -1 +1 @@\n-absent\n+new\n"): "other.txt: patch does not apply",
		mail + "---\n" + diffOf(ourText, "@@ -9 +9,2 @@\n 9\n+10\n"):         "which " + secondPatch + " copies whole",
		mail + "---\nCopy: util/absent.go\n":                                 "util/absent.go, which is not a file in",
		mail + "---\nCopy: util/../go.mod\n":                                 "which is not a file in",
		mail + "---\nCopy: " + ourFile + "\n":                                "already copied by " + secondPatch,
		mail + "---\nRemove: absent.txt\n":                                   "absent.txt",
		mail + "Operator: flux\n---\n":                                       "belongs in patches/scripts/flux.patch",
		"not a patch\n":                                                      "Subject",
	} {
		writeFiles(c.root, files{third: content})
		assert.Contains(t, c.refuses(want, "assemble"), third)
	}
	require.NoError(t, os.Remove(filepath.Join(c.root, third)))
	writeFiles(c.root, files{"patches/0003-flat.patch": mail + "---\n"})
	c.refuses("patches/0003-flat.patch belongs in patches/carry/", "assemble")
}

func TestAssembleNeverLosesEdits(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for name, after := range map[string][][]string{
		"other.txt": nil,
		"untracked": nil,
		"committed": {{"add", "."}, {"commit", "-m", "mine"}},
	} {
		writeFiles(c.tree, files{name: "edit\n"})
		for _, args := range after {
			c.git(args...)
		}
		assert.Contains(t, c.run("assemble"), "keeping the unexported edits")
		writeFiles(c.root, files{ourText: name})
		c.refuses("out of date but has unexported edits", "assemble")

		c.run("export")
		assert.Subset(t, readFiles(t, c.tree), files{name: "edit\n", ourText: name})
	}
	require.NoError(t, os.RemoveAll(filepath.Join(c.tree, ".git")))
	c.refuses("not a git repository", "assemble")
}

func TestTheUsersGitKeepsLineEndsInTheTree(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	before := readFiles(t, c.tree)
	for _, commit := range []string{"v3.7.0", branch} {
		c.git("-c", "core.autocrlf=true", "checkout", commit)
	}
	assert.Equal(t, before, readFiles(t, c.tree))
}

func TestAnOperatorsPatchCanBeDeleted(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const added = scriptsDir + "/a.io/New/health.lua"
	c.commit("fix: a\n\nUpstream: pull-request\nOperator: a", files{scriptA: "edited\n", added: "new\n"})
	c.commit("fix: sweep\n\nUpstream: carry\nDepends-on: fix: a", files{"sweep.txt": "new\n"})
	c.run("export")

	require.NoError(t, os.Remove(filepath.Join(c.root, "patches/scripts/a.patch")))
	writeFiles(c.root, files{"util/.DS_Store": "", ourFile + "~": ""})
	out := c.run("assemble")

	assert.Contains(t, out, "warning: "+added+" is in no topic")
	assert.Equal(t, 1, strings.Count(out, "warning"), out)
	assert.Contains(t, c.run("assemble"), "is in no topic", "until it is mended")
	assert.Equal(t, lines, readFiles(t, c.tree)[scriptA])
	assert.Equal(t, "new\n", c.roundTrip()[added], "an export leaves the file alone")
}
