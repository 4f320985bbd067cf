package lint

import (
	"embed"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// checkHiding finds wildcards that take kinds away from a built-in check that is more specific than they are. A key
// that is as specific, like an exact one, replaces the check on purpose.
func (l *linter) checkHiding() {
	hidden := map[string][]string{}
	for _, gk := range l.kindsWithBuiltins() {
		explanation := l.checks.Matcher().Explain(gk)
		winner := explanation.Winner
		builtin, ok := keys.HiddenBuiltin(explanation)
		if !ok || winner.Source != healthmatch.SourceWildcardOverride || winner.Script == builtin.Script {
			continue
		}
		name := keys.BuiltinKey(builtin.Key)
		if !slices.Contains(hidden[winner.Key], name) && isLessSpecific(winner.Key, name, gk) && !l.handsOver(builtin, gk) {
			hidden[winner.Key] = append(hidden[winner.Key], name)
		}
	}
	for _, r := range l.wildcards {
		if names := hidden[r.text]; len(names) > 0 {
			l.report(r.at, settings.HidesBuiltin, "it hides the built-in checks of "+list(names),
				fmt.Sprintf("narrow the key; if you mean to replace them, lint with --ignore %s", settings.HidesBuiltin))
		}
	}
}

// kindsWithBuiltins adds to the known kinds those that a key shares with a wildcard built-in script.
func (l *linter) kindsWithBuiltins() []schema.GroupKind {
	all := slices.DeleteFunc(slices.Clone(keys.KnownKinds()), func(gk schema.GroupKind) bool { return keys.IsRetiredGroup(gk.Group) })
	for _, text := range keys.BuiltinWildcards() {
		builtin := keys.Parse(text)
		for _, r := range l.wildcards {
			if both := keys.Intersect(builtin, r.key); both != nil {
				all = append(all, both.Examples...)
			}
		}
	}
	return all
}

// isLessSpecific asks the matcher whether key loses to builtinKey on specificity, and not on a tie-break. Without the
// braces, an exact builtinKey would win by its tier and never be ranked.
func isLessSpecific(key, builtinKey string, gk schema.GroupKind) bool {
	none, _ := healthmatch.LoadBuiltins(embed.FS{}, func(schema.GroupKind) bool { return false })
	rivals := map[string]healthmatch.Override{key: {Script: "return nil"}, "{" + builtinKey + "}": {Script: "return nil"}}
	return slices.ContainsFunc(healthmatch.New(rivals, none).Explain(gk).Losers, func(loser healthmatch.Loser) bool {
		return loser.Check.Key == key && loser.Reason != healthmatch.ReasonMoreForms && loser.Reason != healthmatch.ReasonSortOrder
	})
}

// handsOver reports whether a script leaves a kind to its Go check. There is no handing over to a built-in script.
func (l *linter) handsOver(builtin healthmatch.Check, gk schema.GroupKind) bool {
	return builtin.Source == healthmatch.SourceGo && l.checks.Judge(keys.NewResource(gk)).Declined.Source != ""
}
