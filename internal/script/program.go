// Package script reads the source of a health script: for mistakes that show without running it, and to mark its lines
// for coverage.
package script

import (
	"iter"
	"reflect"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"
)

// node is a statement or an expression.
type node = ast.PositionHolder

// variable is a local, a parameter or a global.
type variable struct {
	// values are all that is assigned or passed to it, on any path.
	values []ast.Expr
	// fields are all that is assigned to a field of it.
	fields []ast.Expr
	// loopsOver is what a for loop takes it from.
	loopsOver []ast.Expr
	// isTested says that it is compared or used as a key, so that not all of its values need get any further.
	isTested bool
}

// program is a script with its names resolved.
type program struct {
	// main stands for the script itself.
	main      *ast.FunctionExpr
	variables map[*ast.IdentExpr]*variable
	globals   map[string]*variable
	functions map[*ast.FunctionExpr]*function
}

type function struct {
	parameters []*variable
	returns    []*ast.ReturnStmt
}

// block is a scope.
type block struct {
	locals map[string]*variable
	outer  *block
	within *function
}

func load(text string) (*program, error) {
	chunk, err := parse.Parse(strings.NewReader(text), "<string>")
	if err != nil {
		return nil, err
	}
	p := &program{
		main:      &ast.FunctionExpr{ParList: &ast.ParList{}, Stmts: chunk},
		variables: map[*ast.IdentExpr]*variable{}, globals: map[string]*variable{}, functions: map[*ast.FunctionExpr]*function{},
	}
	p.resolve(p.main, &block{})
	for n := range all(p.main) {
		switch n := n.(type) {
		case *ast.FuncCallExpr:
			for _, called := range only[*ast.FunctionExpr](p.values(n.Func)) {
				assign(p.functions[called].parameters, n.Args)
			}
		case *ast.RelationalOpExpr:
			p.markTested(n.Lhs, n.Rhs)
		case *ast.AttrGetExpr:
			p.markTested(n.Key)
		}
	}
	return p, nil
}

func (b *block) inner() *block {
	return &block{locals: map[string]*variable{}, outer: b, within: b.within}
}

func (b *block) declare(names ...string) []*variable {
	declared := make([]*variable, len(names))
	for i, name := range names {
		declared[i] = &variable{}
		b.locals[name] = declared[i]
	}
	return declared
}

func assign(variables []*variable, values []ast.Expr) {
	for i, v := range variables[:min(len(variables), len(values))] {
		if v != nil {
			v.values = append(v.values, values[i])
		}
	}
}

func (p *program) resolve(n node, in *block) {
	switch n := n.(type) {
	case *ast.IdentExpr:
		p.variables[n] = p.lookUp(n.Value, in)
		return
	case *ast.FunctionExpr:
		in = in.inner()
		in.within = &function{parameters: in.declare(n.ParList.Names...)}
		p.functions[n] = in.within
	case *ast.LocalAssignStmt:
		// The parser gives "local function f" this form too, and f can call itself.
		if len(only[*ast.FunctionExpr](n.Exprs)) == 0 {
			defer func() { assign(in.declare(n.Names...), n.Exprs) }()
		} else {
			assign(in.declare(n.Names...), n.Exprs)
		}
	case *ast.AssignStmt:
		defer p.assignTo(n.Lhs, n.Rhs)
	case *ast.FuncDefStmt:
		defer p.assignTo([]ast.Expr{n.Name.Func}, []ast.Expr{n.Func})
	case *ast.ReturnStmt:
		in.within.returns = append(in.within.returns, n)
	case *ast.GenericForStmt:
		resolveEach(p, n.Exprs, in)
		in = in.inner()
		for _, v := range in.declare(n.Names...) {
			v.loopsOver = n.Exprs
		}
		resolveEach(p, n.Stmts, in)
		return
	case *ast.IfStmt:
		p.resolve(n.Condition, in)
		resolveEach(p, n.Then, in.inner())
		resolveEach(p, n.Else, in.inner())
		return
	case *ast.NumberForStmt:
		in = in.inner()
		in.declare(n.Name)
	case *ast.DoBlockStmt, *ast.WhileStmt, *ast.RepeatStmt:
		in = in.inner()
	}
	resolveEach(p, children(n), in)
}

func resolveEach[N node](p *program, nodes []N, in *block) {
	for _, n := range nodes {
		p.resolve(n, in)
	}
}

func (p *program) lookUp(name string, in *block) *variable {
	for ; in != nil; in = in.outer {
		if v := in.locals[name]; v != nil {
			return v
		}
	}
	if p.globals[name] == nil {
		p.globals[name] = &variable{}
	}
	return p.globals[name]
}

// variable returns nil unless expr is a name.
func (p *program) variable(expr ast.Expr) *variable {
	name, _ := expr.(*ast.IdentExpr)
	return p.variables[name]
}

func (p *program) assignTo(targets, values []ast.Expr) {
	variables := make([]*variable, len(targets))
	for i, target := range targets {
		variables[i] = p.variable(target)
		if get, ok := target.(*ast.AttrGetExpr); ok && p.variable(get.Object) != nil && i < len(values) {
			p.variable(get.Object).fields = append(p.variable(get.Object).fields, values[i])
		}
	}
	assign(variables, values)
}

func (p *program) markTested(exprs ...ast.Expr) {
	for _, expr := range exprs {
		if v := p.variable(expr); v != nil {
			v.isTested = true
		}
	}
}

// values returns the expressions that expr may take its value from, through names, calls, "and", "or" and tables of
// choices. It pays no heed to the order of statements.
func (p *program) values(expr ast.Expr) []ast.Expr {
	return p.trace(expr, func(*variable) bool { return true }, map[ast.Expr]bool{})
}

func (p *program) trace(expr ast.Expr, follow func(*variable) bool, seen map[ast.Expr]bool) []ast.Expr {
	if expr == nil || seen[expr] {
		return nil
	}
	seen[expr] = true
	var sources []ast.Expr
	switch expr := expr.(type) {
	case *ast.IdentExpr:
		if v := p.variables[expr]; follow(v) {
			sources = v.values
		}
	case *ast.LogicalOpExpr:
		if sources = []ast.Expr{expr.Rhs}; expr.Operator == "or" {
			sources = append(sources, expr.Lhs)
		}
	case *ast.FuncCallExpr:
		for _, called := range only[*ast.FunctionExpr](p.trace(expr.Func, follow, seen)) {
			for _, r := range p.functions[called].returns {
				sources = append(sources, r.Exprs[:min(1, len(r.Exprs))]...)
			}
		}
	case *ast.AttrGetExpr:
		if _, isFixed := expr.Key.(*ast.StringExpr); !isFixed {
			for _, table := range only[*ast.TableExpr](p.trace(expr.Object, follow, seen)) {
				for _, field := range table.Fields {
					sources = append(sources, field.Value)
				}
			}
		}
	}
	if len(sources) == 0 {
		return []ast.Expr{expr}
	}
	var found []ast.Expr
	for _, source := range sources {
		found = append(found, p.trace(source, follow, seen)...)
	}
	return found
}

// only returns the nodes of one type.
func only[T, N node](nodes []N) []T {
	var found []T
	for _, n := range nodes {
		if typed, ok := node(n).(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// all yields n and every node below it, each before its children.
func all(n node) iter.Seq[node] {
	return func(yield func(node) bool) {
		for stack := []node{n}; len(stack) > 0; {
			n, stack = stack[len(stack)-1], stack[:len(stack)-1]
			if !yield(n) {
				return
			}
			below := children(n)
			slices.Reverse(below)
			stack = append(stack, below...)
		}
	}
}

// blocksOf returns the lists of statements right below n.
func blocksOf(n node) [][]ast.Stmt {
	if branch, ok := n.(*ast.IfStmt); ok {
		return [][]ast.Stmt{branch.Then, branch.Else}
	}
	return [][]ast.Stmt{only[ast.Stmt](children(n))}
}

func contains(statements []ast.Stmt, wanted node) bool {
	return slices.ContainsFunc(statements, func(s ast.Stmt) bool { return slices.Contains(slices.Collect(all(s)), wanted) })
}

// children uses reflection, since gopher-lua has no walker and some thirty types of node.
func children(n node) []node {
	return nodesIn(reflect.ValueOf(n).Elem())
}

func nodesIn(value reflect.Value) (found []node) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if !value.Type().Field(i).Anonymous {
				found = append(found, nodesIn(value.Field(i))...)
			}
		}
	case reflect.Slice:
		for i := range value.Len() {
			found = append(found, nodesIn(value.Index(i))...)
		}
	case reflect.Pointer, reflect.Interface:
		if n, ok := reflect.TypeAssert[node](value); ok {
			return []node{n}
		}
		return nodesIn(value.Elem())
	}
	return found
}
