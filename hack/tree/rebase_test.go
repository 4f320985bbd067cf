package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRebaseThereAndBackChangesNothing(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.run("export")
	before := readFiles(t, c.root)

	c.run("rebase", "v3.6.0")

	moved := readFiles(t, c.root)
	for _, want := range []string{
		argoModule + " v3.6.0", engineModule + " v3.6.0", "k8s.io/client-go v0.1.0 // indirect", "example.com/old v0.1.0", "example.com/tool v0.2.0",
		"k8s.io/client-go => k8s.io/client-go v0.1.0", "example.com/tool => example.com/tool v0.1.0",
	} {
		assert.Contains(t, moved["go.mod"], want)
	}
	assert.NotContains(t, moved["go.mod"]+moved["go.sum"], "example.com/lib")
	assert.Equal(t, "ARG GO_VERSION=1.21.5\nFROM argocd:v3.6.0\n", moved["Dockerfile"])
	assert.Contains(t, moved[firstPatch], "@@ -3,7 +3,7 @@")
	assert.Equal(t, "feat: second\nfix: first\nArgo CD v3.6.0", c.git("log", "--format=%s"))

	for range 2 {
		c.run("rebase", "v3.7.0")
		assert.Equal(t, before, readFiles(t, c.root))
	}
}

func TestRebaseDropsAMergedTopicAndKeepsWhatWasRaised(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.goCommand("get", "example.com/lib@v0.3.0")

	assert.Contains(t, c.run("rebase", "v3.9.0"), `dropping "fix: first"`)

	moved := readFiles(t, c.root)
	assert.Equal(t, []string{secondPatch}, must(fs.Glob(os.DirFS(c.root), "patches/*/*")))
	assert.Contains(t, moved[secondPatch], "\n\nUpstream: carry\n---\n", "it no longer depends on the first")
	assert.Contains(t, moved["go.mod"], "example.com/lib v0.3.0")
	assert.Contains(t, moved["go.mod"], "toolchain go1.21.3\n")
	assert.Equal(t, "ARG GO_VERSION=1.21.10\nFROM argocd:v3.9.0\n", moved["Dockerfile"])
}

func TestRebaseChangesNothingWhenItRefuses(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for version, want := range map[string]string{
		"v3.99.9": "@v3.99.9` failed, so nothing was changed", "v3.1": "name a whole release", "latest": "name a whole release", "": "name a whole release",
		"v2.1.0": "same major version", "v3.6.0-rc2": "supports Argo CD v3.6.0 and later",
	} {
		c.refuses(want, "rebase", version)
	}
	c.refuses("no move", "rebase-abort")
	writeFiles(c.tree, files{linesFile: "edited\n"})
	c.refuses("unexported edits", "rebase", "v3.6.0")
}

func (c checkout) meetsConflict(topic, file string) {
	c.t.Helper()
	out := c.fails("rebase", "v3.8.0")
	for _, want := range []string{`"` + topic + `" conflicts`, treeDir + "/" + file, "make rebase ARGOCD=v3.8.0", "make rebase-abort"} {
		assert.Contains(c.t, out, want)
	}
}

func TestRebaseGoesOnAfterEachConflict(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.run("export")
	before := readFiles(t, c.root)
	c.meetsConflict("fix: first", linesFile)
	assert.Contains(t, read(filepath.Join(c.tree, linesFile)), "<<<<<<< ")
	for _, other := range [][]string{{"assemble"}, {"export"}, {"rebase", "v3.6.0"}} {
		c.refuses("the move to Argo CD v3.8.0 is unfinished", other...)
	}
	c.git("add", linesFile)
	c.meetsConflict("fix: first", linesFile) // It still has its markers.

	writeFiles(c.tree, files{linesFile: strings.Replace(lines, "5", "resolved", 1)})
	c.meetsConflict("feat: second", "old.txt")
	assert.Equal(t, before, readFiles(t, c.root))

	c.git("rm", "old.txt")
	c.run("rebase", "v3.8.0")
	moved := readFiles(t, c.root)
	assert.Contains(t, moved["go.mod"], argoModule+" v3.8.0")
	assert.Contains(t, moved[firstPatch], "\n\n#1 is why.\n\nUpstream: pull-request\n---\n")
	assert.Contains(t, moved[firstPatch], "-FIVE\n+resolved\n")
	assert.Equal(t, before[secondPatch], moved[secondPatch])
}

func TestRebaseCanBeFinishedWithGitOrGivenUp(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	finishWithGit := func() {
		_, _ = openGit(c.tree).try("rebase", "--skip")
		c.git("rm", "old.txt")
		c.git("rebase", "--continue")
	}
	here, there := readFiles(t, c.root), readFiles(t, c.tree)
	for _, meanwhile := range []func(){func() {}, finishWithGit} {
		c.meetsConflict("fix: first", linesFile)
		meanwhile()
		c.run("rebase-abort")
		assert.Equal(t, here, readFiles(t, c.root))
		assert.Equal(t, there, readFiles(t, c.tree))
	}

	c.meetsConflict("fix: first", linesFile)
	finishWithGit()
	c.refuses("is unfinished", "export")
	c.run("rebase", "v3.8.0")
	assert.Equal(t, "feat: second\nArgo CD v3.8.0", c.git("log", "--format=%s"))
	assert.Contains(t, read(filepath.Join(c.root, secondPatch)), "\n\nUpstream: carry\n---\n")
}
