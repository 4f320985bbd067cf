package lint

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

// copyLikeness leaves room for a copy of an earlier release's script, or one with a reworded message.
const copyLikeness = 0.85

// makesWay matches a script that only turns the health of a kind off.
var makesWay = regexp.MustCompile(`^\s*return(\s+nil)?\s*$`)

// checkHiding finds wildcards that take kinds away from a built-in check that is more specific than they are. A key
// that is as specific, like an exact one, replaces the check on purpose. If the patched build has another script
// than stock, that is worth a note, and a warning if the key has only a copy of stock's.
func (l *linter) checkHiding() {
	hidden, outdated, corrected := map[string][]string{}, map[string][]string{}, map[string][]string{}
	for _, gk := range l.kindsWithBuiltins() {
		explanation := l.judge.Explain(keys.NewResource(gk))
		winner := explanation.Winner
		builtin, ok := keys.HiddenBuiltin(explanation)
		name := keys.BuiltinKey(builtin.Key)
		if !ok || l.buildsOnNext(winner) || strings.TrimSpace(winner.Script) == strings.TrimSpace(builtin.Script) || slices.Contains(hidden[winner.Key], name) {
			continue
		}
		if winner.Source == healthmatch.SourceWildcardOverride && isLessSpecific(winner.Key, name, gk) && !l.handsOver(builtin, gk) {
			hidden[winner.Key] = append(hidden[winner.Key], name)
			continue
		}
		switch original := stock.Builtin(gk); {
		case builtin.Script == original || makesWay.MatchString(winner.Script):
		case slices.Contains(outdated[winner.Key], name) || slices.Contains(corrected[winner.Key], name):
		case isCopy(winner.Script, original, builtin.Script):
			outdated[winner.Key] = append(outdated[winner.Key], name)
		default:
			corrected[winner.Key] = append(corrected[winner.Key], name)
		}
	}
	ignore := fmt.Sprintf("; if you mean to replace them, lint with --ignore %s", settings.HidesBuiltin)
	for _, r := range l.rules {
		if names := hidden[r.text]; len(names) > 0 {
			l.report(r.at, settings.HidesBuiltin, "it hides the built-in checks of "+output.List(names), "narrow the key"+ignore)
		}
		const remove = "remove it once you have switched, and see what that changes with argocd-health diff"
		if names := outdated[r.text]; len(names) > 0 {
			l.report(r.at, settings.HidesBuiltin, fmt.Sprintf("it is a copy of stock's script for %s, and hides the patched build's correction", output.List(names)), remove+ignore)
		} else if names := corrected[r.text]; len(names) > 0 {
			l.report(r.at, settings.HidesBuiltin, fmt.Sprintf("it replaces the built-in checks of %s, which the patched build has added or corrected", output.List(names)),
				"if it only made up for stock, "+remove)
			l.findings[len(l.findings)-1].IsNote = true
		}
	}
}

// isCopy reports whether a script was taken from the original, and not from its correction.
func isCopy(text, original, correction string) bool {
	likeness := script.Likeness(text, original)
	return likeness >= copyLikeness && likeness > script.Likeness(text, correction)
}

// kindsWithBuiltins adds to the known kinds those that a key shares with a wildcard built-in script.
func (l *linter) kindsWithBuiltins() []schema.GroupKind {
	all := slices.DeleteFunc(slices.Clone(keys.KnownKinds()), func(gk schema.GroupKind) bool { return keys.IsRetiredGroup(gk.Group) })
	for _, text := range keys.BuiltinWildcards() {
		builtin := keys.Parse(text)
		for _, r := range l.rules {
			// An exact key adds only one kind.
			if r.key == nil || !keys.IsExact(r.text) && len(all)*len(l.rules) > maxMatches {
				continue
			}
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
	return builtin.Source == healthmatch.SourceGo && l.judge.Once(keys.NewResource(gk)).Declined.Source != ""
}

// buildsOnNext reports whether a check leaves the next in rank a say.
func (l *linter) buildsOnNext(check healthmatch.Check) bool {
	return l.target != judge.Stock && healthvm.NamesNextHealth(check.Script)
}
