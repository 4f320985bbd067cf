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
	rule := settings.NoRollback
	if onStock {
		rule = settings.NotOnStock
	}
	entered := map[*ast.FunctionExpr]bool{}
	var enter func(f *ast.FunctionExpr)
	enter = func(f *ast.FunctionExpr) {
		if entered[f] {
			return
		}
		entered[f] = true
		in.fallsThrough(f, func(n node) bool {
			if in.isSkippedOnStock(n) {
				return false
			}
			switch n := n.(type) {
			case *ast.FunctionExpr:
				// A function that is called by name is entered from its calls, which may be guarded.
				if !in.functions[n].isCalled {
					enter(n)
				}
			case *ast.FuncCallExpr:
				if in.isNextHealth(n.Func) {
					in.report(rule, n.Line(), "stock has no "+name+"(), so the script fails there", "call it only after: if "+name+" then")
				}
				for _, callee := range in.callees(n) {
					enter(callee)
				}
			}
			return true
		})
	}
	if in.globals[name] != nil {
		enter(in.main)
	}
}

// isSkippedOnStock reports whether n is a branch that needs nextHealth to be there.
func (in *inspection) isSkippedOnStock(n node) bool {
	switch parent := in.parents[n].(type) {
	case *ast.IfStmt:
		isElse := n == in.children[parent][2]
		return n != parent.Condition && in.isOnStock(isElse, parent.Condition, 0)
	case *ast.LogicalOpExpr:
		return n == parent.Rhs && in.isOnStock(parent.Operator == "or", parent.Lhs, 0)
	}
	return false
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
			if is[*ast.NilExpr](sides[1]) && in.isNextHealth(sides[0]) {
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
