package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	firstPatch  = "patches/0001-fix-first.patch"
	secondPatch = "patches/0002-feat-second.patch"
	ourFile     = "util/ours/ours.go"
	ourSource   = "package ours\n\nimport (\n\t_ \"argocd-health/util/ours/inner\"\n\t_ \"github.com/argoproj/argo-cd/v3/util/lua\"\n)\n"
	patchHeader = "From: A <a@example.invalid>\nDate: Sat, 1 Jan 2000 00:00:00 +0000\nSubject: [PATCH] "
)

type files map[string]string

func (f files) writeTo(t *testing.T, dir string) {
	t.Helper()
	for name, content := range f {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func readFiles(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "build" || name == ".git" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(dir, name))
		found[name] = string(content)
		return err
	}))
	return found
}

// checkout is a small repository with two topics, on a stand-in for Argo CD. Each method is one run of the command.
type checkout struct {
	t          *testing.T
	root, tree string
	upstream   upstream
}

func newCheckout(t *testing.T) checkout {
	t.Helper()
	modules := map[string]string{argoModule: t.TempDir(), engineModule: t.TempDir()}
	files{"util/lua/a.txt": "one\n", "b.txt": "untouched\r\n", "old.txt": "upstream's words\n", "docs/assets/big.png": "picture"}.writeTo(t, modules[argoModule])
	files{"go.mod": "engine\n"}.writeTo(t, modules[engineModule])
	root := filepath.Join(t.TempDir(), "a checkout")
	c := checkout{t: t, root: root, tree: filepath.Join(root, treeDir), upstream: upstream{
		version: "v1.2.3", download: func(module, _ string) (string, error) { return modules[module], nil },
	}}
	files{
		firstPatch: patchHeader + "fix: first\n\nWhy.\n---\nCopy: util/ours/ours.go\nCopy: util/ours/inner/inner.go\n\n" +
			"diff --git a/util/lua/a.txt b/util/lua/a.txt\n--- a/util/lua/a.txt\n+++ b/util/lua/a.txt\n@@ -1 +1 @@\n-one\n+two\n",
		secondPatch:                patchHeader + "feat: second\n\n---\nCopy: util/ours/more.txt\n",
		ourFile:                    ourSource,
		"util/ours/inner/inner.go": "package inner\n",
		"util/ours/more.txt":       "more\n",
	}.writeTo(t, root)
	require.NoError(t, c.update())
	return c
}

func (c checkout) update() error { return inWorkspace(c.root, c.upstream, workspace.update) }
func (c checkout) export() error { return inWorkspace(c.root, c.upstream, workspace.export) }

func (c checkout) git(args ...string) string {
	g := openGit(c.tree)
	out := g.run(args...)
	require.NoError(c.t, *g.err)
	return out
}

// requireRoundTrip exports, and checks that a tree made from nothing then has the same files and topics.
func (c checkout) requireRoundTrip() files {
	want := readFiles(c.t, c.tree)
	require.NoError(c.t, c.export())
	head, exported := c.git("rev-parse", "HEAD"), readFiles(c.t, c.root)

	require.NoError(c.t, os.RemoveAll(c.tree))
	require.NoError(c.t, c.update())
	require.Equal(c.t, want, readFiles(c.t, c.tree))
	require.Equal(c.t, head, c.git("rev-parse", "HEAD"))
	require.NoError(c.t, c.export())
	require.Equal(c.t, exported, readFiles(c.t, c.root), "a second export")
	return exported
}

func TestUpdateMakesOneCommitForEachTopic(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	assert.Equal(t, "feat: second\nfix: first\nArgo CD v1.2.3", c.git("log", "--format=%s"))
	assert.Equal(t, files{
		"util/lua/a.txt": "two\n", "b.txt": "untouched\r\n", "old.txt": "upstream's words\n", "gitops-engine/go.mod": "engine\n",
		ourFile:                    "package ours\n\nimport (\n\t_ \"github.com/argoproj/argo-cd/v3/util/lua\"\n\t_ \"github.com/argoproj/argo-cd/v3/util/ours/inner\"\n)\n",
		"util/ours/inner/inner.go": "package inner\n", "util/ours/more.txt": "more\n",
	}, readFiles(t, c.tree))
	assert.Equal(t, ourSource, c.requireRoundTrip()[ourFile])
}

func TestUpdateIgnoresTheUsersGitSettings(t *testing.T) {
	want := newCheckout(t).requireRoundTrip()
	home := t.TempDir()
	files{".gitconfig": "[core]\nautocrlf=true\n[commit]\ngpgsign=true\n[diff]\nnoprefix=true\n", ".config/git/attributes": "* text\n", ".config/git/ignore": "*.golden\n"}.writeTo(t, home)
	t.Setenv("HOME", home)
	t.Setenv("GIT_DIR", home)
	c := newCheckout(t)
	assert.Equal(t, want, c.requireRoundTrip())

	files{"util/ours/new.golden": "kept", "util/ours/ours.go~": "litter", "b.txt.orig": "litter"}.writeTo(t, c.tree)
	require.NoError(t, c.export())
	exported := readFiles(t, c.root)
	assert.Equal(t, "kept", exported["util/ours/new.golden"])
	assert.NotContains(t, fmt.Sprint(exported), "litter")
}

func TestUpdateNamesWhatIsWrongWithAPatch(t *testing.T) {
	t.Parallel()
	for content, want := range map[string]string{
		patchHeader + "x\n\n---\ndiff --git a/b.txt b/b.txt\n--- a/b.txt\n+++ b/b.txt\n@@ -1 +1 @@\n-absent\n+new\n": "b.txt: patch does not apply",
		patchHeader + "x\n\n---\nCopy: util/absent.go\n":                                                             "util/absent.go",
		patchHeader + "x\n\n---\nCopy: " + ourFile + "\n":                                                            "already copied by " + firstPatch,
		patchHeader + "x\n\n---\nCopy: util/../../secret\n":                                                          "is outside",
		patchHeader + "x\n\n---\nRemove: absent.txt\n":                                                               "absent.txt",
		"not a patch\n": "Subject",
	} {
		c := newCheckout(t)
		before := readFiles(t, c.tree)
		files{secondPatch: content}.writeTo(t, c.root)
		err := c.update()
		require.ErrorContains(t, err, secondPatch)
		require.ErrorContains(t, err, want)
		assert.Equal(t, before, readFiles(t, c.tree))
	}
}

// captureLog is for tests that do not run in parallel.
func captureLog(t *testing.T) *strings.Builder {
	t.Helper()
	var logged strings.Builder
	log.SetOutput(&logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return &logged
}

func TestFileInNoTopicIsReported(t *testing.T) {
	c := newCheckout(t)
	forgotten := files{"util/ours/forgotten.go": "package ours\n"}
	forgotten.writeTo(t, c.root)
	logged := captureLog(t)

	assert.Subset(t, c.requireRoundTrip(), forgotten)
	assert.Contains(t, logged.String(), "util/ours/forgotten.go is in no topic")
}

func TestUpdateNeverLosesEdits(t *testing.T) {
	t.Parallel()
	for name, after := range map[string][][]string{
		"b.txt":     nil,
		"untracked": nil,
		"staged":    {{"add", "."}},
		"committed": {{"add", "."}, {"commit", "-m", "mine"}},
	} {
		c := newCheckout(t)
		files{name: "edit\n"}.writeTo(t, c.tree)
		for _, args := range after {
			c.git(args...)
		}
		require.NoError(t, c.update(), "the tree is not out of date")
		files{"util/ours/more.txt": "changed here\n"}.writeTo(t, c.root)
		require.ErrorContains(t, c.update(), "unexported edits")

		require.NoError(t, c.export())
		assert.Subset(t, readFiles(t, c.tree), files{name: "edit\n", "util/ours/more.txt": "changed here\n"})
		c.requireRoundTrip()
	}
}

func TestUpdateLeavesAForeignDirectoryAlone(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	require.NoError(t, os.RemoveAll(filepath.Join(c.tree, ".git")))
	require.ErrorContains(t, c.update(), "not a git repository")
}

func TestUpdateFollowsThePin(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.upstream.version = "v1.3.0"
	require.NoError(t, c.update())
	assert.Equal(t, "feat: second\nfix: first\nArgo CD v1.3.0", c.git("log", "--format=%s"))
}

func TestExportPutsEachEditInItsTopic(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	files{
		"util/lua/a.txt": "three\n", "util/lua/new.txt": "in upstream's package\n", "util/ours/inner/new.txt": "in ours\n", "b.txt": "edited\r\n",
		ourFile: readFiles(t, c.tree)[ourFile] + "\nvar x int\n",
	}.writeTo(t, c.tree)
	require.NoError(t, os.Remove(filepath.Join(c.tree, "util/ours/more.txt")))
	require.NoError(t, os.Remove(filepath.Join(c.tree, "old.txt")))

	exported := c.requireRoundTrip()

	assert.Equal(t, ourSource+"\nvar x int\n", exported[ourFile])
	assert.Equal(t, "in ours\n", exported["util/ours/inner/new.txt"])
	assert.NotContains(t, exported, "util/ours/more.txt")
	for _, want := range []string{"Why.", "+three", "+in upstream's package", "Copy: util/ours/inner/new.txt"} {
		assert.Contains(t, exported[firstPatch], want)
	}
	assert.Contains(t, exported[secondPatch], "+edited")
	assert.Contains(t, exported[secondPatch], "Remove: old.txt")
	assert.NotContains(t, exported[secondPatch], "upstream's words")
}

func TestExportTakesFixupsAndNewTopics(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	files{"b.txt": "fixed\n"}.writeTo(t, c.tree)
	c.git("commit", "--all", "--fixup", "HEAD~1")
	c.git("mv", "old.txt", "util/ours/moved.txt")
	c.git("commit", "-m", "chore: third, with a subject so long that a mail header cannot hold it on one line, é")

	exported := c.requireRoundTrip()

	assert.Contains(t, exported[firstPatch], "+fixed")
	third := exported["patches/0003-chore-third-with-a-subject-so-long-that-a-mail-header-cannot-hold-it-on-one-line.patch"]
	assert.Contains(t, third, "rename to util/ours/moved.txt")
	assert.NotContains(t, third, "upstream's words")
	assert.True(t, strings.HasSuffix(c.git("log", "-1", "--format=%s"), "on one line, é"))
}

func TestALaterTopicMayChangeOurFile(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const padding = "\n// 1\n// 2\n// 3\n// 4\n"
	added := readFiles(t, c.tree)[ourFile] + padding
	files{ourFile: added}.writeTo(t, c.tree)
	c.git("commit", "--all", "--fixup", "HEAD~1")
	for _, topic := range []string{"third", "fourth"} {
		files{ourFile: added + "var " + topic + " int\n"}.writeTo(t, c.tree)
		c.git("commit", "--all", "-m", "feat: "+topic)
	}

	exported := c.requireRoundTrip()
	assert.Equal(t, ourSource+padding+"var fourth int\n", exported[ourFile])
	assert.Equal(t, added, c.git("show", "HEAD~3:"+ourFile)+"\n", "the first topic carries no later work")

	files{ourFile: "// Package ours is ours.\n" + exported[ourFile]}.writeTo(t, c.root)
	require.NoError(t, c.update())
	assert.Equal(t, "// Package ours is ours.\n"+added, c.git("show", "HEAD~3:"+ourFile)+"\n")

	files{ourFile: strings.Replace(exported[ourFile], "fourth", "other", 1)}.writeTo(t, c.root)
	require.ErrorContains(t, c.update(), ourFile+" was edited beside lines that patches/0004-feat-fourth.patch changes")
}

func TestExportKeepsARenamedFileInItsTopic(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	require.NoError(t, os.Rename(filepath.Join(c.tree, ourFile), filepath.Join(c.tree, "util/ours/renamed.go")))
	exported := c.requireRoundTrip()
	assert.Contains(t, exported[firstPatch], "Copy: util/ours/renamed.go")
	assert.NotContains(t, exported, ourFile)
}

func TestExportKeepsACopyThatResemblesARemovedFile(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const fileList = "Remove: old.txt\nCopy: util/ours/more.txt\n"
	files{"util/ours/more.txt": "upstream's words\n", secondPatch: patchHeader + "feat: second\n\n---\n" + fileList}.writeTo(t, c.root)
	require.NoError(t, c.update())
	assert.Contains(t, c.requireRoundTrip()[secondPatch], "\n---\n"+fileList)
}

func TestExportJoinsEditsToOnePatch(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	patch := strings.Replace(readFiles(t, c.root)[firstPatch], "Copy: ", "Copy: util/ours/added.txt\nCopy: ", 1)
	files{firstPatch: patch, "util/ours/added.txt": "added\n"}.writeTo(t, c.root)
	files{"util/lua/a.txt": "three\n"}.writeTo(t, c.tree)

	require.NoError(t, c.export())

	assert.Subset(t, readFiles(t, c.tree), files{"util/ours/added.txt": "added\n", "util/lua/a.txt": "three\n"})
	c.requireRoundTrip()
}

func TestExportRefusesWhatWouldLoseWork(t *testing.T) {
	t.Parallel()
	for want, edit := range map[string]func(checkout){
		"util/ours/more.txt was changed both": func(c checkout) {
			files{"util/ours/more.txt": "here\n"}.writeTo(t, c.root)
			files{"util/ours/more.txt": "there\n", "util/lua/a.txt": "three\n"}.writeTo(t, c.tree)
		},
		"util/ours/unlisted.txt was changed both": func(c checkout) {
			files{"util/ours/unlisted.txt": "here\n"}.writeTo(t, c.root)
			files{"util/ours/unlisted.txt": "there\n"}.writeTo(t, c.tree)
		},
		"a later topic removes util/ours/more.txt": func(c checkout) {
			c.git("rm", "util/ours/more.txt")
			c.git("commit", "-m", "feat: third")
		},
		"finish or abort the rebase": func(c checkout) {
			openGit(c.tree).run("rebase", "--exec", "false", "v1.2.3")
		},
		"is not on its branch": func(c checkout) {
			c.git("checkout", "HEAD~1")
			require.ErrorContains(t, c.update(), "switch topics")
		},
		"finish or abort the rebase or merge": func(c checkout) {
			files{"b.txt": "stashed\n"}.writeTo(t, c.tree)
			c.git("stash")
			files{"b.txt": "committed\n"}.writeTo(t, c.tree)
			c.git("commit", "--all", "-m", "feat: third")
			openGit(c.tree).run("stash", "pop")
		},
		`cannot hold the message of "feat: rule"`: func(c checkout) {
			c.git("commit", "--amend", "-m", "feat: rule\n\nBefore.\n\n---\n\nAfter.")
		},
		`cannot hold the message of "feat: quote"`: func(c checkout) {
			c.git("commit", "--amend", "-m", "feat: quote\n\ndiff --git a/x b/x")
		},
		"cannot fold the fixups": func(c checkout) {
			files{"util/ours/more.txt": "too early\n"}.writeTo(t, c.tree)
			c.git("commit", "--all", "--fixup", "HEAD~1")
		},
	} {
		c := newCheckout(t)
		edit(c)
		repository, tree := readFiles(t, c.root), readFiles(t, c.tree)
		require.ErrorContains(t, c.export(), want)
		assert.Equal(t, repository, readFiles(t, c.root))
		assert.Equal(t, tree, readFiles(t, c.tree))
	}
}

func TestLdflags(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	ldflags := func() (flags string) {
		require.NoError(t, inWorkspace(c.root, c.upstream, func(w workspace) error {
			flags = w.ldflags()
			return *w.git.err
		}))
		return flags
	}
	assert.Contains(t, ldflags(), "extraBuildInfo=argocd-health unknown", "in a source archive")

	ours := openGit(c.root)
	ours.run("init")
	ours.run("add", "patches", "util")
	ours.run("commit", "-m", "Add the topics")
	clean := ldflags()
	for _, want := range []string{"version=1.2.3'", "gitCommit=" + ours.resolve("HEAD") + "'", "gitTreeState=clean'"} {
		assert.Contains(t, clean, want)
	}
	assert.Equal(t, clean, ldflags())

	files{"new.txt": "one\n"}.writeTo(t, c.tree)
	edited := ldflags()
	assert.Contains(t, edited, "gitTreeState=dirty'")
	files{"new.txt": "two\n"}.writeTo(t, c.tree)
	assert.NotEqual(t, edited, ldflags())
	assert.Equal(t, "?? new.txt", c.git("status", "--porcelain"))
}
