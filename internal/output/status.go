package output

import (
	"fmt"
	"os"

	"golang.org/x/term"
)

// StatusLine shows progress on a terminal, in one line that is written over. The zero StatusLine shows nothing.
type StatusLine struct{ terminal *os.File }

// StatusLineFor shows nothing unless file is a terminal.
func StatusLineFor(file *os.File) StatusLine {
	if !term.IsTerminal(int(file.Fd())) || os.Getenv("TERM") == "dumb" {
		return StatusLine{}
	}
	return StatusLine{file}
}

// Showf replaces the line.
func (l StatusLine) Showf(format string, args ...any) {
	if l.terminal != nil {
		fmt.Fprint(l.terminal, "\r\x1b[K", Safe(fmt.Sprintf(format, args...)))
	}
}

// Clear must be called before anything else is written.
func (l StatusLine) Clear() {
	l.Showf("")
}
