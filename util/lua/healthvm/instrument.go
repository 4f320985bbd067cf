package healthvm

import (
	"slices"
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

const (
	closureBytes = 512
	// tailCallBytes is high because each tail call costs time and memory later, in the traceback of any error.
	tailCallBytes = 1024
)

// instrument makes a script report to the meter before each instruction that may cost far more than a step:
//
//	a .. b .. c    concat(a, b, c)
//	t[k] = v       store(t, k)[second()] = v
//	{[k] = v}      table({[field(k)] = v})
//	t[k]           t[read(k)]
//	a == b         equal(a, b) == true
//	a < b          order(a, b) < second()
//	#t             #length(t)
//	local t = {}   allocate(800) local t = {}
//	return f(x)    allocate(1024) return f(x)
//
// The order of evaluation and the lines in errors stay as they were.
func instrument(chunk []ast.Stmt) []ast.Stmt {
	return instrumentBlock(chunk, false)
}

// instrumentBlock reports allocations only where they may repeat. Elsewhere the length of the script bounds them.
func instrumentBlock(block []ast.Stmt, repeats bool) []ast.Stmt {
	var result []ast.Stmt
	for _, stmt := range block {
		if _, ok := stmt.(*ast.LabelStmt); ok {
			repeats = true
		}
		r := rewriter{repeats: repeats}
		r.statement(stmt)
		if repeats {
			result = append(result, allocating(r.bytes, stmt, stmt)...)
		} else {
			result = append(result, stmt)
		}
	}
	return result
}

// rewriter rewrites one statement, and adds up what its own expressions allocate.
type rewriter struct {
	repeats bool
	bytes   int
}

func (r *rewriter) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		r.assignment(s)
	case *ast.LocalAssignStmt:
		r.each(s.Exprs)
	case *ast.FuncCallStmt:
		r.rewrite(&s.Expr)
	case *ast.FuncDefStmt:
		r.function(s.Func)
	case *ast.DoBlockStmt:
		s.Stmts = instrumentBlock(s.Stmts, r.repeats)
	case *ast.IfStmt:
		r.rewrite(&s.Condition)
		s.Then, s.Else = instrumentBlock(s.Then, r.repeats), instrumentBlock(s.Else, r.repeats)
	case *ast.WhileStmt:
		r.rewrite(&s.Condition)
		s.Stmts = allocating(r.bytes, s, instrumentBlock(s.Stmts, true)...)
	case *ast.RepeatStmt:
		r.rewrite(&s.Condition)
		s.Stmts = allocating(r.bytes, s, instrumentBlock(s.Stmts, true)...)
	case *ast.NumberForStmt:
		r.rewrite(&s.Init, &s.Limit, &s.Step)
		s.Stmts = instrumentBlock(s.Stmts, true)
	case *ast.GenericForStmt:
		r.each(s.Exprs)
		// In `for k, v in next, t`, gopher-lua starts from whatever a register last held, which guards would change.
		if len(s.Exprs) == 2 && !isCall(s.Exprs[1]) {
			s.Exprs = append(s.Exprs, at(s, &ast.NilExpr{}))
		}
		s.Stmts = instrumentBlock(s.Stmts, true)
	case *ast.ReturnStmt:
		if len(s.Exprs) == 1 && isCall(s.Exprs[0]) {
			r.bytes += tailCallBytes
		}
		r.each(s.Exprs)
	}
}

func (r *rewriter) assignment(s *ast.AssignStmt) {
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			r.rewrite(&field.Object, &field.Key)
			if !isString(field.Key) {
				field.Object, field.Key = guardStore.call(field, field.Object, field.Key), guardSecond.call(field)
			}
		}
	}
	for i, value := range s.Rhs {
		r.rewrite(&s.Rhs[i])
		// gopher-lua miscompiles `p = (f())` where p is the last parameter, but not `p = false or (f())`.
		if value != s.Rhs[i] {
			s.Rhs[i] = at(value, &ast.LogicalOpExpr{Operator: "or", Lhs: at(value, &ast.FalseExpr{}), Rhs: s.Rhs[i]})
		}
	}
}

func (r *rewriter) each(exprs []ast.Expr) {
	for i := range exprs {
		r.rewrite(&exprs[i])
	}
}

func (r *rewriter) rewrite(places ...*ast.Expr) {
	for _, place := range places {
		switch e := (*place).(type) {
		case *ast.StringConcatOpExpr:
			operands := concatOperands(e)
			r.each(operands)
			*place = guardConcat.call(e, operands...)
		case *ast.AttrGetExpr:
			r.rewrite(&e.Object, &e.Key)
			if !isCheap(e.Key) {
				e.Key = guardRead.call(e, e.Key)
			}
		case *ast.RelationalOpExpr:
			r.rewrite(&e.Lhs, &e.Rhs)
			if !isCheap(e.Lhs) && !isCheap(e.Rhs) {
				guardComparison(e)
			}
		case *ast.TableExpr:
			*place = r.table(e)
		case *ast.FunctionExpr:
			r.function(e)
		case *ast.FuncCallExpr:
			r.rewrite(&e.Func, &e.Receiver)
			r.each(e.Args)
		case *ast.LogicalOpExpr:
			r.rewrite(&e.Lhs, &e.Rhs)
		case *ast.ArithmeticOpExpr:
			r.rewrite(&e.Lhs, &e.Rhs)
		case *ast.UnaryMinusOpExpr:
			r.rewrite(&e.Expr)
		case *ast.UnaryNotOpExpr:
			r.rewrite(&e.Expr)
		case *ast.UnaryLenOpExpr:
			r.rewrite(&e.Expr)
			e.Expr = guardLength.call(e, e.Expr)
		}
	}
}

func (r *rewriter) table(e *ast.TableExpr) ast.Expr {
	r.bytes += tableBytes
	var result ast.Expr = e
	for _, field := range e.Fields {
		r.rewrite(&field.Key, &field.Value)
		if isString(field.Key) {
			r.bytes += entryBytes
		} else if field.Key != nil {
			field.Key, result = guardField.call(field.Key, field.Key), guardTable.call(e, e)
		}
	}
	// A table that starts with no keyed field takes 2 KB for its first. Setting one to nil makes it start small.
	if !slices.ContainsFunc(e.Fields, func(field *ast.Field) bool { return field.Key != nil }) {
		e.Fields = slices.Insert(e.Fields, 0, &ast.Field{Key: at(e, &ast.StringExpr{}), Value: at(e, &ast.NilExpr{})})
	}
	return result
}

func (r *rewriter) function(e *ast.FunctionExpr) {
	r.bytes += closureBytes
	e.Stmts = instrumentBlock(e.Stmts, true)
	if e.ParList.HasVargs {
		e.Stmts = slices.Insert(e.Stmts, 0, ast.Stmt(at(e, &ast.FuncCallStmt{Expr: guardArgTable.call(e)})))
	}
}

// guardComparison leaves e a comparison: gopher-lua may miscompile any other operand of `and` or `or`.
func guardComparison(e *ast.RelationalOpExpr) {
	if e.Operator == "==" || e.Operator == "~=" {
		e.Lhs, e.Rhs = guardEqual.call(e, e.Lhs, e.Rhs), at(e, &ast.TrueExpr{})
	} else {
		e.Lhs, e.Rhs = guardOrder.call(e, e.Lhs, e.Rhs), guardSecond.call(e)
	}
}

func concatOperands(e *ast.StringConcatOpExpr) []ast.Expr {
	operands := []ast.Expr{e.Lhs}
	for rest, ok := e.Rhs.(*ast.StringConcatOpExpr); ok; rest, ok = e.Rhs.(*ast.StringConcatOpExpr) {
		e = rest
		operands = append(operands, e.Lhs)
	}
	return append(operands, e.Rhs)
}

func allocating(bytes int, where ast.PositionHolder, block ...ast.Stmt) []ast.Stmt {
	if bytes == 0 {
		return block
	}
	size := at(where, &ast.NumberExpr{Value: strconv.Itoa(bytes)})
	return slices.Insert(block, 0, ast.Stmt(at(where, &ast.FuncCallStmt{Expr: guardAllocate.call(where, size)})))
}

// call takes one value from each of args, and gives one.
func (g guard) call(where ast.PositionHolder, args ...ast.Expr) ast.Expr {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *ast.FuncCallExpr:
			arg.AdjustRet = true
		case *ast.Comma3Expr:
			arg.AdjustRet = true
		}
	}
	return at(where, &ast.FuncCallExpr{Func: at(where, &ast.StringExpr{Value: string(g)}), Args: args, AdjustRet: true})
}

func at[Node ast.PositionHolder](where ast.PositionHolder, node Node) Node {
	node.SetLine(where.Line())
	node.SetLastLine(where.LastLine())
	return node
}

func isString(e ast.Expr) bool {
	_, ok := e.(*ast.StringExpr)
	return ok
}

// isCall reports whether e may give several values.
func isCall(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// isCheap reports whether e cannot be a long string.
func isCheap(e ast.Expr) bool {
	switch e.(type) {
	case ast.ConstExpr, *ast.ArithmeticOpExpr, *ast.UnaryLenOpExpr, *ast.UnaryMinusOpExpr:
		return true
	}
	return false
}
