package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	firstPatch  = "patches/upstream/0001-fix-first.patch"
	secondPatch = "patches/carry/0001-feat-second.patch"
	ourFile     = "util/ours/ours.go"
	ourSource   = "package ours\n\nimport (\n\t_ \"argocd-health/util/ours/inner\"\n\t_ \"github.com/argoproj/argo-cd/v3/util/lua\"\n)\n"
	ourText     = "util/ours/more.txt"
	patchHeader = "From: A <a@example.invalid>\nDate: Sat, 1 Jan 2000 00:00:00 +0000\nSubject: [PATCH] "
	secondMail  = patchHeader + "feat: second\n\nBecause.\n\nUpstream: carry\nDepends-on: fix: first\n---\n"

	lines     = "1\n2\n3\n4\n5\n6\n7\n8\n9\n"
	linesFile = "util/lua/lines.txt"
	scriptA   = scriptsDir + "/a.io/A/health.lua"
	scriptB   = scriptsDir + "/b.io/B/health.lua"
	scriptNew = scriptsDir + "/a.io/New/health.lua"
)

// TestMain lets the test binary stand in for the command.
func TestMain(m *testing.M) {
	if os.Getenv("TREE_AS_COMMAND") != "" {
		main()
		return
	}
	shared = must(os.MkdirTemp("", "tree"))
	defer os.RemoveAll(shared)
	m.Run()
}

// shared holds the modules, and the checkout that each test copies.
var (
	shared   string
	prepare  sync.Once
	original checkout
)

type files map[string]string

func readFiles(t *testing.T, dir string) files {
	t.Helper()
	found := files{}
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "build" || name == ".git" {
			return fs.SkipDir
		}
		if err == nil && !entry.IsDir() {
			found[name] = read(filepath.Join(dir, name))
		}
		return err
	}))
	return found
}

// checkout is a small repository with two topics, on v3.7.0 of a stand-in for Argo CD.
type checkout struct {
	t          *testing.T
	root, tree string
	env        []string
}

func newCheckout(t *testing.T) checkout {
	t.Helper()
	prepare.Do(func() { original = firstCheckout(t) })
	root := filepath.Join(t.TempDir(), "a checkout")
	require.NoError(t, os.CopyFS(root, os.DirFS(original.root)))
	c := checkout{t: t, root: root, tree: filepath.Join(root, treeDir), env: original.env}
	c.git("update-index", "--refresh")
	return c
}

func firstCheckout(t *testing.T) checkout {
	t.Helper()
	c := checkout{t: t, root: filepath.Join(shared, "checkout"), env: publishReleases(t)}
	writeFiles(c.root, files{
		"go.mod": "module argocd-health\n\ngo 1.21.0\n\ntoolchain go1.21.3\n\nrequire (\n" + argoModule + " v3.7.0\nexample.com/tool v0.2.0\n)\n\n" +
			"replace (\nexample.com/tool => example.com/tool v0.1.0\nk8s.io/client-go => k8s.io/client-go v0.2.0\n)\n",
		"main.go":    "package main\n\nimport (\n_ \"" + argoModule + "\"\n_ \"example.com/tool\"\n)\n",
		"Dockerfile": "ARG GO_VERSION=1.21.5\nFROM argocd:v3.7.0\n", "build/go.mod": "",
		firstPatch:  patchHeader + "fix: first\n\n#1 is why.\n\nUpstream: pull-request\n---\n" + diffOf(linesFile, "@@ -4,3 +4,3 @@\n 4\n-5\n+five\n 6\n"),
		secondPatch: secondMail + "Remove: old.txt\nCopy: " + ourText + "\nCopy: " + ourFile + "\nCopy: util/ours/inner/inner.go\n",
		ourFile:     ourSource, ourText: lines, "util/ours/inner/inner.go": "package inner\n",
	})
	c.goCommand("mod", "tidy")
	c.run("assemble")
	return c
}

func diffOf(file, hunk string) string {
	return strings.ReplaceAll("diff --git a/@F b/@F\n--- a/@F\n+++ b/@F\n", "@F", file) + hunk
}

func (c checkout) with(env ...string) checkout {
	c.env = slices.Concat(c.env, env)
	return c
}

func (c checkout) exec(program string, args ...string) (string, error) {
	cmd := exec.CommandContext(c.t.Context(), program, args...)
	cmd.Dir, cmd.Env = c.root, append([]string{"PATH=" + os.Getenv("PATH")}, c.env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (c checkout) goCommand(args ...string) {
	c.t.Helper()
	out, err := c.exec("go", args...)
	require.NoError(c.t, err, out)
}

// run runs the command, and returns all that it prints.
func (c checkout) run(args ...string) string {
	c.t.Helper()
	out, err := c.with("TREE_AS_COMMAND=1").exec(must(os.Executable()), args...)
	require.NoError(c.t, err, out)
	return out
}

// refuses checks that the command fails with a message, and leaves every file as it was.
func (c checkout) refuses(message string, args ...string) string {
	c.t.Helper()
	here, there := readFiles(c.t, c.root), readFiles(c.t, c.tree)
	out := c.fails(args...)
	require.Contains(c.t, out, message)
	require.Equal(c.t, here, readFiles(c.t, c.root))
	require.Equal(c.t, there, readFiles(c.t, c.tree))
	return out
}

func (c checkout) fails(args ...string) string {
	c.t.Helper()
	out, err := c.with("TREE_AS_COMMAND=1").exec(must(os.Executable()), args...)
	require.Error(c.t, err, out)
	return out
}

func (c checkout) git(args ...string) string {
	c.t.Helper()
	out, err := openGit(c.tree).try(args...)
	require.NoError(c.t, err)
	return strings.TrimSpace(out)
}

// commit adds a topic at the tip of the tree.
func (c checkout) commit(message string, edits files) {
	c.t.Helper()
	writeFiles(c.tree, edits)
	c.git("add", "--all")
	c.git("commit", "-m", message)
}

// dropEdits takes the tree back to what was last assembled or exported.
func (c checkout) dropEdits() {
	c.git("checkout", "--force", "-B", branch, syncedRef)
	c.git("clean", "--force", "-d")
}

// roundTrip exports, and checks that a tree made from nothing then has the same files and topics.
func (c checkout) roundTrip() files {
	c.t.Helper()
	want := readFiles(c.t, c.tree)
	c.run("export")
	head, exported := c.git("rev-parse", "HEAD"), readFiles(c.t, c.root)

	require.NoError(c.t, os.RemoveAll(c.tree))
	c.run("assemble")
	require.Equal(c.t, want, readFiles(c.t, c.tree))
	require.Equal(c.t, head, c.git("rev-parse", "HEAD"))
	return exported
}

// publishReleases returns an environment in which go sees stand-ins for Argo CD and its dependencies, and nothing else.
func publishReleases(t *testing.T) []string {
	t.Helper()
	proxy := filepath.Join(shared, "proxy")
	listed := map[string]string{}
	publish := func(path, version, mod string, content files) {
		mod = "module " + path + "\n\ngo 1.21.0\n" + mod
		all := files{"go.mod": mod, "p.go": "package p\n"}
		maps.Copy(all, content)
		var archive bytes.Buffer
		writer := zip.NewWriter(&archive)
		for name, text := range all {
			must(io.WriteString(must(writer.Create(path+"@"+version+"/"+name)), text))
		}
		require.NoError(t, writer.Close())
		writeFiles(filepath.Join(proxy, path, "@v"), files{version + ".mod": mod, version + ".zip": archive.String(), version + ".info": `{"Version": "` + version + `"}`})
		listed[path] += version + "\n"
		writeFiles(filepath.Join(proxy, path, "@v"), files{"list": listed[path]})
	}
	for _, version := range []string{"v0.1.0", "v0.2.0", "v0.3.0"} {
		for _, path := range []string{"k8s.io/client-go", "example.com/lib", "example.com/old", "example.com/tool"} {
			publish(path, version, "", nil)
		}
	}
	release := func(version, clientGo, library string, content files) {
		publish(engineModule, version, "", nil)
		all := files{
			"p.go":            fmt.Sprintf("package p\n\nimport (\n_ %q\n_ %q\n_ \"k8s.io/client-go\"\n)\n", engineModule, library),
			"util/lua/lua.go": "package lua\n", linesFile: lines, scriptA: lines, scriptB: lines,
			"Dockerfile": "FROM golang:1.21.0\n", "old.txt": "upstream's words\n", "other.txt": "more of upstream's words\n",
			"crlf.txt": "1\r\n2\r\n3\r\n4\r\n5\r\n", "docs/assets/big.png": "picture",
			".github/pr-title-checker-config.json": `{"CHECKS": {"regexp": "^(feat|fix):"}}`,
			".github/pull_request_template.md":     "* [ ] The title of the PR conforms to the rules\n* [ ] My build is green\n",
		}
		maps.Copy(all, content)
		publish(argoModule, version, fmt.Sprintf(
			"require (\n%[1]s %[2]s\nk8s.io/client-go %[3]s\n%[4]s v0.1.0\n)\nreplace %[1]s => ./gitops-engine\nreplace k8s.io/client-go => k8s.io/client-go %[3]s\n",
			engineModule, version, clientGo, library), all)
	}
	release("v3.6.0", "v0.1.0", "example.com/old", files{linesFile: "0\n" + lines})
	release("v3.7.0", "v0.2.0", "example.com/lib", nil)
	release("v3.8.0", "v0.3.0", "example.com/lib", files{linesFile: strings.Replace(lines, "5", "FIVE", 1), "old.txt": "changed\n"})
	release("v3.9.0", "v0.3.0", "example.com/lib", files{linesFile: strings.Replace(lines, "5", "five", 1), "Dockerfile": "FROM golang:1.21.10@sha256:1\n"})
	release("v3.7.1", "v0.2.0", "example.com/lib", nil)
	release("v3.7.2", "v0.2.0", "example.com/lib", files{scriptA: strings.Replace(lines, "2", "TWO", 1), scriptNew: "theirs\n", "other.txt": "changed\n"})
	release("v3.10.0-rc1", "v0.3.0", "example.com/lib", nil)
	return []string{"GOPROXY=file://" + proxy, "GOSUMDB=off", "GOPATH=" + shared, "GOCACHE=" + filepath.Join(shared, "cache"), "GOFLAGS=-modcacherw", "GIT_CONFIG_NOSYSTEM=1"}
}
