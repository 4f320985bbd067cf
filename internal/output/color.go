package output

import (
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
	return Palette{enabled: term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

// Paint returns Safe(text) in a color.
func (p Palette) Paint(color Color, text string) string {
	if !p.enabled {
		return Safe(text)
	}
	return "\x1b[" + string(color) + "m" + Safe(text) + "\x1b[0m"
}
