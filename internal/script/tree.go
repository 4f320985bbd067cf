package script

import (
	"reflect"
	"slices"

	"github.com/yuin/gopher-lua/ast"
)

// node is a statement, an expression or a block.
type node = ast.PositionHolder

// block is a list of statements, for which gopher-lua has no node.
type block struct {
	ast.Node
	statements []ast.Stmt
}

func childrenOf(n node) []node {
	if b, ok := n.(*block); ok {
		return only[node](b.statements)
	}
	return nodesIn(reflect.ValueOf(n).Elem())
}

// nodesIn uses reflection, since gopher-lua has no walker and some thirty types of node.
func nodesIn(value reflect.Value) (found []node) {
	switch value.Kind() {
	case reflect.Struct:
		for i := range value.NumField() {
			if !value.Type().Field(i).Anonymous {
				found = append(found, nodesIn(value.Field(i))...)
			}
		}
	case reflect.Slice:
		if statements, ok := reflect.TypeAssert[[]ast.Stmt](value); ok {
			return []node{&block{statements: statements}}
		}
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

// has reports whether n, or a node below it, is a wanted one.
func (s *Script) has(n node, isWanted func(node) bool) bool {
	return isWanted(n) || slices.ContainsFunc(s.children[n], func(child node) bool { return s.has(child, isWanted) })
}

// isCondition reports whether n is the condition of an "if", or a part that "and", "or" or "not" joins to it.
func (s *Script) isCondition(n node) bool {
	switch parent := s.parents[n].(type) {
	case *ast.LogicalOpExpr, *ast.UnaryNotOpExpr:
		return s.isCondition(parent)
	default:
		return is[*ast.IfStmt](parent)
	}
}

// enclosing returns the innermost node of one type around n, which must have one.
func enclosing[T node](s *Script, n node) node {
	for !is[T](n) {
		n = s.parents[n]
	}
	return n
}

func is[T node](n node) bool {
	_, ok := n.(T)
	return ok
}

// only returns the nodes of one type.
func only[T, N node](nodes []N) (found []T) {
	for _, n := range nodes {
		if typed, ok := node(n).(T); ok {
			found = append(found, typed)
		}
	}
	return found
}

// textOf is empty unless n is a string.
func textOf(n node) string {
	if text, ok := n.(*ast.StringExpr); ok {
		return text.Value
	}
	return ""
}

// fieldOf splits table.name. The name is empty for table[computed], and the table is nil for any other node.
func fieldOf(n node) (table ast.Expr, name string) {
	if get, ok := n.(*ast.AttrGetExpr); ok {
		return get.Object, textOf(get.Key)
	}
	return nil, ""
}
