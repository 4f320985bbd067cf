package healthvm

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"
)

// serialsKey is where the registry holds the serial numbers, once there are any.
const serialsKey = "_SERIALS"

// hideAddresses makes a table or function print with a serial number. Its address would change the message on every run.
func (s *state) hideAddresses() {
	wrap(s.function("tostring"), func(l *lua.LState, original lua.LGFunction) int {
		if l.GetMetaField(l.Get(1), "__tostring").Type() != lua.LTFunction {
			replaceByName(l, 1)
		}
		return original(l)
	})
	// With a verb such as %d, string.format would even print the insides of the Go value.
	wrap(s.function("string.format"), func(l *lua.LState, original lua.LGFunction) int {
		for i := 2; i <= l.GetTop(); i++ {
			replaceByName(l, i)
		}
		return original(l)
	})
}

func replaceByName(l *lua.LState, argument int) {
	value := l.Get(argument)
	switch value.Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber, lua.LTString:
		return
	}
	serials, ok := l.G.Registry.RawGetString(serialsKey).(*lua.LTable)
	if !ok {
		serials = l.NewTable()
		l.G.Registry.RawSetString(serialsKey, serials)
	}
	if serials.RawGet(value) == lua.LNil {
		serials.Append(lua.LString(fmt.Sprintf("%s: 0x%08x", value.Type(), serials.Len()+1)))
		serials.RawSet(value, serials.RawGetInt(serials.Len()))
	}
	l.Replace(argument, serials.RawGet(value))
}
