package lint

import (
	"fmt"
	"strconv"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/util/lua/healthmatch"
)

// A thousand keys can cross another thousand in a million ways, which is too many to examine.
const (
	// maxMatches bounds how often a key is matched against an example, in each search for crossings or hidden checks.
	maxMatches = 3_000_000
	// pairCost is how many matches it counts as to intersect two keys.
	pairCost = 150
)

// eachCrossing visits each two keys that differ in effect, and overlap while neither contains the other. On stock,
// where chance decides, one may contain the other.
func (l *linter) eachCrossing(at settings.Mention, all []*keys.Key, differ func(a, b string) bool, visit func(a, b string, both *keys.Key)) {
	matches, left := 0, 0
	for i, a := range all {
		for _, b := range all[i+1:] {
			if !a.MayMeet(b) || !differ(a.Text, b.Text) {
				continue
			}
			if matches += pairCost; matches > maxMatches {
				left++
			} else if both := keys.Intersect(a, b); both != nil && (l.target == judge.Stock || !a.Within(b) && !b.Within(a)) {
				matches += len(both.Examples) * max(len(all), len(l.rules))
				visit(a.Text, b.Text, both)
			}
		}
	}
	if left > 0 {
		l.report(at, l.crossingRule(), fmt.Sprintf("%d more pairs of keys may overlap, which is too many to examine", left),
			"use fewer wildcards; keys that share a script through a YAML anchor do not count")
	}
}

func (l *linter) crossingRule() settings.Rule {
	if l.target == judge.Stock {
		return settings.ByChance
	}
	return settings.CrossingKeys
}

// crossing is how one key loses to another.
type crossing struct{ winner, problem, remedy string }

// checkCrossings finds wildcards that cross, so that the winner may not be the one that the author meant. It does not
// matter if they share a script, or a third key takes the overlap.
func (l *linter) checkCrossings() {
	at := settings.Mention{Written: settings.Customizations}
	var wildcards []*keys.Key
	for _, r := range l.rules {
		if r.key != nil && !keys.IsExact(r.text) {
			wildcards, at.Place.File = append(wildcards, r.key), r.at.Place.File
		}
	}
	losses := map[string][]crossing{}
	l.eachCrossing(at, wildcards, l.scriptsDiffer, func(a, b string, both *keys.Key) {
		if loser, c := l.examine(a, b, both); loser != "" {
			losses[loser] = append(losses[loser], c)
		}
	})
	for loser, crossings := range losses {
		first := crossings[0]
		var others []string
		for _, c := range crossings[1:] {
			others = append(others, strconv.Quote(c.winner))
		}
		if len(others) > 0 {
			first.problem += "; the same goes for " + output.List(others)
		}
		l.report(l.settings.Keys[loser].Script, l.crossingRule(), first.problem, first.remedy)
	}
}

func (l *linter) scriptsDiffer(a, b string) bool {
	x, y := l.settings.Overrides[a], l.settings.Overrides[b]
	return x.HealthLua != y.HealthLua || x.UseOpenLibs != y.UseOpenLibs || l.target != judge.Stock && !l.settings.Keys[a].SharesScript(l.settings.Keys[b])
}

// examine returns no loser if other keys take all that both match.
func (l *linter) examine(a, b string, both *keys.Key) (loser string, _ crossing) {
	for _, gk := range both.Examples {
		explanation := l.judge.Explain(keys.NewResource(gk))
		winner, loser := a, b
		if explanation.Winner.Key == b {
			winner, loser = b, a
		}
		switch why := whyLost(explanation, loser); {
		case why == stock.ByChance:
			return loser, crossing{
				winner:  winner,
				problem: fmt.Sprintf("it overlaps %q: both match %s, and stock picks one of them by chance each time", winner, keys.Name(gk)),
				remedy:  "give each such kind an exact key, as argocd-health export does",
			}
		case why != "" && explanation.Winner.Key == winner:
			return loser, crossing{
				winner:  winner,
				problem: fmt.Sprintf("it crosses %q: both match %s, where this key loses (%s)", winner, keys.Name(gk), why),
				remedy:  fmt.Sprintf("add the key %q with the script that should win there; a YAML anchor can share it", settlingKey(winner, both, gk)),
			}
		}
	}
	return "", crossing{}
}

// whyLost is empty if the key is not among the losers.
func whyLost(explanation healthmatch.Explanation, key string) healthmatch.Reason {
	for _, loser := range explanation.Losers {
		if loser.Check.Key == key && keys.IsOverride(loser.Check) {
			return loser.Reason
		}
	}
	return ""
}

// settlingKey returns a key that beats both where they cross. That is their intersection, unless it has so many forms
// that it would lose a tie. Then it is the exact key of gk.
func settlingKey(winner string, both *keys.Key, gk schema.GroupKind) string {
	if best, _ := healthmatch.MostSpecific([]string{winner, both.Text}, gk); best == both.Text {
		return both.Text
	}
	return keys.Name(gk)
}
