// Package script reads the source of a health script: for mistakes that show without running it, and to mark its lines
// for coverage.
package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// Script is the syntax tree of a script that compiles, with its names resolved.
type Script struct {
	// main stands for the script itself.
	main *ast.FunctionExpr
	// nodes has each before its children.
	nodes    []node
	parents  map[node]node
	children map[node][]node
	// variables has an entry for each node that is a name.
	variables map[node]*variable
	globals   map[string]*variable
	// parameters and returns are by function.
	parameters map[node][]*variable
	returns    map[node][]*ast.ReturnStmt
	stores     []store
}

// variable is a local, a parameter or a global.
type variable struct {
	name string
	// values are all that is assigned or passed to it, on any path.
	values []ast.Expr
	// loopsOver is what a for loop takes it from.
	loopsOver []ast.Expr
	// isSet is false for a global that the script only reads.
	isSet bool
	// isTested says that it is compared or used as a key, so that not all of its values need get any further.
	isTested bool
}

// store gives a value to a field, in a constructor or by assignment. The field is empty if it is computed.
type store struct {
	table, value ast.Expr
	field        string
	line         int
}

// scope has the locals that a node can see, the innermost first.
type scope []*variable

// Load fails with a *parse.Error or a *lua.CompileError.
func Load(text string) (*Script, error) {
	chunk, err := parse.Parse(strings.NewReader(text), "<string>")
	if err != nil {
		return nil, err
	}
	if _, err := lua.Compile(chunk, "<string>"); err != nil {
		return nil, err
	}
	s := &Script{
		main:    &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: chunk},
		parents: map[node]node{}, children: map[node][]node{},
		variables: map[node]*variable{}, globals: map[string]*variable{},
		parameters: map[node][]*variable{}, returns: map[node][]*ast.ReturnStmt{},
	}
	s.add(s.main, nil, scope{})
	for _, n := range s.nodes {
		s.noteUse(n)
	}
	for _, call := range only[*ast.FuncCallExpr](s.nodes) {
		for _, f := range s.callees(call) {
			assign(s.parameters[f], call.Args)
		}
	}
	return s, nil
}

// Strings returns the texts that are written in the script.
func (s *Script) Strings() (texts []string) {
	for _, text := range only[*ast.StringExpr](s.nodes) {
		texts = append(texts, text.Value)
	}
	return texts
}

// add links n and all below it, finds the variable of each name, and returns the scope that follows n.
func (s *Script) add(n, parent node, outer scope) scope {
	s.nodes, s.parents[n], s.children[n] = append(s.nodes, n), parent, childrenOf(n)
	inner := outer
	switch n := n.(type) {
	case *ast.IdentExpr:
		s.variables[n] = s.lookUp(n.Value, outer)
	case *ast.FunctionExpr:
		s.parameters[n] = inner.declare(n.ParList.Names, nil)
	case *ast.ReturnStmt:
		f := enclosing[*ast.FunctionExpr](s, n)
		s.returns[f] = append(s.returns[f], n)
	case *ast.LocalAssignStmt:
		assign(outer.declare(n.Names, nil), n.Exprs)
		// The parser gives "local function f" this form too, and f can call itself.
		if len(only[*ast.FunctionExpr](n.Exprs)) > 0 {
			inner = outer
		}
	case *block:
		switch loop := parent.(type) {
		case *ast.GenericForStmt:
			inner.declare(loop.Names, loop.Exprs)
		case *ast.NumberForStmt:
			inner.declare([]string{loop.Name}, nil)
		}
	}
	for _, child := range s.children[n] {
		inner = s.add(child, n, inner)
	}
	return outer
}

func (sc *scope) declare(names []string, loopsOver []ast.Expr) (declared []*variable) {
	for _, name := range names {
		declared = append(declared, &variable{name: name, loopsOver: loopsOver, isSet: true})
	}
	*sc = slices.Concat(declared, *sc)
	return declared
}

func (s *Script) lookUp(name string, locals scope) *variable {
	if i := slices.IndexFunc(locals, func(v *variable) bool { return v.name == name }); i >= 0 {
		return locals[i]
	}
	if s.globals[name] == nil {
		s.globals[name] = &variable{name: name}
	}
	return s.globals[name]
}

func assign(variables []*variable, values []ast.Expr) {
	for i, v := range variables[:min(len(variables), len(values))] {
		v.values = append(v.values, values[i])
	}
}

func (s *Script) noteUse(n node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for i, target := range n.Lhs {
			// Targets past the last value get nil, or what a call returns, which is not followed.
			s.noteAssignment(target, n.Rhs[min(i, len(n.Rhs)):], n.Line())
		}
	case *ast.FuncDefStmt:
		s.noteAssignment(n.Name.Func, []ast.Expr{n.Func}, n.Line())
		if n.Name.Receiver != nil {
			s.stores = append(s.stores, store{n.Name.Receiver, n.Func, n.Name.Method, n.Line()})
		}
	case *ast.TableExpr:
		for _, field := range n.Fields {
			s.stores = append(s.stores, store{n, field.Value, textOf(field.Key), field.Value.Line()})
		}
	case *ast.IdentExpr:
		_, isCompared := s.parents[n].(*ast.RelationalOpExpr)
		if get, ok := s.parents[n].(*ast.AttrGetExpr); isCompared || ok && get.Key == n {
			s.variables[n].isTested = true
		}
	}
}

// noteAssignment gives target the first of values, if there is one.
func (s *Script) noteAssignment(target ast.Expr, values []ast.Expr, line int) {
	if v := s.variables[target]; v != nil {
		v.isSet = true
		assign([]*variable{v}, values)
	} else if table, field := fieldOf(target); table != nil && len(values) > 0 {
		s.stores = append(s.stores, store{table, values[0], field, line})
	}
}

// undefined returns the name of a global that the script never sets, and "" for any other node.
func (s *Script) undefined(n node) string {
	if v := s.variables[n]; v != nil && !v.isSet {
		return v.name
	}
	return ""
}
