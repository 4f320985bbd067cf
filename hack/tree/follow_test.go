package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// standIns take the place of programs on the PATH. They keep their notes in $NOTES.
var standIns = files{
	"go": `[ "$1 $2" = "run ./hack/tree" ] || exec "$REAL_GO" "$@"
shift 2 && TREE_AS_COMMAND=1 exec "$TREE_COMMAND" "$@"`,
	"gh": `case "$1" in
api) cat "$NOTES/titles" ;;
issue | pr)
	[ ! -e "$NOTES/outage" ] || exit 1
	echo "$6" >>"$NOTES/titles" && cp "$8" "$NOTES/body" && echo "$1 $6" $9 ${10} ${11} >>"$NOTES/opened" ;;
esac`,
	"docker": `[ "$1 $2" = "build --help" ] || [ "$1" != build ] || echo "$(pwd -P) $*" >"$NOTES/built"`,
}

// project is a checkout that is committed, has our make targets, and has an origin.
type project struct {
	checkout
	notes  string
	origin git
}

func newProject(c checkout) project {
	c.t.Helper()
	p := project{notes: c.t.TempDir(), origin: openGit(c.t.TempDir())}
	writeFiles(p.notes, files{"titles": "", "opened": ""})
	for name, script := range standIns {
		require.NoError(c.t, os.WriteFile(filepath.Join(p.notes, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755))
	}
	p.checkout = c.with("PATH="+p.notes+":"+os.Getenv("PATH"), "NOTES="+p.notes, "GH_TOKEN=secret",
		"REAL_GO="+must(exec.LookPath("go")), "TREE_COMMAND="+must(os.Executable()))
	c.run("export")
	require.NoError(c.t, os.CopyFS(filepath.Join(c.root, "hack"), os.DirFS("..")))
	require.NoError(c.t, os.RemoveAll(filepath.Join(c.root, "hack/tree")))
	for _, file := range must(filepath.Glob(filepath.Join(c.root, "hack/*.go"))) {
		require.NoError(c.t, os.Remove(file))
	}
	writeFiles(c.root, files{"Makefile": read("../../Makefile"), ".gitignore": "/build/\n"})
	p.origin.run("init")
	ours := openGit(c.root)
	ours.run("init")
	ours.run("add", ".")
	ours.run("commit", "-m", "Start")
	ours.run("remote", "add", "origin", p.origin.dir)
	return p
}

func (p project) tryMake(args ...string) (string, error) {
	return p.exec("make", append(args, "GOTOOLCHAIN=local")...)
}

// make also checks that the checkout stays as it was.
func (p project) make(args ...string) string {
	p.t.Helper()
	before := readFiles(p.t, p.root)
	out, err := p.tryMake(args...)
	require.NoError(p.t, err, out)
	require.Equal(p.t, before, readFiles(p.t, p.root))
	return out
}

func (p project) note(name string) string {
	return read(filepath.Join(p.notes, name))
}

func TestReleasesAreTheNewestOfOurMinorAndOfAll(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	assert.Equal(t, "v3.7.2\nv3.9.0\n", c.run("releases"))
	c.run("rebase", "v3.9.0")
	assert.Empty(t, c.run("releases"))
	assert.Contains(t, newProject(c).make("follow"), "no newer release")
}

func TestFollowReportsEachReleaseOnce(t *testing.T) {
	t.Parallel()
	p := newProject(newCheckout(t))
	const test = `FOLLOW_TEST=grep -q v3.7.2 go.mod; [ -z "$$GH_TOKEN" ]`
	writeFiles(p.notes, files{"outage": ""})
	out, err := p.tryMake("follow", test)
	require.Error(t, err, out)
	require.NoError(t, os.Remove(filepath.Join(p.notes, "outage")))

	p.make("follow", test)
	assert.Contains(t, p.note("body"), "This passed")
	assert.Contains(t, p.origin.run("show", "follow/v3.7.2:go.mod"), argoModule+" v3.7.2")

	p.make("follow", "FOLLOW_TEST=echo @someone; false")
	assert.Contains(t, p.note("body"), "\n    Dropping \"fix: first\"")
	assert.Contains(t, p.note("body"), "Its last lines:\n\n    @someone\n")

	assert.Contains(t, p.make("follow"), "v3.9.0 already has")
	assert.Equal(t, "pr Move to Argo CD v3.7.2 --head follow/v3.7.2\npr Move to Argo CD v3.9.0 --head follow/v3.9.0 --draft\n", p.note("opened"))
}

func TestFollowNamesEveryTopicInConflictAndNoOther(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	const subject = "fix: `touch a` $(touch b) @someone"
	c.commit("fix: beside the first\n\nUpstream: carry\nDepends-on: fix: first", files{linesFile: strings.NewReplacer("5", "five", "7", "seven").Replace(lines)})
	c.commit(subject+"\n\nUpstream: carry", files{"go.mod": "module other\n"})
	p := newProject(c)

	for range 2 {
		p.make("follow", "ARGOCD=v3.8.0")
	}

	assert.Equal(t, "issue Move to Argo CD v3.8.0\n", p.note("opened"))
	assert.Contains(t, p.note("body"), "files:\n\n    upstream/0001: fix: first\n      "+linesFile+"\n    carry/0001: feat: second\n      old.txt\n"+
		"    carry/0003: "+subject+"\n      go.mod\n\n")
	assert.Empty(t, p.origin.run("branch"))
}

func TestAReleasesNameStaysText(t *testing.T) {
	t.Parallel()
	p := newProject(newCheckout(t))
	for _, target := range []string{"follow", "hotfix", "rebase"} {
		out, err := p.tryMake(target, "ARGOCD=v3.8.0\"; `echo ran`")
		require.Error(t, err)
		assert.Contains(t, out, "`echo ran`\" is not one")
	}
	assert.Empty(t, p.note("opened"))
}

// withScripts adds topics, of which scripts/a and carry/0002 conflict with v3.7.2.
func withScripts(c checkout) checkout {
	c.commit("fix: a\n\nA is Degraded when it fails.\n\nUpstream: carry\nOperator: a",
		files{scriptA: strings.Replace(lines, "2", "two", 1), scriptsDir + "/_.a.io/_/health.lua": "new\n", scriptNew: "ours\n"})
	c.commit("fix: b\n\nUpstream: carry\nOperator: b", files{scriptB: lines + "hs.since = now\n"})
	c.commit("fix: c\n\nUpstream: carry\nOperator: c", files{scriptsDir + "/c.io/C/health.lua": "new\n"})
	c.commit("fix: other\n\nUpstream: carry", files{"other.txt": "ours\n"})
	c.commit(graceTopic+"\n\nUpstream: carry\nDepends-on: fix: other", files{"grace.txt": "new\n"})
	c.commit("fix: use b\n\nUpstream: carry\nDepends-on: fix: b", files{"b.txt": "new\n"})
	return c
}

func TestHotfixLeavesOutWhatConflictsAndWhatNeedsIt(t *testing.T) {
	t.Parallel()
	p := newProject(withScripts(newCheckout(t)))

	out := p.make("hotfix", "ARGOCD=v3.7.2")

	for _, want := range []string{
		"Without scripts/a, because it conflicts in " + scriptA + ", " + scriptNew,
		"  *.a.io/* loses its script\n  a.io/A is judged by stock's script\n  a.io/New is judged by stock's script\n", "  | A is Degraded when it fails.\n",
		"Without scripts/b, because its scripts need the grace", "Without carry/0003, because it depends on carry/0002",
		"Without carry/0004, because it depends on scripts/b",
	} {
		assert.Contains(t, out, want)
	}
	hotfix := p
	hotfix.root = filepath.Join(p.root, "build/hotfix")
	hotfix.tree = filepath.Join(hotfix.root, treeDir)
	assert.Contains(t, p.note("built"), "/build/hotfix build --tag localhost/argocd-health:v3.7.2 ")
	// The image's build starts with no tree.
	require.NoError(t, os.RemoveAll(hotfix.tree))
	hotfix.run("assemble")
	assert.Contains(t, hotfix.run("ldflags"), ", without scripts/a scripts/b carry/0002 carry/0003 carry/0004'")
	assert.Equal(t, "feat: second\nfix: c\nfix: first\nArgo CD v3.7.2", hotfix.git("log", "--format=%s"))
	assert.NotContains(t, hotfix.make("-n", "build"), "cmd/argocd-health")
}

func TestWithoutLeavesOutARefactorInUpstream(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	c.commit("refactor: faster\n\nUpstream: pull-request", files{"other.txt": "ours\n"})
	c.run("export")
	assert.Contains(t, c.run("without", "v3.7.2"), "Without upstream/0002, because it conflicts in other.txt")
}

func TestWithoutTakesNamedTopicsButNoFixInUpstream(t *testing.T) {
	t.Parallel()
	p := newProject(withScripts(newCheckout(t)))
	p.refuses("resolve these with `make rebase ARGOCD=v3.8.0`:\n  upstream/0001: it conflicts in "+linesFile, "without", "v3.8.0")
	p.refuses(`no topic is called "scripts/d"`, "without", "v3.7.1", "scripts/d")
	assert.Contains(t, p.make("hotfix", "ARGOCD=v3.7.1"), "none is left out")

	out := p.make("hotfix", "ARGOCD=v3.7.1", "WITHOUT=scripts/c")
	assert.Contains(t, out, "Without scripts/c, because you named it")
	assert.Equal(t, 1, strings.Count(out, "Without "))
	assert.Contains(t, p.make("-C", "build/hotfix", "-n", "build"), "cmd/argocd-health")

	writeFiles(p.root, files{ourText: "edited\n"})
	out, err := p.tryMake("hotfix", "ARGOCD=v3.7.1")
	require.Error(t, err)
	assert.Contains(t, out, "commit or stash")
}

func TestTheGraceTopicIsInOurSeries(t *testing.T) {
	t.Parallel()
	var subjects []string
	for _, patch := range must(filepath.Glob("../../patches/carry/*.patch")) {
		_, rest, _ := strings.Cut(read(patch), "Subject: [PATCH] ")
		subject, _, _ := strings.Cut(rest, "\n\n")
		subjects = append(subjects, strings.Join(strings.Fields(subject), " "))
	}
	assert.Contains(t, subjects, graceTopic)
}
