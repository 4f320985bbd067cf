package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
)

var (
	resultFields = []string{"status", "message", "deletionMessage"}
	statuses     = []string{"Healthy", "Progressing", "Degraded", "Suspended", "Missing", "Unknown"}
	// synonyms are the words that people write for a status or a field.
	synonyms = map[string][]string{
		"Healthy":     {"ready", "available", "ok", "running", "active", "succeeded", "success", "complete", "completed", "synced"},
		"Progressing": {"pending", "waiting", "inprogress", "notready", "creating", "updating"},
		"Degraded":    {"failed", "failure", "error", "unhealthy"},
		"Suspended":   {"paused", "stopped"},
		"status":      {"state", "health"},
		"message":     {"msg", "reason", "description"},
	}
)

// Mistake is something in a script that will not do what it seems to.
type Mistake struct {
	Rule            settings.Rule
	Line            int
	Problem, Remedy string
}

// store is a value that a field of the result is given.
type store struct {
	field string
	line  int
	value ast.Expr
}

type inspection struct {
	*program
	// results are the tables that the script may return.
	results  []*ast.TableExpr
	stores   []store
	mistakes []Mistake
}

// Mistakes finds those of a script that compiles. With onStock it adds those that matter only on stock.
func Mistakes(text string, onStock bool) []Mistake {
	p, err := load(text)
	if err != nil {
		return nil
	}
	in := &inspection{program: p}
	for _, r := range p.functions[p.main].returns {
		if len(r.Exprs) > 0 { // Argo CD takes the last value.
			values := p.values(r.Exprs[len(r.Exprs)-1])
			in.results = append(in.results, only[*ast.TableExpr](values)...)
			if texts := only[*ast.StringExpr](values); len(texts) > 0 && len(texts) == len(values) {
				in.report(settings.ResultField, r.Line(), fmt.Sprintf("%q is returned as a string, which is an error: the result must be a table", texts[0].Value),
					fmt.Sprintf("write: return {status = %q}", cmp.Or(meant(texts[0].Value, statuses), "Healthy")))
			}
		}
	}
	in.collectStores()
	for _, s := range in.stores {
		in.checkField(s)
		if strings.EqualFold(s.field, "status") {
			in.checkStatus(s)
		} else if onStock && strings.EqualFold(s.field, "message") {
			in.checkMessage(s)
		}
	}
	in.checkConditions()
	in.checkBareConditions()
	in.checkReturns()
	in.checkNextHealth(onStock)
	return in.mistakes
}

// report keeps only the first of equal mistakes.
func (in *inspection) report(rule settings.Rule, line int, problem, remedy string) {
	if !slices.ContainsFunc(in.mistakes, func(m Mistake) bool { return m.Problem == problem }) {
		in.mistakes = append(in.mistakes, Mistake{rule, line, problem, remedy})
	}
}

func (in *inspection) collectStores() {
	for n := range all(in.main) {
		switch n := n.(type) {
		case *ast.TableExpr:
			for _, field := range n.Fields {
				if name, ok := field.Key.(*ast.StringExpr); ok && slices.Contains(in.results, n) {
					in.stores = append(in.stores, store{name.Value, field.Value.Line(), field.Value})
				}
			}
		case *ast.AssignStmt:
			for i, target := range n.Lhs[:min(len(n.Lhs), len(n.Rhs))] {
				if table, name := fieldOf(target); name != "" && in.isResult(table) {
					in.stores = append(in.stores, store{name, n.Line(), n.Rhs[i]})
				}
			}
		}
	}
}

// fieldOf splits table.name. The name is empty for any other expression.
func fieldOf(n node) (table ast.Expr, name string) {
	if get, ok := n.(*ast.AttrGetExpr); ok {
		if key, ok := get.Key.(*ast.StringExpr); ok {
			return get.Object, key.Value
		}
	}
	return nil, ""
}

func (in *inspection) isResult(expr ast.Expr) bool {
	return slices.ContainsFunc(only[*ast.TableExpr](in.values(expr)), func(table *ast.TableExpr) bool { return slices.Contains(in.results, table) })
}

// meant returns the known word that a wrong one stands for, or "".
func meant(word string, known []string) string {
	for _, k := range known {
		if slices.Contains(synonyms[k], strings.ToLower(word)) {
			return k
		}
	}
	for _, k := range known {
		if keys.Resembles(2, word, k) {
			return k
		}
	}
	return ""
}

func (in *inspection) checkField(s store) {
	field := meant(s.field, resultFields)
	if field == "" || strings.EqualFold(field, s.field) { // Argo CD ignores the case.
		return
	}
	// A script may keep a reason of its own beside the message.
	isSynonym := slices.Contains(synonyms[field], strings.ToLower(s.field))
	if !isSynonym || !in.isRead(s.field) && !in.isSetBeside(s, field) {
		in.report(settings.ResultField, s.line, fmt.Sprintf("Argo CD does not read the field %q of the result", s.field), fmt.Sprintf("write %q", field))
	}
}

// isRead reports whether the script itself uses a field of the result.
func (in *inspection) isRead(field string) bool {
	var targets []ast.Expr
	for n := range all(in.main) {
		if assignment, ok := n.(*ast.AssignStmt); ok {
			targets = append(targets, assignment.Lhs...)
		} else if table, name := fieldOf(n); name == field && in.isResult(table) && !slices.Contains(targets, n.(ast.Expr)) {
			return true
		}
	}
	return false
}

// isSetBeside reports whether the innermost block around a store also sets a field.
func (in *inspection) isSetBeside(s store, field string) bool {
	var innermost []ast.Stmt
	for n := range all(in.main) {
		for _, statements := range blocksOf(n) {
			if contains(statements, s.value) {
				innermost = statements
			}
		}
	}
	return slices.ContainsFunc(in.stores, func(other store) bool {
		return strings.EqualFold(other.field, field) && contains(innermost, other.value)
	})
}

func (in *inspection) checkStatus(s store) {
	for _, value := range in.trace(s.value, func(v *variable) bool { return !v.isTested }, map[ast.Expr]bool{}) {
		if name := in.undefined(value); slices.Contains(statuses, name) {
			in.report(settings.UnknownStatus, value.Line(), fmt.Sprintf("%s has no quotes, so it is nil and the resource is Unknown", name), fmt.Sprintf("write %q", name))
		}
		text, ok := value.(*ast.StringExpr)
		if !ok || slices.Contains(statuses, text.Value) {
			continue
		}
		// It may only hold the place of the real status.
		if text.Value == "" || in.comparesStatus(in.isResult, text.Value) || value == s.value && in.isAlwaysReplaced(value) {
			continue
		}
		remedy := "use one of " + strings.Join(statuses, ", ")
		if status := meant(text.Value, statuses); status != "" {
			remedy = fmt.Sprintf("write %q", status)
		}
		in.report(settings.UnknownStatus, text.Line(), fmt.Sprintf("%q is not a status that Argo CD knows, so the resource is Unknown", text.Value), remedy)
	}
}

// isAlwaysReplaced reports whether the result is given another status on every path from this one to a return.
func (in *inspection) isAlwaysReplaced(status ast.Expr) bool {
	var isSeen, isReturned bool
	// follow says whether the status is still there after the statements.
	var follow func(statements []ast.Stmt, isSet bool) bool
	follow = func(statements []ast.Stmt, isSet bool) bool {
		for _, statement := range statements {
			switch s := statement.(type) {
			case *ast.IfStmt:
				then := follow(s.Then, isSet)
				isSet = follow(s.Else, isSet) || then
			case *ast.ReturnStmt:
				isReturned = isReturned || isSet
				return false
			case *ast.AssignStmt:
				if table, name := fieldOf(s.Lhs[0]); name == "status" && in.isResult(table) {
					isSet = false
				}
				isSet = isSet || holds(s.Rhs, status)
			case *ast.LocalAssignStmt:
				isSet = isSet || holds(s.Exprs, status)
			default:
				isSet = follow(only[ast.Stmt](children(s)), isSet) || isSet
			}
			isSeen = isSeen || isSet
		}
		return isSet
	}
	follow(in.main.Stmts, false)
	return isSeen && !isReturned
}

// holds reports whether value is one of the expressions, or a field of one.
func holds(exprs []ast.Expr, value ast.Expr) bool {
	return slices.ContainsFunc(exprs, func(expr ast.Expr) bool { return expr == value || slices.Contains(children(expr), node(value)) })
}

// undefined returns the name of a global that the script never sets, and "" for any other expression.
func (in *inspection) undefined(n node) string {
	if name, ok := n.(*ast.IdentExpr); ok && in.globals[name.Value] == in.variables[name] && len(in.variables[name].values) == 0 {
		return name.Value
	}
	return ""
}

func (in *inspection) checkMessage(s store) {
	values := in.values(s.value)
	if len(values) > 0 && len(values) == len(only[*ast.TableExpr](values))+len(only[*ast.NumberExpr](values)) {
		in.report(settings.ResultField, s.line, "the message is not a string, so stock drops the status, and counts the resource as Healthy",
			`make it a string, as with table.concat(list, "; ")`)
	}
}

// comparison is table.status == other, or the same with ~= or the other way round.
type comparison struct{ table, other ast.Expr }

func (in *inspection) statusComparisons() (found []comparison) {
	for n := range all(in.main) {
		if op, ok := n.(*ast.RelationalOpExpr); ok {
			for _, sides := range [][2]ast.Expr{{op.Lhs, op.Rhs}, {op.Rhs, op.Lhs}} {
				if table := in.statusOwner(sides[0]); table != nil {
					found = append(found, comparison{table, sides[1]})
				}
			}
		}
	}
	return found
}

// statusOwner returns x if expr is x.status, or a name or a field of a table that is given nothing else. Or it is nil.
func (in *inspection) statusOwner(expr ast.Expr) (owner ast.Expr) {
	if table, name := fieldOf(expr); name == "status" {
		return table
	}
	var values []ast.Expr
	if get, ok := expr.(*ast.AttrGetExpr); ok && in.variable(get.Object) != nil {
		values = in.variable(get.Object).fields
	} else if v := in.variable(expr); v != nil {
		values = v.values
	}
	for _, value := range values {
		var name string
		if owner, name = fieldOf(value); name != "status" {
			return nil
		}
	}
	return owner
}

// checkBareConditions finds a script that only asks whether a condition has a status, and never what that is.
func (in *inspection) checkBareConditions() {
	var tested []node
	line := 0
	for n := range all(in.main) {
		switch n := n.(type) {
		case *ast.IfStmt:
			tested = append(tested, n.Condition)
		case *ast.LogicalOpExpr, *ast.UnaryNotOpExpr:
			if slices.Contains(tested, n) {
				tested = append(tested, children(n)...)
			}
		}
		if table, name := fieldOf(n); name == "status" && !in.isResult(table) && in.comesFromConditions(table, map[*variable]bool{}) {
			if !slices.Contains(tested, n) {
				return
			}
			line = cmp.Or(line, n.Line())
		}
	}
	if line > 0 {
		in.report(settings.BooleanStatus, line, `a condition's status is a string, so "False" counts as true too`, `compare it: status == "True"`)
	}
}

func (in *inspection) comparesStatus(of func(table ast.Expr) bool, text string) bool {
	return slices.ContainsFunc(in.statusComparisons(), func(c comparison) bool {
		other, ok := c.other.(*ast.StringExpr)
		return ok && other.Value == text && of(c.table)
	})
}

func (in *inspection) checkConditions() {
	for _, c := range in.statusComparisons() {
		written := in.undefined(c.other)
		switch c.other.(type) {
		case *ast.TrueExpr:
			written = "true"
		case *ast.FalseExpr:
			written = "false"
		}
		text := map[string]string{"true": "True", "false": "False"}[strings.ToLower(written)]
		// A script that also tries the string allows for an operator that writes either.
		isSame := func(table ast.Expr) bool { return in.variable(table) == in.variable(c.table) }
		if text != "" && in.comesFromConditions(c.table, map[*variable]bool{}) && !in.comparesStatus(isSame, text) {
			in.report(settings.BooleanStatus, c.other.Line(), fmt.Sprintf("a condition's status is the string %q, which never equals %s", text, written),
				fmt.Sprintf("write %q, with the quotes", text))
		}
	}
}

func (in *inspection) comesFromConditions(expr ast.Expr, seen map[*variable]bool) bool {
	for n := range all(expr) {
		if _, name := fieldOf(n); name == "conditions" {
			return true
		}
		name, _ := n.(*ast.IdentExpr)
		if v := in.variables[name]; v != nil && !seen[v] {
			seen[v] = true
			if slices.ContainsFunc(slices.Concat(v.values, v.loopsOver), func(source ast.Expr) bool { return in.comesFromConditions(source, seen) }) {
				return true
			}
		}
	}
	return false
}

// checkReturns looks at the script, and at the functions whose result it returns as it is.
func (in *inspection) checkReturns() {
	functions := []*ast.FunctionExpr{in.main}
	for _, r := range in.functions[in.main].returns {
		for _, call := range only[*ast.FuncCallExpr](r.Exprs) {
			functions = append(functions, only[*ast.FunctionExpr](in.values(call.Func))...)
		}
	}
	for _, f := range functions {
		if len(f.Stmts) > 0 && !in.ends(f.Stmts) {
			last := f.Stmts[len(f.Stmts)-1]
			in.report(settings.NoReturn, max(last.Line(), last.LastLine()),
				"the script can end without a return; unless its kind has a Go check, the resource then has no health, and a sync does not wait for it",
				`end with: return {status = "Progressing"}; or, if that is meant, with: return nil`)
		}
	}
}

// ends reports whether no path leads past the statements.
func (in *inspection) ends(statements []ast.Stmt) bool {
	return slices.ContainsFunc(statements, func(statement ast.Stmt) bool {
		switch s := statement.(type) {
		case *ast.ReturnStmt, *ast.GotoStmt:
			return true
		case *ast.FuncCallStmt:
			call, _ := s.Expr.(*ast.FuncCallExpr)
			return call != nil && in.undefined(call.Func) == "error"
		case *ast.IfStmt:
			return in.ends(s.Then) && in.ends(s.Else)
		case *ast.DoBlockStmt:
			return in.ends(s.Stmts)
		case *ast.WhileStmt:
			_, isEndless := s.Condition.(*ast.TrueExpr)
			for n := range all(s) {
				if _, ok := n.(*ast.BreakStmt); ok {
					return false
				}
			}
			return isEndless
		}
		return false
	})
}
