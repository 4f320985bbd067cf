package main

import (
	"bytes"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

const (
	lines     = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"
	linesFile = "util/lua/lines.txt"
)

// publishReleases makes the go command see stand-ins for Argo CD and its dependencies, and nothing else.
func publishReleases(t *testing.T) {
	t.Helper()
	proxy := t.TempDir()
	for name, value := range map[string]string{"GOPROXY": "file://" + proxy, "GOSUMDB": "off", "GOPRIVATE": "", "GONOPROXY": "none", "GOMODCACHE": t.TempDir(), "GOFLAGS": "-modcacherw"} {
		t.Setenv(name, value)
	}
	publish := func(path, version, mod string, content files) {
		dir, mod := t.TempDir(), fmt.Sprintf("module %s\n\ngo 1.21.0\n%s", path, mod)
		files{"go.mod": mod, "p.go": "package p\n"}.writeTo(t, dir)
		content.writeTo(t, dir)
		var archive bytes.Buffer
		require.NoError(t, zip.CreateFromDir(&archive, module.Version{Path: path, Version: version}, dir))
		files{version + ".mod": mod, version + ".zip": archive.String(), version + ".info": fmt.Sprintf(`{"Version": %q}`, version)}.writeTo(t, filepath.Join(proxy, path, "@v"))
	}
	for _, version := range []string{"v0.1.0", "v0.2.0", "v0.3.0"} {
		for _, path := range []string{"k8s.io/client-go", "example.com/lib", "example.com/old", "example.com/tool"} {
			publish(path, version, "", nil)
		}
	}
	release := func(version, clientGo, library string, content files) {
		publish(engineModule, version, "", nil)
		all := files{"Dockerfile": "FROM golang:1.21.0\n", linesFile: lines, "old.txt": "old\n", "p.go": fmt.Sprintf("package p\n\nimport (\n_ %q\n_ %q\n_ \"k8s.io/client-go\"\n)\n", engineModule, library)}
		maps.Copy(all, content)
		publish(argoModule, version, fmt.Sprintf(
			"require (\n%[1]s %[2]s\nk8s.io/client-go %[3]s\n%[4]s v0.1.0\n)\nreplace %[1]s => ./gitops-engine\nreplace k8s.io/client-go => k8s.io/client-go %[3]s\n",
			engineModule, version, clientGo, library), all)
	}
	release("v3.6.0", "v0.1.0", "example.com/old", files{linesFile: "0\n" + lines})
	release("v3.7.0", "v0.2.0", "example.com/lib", nil)
	release("v3.8.0", "v0.3.0", "example.com/lib", files{linesFile: strings.Replace(lines, "5", "FIVE", 1), "old.txt": "changed\n"})
	release("v3.9.0", "v0.3.0", "example.com/lib", files{linesFile: strings.Replace(lines, "5", "five", 1), "Dockerfile": "FROM golang:1.21.10@sha256:1\n"})
}

// newPinnedCheckout is a Go module on v3.7.0 of the stand-in. Its first topic edits a file, and its second removes one.
func newPinnedCheckout(t *testing.T) checkout {
	t.Helper()
	publishReleases(t)
	root := filepath.Join(t.TempDir(), "a checkout")
	c := checkout{t: t, root: root, tree: filepath.Join(root, treeDir)}
	files{
		"go.mod": "module argocd-health\n\ngo 1.21.0\n\ntoolchain go1.21.3\n\nrequire (\n" + argoModule + " v3.7.0\nexample.com/tool v0.2.0\n)\n\n" +
			"replace (\nexample.com/tool => example.com/tool v0.1.0\nk8s.io/client-go => k8s.io/client-go v0.2.0\n)\n",
		"main.go":    fmt.Sprintf("package main\n\nimport (\n_ %q\n_ \"example.com/tool\"\n)\n", argoModule),
		"Dockerfile": "ARG GO_VERSION=1.21.5\nFROM argocd:v3.7.0\n",
		firstPatch: patchHeader + "fix: first\n\n#1 is why.\n\nUpstream: pull-request\n---\n" +
			fmt.Sprintf("diff --git a/%[1]s b/%[1]s\n--- a/%[1]s\n+++ b/%[1]s\n@@ -4,3 +4,3 @@\n 4\n-5\n+five\n 6\n", linesFile),
		secondPatch:          patchHeader + "feat: second\n\nUpstream: carry\nDepends-on: fix: first\n---\nRemove: old.txt\nCopy: util/ours/more.txt\n",
		"util/ours/more.txt": "more\n", "build/go.mod": "",
	}.writeTo(t, root)
	_, err := goCommand(root, "mod", "tidy")
	require.NoError(t, err)
	require.NoError(t, run(root, "assemble"))
	require.NoError(t, run(root, "export"))
	return c
}

func TestRebaseThereAndBackChangesNothing(t *testing.T) {
	c := newPinnedCheckout(t)
	before := readFiles(t, c.root)

	require.NoError(t, run(c.root, "rebase", "v3.6.0"))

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

	require.NoError(t, run(c.root, "rebase", "v3.7.0"))
	assert.Equal(t, before, readFiles(t, c.root))
	require.NoError(t, run(c.root, "rebase", "v3.7.0"))
	assert.Equal(t, before, readFiles(t, c.root), "a move to the pinned release")
}

func TestRebaseKeepsADependencyThatWasRaised(t *testing.T) {
	c := newPinnedCheckout(t)
	_, err := goCommand(c.root, "get", "example.com/lib@v0.3.0")
	require.NoError(t, err)
	require.NoError(t, run(c.root, "rebase", "v3.9.0"))
	assert.Contains(t, readFiles(t, c.root)["go.mod"], "example.com/lib v0.3.0")
}

func TestRebaseRaisesOnlyTheImagesGoToThatOfStock(t *testing.T) {
	c := newPinnedCheckout(t)
	for _, release := range []string{"v3.9.0", "v3.7.0"} {
		require.NoError(t, run(c.root, "rebase", release))
		moved := readFiles(t, c.root)
		assert.Contains(t, moved["go.mod"], "toolchain go1.21.3\n")
		assert.Equal(t, "ARG GO_VERSION=1.21.10\nFROM argocd:"+release+"\n", moved["Dockerfile"])
	}
}

func TestRebaseDropsATopicThatWasMerged(t *testing.T) {
	c := newPinnedCheckout(t)
	require.NoError(t, run(c.root, "rebase", "v3.9.0"))
	patches := readFiles(t, filepath.Join(c.root, "patches"))
	assert.Equal(t, []string{"0001-feat-second.patch"}, slices.Collect(maps.Keys(patches)))
	assert.Contains(t, patches["0001-feat-second.patch"], "\n\nUpstream: carry\n---\n", "it no longer depends on the first")
}

func TestRebaseChangesNothingWhenItRefuses(t *testing.T) {
	c := newPinnedCheckout(t)
	repository, head := readFiles(t, c.root), c.git("rev-parse", "HEAD")
	for version, want := range map[string]string{
		"v3.99.9": "cannot get Argo CD v3.99.9", "v3.1": "name a whole release", "3.1.0": "name a whole release",
		"latest": "name a whole release", "": "name a whole release", "v2.1.0": "same major version",
		"v3.5.13": "supports Argo CD v3.6.0 and later", "v3.6.0-rc2": "supports Argo CD v3.6.0 and later",
	} {
		require.ErrorContains(t, run(c.root, "rebase", version), want)
	}
	require.ErrorContains(t, run(c.root, "rebase-abort"), "no move")
	files{linesFile: "edited\n"}.writeTo(t, c.tree)
	require.ErrorContains(t, run(c.root, "rebase", "v3.6.0"), "unexported edits")

	assert.Equal(t, repository, readFiles(t, c.root))
	assert.Equal(t, head, c.git("rev-parse", "HEAD"))
	assert.Equal(t, "edited\n", readFiles(t, c.tree)[linesFile])
}

func (c checkout) requireConflict(topic, file string) {
	err := run(c.root, "rebase", "v3.8.0")
	for _, want := range []string{fmt.Sprintf("%q conflicts", topic), treeDir + "/" + file, "make rebase ARGOCD=v3.8.0", "make rebase-abort"} {
		require.ErrorContains(c.t, err, want)
	}
}

func TestRebaseGoesOnAfterEachConflict(t *testing.T) {
	c := newPinnedCheckout(t)
	before := readFiles(t, c.root)
	c.requireConflict("fix: first", linesFile)
	assert.Contains(t, readFiles(t, c.tree)[linesFile], "<<<<<<< ")
	for _, other := range [][]string{{"assemble"}, {"export"}, {"rebase", "v3.6.0"}} {
		require.ErrorContains(t, run(c.root, other...), "the move to Argo CD v3.8.0 is unfinished")
	}
	c.git("add", linesFile)
	c.requireConflict("fix: first", linesFile) // It still has its markers.

	files{linesFile: strings.Replace(lines, "5", "resolved", 1)}.writeTo(t, c.tree)
	c.git("add", linesFile)
	c.requireConflict("feat: second", "old.txt")
	assert.Equal(t, before, readFiles(t, c.root))

	c.git("rm", "old.txt")
	require.NoError(t, run(c.root, "rebase", "v3.8.0"))
	moved := readFiles(t, c.root)
	assert.Contains(t, moved["go.mod"], argoModule+" v3.8.0")
	assert.Contains(t, moved[firstPatch], "\n\n#1 is why.\n\nUpstream: pull-request\n---\n")
	assert.Contains(t, moved[firstPatch], "-FIVE\n+resolved\n")
	assert.Equal(t, before[secondPatch], moved[secondPatch])
}

func TestRebaseCanBeFinishedWithGitOrGivenUp(t *testing.T) {
	finishWithGit := func(c checkout) {
		openGit(c.tree).run("rebase", "--skip")
		c.git("rm", "old.txt")
		c.git("rebase", "--continue")
		require.ErrorContains(t, run(c.root, "export"), "is unfinished")
	}
	c := newPinnedCheckout(t)
	repository, tree := readFiles(t, c.root), readFiles(t, c.tree)
	for _, meanwhile := range []func(checkout){func(checkout) {}, finishWithGit} {
		c.requireConflict("fix: first", linesFile)
		meanwhile(c)
		require.NoError(t, run(c.root, "rebase-abort"))
		assert.Equal(t, repository, readFiles(t, c.root))
		assert.Equal(t, tree, readFiles(t, c.tree))
	}

	c.requireConflict("fix: first", linesFile)
	finishWithGit(c)
	require.NoError(t, run(c.root, "rebase", "v3.8.0"))
	assert.Equal(t, "feat: second\nArgo CD v3.8.0", c.git("log", "--format=%s"))
}
