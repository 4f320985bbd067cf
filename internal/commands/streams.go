package commands

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"argocd-health/internal/input"
	"argocd-health/internal/output"
)

// streams are where a command reads and writes. Results go to out, and everything else to standard error.
type streams struct {
	in  io.Reader
	out *bufio.Writer
	// format is the value of -o.
	format *choices[string]
	// palette colors what goes to out.
	palette output.Palette
	// muteScripts drops what scripts print from now on.
	muteScripts func()
	// lastWarnings come after the results, and after all that scripts have printed.
	lastWarnings []string
}

func (s *streams) addOutputFlag(cmd *cobra.Command) {
	s.format.register(cmd, "output", "o", "Output format")
}

// finish prints a command's result as -o asks, and returns errFailed if the command has found something.
func (s *streams) finish(asJSON any, printText func(), found bool) error {
	if !s.format.has("json") {
		printText()
	} else if err := output.WriteJSON(s.out, asJSON); err != nil {
		return err
	}
	if found {
		return errFailed
	}
	return nil
}

// notef writes a line to standard error. It flushes out first, so that a terminal shows both in order.
func (s *streams) notef(format string, args ...any) {
	s.out.Flush() // The writer keeps an error, and the final flush reports it.
	output.Linef(os.Stderr, format, args...)
}

func (s *streams) warnf(format string, args ...any) {
	s.notef("warning: "+format, args...)
}

func (s *streams) warnLastf(format string, args ...any) {
	s.lastWarnings = append(s.lastWarnings, fmt.Sprintf(format, args...))
}

func (s *streams) resources() input.Reader {
	return input.Reader{Stdin: s.in, Skipped: func(doc input.Document) { s.warnf("%s: skipped, as it is not a resource", doc) }}
}

// count writes "1 test" or "2 tests".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
