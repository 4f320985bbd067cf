package healthvm

import (
	"strings"
	"unicode/utf8"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// maxFormatWidth is fmt's own limit, and string.format is fmt.Sprintf.
const maxFormatWidth = 1_000_000

// meterCopy is for functions that work through a copy of their first argument.
func meterCopy(l *lua.LState, original lua.LGFunction) int {
	text, _ := l.Get(1).(lua.LString)
	m := meterOf(l)
	m.allocate(l, len(text))
	m.work(l, callSteps/2+len(text)/48)
	// One character outside ASCII makes all of them slow.
	if utf8.RuneCountInString(string(text)) < len(text) || !utf8.ValidString(string(text)) {
		m.work(l, len(text)/6)
	}
	return original(l)
}

func meterRep(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).allocate(l, product(len(l.CheckString(1)), l.CheckInt(2)))
	return original(l)
}

func meterSub(l *lua.LState, original lua.LGFunction) int {
	subject := l.CheckString(1)
	return detach(l, subject, original(l))
}

// detach copies the results that are small parts of a long subject. They would keep all of it alive, unseen by a census.
// Once the copies of one subject add up to its length, they stand for it.
func detach(l *lua.LState, subject string, results int) int {
	const longSubject = 1024
	if len(subject) < longSubject {
		return results
	}
	m := meterOf(l)
	if data := unsafe.StringData(subject); data != m.subject {
		m.subject, m.detached = data, 0
	}
	for i := -results; i < 0 && m.detached < len(subject); i++ {
		if part, ok := l.Get(i).(lua.LString); ok && len(part) < len(subject)/2 {
			m.detached += len(part)
			m.allocate(l, len(part))
			l.Replace(i, lua.LString(strings.Clone(string(part))))
		}
	}
	return results
}

func meterFormat(l *lua.LState, original lua.LGFunction) int {
	format := l.CheckString(1)
	verbs, padding, growth := 0, 0, 1
	for _, rest, found := strings.Cut(format, "%"); found; _, rest, found = strings.Cut(rest, "%") {
		verbs++
		number := 0
		for rest != "" && strings.ContainsAny(rest[:1], "0123456789+-#. []") {
			if digit := int(rest[0] - '0'); digit <= 9 {
				number = min(10*number+digit, maxFormatWidth)
			} else {
				padding, number = padding+number, 0
			}
			// %[1]s uses an argument again.
			if rest[0] == '[' {
				growth++
			}
			rest = rest[1:]
		}
		padding += number
		if rest != "" && strings.ContainsAny(rest[:1], "qxX") {
			growth = max(growth, 4)
		}
	}
	m := meterOf(l)
	// The text is built in a buffer, and then copied.
	m.allocate(l, 2*(padding+product(growth, argumentBytes(l))))
	m.work(l, formatSteps*(verbs+1)+argumentBytes(l)/16)
	return original(l)
}
