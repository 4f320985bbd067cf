package lint

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
)

const awaitStatus = `begin with: if obj.status == nil then return {status = "Progressing"} end`

func (l *linter) checkScript(r rule) {
	loaded, err := script.Load(r.Script)
	if err != nil {
		line, message := describeSyntaxError(err, r.Script)
		remedy := "correct the script, which is Lua 5.1"
		if key, at := settings.SwallowedKey(r.Script); at == line && key != "" {
			remedy = fmt.Sprintf("%q is indented into the script: indent it less", key)
		}
		l.report(r.at.AtLine(line), settings.LuaSyntax, fmt.Sprintf("the script does not compile: line %d: %s", line, message), remedy)
		return
	}
	if uses := loaded.Libraries(); len(uses) > 0 && !r.UseOpenLibs {
		l.report(r.at.AtLine(uses[0].Line), settings.NeedsOpenLibs, describeUses(uses), l.openLibsRemedy(r, uses))
		// Run it with the libraries below, so that this fault does not hide another.
		r.UseOpenLibs = true
	}
	mistakes := loaded.Mistakes(l.target == judge.Stock)
	for _, m := range mistakes {
		l.report(r.at.AtLine(m.Line), m.Rule, fmt.Sprintf("line %d: %s", m.Line, m.Problem), m.Remedy)
	}
	texts := loaded.Strings()
	kinds := sampleKinds(r, texts)
	// A wrong status is reported once, where it is written.
	isNews := func(failure string) bool {
		_, word, isWrong := strings.Cut(failure, "no valid status, but ")
		return failure != "" && (!isWrong || !slices.ContainsFunc(mistakes, func(m script.Mistake) bool { return strings.HasPrefix(m.Problem, word) }))
	}
	l.checkNewResource(r, kinds, isNews)
	// A script that names its kind knows that it gets no status. One with no other verdict wants the status for a message.
	if !loaded.WritesOnly("status", string(health.HealthStatusHealthy)) && !slices.Contains(texts, kinds[0].Kind) && isHealthyWhenNew(r, kinds[0], l.target) {
		l.report(r.at, settings.HealthyWhenNew, "a resource with no status, as a new one is, is Healthy, so the next wave starts as soon as it is created",
			fmt.Sprintf("%s; if the kind may never get a status, lint with --ignore %s", awaitStatus, settings.HealthyWhenNew))
	}
	if d := findOrderDependence(r, kinds[0], loaded); d != nil {
		l.report(r.at, settings.ConditionOrder,
			fmt.Sprintf("the verdict depends on the order of the conditions: %s then %s is Healthy, and the other order is %s", d.first, d.second, d.reversed),
			"look up each condition first and then decide, or have one loop for the failures and a later one for Healthy")
	}
}

// checkNewResource reports the first failure on a resource that lacks its status or its conditions.
func (l *linter) checkNewResource(r rule, kinds []schema.GroupKind, isNews func(failure string) bool) {
	for i, gk := range kinds {
		var forKind string
		if i > 0 {
			forKind = fmt.Sprintf(" (for the kind %s)", gk.Kind)
		}
		if line, failure := failureOn(keys.NewResource(gk), r, l.target); isNews(failure) {
			l.report(r.at.AtLine(line), settings.NoStatus, "the script fails on a resource with no status, as a new one is: "+failure+forKind, awaitStatus)
			return
		}
		if line, failure := failureWithoutConditions(r, gk, l.target); isNews(failure) {
			l.report(r.at.AtLine(line), settings.NoConditions, "the script fails on a status that has no conditions yet: "+failure+forKind,
				`loop over "obj.status.conditions or {}", and end with: return {status = "Progressing"}`)
			return
		}
	}
}

// Libraries returns those that a script uses, and that need useOpenLibs.
func Libraries(text string) (libraries []string) {
	if loaded, err := script.Load(text); err == nil {
		for _, use := range loaded.Libraries() {
			libraries = append(libraries, use.Library)
		}
	}
	return libraries
}

func describeSyntaxError(err error, text string) (line int, message string) {
	if parseErr, ok := errors.AsType[*parse.Error](err); ok {
		if parseErr.Pos.Line == parse.EOF {
			return strings.Count(strings.TrimRight(text, "\n"), "\n") + 1, parseErr.Message + ` at the end; is an "end" or a bracket missing?`
		}
		return parseErr.Pos.Line, fmt.Sprintf("%s near '%s'", parseErr.Message, parseErr.Token)
	}
	if compileErr, ok := errors.AsType[*glua.CompileError](err); ok {
		return compileErr.Line, compileErr.Message
	}
	return 1, err.Error()
}

func describeUses(uses []script.LibraryUse) string {
	var described []string
	for _, use := range uses {
		described = append(described, fmt.Sprintf("%s (line %d)", use.Library, use.Line))
	}
	return "the script uses a library that is closed without useOpenLibs: " + strings.Join(described, ", ")
}

func (l *linter) openLibsRemedy(r rule, uses []script.LibraryUse) string {
	remedy := fmt.Sprintf("add %q to this key", settings.FieldOpenLibs+": true")
	if l.settings == nil {
		remedy = "set useOpenLibs on its key in argocd-cm"
	} else if r.at.IsSplit() {
		remedy = fmt.Sprintf(`add the setting %s: "true"%s`, strings.Replace(r.at.Written, ".health.", ".useOpenLibs.", 1), l.settings.Within())
	}
	if len(uses) == 1 && uses[0].Library == glua.OsLibName {
		remedy += `, or for os.time and os.date write: local os = require("os")`
	}
	return remedy
}
