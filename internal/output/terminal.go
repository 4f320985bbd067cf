package output

import (
	"fmt"
	"os"

	"golang.org/x/term"
)

// Color is an ANSI code. All are of one length, so a column stays aligned if every cell in it is painted.
type Color string

// The colors.
const (
	Red     Color = "31"
	Green   Color = "32"
	Yellow  Color = "33"
	Magenta Color = "35"
	Cyan    Color = "36"
	Plain   Color = "39"
)

// Palette colors text. The zero Palette leaves it plain.
type Palette struct{ enabled bool }

// PaletteFor colors only what goes to a terminal, and honors NO_COLOR.
func PaletteFor(file *os.File) Palette {
	return Palette{enabled: takesEscapes(file) && os.Getenv("NO_COLOR") == ""}
}

// Paint returns Safe(text) in a color.
func (p Palette) Paint(color Color, text string) string {
	if !p.enabled {
		return Safe(text)
	}
	return "\x1b[" + string(color) + "m" + Safe(text) + "\x1b[0m"
}

// ShowStatusf shows progress, if standard error is a terminal, in one line that is written over. An empty status clears
// it, which must be done before anything else is written.
func ShowStatusf(format string, args ...any) {
	if takesEscapes(os.Stderr) {
		fmt.Fprint(os.Stderr, "\r\x1b[K", Safe(fmt.Sprintf(format, args...)))
	}
}

func takesEscapes(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
