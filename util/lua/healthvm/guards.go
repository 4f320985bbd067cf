package healthvm

import (
	"crypto/rand"

	lua "github.com/yuin/gopher-lua"
)

// guard names a function that instrument makes scripts call. In the syntax tree it is a string that no script can
// guess, and linkGuards puts the function in place of that constant. So guards are in no table that a script can see.
type guard string

var (
	guardFunctions = map[lua.LValue]*lua.LFunction{}

	guardAllocate = newGuard(func(l *lua.LState) int {
		meterOf(l).allocate(l, l.ToInt(1))
		return 0
	})
	// guardRead returns its argument, which is about to be compared or hashed.
	guardRead = newGuard(func(l *lua.LState) int {
		meterOf(l).read(l, l.Get(1))
		return 1
	})
	// guardStore(t, k) returns t, and then guardStoreKey() returns k, so that each is evaluated once.
	guardStore = newGuard(func(l *lua.LState) int {
		m := meterOf(l)
		m.store(l, l.ToTable(1), l.Get(2))
		m.storeKey = l.Get(2)
		l.Pop(1)
		return 1
	})
	guardStoreKey = newGuard(func(l *lua.LState) int {
		l.Push(meterOf(l).storeKey)
		return 1
	})
	// guardField returns its argument, a key in a table constructor, or a stand-in that guardTable replaces.
	guardField = newGuard(func(l *lua.LState) int {
		meterOf(l).store(l, nil, l.Get(1))
		if listIndex(l.Get(1)) > maxPadding {
			l.Push(farField{l.ToNumber(1)})
		}
		return 1
	})
	guardTable = newGuard(func(l *lua.LState) int {
		placeFarFields(l, l.ToTable(1))
		return 1
	})
	// guardLength returns its argument, which # is about to measure.
	guardLength = newGuard(func(l *lua.LState) int {
		if table := l.ToTable(1); table != nil {
			length(l, table)
		}
		return 1
	})
	guardConcat = newGuard(concat)
)

func newGuard(fn lua.LGFunction) guard {
	name := rand.Text()
	guardFunctions[lua.LString(name)] = &lua.LFunction{IsG: true, GFunction: fn}
	return guard(name)
}

func linkGuards(proto *lua.FunctionProto) {
	for i, constant := range proto.Constants {
		if fn, ok := guardFunctions[constant]; ok {
			proto.Constants[i] = fn
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		linkGuards(inner)
	}
}

func stringLen(value lua.LValue) int {
	text, _ := value.(lua.LString)
	return len(text)
}

// read charges for going through value once.
func (m *meter) read(l *lua.LState, value lua.LValue) {
	m.work(l, stringLen(value)/32)
}
