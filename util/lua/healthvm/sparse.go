package healthvm

import (
	"sort"

	lua "github.com/yuin/gopher-lua"
)

const (
	// maxPadding is how many nils one store may add to a list. gopher-lua pads a list up to each whole-number key, so
	// seen[20261225] = true would take 324 MB.
	maxPadding = 1 << 12
	// A table with a far key for each denseSlots is taken for a list, up to a length of maxDenseList.
	denseSlots   = 64
	maxDenseList = maxMemory / slotBytes / 2
)

// farKeys is a metatable that holds the keys past the end of a table's list. Its own list has those keys in order, and
// its map has their values. Whatever needs the real list, or could see the metatable, pads the table first. So a script
// cannot tell.
type farKeys struct{ *lua.LTable }

// farMark is the metatable of every farKeys. No script can make it one.
var farMark lua.LValue = lua.LTrue

// listFunctions take a table first, and go round its metatable.
var listFunctions = []string{
	"getmetatable", "rawget", "rawset", "setmetatable", "unpack",
	"table.concat", "table.getn", "table.insert", "table.maxn", "table.remove", "table.sort",
}

var (
	farIndex = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		far, _ := farKeysOf(l.Get(1))
		meterOf(l).work(l, 1)
		if listIndex(l.Get(2)) == 0 {
			return 0
		}
		l.Push(far.RawGetH(l.Get(2)))
		return 1
	}}
	farNewIndex = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		table, key := l.ToTable(1), l.Get(2)
		if far, _ := farKeysOf(table); listIndex(key) > slotCount(table) {
			far.reserve(l, key)
			far.RawSetH(key, l.Get(3))
		} else {
			l.RawSet(table, key, l.Get(3))
		}
		return 0
	}}
	farLength = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
		far, _ := farKeysOf(l.Get(1))
		for i := far.Len(); i > 0; i-- {
			meterOf(l).work(l, 2)
			if far.RawGetH(far.RawGetInt(i)) != lua.LNil {
				l.Push(far.RawGetInt(i))
				return 1
			}
		}
		l.Push(lua.LNumber(l.ToTable(1).Len()))
		return 1
	}}
)

func farKeysOf(value lua.LValue) (farKeys, bool) {
	if table, ok := value.(*lua.LTable); ok {
		if metatable, ok := table.Metatable.(*lua.LTable); ok && metatable.Metatable == farMark {
			return farKeys{metatable}, true
		}
	}
	return farKeys{}, false
}

// keepFar makes room for a key past the end of a list, unless it is for gopher-lua to pad the list.
func keepFar(l *lua.LState, table *lua.LTable, key lua.LValue) bool {
	if table.Metatable == lua.LNil && listIndex(key) > slotCount(table)+maxPadding {
		meterOf(l).allocate(l, 3*tableBytes)
		metatable := l.CreateTable(1, 3)
		metatable.RawSetString("__index", farIndex)
		metatable.RawSetString("__newindex", farNewIndex)
		metatable.RawSetString("__len", farLength)
		table.Metatable, metatable.Metatable = metatable, farMark
	}
	far, ok := farKeysOf(table)
	if !ok {
		return false
	}
	// A list that is filled out of order is better off padded.
	far.reserve(l, key)
	if far.last() < min(far.Len()*denseSlots, maxDenseList) {
		far.padOnMeter(l, table)
	}
	return true
}

// after returns the place of the first key above index.
func (f farKeys) after(index int) int {
	return 1 + sort.Search(f.Len(), func(i int) bool { return listIndex(f.RawGetInt(i+1)) > index })
}

func (f farKeys) reserve(l *lua.LState, key lua.LValue) {
	meterOf(l).work(l, 2)
	if place := f.after(listIndex(key) - 1); f.RawGetInt(place) != key {
		meterOf(l).allocate(l, entryBytes)
		meterOf(l).work(l, (f.Len()-place)/(4*slotsPerStep))
		f.Insert(place, key)
	}
}

// next is Lua's, for a key that is nil or a list index. The far keys come between the list and the map.
func (f farKeys) next(l *lua.LState, table *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	slots := slotCount(table)
	if listIndex(key) <= slots {
		if next, value := table.Next(key); listIndex(next) > 0 {
			return next, value
		}
	}
	for i := f.after(listIndex(key)); i <= f.Len(); i++ {
		meterOf(l).work(l, callSteps)
		if f.RawGetH(f.RawGetInt(i)) != lua.LNil {
			return f.RawGetInt(i), f.RawGetH(f.RawGetInt(i))
		}
	}
	if slots == 0 {
		return table.Next(lua.LNil)
	}
	return table.Next(lua.LNumber(slots))
}

func (f farKeys) last() int {
	return listIndex(f.RawGetInt(f.Len()))
}

// pad makes table what it would be on stock.
func (f farKeys) pad(table *lua.LTable) {
	table.Metatable = lua.LNil
	for i := range f.Len() {
		table.RawSet(f.RawGetInt(i+1), f.RawGetH(f.RawGetInt(i+1)))
	}
}

func (f farKeys) padOnMeter(l *lua.LState, table *lua.LTable) {
	meterOf(l).pad(l, f.last()-slotCount(table))
	f.pad(table)
}

func padFirst(l *lua.LState, original lua.LGFunction) int {
	if far, ok := farKeysOf(l.Get(1)); ok {
		far.padOnMeter(l, l.ToTable(1))
	}
	return original(l)
}

// farField stands in for a far key while its table is being constructed.
type farField struct{ lua.LNumber }

// placeFarFields gives each farField of a new table its real key.
func placeFarFields(l *lua.LState, table *lua.LTable) {
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		if field, ok := key.(farField); ok {
			table.RawSetH(key, lua.LNil)
			meterOf(l).store(l, table, field.LNumber)
			l.SetTable(table, field.LNumber, value)
		}
	}
}
