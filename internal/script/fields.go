package script

import (
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// Expected returns the texts that the script compares a field of that name with, or has as keys in a table where it
// looks such a field up.
func (s *Script) Expected(field string) (texts []string) {
	isField := func(expr ast.Expr) bool {
		return slices.ContainsFunc(s.values(expr), func(value ast.Expr) bool {
			_, name := fieldOf(value)
			return name == field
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
		if text := textOf(expr); text != "" && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	return texts
}

// WritesOnly reports whether every field of that name that the script sets gets this text.
func (s *Script) WritesOnly(field, text string) bool {
	return !slices.ContainsFunc(s.stores, func(st store) bool {
		return st.field == field && slices.ContainsFunc(s.values(st.value), func(value ast.Expr) bool { return textOf(value) != text })
	})
}
