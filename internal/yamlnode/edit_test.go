package yamlnode

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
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

func TestApplyLeavesTheRestAsItIs(t *testing.T) {
	t.Parallel()
	const above, below = "# top\n\nlist:\n- a   # far\n\nfolded: >\n    some \n    text\n\n", "\n    # off: 1\n\nlast:   {a: 1}\n"
	const block = "one \n\n  two\n"
	for before, after := range map[string]string{
		"a:\n    b:\n        c: old\n\n        d: 'x'\n": "a:\n    b:\n        c: |\n          one \n\n            two\n\n        d: 'x'\n",
		"a:\n    z: |\n        x\n":                      "a:\n    z: |\n        x\n    b:\n      c: |\n        one \n\n          two\n",
		"a:\n  b: {} # kept\n":                           "a:\n  b: # kept\n    c: |\n      one \n\n        two\n",
		"a: # kept\n":                                    "a: # kept\n  b:\n    c: |\n      one \n\n        two\n",
		"a: {b: {d: 1}}\n":                               "a:\n  b:\n    d: 1\n    c: |\n      one \n\n        two\n",
	} {
		got, err := Apply(above+before+"z: 1"+below, []Edit{{Path: setABC[0].Path, Value: String(block)}})
		require.NoError(t, err, before)
		assert.Equal(t, above+after+"z: 1"+below, got)
	}
}

func TestEncodeKeepsBlocksThatCanHoldTheirText(t *testing.T) {
	t.Parallel()
	for text, isBlock := range map[string]bool{
		"a \nb\n": true, "a \n \n": true, "a \nb ": true, "a \n\U0001F600\u26A0\uFE0F\n": true, "a \n\tb\t\n": true, "a \né\n": true,
		"a \n\r\n": false, "a \n\u2028\n": false,
	} {
		encoded, err := Encode(Mapping("key", text))
		require.NoError(t, err)
		got := Resolve(Parse(encoded), "key")
		assert.Equal(t, text, got.Value, encoded)
		assert.Equal(t, isBlock, got.Style == yaml.LiteralStyle, encoded)
	}
}
