package healthvm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxFormatWidth is fmt's own limit, and string.format is fmt.Sprintf.
const maxFormatWidth = 1_000_000

// meterCopy is for functions that work through a copy of their first argument.
func meterCopy(l *lua.LState, original lua.LGFunction) int {
	m, size := meterOf(l), stringLen(l.Get(1))
	m.allocate(l, 2*size)
	m.work(l, formatSteps/2+size/4)
	return original(l)
}

func meterRep(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).allocate(l, product(len(l.CheckString(1)), l.CheckInt(2)))
	return original(l)
}

func meterSub(l *lua.LState, original lua.LGFunction) int {
	subject := stringLen(l.Get(1))
	return detach(l, subject, original(l))
}

// detach copies the results that are small parts of a long subject. They would keep all of it alive, unseen by a census.
func detach(l *lua.LState, subject, results int) int {
	const longSubject = 1024
	for i := -results; i < 0 && subject >= longSubject; i++ {
		if part, ok := l.Get(i).(lua.LString); ok && len(part) < subject/2 {
			meterOf(l).allocate(l, len(part))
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
	m.work(l, 2*formatSteps*(verbs+1)+len(format)/8)
	return original(l)
}
