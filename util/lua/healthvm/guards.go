package healthvm

import (
	"crypto/rand"
	"strings"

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
	// guardField returns its argument, a key in a table constructor.
	guardField = newGuard(func(l *lua.LState) int {
		meterOf(l).store(l, nil, l.Get(1))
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

// store charges for setting key in table, which may be nil. gopher-lua pads a list with nils up to any whole key below
// lua.MaxArrayIndex, so seen[20261225] = true takes 324 MB.
func (m *meter) store(l *lua.LState, table *lua.LTable, key lua.LValue) {
	number, _ := key.(lua.LNumber)
	index := int(number)
	if lua.LNumber(index) != number || index < 1 || index >= lua.MaxArrayIndex {
		m.read(l, key)
		m.allocate(l, entryBytes)
		return
	}
	padding := index
	if table != nil {
		if table.RawGetInt(index-1) != lua.LNil || table.RawGetInt(index) != lua.LNil {
			return
		}
		padding = max(index-table.Len(), 0)
	}
	m.allocate(l, padding*slotBytes)
	m.work(l, padding*2)
}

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
		parts, size := make([]string, 0, 8), 0
		for i := first; i <= last; i++ {
			if l.Get(i).Type() == lua.LTNumber {
				meterOf(l).work(l, formatSteps)
			}
			parts = append(parts, l.Get(i).String())
			size += len(parts[i-first])
		}
		meterOf(l).allocate(l, size+2*allocatedBytesPerStep)
		l.SetTop(first - 1)
		l.Push(lua.LString(strings.Join(parts, "")))
	}
	return 1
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
