package healthvm

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// tracebackSteps is for each line of the traceback that gopher-lua builds for every error, even a caught one.
const tracebackSteps = 24

func meterPCall(l *lua.LState, original lua.LGFunction) int {
	if callee := l.Get(1); callee.Type() != lua.LTFunction && l.GetMetaField(callee, "__call").Type() != lua.LTFunction {
		return original(l)
	}
	return protectedCall(l, nil)
}

func meterXPCall(l *lua.LState, _ lua.LGFunction) int {
	l.CheckFunction(1)
	handler := l.CheckFunction(2)
	l.SetTop(1)
	return protectedCall(l, handler)
}

// protectedCall calls what is on the stack. gopher-lua's pcall would drop the traceback, which tells what an error cost.
func protectedCall(l *lua.LState, handler *lua.LFunction) int {
	m := meterOf(l)
	before := m.instructions
	failure, failed := errors.AsType[*lua.ApiError](l.PCall(l.GetTop()-1, lua.MultRet, handler))
	l.Insert(lua.LBool(!failed), 1)
	if failed {
		lines := strings.Count(failure.StackTrace, "\n")
		if strings.Contains(failure.StackTrace, "\n\t...\n") {
			// Lines were left out. The stack was no deeper than it is here, and a frame for every two instructions since.
			lines = stackDepth(l) + min((m.instructions-before)/2, lua.CallStackSize)
		}
		m.work(l, tracebackSteps*lines)
		m.allocate(l, 2*stringLen(failure.Object))
		l.Push(failure.Object)
	}
	return l.GetTop()
}

func meterTraceback(l *lua.LState, original lua.LGFunction) int {
	thread, ok := l.Get(1).(*lua.LState)
	if !ok {
		thread = l
	}
	meterOf(l).work(l, tracebackSteps*stackDepth(thread))
	meterOf(l).allocate(l, argumentBytes(l))
	return original(l)
}

// stackDepth counts tail calls too, and rounds up to a power of two.
func stackDepth(l *lua.LState) int {
	depth := 1
	for _, deeper := l.GetStack(depth); deeper; _, deeper = l.GetStack(depth) {
		depth *= 2
	}
	return depth
}
