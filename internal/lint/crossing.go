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
	// maxCrossings is how many are found before a pair is passed over if both its keys are known to cross some other.
	maxCrossings = 300
	// maxPairs bounds the pairs that are examined at all.
	maxPairs = 20_000
	// maxMatches bounds how often a key is matched against an example, for crossings and again for hidden checks.
	maxMatches = 3_000_000
)

// crossing is the first key that a rule loses to, and the others.
type crossing struct {
	problem, remedy string
	others          []string
}

// checkCrossings finds two keys that overlap while neither contains the other. The winner may then not be the one
// that the author meant. It does not matter if they share a script, or a third key takes the overlap. On stock, where
// chance decides, it matters for any two with different scripts.
func (l *linter) checkCrossings() {
	crossings, involved := map[string]*crossing{}, map[string]bool{}
	found, examined, passedOver := 0, 0, 0
	for i, a := range l.wildcards {
		for _, b := range l.wildcards[i+1:] {
			if !a.key.MayMeet(b.key) || l.isSameScript(a, b) {
				continue
			}
			if examined >= maxPairs || l.matches >= maxMatches || found >= maxCrossings && involved[a.text] && involved[b.text] {
				passedOver++
				continue
			}
			examined++
			winner, loser, c := l.examine(a, b)
			if c == nil {
				continue
			}
			found, involved[a.text], involved[b.text] = found+1, true, true
			if first := crossings[loser.text]; first != nil {
				first.others = append(first.others, strconv.Quote(winner.text))
			} else {
				crossings[loser.text] = c
			}
		}
	}

	rule := settings.CrossingKeys
	if l.target == judge.Stock {
		rule = settings.ByChance
	}
	for _, r := range l.wildcards {
		if c := crossings[r.text]; c != nil {
			if len(c.others) > 0 {
				c.problem += "; the same goes for " + output.List(c.others)
			}
			l.report(r.at, rule, c.problem, c.remedy)
		}
	}
	if passedOver > 0 {
		at := settings.Mention{Written: settings.Customizations, Place: settings.Place{File: l.wildcards[0].at.Place.File}}
		l.report(at, rule, fmt.Sprintf("%d more pairs of keys may overlap, which is too many to examine", passedOver), "use fewer wildcards, or share their scripts through YAML anchors")
	}
}

func (l *linter) isSameScript(a, b rule) bool {
	return a.Override == b.Override && (l.target == judge.Stock || l.settings.Keys[a.text].SharesScript(l.settings.Keys[b.text]))
}

func (l *linter) examine(a, b rule) (winner, loser rule, _ *crossing) {
	both := keys.Intersect(a.key, b.key)
	if both == nil || l.target != judge.Stock && (a.key.Within(b.key) || b.key.Within(a.key)) {
		return a, b, nil
	}
	for _, gk := range both.Examples {
		explanation := l.judge.Explain(keys.NewResource(gk))
		l.matches += len(l.rules)
		if winner, loser = a, b; explanation.Winner.Key == b.text {
			winner, loser = b, a
		}
		switch why := whyLost(explanation, loser); {
		case why == stock.ByChance:
			return winner, loser, &crossing{
				problem: fmt.Sprintf("it overlaps %q: both match %s, and stock picks one of them by chance each time", winner.text, keys.Name(gk)),
				remedy:  "give each such kind an exact key, as argocd-health export does",
			}
		case why != "" && explanation.Winner.Key == winner.text:
			return winner, loser, &crossing{
				problem: fmt.Sprintf("it crosses %q: both match %s, where this key loses (%s)", winner.text, keys.Name(gk), why),
				remedy:  fmt.Sprintf("add the key %q with the script that should win there; a YAML anchor can share it", settlingKey(winner, both, gk)),
			}
		}
	}
	return a, b, nil
}

// whyLost is empty if the rule is not among the losers.
func whyLost(explanation healthmatch.Explanation, r rule) healthmatch.Reason {
	for _, loser := range explanation.Losers {
		if loser.Check.Key == r.text && keys.IsOverride(loser.Check) {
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
