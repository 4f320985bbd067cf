package healthvm

import (
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	// callStackBytes is the part of a coroutine that a census does not visit.
	callStackBytes = 20 << 10
	emptyMapBytes  = 48
	// lookupValues could be looked at in the time of one operation on a map.
	lookupValues = 8
	// minSharedString is the length from which a string is counted once, however many references it has.
	minSharedString = 64
)

var (
	valueType  = reflect.TypeFor[lua.LValue]()
	threadType = reflect.TypeFor[lua.LState]()
	protoType  = reflect.TypeFor[lua.FunctionProto]()
)

// census returns the size of what the script in l can still reach, and how many values it looked at. It gives up above
// ceiling. It reads by reflection, since gopher-lua has no API for registers, for the nils that pad a sparse list or
// for the deleted keys that a table keeps.
func census(l *lua.LState, ceiling int) (bytes, values int) {
	c := counter{seen: map[extent]bool{}, lazy: meterOf(l).lazy}
	c.countsCode = meterOf(l).loadsCode
	// The globals count by their values alone: the names that earlier scripts left in a reused state must not matter.
	c.isNew(reflect.ValueOf(l.G.Global), 0)
	l.G.Global.ForEach(func(name, value lua.LValue) {
		c.bytes += entryBytes + stringLen(name)
		c.visit(reflect.ValueOf(value))
	})
	c.visit(reflect.ValueOf(l))
	// Pointers wait in a list, so that a long chain of tables does not need a deep stack.
	for len(c.pending) > 0 && c.bytes <= ceiling {
		next := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.visit(next)
	}
	return c.bytes, c.values
}

type counter struct {
	countsCode    bool
	bytes, values int
	seen          map[extent]bool
	pending       []reflect.Value
	lazy          *lazyMaps
}

// extent is an address and a length.
type extent [2]uintptr

func (c *counter) isNew(v reflect.Value, length int) bool {
	c.values += lookupValues
	before := len(c.seen)
	c.seen[extent{v.Pointer(), uintptr(length)}] = true
	return len(c.seen) > before
}

func (c *counter) visit(v reflect.Value) {
	c.values++
	switch v.Kind() {
	case reflect.String:
		if v.Len() < minSharedString || c.isNew(v, v.Len()) {
			c.bytes += slotBytes + v.Len()
		}
	case reflect.Float64:
		c.bytes += 8
	case reflect.Interface:
		// Other interfaces lead to the meter, and to the dead frames of the call stack.
		if !v.IsNil() && (v.Type() == valueType || v.NumMethod() == 0) {
			c.visit(v.Elem())
		}
	case reflect.Pointer:
		c.follow(v)
	case reflect.Struct:
		for _, field := range v.Fields() {
			c.visit(field)
		}
	case reflect.Slice:
		c.bytes += v.Cap() * int(v.Type().Elem().Size())
		// Slices of numbers are gopher-lua's own, and how full they are depends on earlier runs.
		if kind := v.Type().Elem().Kind(); kind == reflect.Interface || kind == reflect.Pointer {
			for i := range v.Len() {
				c.visit(v.Index(i))
			}
		}
	case reflect.Map:
		if !v.IsNil() {
			c.bytes += emptyMapBytes
		}
		if v.Len() > 0 {
			c.bytes += max(8, 2*v.Len()) * int(v.Type().Key().Size()+v.Type().Elem().Size())
			for entry := v.MapRange(); entry.Next(); c.values += lookupValues {
				// A table has each of its keys in a slice too.
				c.visit(entry.Value())
			}
		}
	}
}

// follow keeps to gopher-lua's own types, and leaves out compiled code that all runs share.
func (c *counter) follow(pointer reflect.Value) {
	target := pointer.Type().Elem()
	if pointer.IsNil() || target.Size() == 0 || target == protoType && !c.countsCode || !strings.HasPrefix(target.PkgPath(), threadType.PkgPath()) || !c.isNew(pointer, 0) {
		return
	}
	c.bytes += int(target.Size())
	if target == threadType {
		c.bytes += callStackBytes
	}
	c.pending = append(c.pending, pointer.Elem())
	c.followChildren(pointer)
}
