package script

import "github.com/yuin/gopher-lua/ast"

// values returns the expressions that expr may take its value from, through names, calls, "and", "or" and tables of
// choices. It pays no heed to the order of statements.
func (s *Script) values(expr ast.Expr) []ast.Expr {
	return s.trace(expr, func(*variable) bool { return true }, map[ast.Expr]bool{})
}

func (s *Script) callees(call *ast.FuncCallExpr) []*ast.FunctionExpr {
	return only[*ast.FunctionExpr](s.values(call.Func))
}

func (s *Script) trace(expr ast.Expr, follow func(*variable) bool, seen map[ast.Expr]bool) (found []ast.Expr) {
	if expr == nil || seen[expr] {
		return nil
	}
	seen[expr] = true
	var sources []ast.Expr
	switch expr := expr.(type) {
	case *ast.IdentExpr:
		if v := s.variables[expr]; follow(v) {
			sources = v.values
		}
	case *ast.LogicalOpExpr:
		if sources = []ast.Expr{expr.Rhs}; expr.Operator == "or" {
			sources = append(sources, expr.Lhs)
		}
	case *ast.FuncCallExpr:
		for _, called := range only[*ast.FunctionExpr](s.trace(expr.Func, follow, seen)) {
			for _, r := range s.returns[called] {
				sources = append(sources, r.Exprs[:min(1, len(r.Exprs))]...)
			}
		}
	case *ast.AttrGetExpr:
		if !is[*ast.StringExpr](expr.Key) {
			for _, table := range only[*ast.TableExpr](s.trace(expr.Object, follow, seen)) {
				for _, field := range table.Fields {
					sources = append(sources, field.Value)
				}
			}
		}
	}
	if len(sources) == 0 {
		return []ast.Expr{expr}
	}
	for _, source := range sources {
		found = append(found, s.trace(source, follow, seen)...)
	}
	return found
}

// flow carries a fact along every path through n, and reports whether it may hold on a path that leads past n. step
// meets each node before those below it, and says whether the fact holds from there on. No function is entered.
func (s *Script) flow(n node, holds bool, step func(n node, holds bool) bool) bool {
	before, parts := step(n, holds), s.children[n]
	switch n.(type) {
	case *ast.FunctionExpr:
		return before
	case *ast.IfStmt:
		before = s.flow(parts[0], before, step)
		then := s.flow(parts[1], before, step)
		return s.flow(parts[2], before, step) || then
	}
	after := before
	for _, part := range parts {
		after = s.flow(part, after, step)
	}
	switch n := n.(type) {
	case *ast.ReturnStmt, *ast.GotoStmt: // A jump is not followed.
		return false
	case *ast.FuncCallExpr:
		return after && s.undefined(n.Func) != "error"
	case *ast.WhileStmt:
		isEndless := is[*ast.TrueExpr](n.Condition) && !s.has(n, is[*ast.BreakStmt])
		return !isEndless && (before || after)
	case *ast.GenericForStmt, *ast.NumberForStmt, *ast.RepeatStmt, *ast.LogicalOpExpr:
		return before || after // The last part may be skipped, or left early.
	}
	return after
}
