package script

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/gopher-lua/ast"

	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthvm"
)

// AddedFunctions are the globals that the patched build has, and stock lacks.
var AddedFunctions = []string{healthvm.NextHealth, healthvm.HealthOf}

var (
	resultFields = []string{"status", "message", "deletionMessage", "waitingFor"}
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

type inspection struct {
	*Script
	// results are the tables that the script may return.
	results map[ast.Expr]bool
	// fields has the name of the result's field for each value that one is given.
	fields      map[node]string
	comparisons []comparison
	mistakes    []Mistake
}

// comparison is table.status == other, or the same with ~= or the other way round.
type comparison struct{ table, other ast.Expr }

// Mistakes finds those of the script. With onStock it adds those that matter only on stock.
func (s *Script) Mistakes(onStock bool) []Mistake {
	in := &inspection{Script: s, results: map[ast.Expr]bool{}, fields: map[node]string{}, comparisons: s.statusComparisons()}
	for _, r := range s.returns[s.main] {
		if len(r.Exprs) > 0 { // Argo CD takes the last value.
			in.addResults(r.Line(), s.values(r.Exprs[len(r.Exprs)-1]))
		}
	}
	stores := slices.DeleteFunc(slices.Clone(s.stores), func(st store) bool { return st.field == "" || !in.isResult(st.table) })
	for _, st := range stores {
		in.fields[st.value] = st.field
	}
	for _, st := range stores {
		in.checkField(st)
		if strings.EqualFold(st.field, "status") {
			in.checkStatus(st)
		} else if onStock && strings.EqualFold(st.field, "message") {
			in.checkMessage(st)
		}
	}
	in.checkConditions()
	in.checkBareConditions()
	in.checkReturns()
	in.checkAddedFunctions(onStock)
	return in.mistakes
}

// report keeps only the first of equal mistakes.
func (in *inspection) report(rule settings.Rule, line int, problem, remedy string) {
	if !slices.ContainsFunc(in.mistakes, func(m Mistake) bool { return m.Problem == problem }) {
		in.mistakes = append(in.mistakes, Mistake{rule, line, problem, remedy})
	}
}

func (in *inspection) addResults(line int, values []ast.Expr) {
	for _, table := range only[*ast.TableExpr](values) {
		in.results[table] = true
	}
	if texts := only[*ast.StringExpr](values); len(texts) > 0 && len(texts) == len(values) {
		in.report(settings.ResultField, line, fmt.Sprintf("%q is returned as a string, which is an error: the result must be a table", texts[0].Value),
			fmt.Sprintf("write: return {status = %q}", cmp.Or(meant(texts[0].Value, statuses), "Healthy")))
	}
}

func (in *inspection) isResult(expr ast.Expr) bool {
	return slices.ContainsFunc(in.values(expr), func(value ast.Expr) bool { return in.results[value] })
}

// isResultField reports whether n is result.field.
func (in *inspection) isResultField(n node, field string) bool {
	table, name := fieldOf(n)
	return name == field && in.isResult(table)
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
	// A script may keep a reason of its own: one that it reads itself, or sets beside the message.
	reads := func(n node) bool {
		assignment, ok := in.parents[n].(*ast.AssignStmt)
		return in.isResultField(n, s.field) && (!ok || !slices.Contains(assignment.Lhs, n.(ast.Expr)))
	}
	setsField := func(n node) bool { return strings.EqualFold(in.fields[n], field) }
	isSynonym := slices.Contains(synonyms[field], strings.ToLower(s.field))
	if !isSynonym || !in.has(enclosing[*block](in.Script, s.value), setsField) && !in.has(in.main, reads) {
		in.report(settings.ResultField, s.line, fmt.Sprintf("Argo CD does not read the field %q of the result", s.field), fmt.Sprintf("write %q", field))
	}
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
	statement := enclosing[ast.Stmt](in.Script, status)
	in.flow(in.children[in.main][0], false, func(n node, isSet bool) bool {
		if n == statement {
			isSeen, isSet = true, true
		} else if assignment, ok := n.(*ast.AssignStmt); ok && isSet {
			isSet = !in.isResultField(assignment.Lhs[0], "status")
		}
		isReturned = isReturned || isSet && is[*ast.ReturnStmt](n)
		return isSet
	})
	return isSeen && !isReturned
}

func (in *inspection) checkMessage(s store) {
	values := in.values(s.value)
	if len(values) > 0 && len(values) == len(only[*ast.TableExpr](values))+len(only[*ast.NumberExpr](values)) {
		in.report(settings.ResultField, s.line, "the message is not a string, so stock drops the status, and counts the resource as Healthy",
			`make it a string, as with table.concat(list, "; ")`)
	}
}

func (s *Script) statusComparisons() (found []comparison) {
	for _, op := range only[*ast.RelationalOpExpr](s.nodes) {
		for _, sides := range [][2]ast.Expr{{op.Lhs, op.Rhs}, {op.Rhs, op.Lhs}} {
			if values := s.values(sides[0]); len(values) == 1 {
				if table, name := fieldOf(values[0]); name == "status" {
					found = append(found, comparison{table, sides[1]})
				}
			}
		}
	}
	return found
}

// checkBareConditions finds a script that only asks whether a condition has a status, and never what that is.
func (in *inspection) checkBareConditions() {
	line := 0
	for _, n := range in.nodes {
		if table, name := fieldOf(n); name == "status" && !in.isResult(table) && in.comesFromConditions(table, map[*variable]bool{}) {
			if !in.isCondition(n) {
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
	return slices.ContainsFunc(in.comparisons, func(c comparison) bool { return textOf(c.other) == text && of(c.table) })
}

func (in *inspection) checkConditions() {
	for _, c := range in.comparisons {
		written := in.undefined(c.other)
		switch c.other.(type) {
		case *ast.TrueExpr:
			written = "true"
		case *ast.FalseExpr:
			written = "false"
		}
		text := map[string]string{"true": "True", "false": "False"}[strings.ToLower(written)]
		// A script that also tries the string allows for an operator that writes either.
		isSame := func(table ast.Expr) bool { return in.variables[table] == in.variables[c.table] }
		if text != "" && in.comesFromConditions(c.table, map[*variable]bool{}) && !in.comparesStatus(isSame, text) {
			in.report(settings.BooleanStatus, c.other.Line(), fmt.Sprintf("a condition's status is the string %q, which never equals %s", text, written),
				fmt.Sprintf("write %q, with the quotes", text))
		}
	}
}

func (in *inspection) comesFromConditions(expr ast.Expr, seen map[*variable]bool) bool {
	return in.has(expr, func(n node) bool {
		v := in.variables[n]
		if _, name := fieldOf(n); v == nil || seen[v] {
			return name == "conditions"
		}
		seen[v] = true
		return slices.ContainsFunc(slices.Concat(v.values, v.loopsOver), func(source ast.Expr) bool { return in.comesFromConditions(source, seen) })
	})
}

// checkReturns looks at the script, and at the functions whose result it returns as it is.
func (in *inspection) checkReturns() {
	functions := []*ast.FunctionExpr{in.main}
	for _, r := range in.returns[in.main] {
		for _, call := range only[*ast.FuncCallExpr](r.Exprs) {
			functions = append(functions, in.callees(call)...)
		}
	}
	for _, f := range functions {
		if len(f.Stmts) > 0 && in.flow(in.children[f][0], true, func(_ node, isReached bool) bool { return isReached }) {
			last := f.Stmts[len(f.Stmts)-1]
			in.report(settings.NoReturn, max(last.Line(), last.LastLine()),
				"the script can end without a return; unless its kind has a Go check, the resource then has no health, and a sync does not wait for it",
				`end with: return {status = "Progressing"}; or, if that is meant, with: return nil`)
		}
	}
}

func (in *inspection) checkAddedFunctions(onStock bool) {
	rule := settings.NoRollback
	if onStock {
		rule = settings.NotOnStock
	}
	for _, name := range AddedFunctions {
		if line := in.UnguardedCall(name); line > 0 {
			in.report(rule, line, "stock has no "+name+"(), so the script fails there", "call it only after: if "+name+" then")
		}
	}
}

// UnguardedCall returns the line of a call of a global that no test comes before, or 0. Any mention but a call counts as
// a test.
func (s *Script) UnguardedCall(name string) int {
	mentions := slices.DeleteFunc(slices.Clone(s.nodes), func(n node) bool { return s.undefined(n) != name && textOf(n) != name })
	isTest := func(n node) bool {
		call, ok := s.parents[n].(*ast.FuncCallExpr)
		return !ok || call.Func != n
	}
	if len(mentions) == 0 || isTest(mentions[0]) {
		return 0
	}
	// A function may be called after a test that is further down.
	if enclosing[*ast.FunctionExpr](s, mentions[0]) != s.main && slices.ContainsFunc(mentions, isTest) {
		return 0
	}
	return mentions[0].Line()
}
