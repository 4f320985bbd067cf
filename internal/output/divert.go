package output

import (
	"bufio"
	"io"
	"os"
	"strings"
)

// DivertStdout sends whatever is written to os.Stdout to w, escaped, until restore is called. It returns the real
// standard output. Scripts print to os.Stdout, and that must not end up among the results.
func DivertStdout(w io.Writer) (stdout *os.File, restore func(), err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		lines := bufio.NewReader(reader)
		for more := true; more; {
			line, err := lines.ReadString('\n')
			if more = err == nil; line != "" {
				Linef(w, "script: %s", strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", " "))
			}
		}
	}()
	stdout, os.Stdout = os.Stdout, writer
	return stdout, func() {
		writer.Close()
		<-done
		reader.Close()
		os.Stdout = stdout
	}, nil
}
