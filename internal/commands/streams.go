package commands

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"

	"argocd-health/internal/input"
	"argocd-health/internal/output"
)

// streams are where a command reads and writes. Results go to out, and everything else to err.
type streams struct {
	in  io.Reader
	out *bufio.Writer
	err io.Writer
	// palette colors what goes to out.
	palette output.Palette
	status  output.StatusLine
	scripts scriptOutput
	// lastWarnings come after the results, and after all that scripts have printed.
	lastWarnings []string
}

// scriptOutput passes what scripts print on to standard error.
type scriptOutput struct{ muted atomic.Bool }

func (o *scriptOutput) Write(text []byte) (int, error) {
	if o.muted.Load() {
		return len(text), nil
	}
	return os.Stderr.Write(text)
}

// notef writes a line to err. It flushes out first, so that a terminal shows both in order.
func (s *streams) notef(format string, args ...any) {
	s.out.Flush() // The writer keeps an error, and the final flush reports it.
	output.Linef(s.err, format, args...)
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

var statusColors = map[health.HealthStatusCode]output.Color{
	health.HealthStatusHealthy:     output.Green,
	health.HealthStatusSuspended:   output.Magenta,
	health.HealthStatusProgressing: output.Cyan,
	health.HealthStatusMissing:     output.Yellow,
	health.HealthStatusDegraded:    output.Red,
	health.HealthStatusUnknown:     output.Yellow,
}

func (s *streams) paintStatus(status health.HealthStatusCode) string {
	if color, ok := statusColors[status]; ok {
		return s.palette.Paint(color, string(status))
	}
	return s.palette.Paint(output.Plain, "-")
}

// count writes "1 test" or "2 tests".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
