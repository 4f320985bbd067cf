package script

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"

	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthvm"
)

// maxAliases bounds the names through which a guard is followed.
const maxAliases = 3

// checkNextHealth follows the paths that a script can take on stock, where nextHealth is nil, to a call of it.
func (in *inspection) checkNextHealth(onStock bool) {
	const name = healthvm.NextHealth
	if in.globals[name] == nil {
		return
	}
	rule := settings.NoRollback
	if onStock {
		rule = settings.NotOnStock
	}
	// A function that is called by name is entered from its calls, which may be guarded.
	waiting := map[*ast.FunctionExpr]bool{}
	for _, call := range only[*ast.FuncCallExpr](slices.Collect(all(in.main))) {
		for _, f := range only[*ast.FunctionExpr](in.values(call.Func)) {
			waiting[f] = true
		}
	}
	entered := map[*ast.FunctionExpr]bool{}
	var walk func(nodes ...node)
	walk = func(nodes ...node) {
		for _, n := range nodes {
			switch n := n.(type) {
			case *ast.IfStmt:
				walk(n.Condition)
				isOver := true
				for i, branch := range blocksOf(n) {
					if !in.isOnStock(i != 0, n.Condition, 0) {
						walk(only[node](branch)...)
						isOver = isOver && in.ends(branch)
					}
				}
				if isOver {
					return
				}
				continue
			case *ast.LogicalOpExpr:
				if in.isOnStock(n.Operator == "or", n.Lhs, 0) {
					walk(n.Lhs)
					continue
				}
			case *ast.FunctionExpr:
				if waiting[n] || entered[n] {
					continue
				}
				entered[n] = true
			case *ast.FuncCallExpr:
				if in.isNextHealth(n.Func) {
					in.report(rule, n.Line(), "stock has no "+name+"(), so the script fails there", "call it only after: if "+name+" then")
				}
				for _, f := range only[*ast.FunctionExpr](in.values(n.Func)) {
					waiting[f] = false
					walk(f)
				}
			}
			walk(children(n)...)
		}
	}
	walk(in.main)
}

func (in *inspection) isNextHealth(expr ast.Expr) bool {
	values := in.values(expr)
	return len(values) > 0 && !slices.ContainsFunc(values, func(value ast.Expr) bool {
		table, name := fieldOf(value)
		return in.undefined(value) != healthvm.NextHealth && (name != healthvm.NextHealth || in.undefined(table) != "_G")
	})
}

// isOnStock reports whether a condition is sure to have a truth value because nextHealth is nil.
func (in *inspection) isOnStock(truth bool, condition ast.Expr, aliases int) bool {
	switch c := condition.(type) {
	case *ast.UnaryNotOpExpr:
		return in.isOnStock(!truth, c.Expr, aliases)
	case *ast.LogicalOpExpr:
		if truth == (c.Operator == "or") {
			return in.isOnStock(truth, c.Lhs, aliases) || in.isOnStock(truth, c.Rhs, aliases)
		}
		return in.isOnStock(truth, c.Lhs, aliases) && in.isOnStock(truth, c.Rhs, aliases)
	case *ast.RelationalOpExpr:
		for _, sides := range [][2]ast.Expr{{c.Lhs, c.Rhs}, {c.Rhs, c.Lhs}} {
			if _, isNil := sides[1].(*ast.NilExpr); isNil && in.isNextHealth(sides[0]) {
				return truth == (c.Operator == "==")
			}
			call, _ := sides[0].(*ast.FuncCallExpr)
			if text, ok := sides[1].(*ast.StringExpr); ok && call != nil && in.undefined(call.Func) == "type" && slices.ContainsFunc(call.Args, in.isNextHealth) {
				return truth == ((c.Operator == "==") == (text.Value == "nil"))
			}
		}
	case *ast.IdentExpr:
		if v := in.variables[c]; len(v.values) == 1 && aliases < maxAliases {
			return in.isOnStock(truth, v.values[0], aliases+1)
		}
	}
	return !truth && in.isNextHealth(condition)
}
