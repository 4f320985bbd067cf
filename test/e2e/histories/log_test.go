package histories

import (
	"bufio"
	"regexp"
	"strings"
	"sync"
)

var applicationField = regexp.MustCompile(` application=(\S+)`)

// controllerLog follows the log, which alone shows a step of a sync that changed nothing.
type controllerLog struct {
	mu      sync.Mutex
	reader  *bufio.Reader
	partial string
	apps    map[string]activity
}

// activity is what the controller has logged about an Application.
type activity struct {
	lines int
	// begun and finished number the steps of its syncs.
	begun, finished int
}

func (l *controllerLog) activity(app string) activity {
	l.mu.Lock()
	defer l.mu.Unlock()
	for {
		text, err := l.reader.ReadString('\n')
		if l.partial += text; err != nil {
			return l.apps[app]
		}
		l.count(l.partial)
		l.partial = ""
	}
}

func (l *controllerLog) count(line string) {
	field := applicationField.FindStringSubmatch(line)
	if field == nil {
		return
	}
	a := l.apps[field[1]]
	a.lines++
	switch {
	case strings.Contains(line, `msg="Resuming in-progress operation`):
		a.begun++
	case strings.Contains(line, `msg="Finished processing requested app operation`):
		a.finished = a.begun
	case strings.Contains(line, `msg="Skipping retrying in-progress operation`):
		a.begun++
		a.finished = a.begun
	}
	l.apps[field[1]] = a
}
