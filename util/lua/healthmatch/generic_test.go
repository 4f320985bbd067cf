package healthmatch

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseGeneric(t *testing.T) {
	const text = "- match: '*/*'\n- {match: a/B, enabled: false}\n- match: a/*\n  waitForStatus: true\n"
	want := map[string]GenericEntry{"*/*": {Enabled: true}, "a/B": {}, "a/*": {Enabled: true, WaitForStatus: true}}
	for _, saved := range []string{text, "\uFEFF" + text, "---\n# Why\n" + text, strings.ReplaceAll(text, "\n", "\r\n")} {
		entries, problems := ParseGeneric(saved)
		assert.Empty(t, problems)
		assert.Equal(t, want, entries)
	}
	for _, off := range []string{"", "\n", "# later\n", "[]"} {
		entries, problems := ParseGeneric(off)
		assert.Empty(t, problems)
		assert.Empty(t, entries)
	}
}

func TestParseGenericNamesEachBadEntry(t *testing.T) {
	for text, want := range map[string]string{
		`- match: */*`:                        "it must be a YAML list",
		`match: a`:                            "it must be a YAML list",
		`true`:                                "it must be a YAML list",
		`- {match: a, match: b}`:              `key "match" already set`,
		`- a/B`:                               `entry 1: it must be a map with the field match, not "a/B"`,
		`- {match: a, waitforstatus: true}`:   `entry 1: unknown field "waitforstatus"`,
		`- {match: a, enabled: "false"}`:      `entry 1: enabled must be true or false, not "false"`,
		`- {match: a, enabled: null}`:         "entry 1: enabled must be true or false, not null",
		`- match: 5`:                          "entry 1: match must be a string, not 5",
		`- match: "["`:                        `entry 1: match "[": it is not a valid pattern`,
		`[{match: a}, {match: a}]`:            `entry 2: match "a" is repeated`,
		`[{match: ""}, {match: a}, {}, null]`: "entry 1: match is missing or empty\nentry 3: match is missing or empty\nentry 4: match is missing or empty",
	} {
		_, problems := ParseGeneric(text)
		require.ErrorContains(t, errors.Join(problems...), want, text)
	}
}
