package healthvm

import (
	"encoding/json"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// convert gives the Lua value of a part of the object.
func (s *state) convert(value any) lua.LValue {
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case json.Number:
		return lua.LString(value)
	case bool:
		return lua.LBool(value)
	case float64:
		return lua.LNumber(value)
	case int64:
		return lua.LNumber(value)
	case int32:
		return lua.LNumber(value)
	case int:
		return lua.LNumber(value)
	case []any:
		s.meter.objectBytes += tableBytes + len(value)*2*slotBytes
		table := s.l.CreateTable(len(value), 0)
		for _, item := range value {
			// Append drops a null, and leaves no hole.
			table.Append(s.convert(item))
		}
		return table
	case map[string]any:
		s.meter.objectBytes += tableBytes
		if s.lazy != nil {
			return s.lazy.add(value)
		}
		table := s.l.CreateTable(0, len(value))
		s.setFields(table, value, func(_ string, field any) lua.LValue { return s.convert(field) })
		return table
	}
	return lua.LNil
}

// setFields goes in sorted key order, because pairs and next follow the order of insertion.
func (s *state) setFields(table *lua.LTable, fields map[string]any, convert func(key string, field any) lua.LValue) {
	s.meter.objectBytes += len(fields) * entryBytes
	keys := make([]string, 0, 16)
	for key := range fields {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		table.RawSetString(key, convert(key, fields[key]))
	}
}
