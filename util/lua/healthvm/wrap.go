package healthvm

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// wrapper stands in for a library function. Calling original adds no Lua frame, so errors read as they would without it.
type wrapper func(l *lua.LState, original lua.LGFunction) int

// wrap changes fn in place, so that no other name for it escapes. It ignores nil.
func wrap(fn *lua.LFunction, w wrapper) {
	if fn != nil {
		original := fn.GFunction
		fn.GFunction = func(l *lua.LState) int { return w(l, original) }
	}
}

// function returns a library function such as "pairs" or "string.rep", or nil if its library is not open.
func (s *state) function(name string) *lua.LFunction {
	table := s.l.G.Global
	if library, member, ok := strings.Cut(name, "."); ok {
		if table, ok = table.RawGetString(library).(*lua.LTable); !ok {
			return nil
		}
		name = member
	}
	fn, _ := table.RawGetString(name).(*lua.LFunction)
	return fn
}

// safeOSLoader returns the function that makes the table for require("os"). It makes a new one on each call.
func (s *state) safeOSLoader() *lua.LFunction {
	preload := s.l.GetField(s.l.GetGlobal(lua.LoadLibName), "preload")
	return s.l.GetField(preload, lua.OsLibName).(*lua.LFunction)
}
