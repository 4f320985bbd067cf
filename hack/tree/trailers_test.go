package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestOutline(t *testing.T) {
	t.Parallel()
	o, err := parseOutline([]string{
		"fix: a\n\nWhy.\n\nRefs https://example.invalid/1\nUpstream: pull-request\n",
		"fix: b|c\n\nUpstream: pull-request",
		"feat: d\n\nUpstream: proposal\nDepends-on: fix: a\nSigned-off-by: A <a@example.invalid>\n",
		"feat: e\n\nupstream:carry \nDepends-On: feat:\n  d\nDepends-on: feat: d\n",
		"mine",
		"mine too\n\nDepends-on: feat: e\nDepends-on: fix: b|c\n",
	})
	require.NoError(t, err)
	assert.Equal(t, `| # | Topic | Upstream | Depends on |
|---|---|---|---|
| 1 | fix: a | pull-request | none |
| 2 | fix: b\|c | pull-request | none |
| 3 | feat: d | proposal | 1 |
| 4 | feat: e | carry | 3 |
| 5 | mine | not said | 1, 2, 3, 4 |
| 6 | mine too | not said | 2, 4 |
`, o.table())
	assert.Equal(t, "Why.\n\nRefs https://example.invalid/1", o[0].body)
	assert.Equal(t, "Signed-off-by: A <a@example.invalid>", o[2].body)
	for topic, want := range map[int][]int{0: {0}, 1: {1}, 3: {0, 2, 3}, 5: {0, 1, 2, 3, 5}} {
		assert.Equal(t, want, o.withDependencies(topic))
	}
}

func TestOutlineRefuses(t *testing.T) {
	t.Parallel()
	for trailers, want := range map[string]string{
		"Upstream: maybe":                     "exactly one of pull-request, proposal, carry",
		"Upstream:":                           "exactly one of",
		"Upstream: carry\nUpstream: proposal": "exactly one of",
		"Depends-on: absent":                  `"Depends-on: absent", but no earlier topic`,
		"Depends-on: b":                       "no earlier topic",
		"Depends-on: c":                       "no earlier topic",
	} {
		_, err := parseOutline([]string{"a", "b\n\n" + trailers, "c"})
		require.ErrorContains(t, err, `topic 2, "b"`)
		require.ErrorContains(t, err, want)
	}
}

func TestTrailersAreCheckedAndKept(t *testing.T) {
	c := newCheckout(t)
	logged := captureLog(t)
	c.git("commit", "--amend", "-m", "feat: second\n\nUpstream: carry\nDepends-on: fix: frist")
	require.ErrorContains(t, c.export(), "Depends-on: fix: frist")
	require.ErrorContains(t, c.update(), "Depends-on: fix: frist")

	const trailers = "\n\nUpstream: carry\nDepends-on: fix: first"
	c.git("commit", "--amend", "-m", "feat: second"+trailers)
	assert.Contains(t, c.requireRoundTrip()[secondPatch], trailers+"\n---\n")
	assert.Contains(t, logged.String(), `warning: topic 1, "fix: first", does not say what it is for`)
	assert.NotContains(t, logged.String(), "warning: topic 2")
}

func TestEachTopicAppliesWithOnlyItsDependencies(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	var commits []string
	applyAlone := func(w workspace) (err error) {
		commits, err = w.applyAlone()
		return err
	}
	files{"util/lua/a.txt": "three\n", "gitops-engine/go.mod": "patched\n"}.writeTo(t, c.tree)
	c.git("commit", "--all", "-m", "fix: third\n\nUpstream: carry")
	require.NoError(t, c.export())
	require.ErrorContains(t, inWorkspace(c.root, c.upstream, applyAlone), `topic 3, "fix: third", does not apply with only its dependencies`)

	c.git("commit", "--amend", "-m", "fix: third\n\nUpstream: carry\nDepends-on: fix: first")
	c.requireRoundTrip()
	require.NoError(t, inWorkspace(c.root, c.upstream, applyAlone))
	require.Len(t, commits, 3)
	assert.Equal(t, "fix: third\nfix: first\nArgo CD v1.2.3", c.git("log", "--format=%s", commits[2]))
	assert.Equal(t, []string{"A", "util/ours/more.txt"}, strings.Fields(c.git("diff", "--name-status", commits[2], "HEAD")))
}
