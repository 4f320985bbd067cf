package healthvm

import (
	lua "github.com/yuin/gopher-lua"
)

// These replace loadstring and load, so that the code which they compile has guards too.

func loadString(l *lua.LState, _ lua.LGFunction) int {
	return loadSource(l, l.CheckString(1), l.OptString(2, chunkName))
}

func loadPieces(l *lua.LState, _ lua.LGFunction) int {
	reader, name := l.CheckFunction(1), l.OptString(2, "?")
	l.SetTop(0)
	l.Push(lua.LString(""))
	for {
		l.Push(reader)
		l.Call(0, 1)
		piece := l.Get(2)
		if piece == lua.LNil || piece == lua.LString("") {
			return loadSource(l, l.ToString(1), name)
		}
		if !lua.LVCanConvToString(piece) {
			return failToLoad(l, "reader function must return a string")
		}
		meterOf(l).checkMemory(stringLen(l.Get(1)))
		concat(l)
	}
}

func loadSource(l *lua.LState, source, name string) int {
	m := meterOf(l)
	m.loadsCode = true
	m.allocate(l, coroutineBytes+len(source)*allocatedBytesPerStep*2)
	// The compiler looks for each constant among all the earlier ones.
	m.work(l, product(len(source), len(source)/256))
	proto, err := compile(source, name)
	if err != nil {
		return failToLoad(l, err.Error())
	}
	l.Push(l.NewFunctionFromProto(proto))
	return 1
}

func failToLoad(l *lua.LState, why string) int {
	l.Push(lua.LNil)
	l.Push(lua.LString(why))
	return 2
}
