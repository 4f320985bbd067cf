package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/kballard/go-shellquote"
)

// lifeline ends child processes when this one ends, even by a panic or SIGKILL, on Linux and macOS alike. It is a named
// pipe that only this process holds open for writing. Beside each child waits a reader, which kills the child's process
// group when the pipe closes.
type lifeline struct {
	pipe *os.File
}

func newLifeline(dir string) (lifeline, error) {
	name := filepath.Join(dir, "lifeline")
	if err := syscall.Mkfifo(name, 0o600); err != nil {
		return lifeline{}, fmt.Errorf("creating %s: %w", name, err)
	}
	pipe, err := os.OpenFile(name, os.O_RDWR, 0)
	return lifeline{pipe: pipe}, err
}

// tie writes a script that becomes binary. The script must be started in a process group of its own, except with
// --help, which is how envtest looks for flags. cleanup is a command for what killing the group does not end.
func (l lifeline) tie(script, binary string, cleanup ...string) error {
	// The reader is a writer too while it opens the pipe, or it would block for good on one that is already cut.
	const template = `#!/bin/sh
if [ "$1" != --help ]; then
	{ (exec 3<>%[1]s <%[1]s; exec 3>&-; read -r _); %[3]s
	kill -s KILL -- -$$; } >/dev/null 2>&1 &
fi
exec %[2]s "$@"
`
	return os.WriteFile(script, fmt.Appendf(nil, template, shellquote.Join(l.pipe.Name()), shellquote.Join(binary), shellquote.Join(cleanup...)), 0o700)
}

func (l lifeline) cut() error {
	return l.pipe.Close()
}
