package output

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/term"
)

func TestColorIsForTerminalsThatWantIt(t *testing.T) {
	t.Setenv("TERM", "xterm")
	t.Setenv("NO_COLOR", "")
	file, err := os.CreateTemp(t.TempDir(), "")
	require.NoError(t, err)
	defer file.Close()
	assert.False(t, PaletteFor(file).enabled)

	pty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || !term.IsTerminal(int(pty.Fd())) {
		t.Skip("this system gives no terminal to test with")
	}
	defer pty.Close()
	assert.True(t, PaletteFor(pty).enabled)
	t.Setenv("NO_COLOR", "1")
	assert.False(t, PaletteFor(pty).enabled)
}
