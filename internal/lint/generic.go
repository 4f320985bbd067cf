package lint

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// checkGeneric finds the entries of the generic check that load, but hardly work as meant.
func (l *linter) checkGeneric() {
	entries, at := l.settings.Generic()
	if l.target == judge.Stock {
		if healthmatch.EnablesGeneric(entries) {
			l.report(at, settings.NoRollback, "stock ignores it, so these kinds have no health there", "give the kinds that must hold a wave a script")
		}
		return
	}
	var all []*keys.Key
	for _, match := range slices.Sorted(maps.Keys(entries)) {
		key := keys.Parse(match)
		if key.Exhaustive && !slices.ContainsFunc(key.Examples, func(gk schema.GroupKind) bool { return l.genericEntryFor(gk) == match }) {
			l.report(at, settings.NeverWins, fmt.Sprintf("the entry %q can never win: it matches no kind that has no check and no better entry", match), "correct or remove it")
		}
		all = append(all, key)
	}
	l.eachCrossing(at, all, func(a, b string) bool { return entries[a] != entries[b] }, func(a, b string, both *keys.Key) {
		for _, gk := range both.Examples {
			if winner := l.genericEntryFor(gk); winner == a || winner == b {
				l.report(at, settings.CrossingKeys, fmt.Sprintf("the entries %q and %q cross, and differ: both match %s, which goes to %q", a, b, keys.Name(gk), winner),
					fmt.Sprintf("add an entry for %q", both.Text))
				return
			}
		}
	})

	// The last kind for an entry is its example, so two well-known ones come last.
	waiting := map[string]schema.GroupKind{}
	for _, gk := range slices.Concat(keys.KnownKinds(), []schema.GroupKind{{Kind: "ConfigMap"}, {Group: "rbac.authorization.k8s.io", Kind: "Role"}}) {
		if len(entries) == 0 || !scheme.Scheme.IsGroupRegistered(gk.Group) {
			continue
		}
		if winner := l.judge.Explain(keys.NewResource(gk)).Winner; winner.Source == healthmatch.SourceGenericWaiting {
			waiting[winner.Key] = gk
		}
	}
	for _, match := range slices.Sorted(maps.Keys(waiting)) {
		l.report(at, settings.WaitsForEver,
			fmt.Sprintf("the entry %q sets waitForStatus for Kubernetes' own kinds, such as %s, and one that has no status stays Progressing", match, keys.Name(waiting[match])),
			"narrow the entry to the groups of your operators")
	}
}

// genericEntryFor returns the entry that has a say for gk, be it to turn the check off, or "".
func (l *linter) genericEntryFor(gk schema.GroupKind) string {
	explanation := l.judge.Explain(keys.NewResource(gk))
	for _, check := range explanation.Order() {
		if check.IsGeneric() {
			return check.Key
		}
		if check.Source != "" && !l.buildsOnNext(check) {
			return ""
		}
	}
	if i := slices.IndexFunc(explanation.Losers, func(loser healthmatch.Loser) bool { return loser.Check.IsGeneric() }); i >= 0 {
		return explanation.Losers[i].Check.Key
	}
	return ""
}
