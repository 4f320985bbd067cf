package lint

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"argocd-health/internal/judge"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
)

func (l *linter) checkScript(r rule) {
	loaded, err := script.Load(r.Script)
	if err != nil {
		line, message := describeSyntaxError(err, r.Script)
		l.report(r.at.AtLine(line), settings.LuaSyntax, fmt.Sprintf("the script does not compile: line %d: %s", line, message), "correct the script, which is Lua 5.1")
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
	for i, gk := range sampleKinds(r, loaded.Strings()) {
		line, failure := failureWithoutStatus(r, gk, l.target)
		// A wrong status is reported once, where it is written.
		_, word, isWrong := strings.Cut(failure, "no valid status, but ")
		if failure == "" || isWrong && slices.ContainsFunc(mistakes, func(m script.Mistake) bool { return strings.HasPrefix(m.Problem, word) }) {
			continue
		}
		if i > 0 {
			failure += fmt.Sprintf(" (for the kind %s)", gk.Kind)
		}
		l.report(r.at.AtLine(line), settings.NoStatus, "the script fails on a resource with no status, as a new one is: "+failure,
			`begin with: if obj.status == nil then return {status = "Progressing"} end`)
		return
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
