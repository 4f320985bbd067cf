package lint

import (
	"cmp"
	"slices"

	glua "github.com/yuin/gopher-lua"

	"argocd-health/util/lua/healthvm"
)

var (
	// closedLibraries need useOpenLibs. require("os") works without it, but the global os does not. Nothing
	// opens io or channel.
	closedLibraries = []string{glua.StringLibName, glua.MathLibName, glua.OsLibName, glua.CoroutineLibName, glua.DebugLibName}
	// stringMethods, as in s:upper(), come from the string library.
	stringMethods = []string{"byte", "find", "format", "gfind", "gmatch", "gsub", "len", "lower", "match", "rep", "reverse", "sub", "upper"}
)

// libraryUse is the first use of a library.
type libraryUse struct {
	library string
	line    int
}

// names are the globals and methods that a script uses and defines. They are read from the bytecode, where a local, a
// string or a comment cannot be mistaken for one.
type names struct {
	uses []nameUse
	// own are the names that the script assigns, or tests before use.
	own map[name]bool
}

type name struct {
	text     string
	isMethod bool
}

type nameUse struct {
	name
	libraryUse
}

// Libraries returns those that a script uses, and that need useOpenLibs.
func Libraries(text string) (libraries []string) {
	if proto, err := compile(text); err == nil {
		for _, use := range libraryUses(proto) {
			libraries = append(libraries, use.library)
		}
	}
	return libraries
}

// libraryUses returns the closed libraries that a script uses on any path, in the order of their first use.
func libraryUses(proto *glua.FunctionProto) []libraryUse {
	n := names{own: map[name]bool{}}
	n.collect(proto)
	slices.SortStableFunc(n.uses, func(a, b nameUse) int { return cmp.Compare(a.line, b.line) })
	var uses []libraryUse
	for _, use := range n.uses {
		if !n.own[use.name] && !slices.ContainsFunc(uses, func(u libraryUse) bool { return u.library == use.library }) {
			uses = append(uses, use.libraryUse)
		}
	}
	return uses
}

func (n *names) collect(proto *glua.FunctionProto) {
	constant := func(index int) string {
		if index < 0 || index >= len(proto.Constants) {
			return ""
		}
		return glua.LVAsString(proto.Constants[index])
	}
	// The last instruction is always a return, so it can be skipped.
	for pc := range len(proto.Code) - 1 {
		op, next := healthvm.Instruction(proto.Code[pc]), healthvm.Instruction(proto.Code[pc+1])
		use := func(what name, library string) {
			n.uses = append(n.uses, nameUse{what, libraryUse{library, proto.DbgSourcePositions[pc]}})
		}
		switch op.Op() {
		case glua.OP_GETGLOBAL:
			switch global := constant(op.Bx()); {
			case next.Op() == glua.OP_TEST || next.Op() == glua.OP_TESTSET:
				n.own[name{text: global}] = true
			case slices.Contains(closedLibraries, global):
				use(name{text: global}, global)
			case global == "require" && next.Op() == glua.OP_LOADK:
				if module := constant(next.Bx()); module != glua.OsLibName && slices.Contains(closedLibraries, module) {
					use(name{text: global}, module)
				}
			}
		case glua.OP_SETGLOBAL:
			n.own[name{text: constant(op.Bx())}] = true
		case glua.OP_SELF:
			if method := constant(op.C() - healthvm.ConstantFlag); slices.Contains(stringMethods, method) {
				use(name{method, true}, glua.StringLibName)
			}
		case glua.OP_SETTABLE, glua.OP_SETTABLEKS:
			n.own[name{constant(op.B() - healthvm.ConstantFlag), true}] = true
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		n.collect(inner)
	}
}
