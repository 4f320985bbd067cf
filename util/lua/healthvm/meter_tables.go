package healthvm

import (
	"math/bits"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// gopher-lua's tables never shrink. A list keeps its nils and a map its deleted keys, and #, next and table.insert pass
// over them one by one. Only reflection can tell how many there are.
var (
	slotCount      = lengthOfField("array")
	keyCount       = lengthOfField("keys")
	stringKeyCount = lengthOfField("strdict")
	otherKeyCount  = lengthOfField("dict")
	placesField, _ = reflect.TypeFor[lua.LTable]().FieldByName("k2i")
)

// slotsPerStep can be passed over, or moved, in the time of a step.
const slotsPerStep = 24

func lengthOfField(name string) func(*lua.LTable) int {
	field, _ := reflect.TypeFor[lua.LTable]().FieldByName(name)
	return func(table *lua.LTable) int { return reflect.ValueOf(table).Elem().Field(field.Index[0]).Len() }
}

// length is table.Len, with a charge for finding it here and once more in the instruction or function that needs it.
func length(l *lua.LState, table *lua.LTable) int {
	n := table.Len()
	meterOf(l).work(l, 2*(slotCount(table)-n)/slotsPerStep)
	return n
}

// listIndex returns key if gopher-lua would keep it in the list part of a table, and otherwise 0.
func listIndex(key lua.LValue) int {
	number, _ := key.(lua.LNumber)
	if index := int(number); lua.LNumber(index) == number && index > 0 && index < lua.MaxArrayIndex {
		return index
	}
	return 0
}

// store charges for setting key in table, which may be nil.
func (m *meter) store(l *lua.LState, table *lua.LTable, key lua.LValue) {
	switch index := listIndex(key); {
	case index == 0:
		m.read(l, key)
		m.allocate(l, entryBytes)
	case table == nil:
		m.pad(l, min(index, maxPadding)-1)
	case index > slotCount(table) && !keepFar(l, table, key):
		m.pad(l, index-slotCount(table)-1)
	}
}

// pad charges for the nils that fill a list up to a new index.
func (m *meter) pad(l *lua.LState, slots int) {
	if slots > 0 {
		m.allocate(l, slots*slotBytes)
		m.work(l, slots)
	}
}

// rawStore is store for the functions that go round a metatable.
func (m *meter) rawStore(l *lua.LState, table *lua.LTable, key lua.LValue) {
	if index := listIndex(key); index > 0 {
		m.pad(l, index-slotCount(table)-1)
	} else {
		m.store(l, table, key)
	}
}

func meterRawSet(l *lua.LState, original lua.LGFunction) int {
	meterOf(l).rawStore(l, l.CheckTable(1), l.Get(2))
	return original(l)
}

func meterNext(l *lua.LState, original lua.LGFunction) int {
	table, key := l.CheckTable(1), l.Get(2)
	from := listIndex(key)
	inList := from > 0 || key == lua.LNil
	if far, ok := farKeysOf(table); ok && inList {
		original = func(l *lua.LState) int {
			next, value := far.next(l, table, key)
			l.Push(next)
			if next == lua.LNil {
				return 1
			}
			l.Push(value)
			return 2
		}
	}
	results := original(l)
	steps := 2 + 2*stringLen(key)/scannedBytesPerStep
	if inList {
		to, slots := listIndex(l.Get(-results)), slotCount(table)
		if to == 0 || from <= slots && slots < to {
			to = slots
		}
		steps += max(min(to, slots)-from, 0) / slotsPerStep
	}
	if next := l.Get(-results); listIndex(next) == 0 && keyCount(table) > stringKeyCount(table)+otherKeyCount(table) {
		// It may have passed over deleted keys.
		steps += max(placeOfKey(table, next, keyCount(table))-placeOfKey(table, key, 0), 0) / 2
	}
	meterOf(l).work(l, steps)
	return results
}

// placeOfKey is where key stands among all that the map of table has ever had.
func placeOfKey(table *lua.LTable, key lua.LValue, otherwise int) int {
	if place := reflect.ValueOf(table).Elem().Field(placesField.Index[0]).MapIndex(reflect.ValueOf(key)); place.IsValid() {
		return int(place.Int())
	}
	return otherwise
}

func meterLength(l *lua.LState, original lua.LGFunction) int {
	length(l, l.CheckTable(1))
	return original(l)
}

func meterUnpack(l *lua.LState, original lua.LGFunction) int {
	length(l, l.CheckTable(1))
	return meterValues(l, original)
}

func meterInsert(l *lua.LState, original lua.LGFunction) int {
	if position, ok := l.Get(2).(lua.LNumber); ok && l.GetTop() > 2 {
		meterOf(l).rawStore(l, l.CheckTable(1), lua.LNumber(int(position)))
		meterShift(l, int(position))
		return original(l)
	}
	return meterLength(l, original)
}

func meterRemove(l *lua.LState, original lua.LGFunction) int {
	meterShift(l, l.ToInt(2))
	return original(l)
}

// meterShift charges for moving the items of a list from position on, which is quicker than looking at them.
func meterShift(l *lua.LState, position int) {
	if position > 0 {
		meterOf(l).work(l, max(slotCount(l.CheckTable(1))-position, 0)/(4*slotsPerStep))
	}
}

// meterSort leaves the comparisons to report themselves where it can, since a list that is in order needs few.
func meterSort(l *lua.LState, original lua.LGFunction) int {
	items := slotCount(l.CheckTable(1))
	steps := items
	if l.GetTop() == 1 {
		l.Push(lessThan)
		steps = 0
	} else if l.CheckFunction(2).IsG {
		steps *= bits.Len(uint(items))
	}
	meterOf(l).work(l, steps)
	return original(l)
}

var lessThan = &lua.LFunction{IsG: true, GFunction: func(l *lua.LState) int {
	meterOf(l).work(l, 1+orderSteps(l.Get(1), l.Get(2)))
	l.Push(lua.LBool(l.LessThan(l.Get(1), l.Get(2))))
	return 1
}}

func meterTableConcat(l *lua.LState, original lua.LGFunction) int {
	table, separator := l.CheckTable(1), len(l.OptString(2, ""))
	n := length(l, table)
	first, last := max(l.OptInt(3, 1), 1), min(l.OptInt(4, n), n)
	size, steps := 0, 0
	for i := first; i <= last; i++ {
		item := table.RawGetInt(i)
		size, steps = size+stringLen(item), steps+1
		if item.Type() == lua.LTNumber {
			steps += formatSteps
		}
	}
	items := max(last-first+1, 0)
	meterOf(l).allocate(l, size+product(items-1, separator))
	meterOf(l).work(l, steps)
	return original(l)
}
