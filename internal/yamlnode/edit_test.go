package yamlnode

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var setABC = []Edit{{Path: []string{"a", "b", "c"}, Value: String("text")}}

func TestApply(t *testing.T) {
	t.Parallel()
	for before, after := range map[string]string{
		"# kept\nx: 1":                     "# kept\nx: 1\na:\n  b:\n    c: text\n",
		"a: {b: {c: ~}}":                   "a: {b: {c: text}}\n",
		"a: ~":                             "a:\n  b:\n    c: text\n",
		"a:\n  b: {}":                      "a:\n  b:\n    c: text\n",
		"a:\n  b:\n    c: old # kept":      "a:\n  b:\n    c: text # kept\n",
		"x: &x {c: old}\na: {b: *x}":       "x: &x {c: text}\na: {b: *x}\n",
		"x: &x old\na: {b: {c: *x}}":       "x: &x old\na: {b: {c: text}}\n",
		"x: &x {c: 1}\na: {b: {<<: *x}}":   "x: &x {c: 1}\na: {b: {<<: *x, c: text}}\n",
		"x: &x {b: {d: 1}}\na: {<<: [*x]}": "x: &x {b: {d: 1, c: text}}\na: {<<: [*x]}\n",
	} {
		got, err := Apply(before, setABC)
		require.NoError(t, err, before)
		assert.Equal(t, after, got)
	}
}

func TestApplyRefusals(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a: [b]":                     "cannot set a.b.c: line 1",
		"a: {b: {c: &x old}}\nx: *x": "unknown anchor 'x'",
	} {
		_, err := Apply(text, setABC)
		require.ErrorContains(t, err, want)
	}
}
