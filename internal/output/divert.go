package output

import (
	"bufio"
	"io"
	"os"
	"strings"
)

// DivertStdout sends what is written to os.Stdout on to w, escaped. Scripts print there, and that must not end up among
// the results. stop waits until w has it all. Whatever is written after that is dropped.
func DivertStdout(w io.Writer) (stop func(), err error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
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
	os.Stdout = writer
	return func() {
		writer.Close()
		<-done
	}, nil
}
