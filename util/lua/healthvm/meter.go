package healthvm

import (
	"context"
	"fmt"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// The limits on one run.
const (
	// maxSteps is in steps of a few Lua instructions. Dearer work counts as the steps that would take as long: a
	// step is at least 10 ns of what stock would do, and at most about 100 ns of what is done here.
	maxSteps            = 10_000_000
	instructionsPerStep = 4
	// maxMemory is what a script may hold at one time, beside the object.
	maxMemory = 16 << 20
)

// maxDuration is the backstop for work that no count foresaw. Only tests change it.
var maxDuration = 10 * time.Second

// Estimates, for gopher-lua on a 64-bit machine.
const (
	slotBytes  = 16  // in a list
	entryBytes = 200 // in a map
	tableBytes = 800 // with a few fields
	// mapTableBytes is for a table with fields that gopher-lua makes itself.
	mapTableBytes = 3072

	// allocatedBytesPerStep can be allocated and filled in the time of a step.
	allocatedBytesPerStep = 64
	// scannedBytesPerStep can be hashed, checked for equality or searched for a byte in the time of a step.
	scannedBytesPerStep = 1024
	// assumedBytesPerStep covers the small allocations that nothing reports, such as numbers and named fields.
	assumedBytesPerStep = 128

	stepsBetweenChecks = 256
)

var (
	errSteps  = fmt.Errorf("the script took more than %d steps", maxSteps)
	errMemory = fmt.Errorf("the script needs more than %d MiB of memory", maxMemory>>20)

	closedChannel = func() <-chan struct{} {
		c := make(chan struct{})
		close(c)
		return c
	}()
)

// meter holds one run to the limits. It is the state's context, because gopher-lua calls Done before every instruction.
// Once a limit is passed every instruction fails, so pcall cannot carry on. It is for one goroutine only.
type meter struct {
	context.Context
	l *lua.LState
	// lazy is the state's, and lasts from run to run.
	lazy *lazyMaps

	steps, nextCheck int
	instructions     int
	started          time.Time

	// allocated is an estimate, since the last census. The next is due when it passes headroom.
	allocated, headroom int
	// held is what the last census found. While that stays level, slack puts off the next.
	held, slack int
	// objectBytes is the size of what has been converted of the object, which the script is not charged for.
	objectBytes int
	// callersBytes is held by the scripts that wait for this one's verdict.
	callersBytes int

	// second passes from guardStore or guardOrder to guardSecond.
	second lua.LValue
	// growing is the last long result of the .. operator.
	growing strings.Builder
	// subject is the last long string that parts were taken from, and detached is how much of it has been copied.
	subject  *byte
	detached int
	// loadsCode is set once the script has compiled code of its own.
	loadsCode bool

	done <-chan struct{}
	err  error
}

func meterOf(l *lua.LState) *meter {
	return l.Context().(*meter)
}

func (m *meter) start(l *lua.LState) {
	*m = meter{Context: context.Background(), l: l, lazy: m.lazy, nextCheck: stepsBetweenChecks, headroom: maxMemory}
	l.SetContext(m)
}

// finish returns the limit that the run passed, if any.
func (m *meter) finish() error {
	m.growing.Reset()
	m.subject = nil
	return m.err
}

// Done counts an instruction.
func (m *meter) Done() <-chan struct{} {
	m.instructions++
	if m.instructions%instructionsPerStep == 0 {
		m.steps++
		if m.steps >= m.nextCheck {
			m.check()
		}
	}
	return m.done
}

// Err is called only when the channel from Done is closed.
func (m *meter) Err() error {
	return m.err
}

// work charges for steps that the running function of l is about to take, or has just taken.
func (m *meter) work(l *lua.LState, steps int) {
	if m.steps += steps; m.steps >= m.nextCheck {
		m.check()
	}
	if m.err != nil {
		l.RaiseError("%v", m.err)
	}
}

// allocate charges for memory that the running function of l is about to take.
func (m *meter) allocate(l *lua.LState, bytes int) {
	m.checkMemory(bytes)
	m.work(l, bytes/allocatedBytesPerStep)
}

func (m *meter) check() {
	m.nextCheck = m.steps + stepsBetweenChecks
	m.allocated += stepsBetweenChecks * assumedBytesPerStep
	m.checkMemory(0)
	// Most runs end before the first check, and never read the clock.
	if m.started.IsZero() {
		m.started = time.Now()
	}
	if m.steps > maxSteps {
		m.exceed(errSteps)
	} else if time.Since(m.started) > maxDuration {
		m.stop(context.DeadlineExceeded)
	}
}

// checkMemory does not hold garbage against a script. When the estimate says that the limit may be near, a census finds
// what is really held.
func (m *meter) checkMemory(wanted int) {
	m.allocated += wanted
	if max(m.allocated-m.slack, wanted) <= m.headroom+m.objectBytes || m.err != nil {
		return
	}
	bytes, values := census(m.l, maxMemory+m.objectBytes)
	held := max(bytes-m.objectBytes, 0)
	if m.callersBytes+held+wanted > maxMemory {
		m.exceed(errMemory)
	}
	// The script does not pay for looking through the object.
	steps := values * held / bytes / 3
	m.steps += steps
	// A script that holds much, and only makes garbage, would otherwise spend most of its steps here.
	m.slack = 0
	if held < m.held+maxMemory/16 {
		m.slack = min(8*steps*assumedBytesPerStep, 4*maxMemory)
	}
	m.held = held
	m.allocated, m.headroom = wanted, max(maxMemory-m.callersBytes-held, maxMemory/4)
}

// exceed stops the run for a counted limit. That is reached on the same line every time, so the error can name it.
func (m *meter) exceed(limit error) {
	level := 0
	for strings.HasPrefix(m.l.Where(level), "[G]") {
		level++
	}
	m.stop(fmt.Errorf("%s %w", m.l.Where(level), limit))
}

func (m *meter) stop(err error) {
	if m.err == nil {
		m.err, m.done = err, closedChannel
	}
}
