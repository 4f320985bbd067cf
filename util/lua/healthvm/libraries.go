package healthvm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// NotAllowed follows the name of what is not Allowed, in the error of a script that uses it.
const NotAllowed = " is not allowed in a health script"

// Allowed is all that a script gets, by library. None of it reaches a file, the environment or another process. It must
// not be modified.
var Allowed = map[string][]string{
	lua.BaseLibName: strings.Fields(`_G _GOPHER_LUA_VERSION _VERSION actionParams assert collectgarbage error getfenv
		getmetatable ipairs load loadstring module newproxy next obj pairs pcall print rawequal rawget rawset require select
		setfenv setmetatable tonumber tostring type unpack xpcall`),
	lua.CoroutineLibName: strings.Fields("create resume running status wrap yield"),
	lua.DebugLibName:     strings.Fields("traceback"),
	lua.LoadLibName:      strings.Fields("config loaded preload seeall"),
	lua.MathLibName: strings.Fields(`abs acos asin atan atan2 ceil cos cosh deg exp floor fmod frexp huge ldexp log log10 max
		min mod modf pi pow rad random randomseed sin sinh sqrt tan tanh`),
	lua.OsLibName:     strings.Fields("clock date difftime setlocale time"),
	lua.StringLibName: strings.Fields("__index byte char dump find format gfind gmatch gsub len lower match rep reverse sub upper"),
	lua.TabLibName:    strings.Fields("concat getn insert maxn remove sort"),
}

// OpenLibraries are those of Allowed that a script gets only with useOpenLibs. require("os") works without it.
var OpenLibraries = []string{lua.StringLibName, lua.MathLibName, lua.OsLibName, lua.CoroutineLibName, lua.DebugLibName}

// closeLibraries puts a refusal in place of every global and library member that is not allowed.
func closeLibraries(l *lua.LState) {
	// The first loader of require looks in package.preload. The others look in files.
	loaders := l.GetField(l.GetGlobal(lua.LoadLibName), "loaders").(*lua.LTable)
	for loaders.Len() > 1 {
		loaders.Remove(loaders.Len())
	}
	loaders.Append(l.NewFunction(func(l *lua.LState) int {
		l.Push(lua.LString("loading a file" + NotAllowed))
		return 1
	}))

	l.G.Global.ForEach(func(key, value lua.LValue) {
		name := key.String()
		if slices.Contains(Allowed[lua.BaseLibName], name) {
			return
		}
		library, ok := value.(*lua.LTable)
		if !ok {
			l.G.Global.RawSet(key, refusal(l, name, value))
			return
		}
		library.ForEach(func(member, value lua.LValue) {
			if !slices.Contains(Allowed[name], member.String()) {
				library.RawSet(member, refusal(l, name+"."+member.String(), value))
			}
		})
	})
}

// refusal stands in for value. Using it raises an error that names it, which nil would not.
func refusal(l *lua.LState, name string, value lua.LValue) lua.LValue {
	refuse := l.NewFunction(func(l *lua.LState) int {
		l.RaiseError("%s%s", name, NotAllowed)
		return 0
	})
	if value.Type() == lua.LTFunction {
		return refuse
	}
	metatable := l.CreateTable(0, 2)
	metatable.RawSetString("__index", refuse)
	metatable.RawSetString("__concat", refuse)
	return &lua.LUserData{Env: l.Env, Metatable: metatable}
}
