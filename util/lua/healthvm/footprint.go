package healthvm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

var (
	// reflective are the globals through which a script can change or inspect its state in ways that its bytecode does
	// not show.
	reflective = []string{
		"_G", "actionParams", "channel", "coroutine", "debug", "getfenv", "getmetatable", "io", "load",
		"loadstring", "module", "newproxy", "package", "rawget", "rawset", "setfenv", "setmetatable",
	}
	// sharedLibraries stay as they are so long as a script only picks functions out of them.
	sharedLibraries = []string{lua.MathLibName, lua.OsLibName, lua.StringLibName, lua.TabLibName}
)

// footprint is what a script can leave behind in the state that runs it.
type footprint struct {
	// needsOwnState is set if that may be more than its globals.
	needsOwnState bool
	// globals are those that it assigns.
	globals []string
}

func footprintOf(proto *lua.FunctionProto) footprint {
	var f footprint
	f.scan(proto)
	slices.Sort(f.globals)
	f.globals = slices.Compact(f.globals)
	return f
}

func (f *footprint) scan(proto *lua.FunctionProto) {
	for pc, word := range proto.Code {
		switch inst := Instruction(word); inst.Op() {
		case lua.OP_SETGLOBAL:
			f.globals = append(f.globals, proto.Constants[inst.Bx()].String())
		case lua.OP_GETGLOBAL:
			f.needsOwnState = f.needsOwnState || !isHarmlessRead(proto, pc)
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		f.scan(inner)
	}
}

// isHarmlessRead judges the read of a global at pc. Every function ends in a return, so there is a next instruction.
func isHarmlessRead(proto *lua.FunctionProto, pc int) bool {
	read, next := Instruction(proto.Code[pc]), Instruction(proto.Code[pc+1])
	switch name := proto.Constants[read.Bx()].String(); {
	case slices.Contains(sharedLibraries, name):
		// library.member, where the member takes the library's register, and is not string.__index, the library itself.
		return next.Op() == lua.OP_GETTABLEKS && next.A() == read.A() && next.B() == read.A() &&
			next.C()&ConstantFlag != 0 && proto.Constants[next.C()&^ConstantFlag] != lua.LString("__index")
	case name == "require":
		if next.Op() != lua.OP_LOADK || proto.Constants[next.Bx()] != lua.LString(lua.OsLibName) {
			return false
		}
		call := Instruction(proto.Code[pc+2])
		return call.Op() == lua.OP_CALL && call.A() == read.A()
	default:
		return !slices.Contains(reflective, name)
	}
}
