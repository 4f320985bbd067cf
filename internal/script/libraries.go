package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"argocd-health/util/lua/healthvm"
)

// LibraryUse is the first use of a library.
type LibraryUse struct {
	Library string
	Line    int
}

// Libraries returns those that need useOpenLibs and that the script uses on any path, in the order of their first use.
func (s *Script) Libraries() (uses []LibraryUse) {
	// A script that tests for a global can do without it, and one that defines a method may mean its own.
	optional, own := map[string]bool{}, map[string]bool{}
	for _, name := range only[*ast.IdentExpr](s.nodes) {
		if op, ok := s.parents[name].(*ast.LogicalOpExpr); ok && op.Lhs == name || s.isCondition(name) {
			optional[s.undefined(name)] = true
		}
	}
	for _, st := range s.stores {
		own[st.field] = true
	}
	for _, n := range s.nodes {
		var library string
		if call, ok := n.(*ast.FuncCallExpr); !ok && !optional[s.undefined(n)] {
			library = s.undefined(n)
		} else if ok && slices.Contains(healthvm.Allowed[lua.StringLibName], call.Method) && !own[call.Method] {
			library = lua.StringLibName
		} else if ok && s.undefined(call.Func) == "require" && !optional["require"] && len(call.Args) > 0 && textOf(call.Args[0]) != lua.OsLibName {
			library = textOf(call.Args[0])
		}
		if slices.Contains(healthvm.OpenLibraries, library) && !slices.ContainsFunc(uses, func(u LibraryUse) bool { return u.Library == library }) {
			uses = append(uses, LibraryUse{library, n.Line()})
		}
	}
	return uses
}
