package healthvm

import (
	"reflect"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// maxLazyReads is how often a map is read through its metatable before it is worth filling.
const maxLazyReads = 64

// lazyMaps converts the object's maps only as far as a script reads them. Each starts as an empty table whose metatable
// looks fields up in the object. It is filled, and loses that metatable, when it is iterated or written to. Lists are
// real tables from the start, so #, ipairs and the table library need no help.
//
// A script that could get at metatables would see through this, so it is only for the scripts that may share a state.
type lazyMaps struct {
	state     *state
	metatable *lua.LTable
}

type lazyMap struct {
	// table must come first: see unfilled.
	table  lua.LTable
	fields map[string]any
	reads  int
	// children are the tables that have been handed out, so that a field gives the same one each time.
	children []child
}

type child struct {
	key   string
	table lua.LValue
}

func (s *state) convertLazily() {
	z := &lazyMaps{state: s, metatable: s.l.CreateTable(0, 2)}
	z.metatable.RawSetString("__index", s.l.NewFunction(z.index))
	z.metatable.RawSetString("__newindex", s.l.NewFunction(z.newIndex))
	s.lazy, s.meter.lazy = z, z

	// These are all the functions within such a script's reach that read a map without asking its metatable.
	fillFirst := func(l *lua.LState, original lua.LGFunction) int {
		z.fill(l.Get(1))
		return original(l)
	}
	wrap(s.function("next"), fillFirst)
	wrap(iteratorOf(s.function("pairs")), fillFirst)
	wrap(s.function("os.time"), fillFirst)
	wrap(s.safeOSLoader(), func(l *lua.LState, load lua.LGFunction) int {
		results := load(l)
		wrap(l.GetField(l.Get(-1), "time").(*lua.LFunction), fillFirst)
		return results
	})
}

func (z *lazyMaps) add(fields map[string]any) *lua.LTable {
	m := &lazyMap{table: lua.LTable{Metatable: z.metatable}, fields: fields}
	return &m.table
}

// unfilled returns the lazyMap that value is the table of, or nil. z may be nil.
func (z *lazyMaps) unfilled(value lua.LValue) *lazyMap {
	table, ok := value.(*lua.LTable)
	if !ok || z == nil || table.Metatable != lua.LValue(z.metatable) {
		return nil
	}
	// Only add gives a table this metatable. A table has no other place for data that scripts cannot see.
	return (*lazyMap)(unsafe.Pointer(table))
}

func (z *lazyMaps) index(l *lua.LState) int {
	key, ok := l.Get(2).(lua.LString)
	if !ok {
		return 0
	}
	m := z.unfilled(l.Get(1))
	m.reads++
	if m.reads > maxLazyReads {
		z.fill(&m.table)
		l.Push(m.table.RawGetString(string(key)))
		return 1
	}
	value := m.child(string(key))
	if value == nil {
		value = z.state.convert(m.fields[string(key)])
		if value.Type() == lua.LTTable {
			m.children = append(m.children, child{string(key), value})
		}
	}
	l.Push(value)
	return 1
}

func (m *lazyMap) child(key string) lua.LValue {
	for _, c := range m.children {
		if c.key == key {
			return c.table
		}
	}
	return nil
}

func (z *lazyMaps) newIndex(l *lua.LState) int {
	z.fill(l.Get(1))
	l.RawSet(l.ToTable(1), l.Get(2), l.Get(3))
	return 0
}

// fill turns value into a plain table, if it is a lazy map.
func (z *lazyMaps) fill(value lua.LValue) {
	m := z.unfilled(value)
	if m == nil {
		return
	}
	// A table that is given no size takes room for 32 fields. One that table.insert has written to must be kept.
	if key, _ := m.table.Next(lua.LNil); key == lua.LNil {
		m.table = *z.state.l.CreateTable(0, max(len(m.fields), 1))
	}
	m.table.Metatable = lua.LNil
	z.state.setFields(&m.table, m.fields, func(key string, field any) lua.LValue {
		if table := m.child(key); table != nil {
			return table
		}
		return z.state.convert(field)
	})
	m.fields, m.children = nil, nil
}

// followChildren takes a census on to the tables that a lazy map has handed out. A script can store anything in them.
func (c *counter) followChildren(pointer reflect.Value) {
	if pointer.Type() != reflect.TypeFor[*lua.LTable]() {
		return
	}
	if m := c.lazy.unfilled((*lua.LTable)(pointer.UnsafePointer())); m != nil {
		for _, child := range m.children {
			c.pending = append(c.pending, reflect.ValueOf(child.table))
		}
	}
}

// keepKeysBoxed makes t.name run as t["name"], which means the same. gopher-lua would otherwise allocate a new copy of
// the name for each call of __index.
func keepKeysBoxed(proto *lua.FunctionProto) {
	for pc, word := range proto.Code {
		if inst := Instruction(word); inst.Op() == lua.OP_GETTABLEKS {
			proto.Code[pc] = uint32(inst.withOp(lua.OP_GETTABLE))
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		keepKeysBoxed(inner)
	}
}
