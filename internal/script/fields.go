package script

import (
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"
)

// Expected returns the texts that the script compares a field of that name with, searches it for, or has as keys in a
// table where it looks such a field up.
func (s *Script) Expected(field string) (texts []string) {
	isField := func(expr ast.Expr) bool {
		return s.isField(expr, field) || slices.ContainsFunc(s.values(expr), func(value ast.Expr) bool {
			return s.callsOnField(value, field, "lower", "upper")
		})
	}
	var found []ast.Expr
	for _, n := range s.nodes {
		switch n := n.(type) {
		case *ast.RelationalOpExpr:
			if isField(n.Lhs) {
				found = append(found, s.values(n.Rhs)...)
			} else if isField(n.Rhs) {
				found = append(found, s.values(n.Lhs)...)
			}
		case *ast.FuncCallExpr:
			if s.callsOnField(n, field, "find", "match") {
				found = append(found, n.Args...)
			}
		case *ast.AttrGetExpr:
			if !isField(n.Key) {
				continue
			}
			for _, table := range only[*ast.TableExpr](s.values(n.Object)) {
				for _, entry := range table.Fields {
					found = append(found, entry.Key)
				}
			}
		}
	}
	for _, expr := range found {
		if text := strings.Trim(textOf(expr), "^$"); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// TakesLast reports whether the script reads list[#list], where list is a field of that name.
func (s *Script) TakesLast(field string) bool {
	return slices.ContainsFunc(only[*ast.AttrGetExpr](s.nodes), func(get *ast.AttrGetExpr) bool {
		return s.isField(get.Object, field) && slices.ContainsFunc(s.values(get.Key), func(key ast.Expr) bool { return is[*ast.UnaryLenOpExpr](key) })
	})
}

func (s *Script) isField(expr ast.Expr, field string) bool {
	return slices.ContainsFunc(s.values(expr), func(value ast.Expr) bool {
		_, name := fieldOf(value)
		return name == field
	})
}

// callsOnField reports whether expr is string.f(t.field) or t.field:f(), for one of the functions.
func (s *Script) callsOnField(expr ast.Expr, field string, functions ...string) bool {
	call, ok := expr.(*ast.FuncCallExpr)
	if !ok {
		return false
	}
	if _, name := fieldOf(call.Func); len(call.Args) > 0 && slices.Contains(functions, name) {
		return s.isField(call.Args[0], field)
	}
	return slices.Contains(functions, call.Method) && s.isField(call.Receiver, field)
}

// WritesOnly reports whether every field of that name that the script sets gets this text.
func (s *Script) WritesOnly(field, text string) bool {
	return !slices.ContainsFunc(s.stores, func(st store) bool {
		return st.field == field && slices.ContainsFunc(s.values(st.value), func(value ast.Expr) bool { return textOf(value) != text })
	})
}
