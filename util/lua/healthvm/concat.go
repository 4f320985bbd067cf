package healthvm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// concat is the .. operator on all its arguments. Like the operator, it works from the right.
func concat(l *lua.LState) int {
	for last := l.GetTop(); last > 1; last = l.GetTop() {
		first := last
		for first > 1 && lua.LVCanConvToString(l.Get(first)) && lua.LVCanConvToString(l.Get(first-1)) {
			first--
		}
		if first == last {
			concatByMetamethod(l)
			continue
		}
		parts := make([]string, 0, 8)
		for i := first; i <= last; i++ {
			if l.Get(i).Type() == lua.LTNumber {
				meterOf(l).work(l, formatSteps)
			}
			parts = append(parts, l.Get(i).String())
		}
		l.SetTop(first - 1)
		l.Push(lua.LString(meterOf(l).join(l, parts)))
	}
	return 1
}

// join makes `m = m .. line` cost the line and not all of m, by keeping the last long result in a buffer that can grow.
func (m *meter) join(l *lua.LState, parts []string) string {
	const longText = 1024
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if len(parts[0]) < longText {
		m.allocate(l, size+2*allocatedBytesPerStep)
		return strings.Join(parts, "")
	}
	if parts[0] == m.growing.String() {
		m.allocate(l, size-len(parts[0])+2*allocatedBytesPerStep)
		parts = parts[1:]
	} else {
		m.allocate(l, size)
		m.growing.Reset()
		m.growing.Grow(size)
	}
	for _, part := range parts {
		m.growing.WriteString(part)
	}
	return m.growing.String()
}

// concatByMetamethod joins the top two values on the stack.
func concatByMetamethod(l *lua.LState) {
	left, right := l.Get(-2), l.Get(-1)
	method := l.GetMetaField(left, "__concat")
	if method == lua.LNil {
		method = l.GetMetaField(right, "__concat")
	}
	if method.Type() != lua.LTFunction {
		l.RaiseError("cannot perform concat operation between %v and %v", left.Type(), right.Type())
	}
	l.Insert(method, l.GetTop()-1)
	l.Call(2, 1)
}
