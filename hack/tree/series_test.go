package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const seriesDir = "dist/series"

// newSender is a checkout whose user has told git who they are, on a stand-in that has rules for pull requests.
func newSender(t *testing.T, identity string) checkout {
	t.Helper()
	home := t.TempDir()
	files{"config": identity}.writeTo(t, home)
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, "config"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, name := range []string{"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL"} {
		t.Setenv(name, "")
		require.NoError(t, os.Unsetenv(name))
	}

	c := newCheckout(t)
	c.upstream.version = "v1.3.0"
	dir, err := c.upstream.download(argoModule, c.upstream.version)
	require.NoError(t, err)
	files{
		".github/pr-title-checker-config.json": `{"CHECKS": {"regexp": "^(feat|fix):"}}`,
		".github/pull_request_template.md":     "* [ ] The title of the PR conforms to the rules\n* [ ] My build is green\n",
		"crlf/moved.yaml":                      "a: 1\r\n", "crlf/edited.yaml": "1\r\n2\r\n3\r\n4\r\n5\r\n", "crlf/removed.yaml": "gone\r\n",
	}.writeTo(t, dir)
	files{secondPatch: patchHeader + "feat: second\n\nBecause.\n---\nCopy: util/ours/more.txt\n"}.writeTo(t, c.root)
	require.NoError(t, c.update())
	return c
}

const zoe = "[user]\nname = Zoë O'Neil, Jr\nemail = zoe@example.invalid\n"

func (c checkout) series() error {
	return inWorkspace(c.root, c.upstream, func(w workspace) error { return w.series(seriesDir) })
}

func TestGitAmTurnsTheSeriesIntoTheTree(t *testing.T) {
	c := newSender(t, zoe)
	c.git("mv", "crlf/moved.yaml", "moved é.yaml")
	c.git("mv", "crlf/edited.yaml", "edited.yaml")
	c.git("rm", "crlf/removed.yaml", "old.txt")
	files{"edited.yaml": "1\r\n2\r\n3\r\n4\r\nfive\r\n", "b.txt": "edited\r\n", "util/ours/new.yaml": "new\r\n", "docs/a.md": "text\n", "a_test.go": "package a\n"}.writeTo(t, c.tree)
	c.git("add", ".")
	c.git("commit", "-m", "fix: third\n\nLine ends.\n\nRefs https://example.invalid/1\n\nUpstream: carry\nDepends-on: fix: first\nDepends-on: feat: second")
	require.NoError(t, c.export())

	require.NoError(t, c.series())

	written := readFiles(t, filepath.Join(c.root, seriesDir))
	patches, err := filepath.Glob(filepath.Join(c.root, seriesDir, "*.patch"))
	require.NoError(t, err)
	want := c.git("log", "--format=%T %s", "v1.3.0..")
	c.git("checkout", "--detach", "v1.3.0")
	c.git(append([]string{"am"}, patches...)...)
	assert.Equal(t, want, c.git("log", "--format=%T %s", "v1.3.0.."))
	const signed = "Zoë O'Neil, Jr <zoe@example.invalid>"
	assert.Equal(t, strings.Repeat(signed+"|"+signed+";", 3), strings.ReplaceAll(c.git("log", "--format=%an <%ae>|%(trailers:key=Signed-off-by,valueonly);", "v1.3.0.."), "\n", ""))
	assert.Contains(t, written["0003-fix-third.patch"], "\n+text\n", "only diffs with a carriage return are encoded")
	assert.NotRegexp(t, ourModule+"|Upstream:|Depends-on:", strings.Join(slices.Collect(maps.Values(written)), ""))
	assert.Contains(t, written["0001-fix-first.md"], "health. It needs no other part.\n")

	for _, want := range []string{
		"Title: fix: third\n", "Line ends.\n\nRefs https://example.invalid/1\n", `part 3 of 3`, "This topic is carried",
		`health. It builds on "fix: first" and on "feat: second". It needs no later part.`,
		"Tests:\n\n- `a_test.go`\n", "Documentation:\n\n- `docs/a.md`\n", "* [x] The title of the PR conforms to the rules\n* [ ] My build is green\n",
	} {
		assert.Contains(t, written["0003-fix-third.md"], want)
	}
}

func TestSeriesReplacesAnEarlierOne(t *testing.T) {
	c := newSender(t, zoe)
	require.NoError(t, c.series())
	dir := filepath.Join(c.root, seriesDir)
	want := readFiles(t, dir)
	for _, name := range []string{"notes.md", "2026-notes.md", "0000-cover-letter.patch", "0001-review.txt"} {
		want[name] = "mine"
		files{name: "mine"}.writeTo(t, dir)
	}
	files{"0003-dropped.patch": "", "0003-dropped.md": ""}.writeTo(t, dir)
	require.NoError(t, c.series())
	assert.Equal(t, want, readFiles(t, dir))
}

func TestSeriesInventsNobody(t *testing.T) {
	t.Setenv("EMAIL", "guess@example.invalid")
	for _, identity := range []string{"", "[user]\nname = Zoë\n", "[user]\nemail = zoe@example.invalid\n", "[user]\nname = Zoë\nemail =\n"} {
		c := newSender(t, identity)
		require.ErrorIs(t, c.series(), errNoIdentity)
		assert.NoDirExists(t, filepath.Join(c.root, seriesDir))
	}
}

func TestSeriesRefusesWhatUpstreamWould(t *testing.T) {
	const fileList = "\n---\nCopy: util/ours/more.txt\n"
	for want, edit := range map[string]files{
		`title check refuses "second"`:      {secondPatch: patchHeader + "second\n\nBecause." + fileList},
		"needs a body":                      {secondPatch: patchHeader + "feat: second\n\nUpstream: carry" + fileList},
		"its message names argocd-health":   {secondPatch: patchHeader + "feat: second\n\nFor argocd-health." + fileList},
		"is named in util/ours/more.txt":    {"util/ours/more.txt": "see argocd-health/docs\n"},
		"has unexported edits: run `make p": {treeDir + "/b.txt": "edited\n"},
	} {
		c := newSender(t, zoe)
		edit.writeTo(t, c.root)
		require.ErrorContains(t, c.series(), want)
		assert.NoDirExists(t, filepath.Join(c.root, seriesDir))
	}
}
