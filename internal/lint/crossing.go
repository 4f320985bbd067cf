package lint

import (
	"fmt"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// checkCrossings finds two keys that overlap while neither contains the other. The winner may then not be the one
// that the author meant. It does not matter if they share a script, or a third key takes the overlap.
func (l *linter) checkCrossings() {
	for i, a := range l.wildcards {
		for _, b := range l.wildcards[i+1:] {
			both := keys.Intersect(a.key, b.key)
			if both == nil || a.Override == b.Override && l.settings.Keys[a.text].SharesScript(l.settings.Keys[b.text]) {
				continue
			}
			if !a.key.Within(b.key) && !b.key.Within(a.key) {
				l.checkOverlap(a, b, both)
			}
		}
	}
}

func (l *linter) checkOverlap(a, b rule, both *keys.Key) {
	for _, gk := range both.Examples {
		winner, loser := a, b
		won := l.checks.Matcher().Match(gk).Key
		if won == b.text {
			winner, loser = b, a
		}
		if won != winner.text || !keys.Matches(loser.text, gk) {
			continue
		}
		l.report(loser.at, settings.CrossingKeys,
			fmt.Sprintf("it crosses %q: both match %s, where this key loses (%s)", winner.text, keys.Name(gk), l.whyLost(loser, gk)),
			fmt.Sprintf("add the key %q with the script that should win there; a YAML anchor can share it", settlingKey(winner, both, gk)))
		return
	}
}

func (l *linter) whyLost(r rule, gk schema.GroupKind) healthmatch.Reason {
	for _, loser := range l.checks.Matcher().Explain(gk).Losers {
		if loser.Check.Key == r.text {
			return loser.Reason
		}
	}
	return ""
}

// settlingKey returns a key that beats both where they cross. That is their intersection, unless it has so many forms
// that it would lose a tie. Then it is the exact key of gk.
func settlingKey(winner rule, both *keys.Key, gk schema.GroupKind) string {
	if best, _ := healthmatch.MostSpecific([]string{winner.text, both.Text}, gk); best == both.Text {
		return both.Text
	}
	return keys.Name(gk)
}
