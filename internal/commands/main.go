// Package commands is the command line of argocd-health. Each command has a file with its name, which holds its flags,
// its help and what it prints. They leave reading to input, settings and live, and judging to judge.
package commands

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"

	"github.com/go-logr/logr"
	"github.com/sirupsen/logrus"
	"k8s.io/klog/v2"

	"argocd-health/internal/output"
)

// The exit codes.
const (
	exitOK       = 0
	exitFailed   = 1
	exitBadInput = 2
)

// errFailed ends a command that did its job and has already printed what is wrong.
var errFailed = errors.New("failed")

// Main runs the command line, and returns the exit code.
func Main() int {
	// The libraries log faults, such as a key that does not compile, which the commands already report.
	logrus.SetOutput(io.Discard)
	klog.SetLogger(logr.Discard())

	switch err := run(); {
	case err == nil:
		return exitOK
	case errors.Is(err, errFailed):
		return exitFailed
	default:
		printError(err)
		return exitBadInput
	}
}

func run() error {
	s := &streams{in: os.Stdin, out: bufio.NewWriter(os.Stdout), palette: output.PaletteFor(os.Stdout), format: oneOf("text", "json")}
	var err error
	if s.muteScripts, err = output.DivertStdout(os.Stderr); err != nil {
		return err
	}
	err = newRootCommand(s).Execute()
	err = cmp.Or(s.out.Flush(), err)
	s.muteScripts()
	for _, warning := range s.lastWarnings {
		s.warnf("%s", warning)
	}
	return err
}

func printError(err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			printError(each)
		}
		return
	}
	output.Linef(os.Stderr, "error: %s", output.Cut(err.Error()))
}
