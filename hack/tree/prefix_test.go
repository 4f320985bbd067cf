package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (c checkout) checkOutPrefix(chosen string) (flags string, err error) {
	err = inWorkspace(c.root, c.upstream, func(w workspace) (err error) {
		flags, err = w.checkOutPrefix(chosen)
		return err
	})
	return flags, err
}

func TestPrefixHoldsOnlyItsTopics(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	tree := readFiles(t, c.tree)
	for _, tt := range []struct{ chosen, remark, second string }{
		{"2", "first 2 of 2 topics'", "more\n"},
		{"1", "first 1 of 2 topics'", ""},
		{"1-2", "first 2 of 2 topics'", "more\n"},
		{"-1", "first 1 of 2 topics'", ""},
	} {
		flags, err := c.checkOutPrefix(tt.chosen)
		require.NoError(t, err)
		assert.Contains(t, flags, tt.remark)
		prefix := readFiles(t, filepath.Join(c.root, prefixDir))
		assert.Equal(t, "two\n", prefix["util/lua/a.txt"])
		assert.Equal(t, tt.second, prefix["util/ours/more.txt"], tt.chosen)
	}
	assert.Equal(t, tree, readFiles(t, c.tree))
	assert.Empty(t, c.git("status", "--porcelain"))
}

func TestPrefixRefuses(t *testing.T) {
	t.Parallel()
	c := newCheckout(t)
	for _, chosen := range []string{"0", "3", "2-2", "1-", "1,2", "one", "1-2-3", "--1"} {
		_, err := c.checkOutPrefix(chosen)
		require.ErrorContains(t, err, "TOPICS="+chosen+" cannot be built")
	}
	files{"util/lua/a.txt": "edited\n"}.writeTo(t, c.tree)
	_, err := c.checkOutPrefix("1")
	require.ErrorContains(t, err, "unexported edits")
}
