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
		meterOf(l).checkMemory(l.ToInt(1))
		// The bytes are the most that a table or function may come to. Making one takes far fewer.
		meterOf(l).work(l, l.ToInt(1)/(3*allocatedBytesPerStep))
		return 0
	})
	// guardArgTable is for the table named arg, which gopher-lua builds on each call of a function that has ... for a
	// parameter and never uses it.
	guardArgTable = newGuard(func(l *lua.LState) int {
		meterOf(l).allocate(l, mapTableBytes)
		return 0
	})
	guardNothing = newGuard(func(*lua.LState) int { return 0 })
	// guardEqual is the == operator.
	guardEqual = newGuard(func(l *lua.LState) int {
		a, b := l.Get(1), l.Get(2)
		if stringLen(a) >= scannedBytesPerStep && stringLen(a) == stringLen(b) {
			meterOf(l).work(l, commonPrefix(a, b)/scannedBytesPerStep)
		}
		l.Push(lua.LBool(l.Equal(a, b)))
		return 1
	})
	// guardOrder(a, b) returns a, and then guardSecond() returns b, so that each is evaluated once.
	guardOrder = newGuard(func(l *lua.LState) int {
		m := meterOf(l)
		m.work(l, orderSteps(l.Get(1), l.Get(2)))
		m.second = l.Get(2)
		l.Pop(1)
		return 1
	})
	// guardRead returns its argument, which is about to be hashed.
	guardRead = newGuard(func(l *lua.LState) int {
		meterOf(l).read(l, l.Get(1))
		return 1
	})
	// guardStore(t, k) returns t, and then guardSecond() returns k.
	guardStore = newGuard(func(l *lua.LState) int {
		m := meterOf(l)
		m.store(l, l.ToTable(1), l.Get(2))
		m.second = l.Get(2)
		l.Pop(1)
		return 1
	})
	guardSecond = newGuard(func(l *lua.LState) int {
		l.Push(meterOf(l).second)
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
		if constant == lua.LString(guardArgTable) && proto.IsVarArg&lua.VarArgNeedsArg == 0 {
			constant = lua.LString(guardNothing)
		}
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

// read charges for hashing value.
func (m *meter) read(l *lua.LState, value lua.LValue) {
	m.work(l, stringLen(value)/scannedBytesPerStep)
}

// orderSteps is for a < b. gopher-lua compares strings one byte at a time.
func orderSteps(a, b lua.LValue) int {
	return commonPrefix(a, b) / 32
}

// commonPrefix is about the number of bytes that two strings start with alike. It is 0 for other values.
func commonPrefix(a, b lua.LValue) int {
	x, _ := a.(lua.LString)
	y, _ := b.(lua.LString)
	same := 0
	for end := 32; end <= min(len(x), len(y)) && x[same:end] == y[same:end]; end += end / 2 {
		same = end
	}
	return same
}
