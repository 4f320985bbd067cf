package output

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const unruly = "é\x1b[2J\r\n\t\a\x7f\u009b\u202e"

func TestSafe(t *testing.T) {
	t.Parallel()
	assert.Equal(t, `é\x1b[2J\r\n\t\a\x7f\u009b\u202e`+"\uFFFD", Safe(unruly+"\x9b"))
	assert.Equal(t, "\x1b[31m"+`\a`+"\x1b[0m", Palette{enabled: true}.Paint(Red, "\a"))
	assert.Equal(t, `\a`, Palette{}.Paint(Red, "\a"))
}

func TestJSONHasNoRawControlsAndKeepsItsValue(t *testing.T) {
	t.Parallel()
	var text strings.Builder
	require.NoError(t, WriteJSON(&text, unruly))
	assert.False(t, strings.ContainsFunc(strings.TrimSpace(text.String()), isControl))
	var got string
	require.NoError(t, json.Unmarshal([]byte(text.String()), &got))
	assert.Equal(t, unruly, got)
}
