package healthcheck

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
)

// Changed reports whether a resource of a kind may be judged differently after than before.
func Changed(before, after *Checks, gk schema.GroupKind) bool {
	return !slices.Equal(before.matching(gk), after.matching(gk))
}

// matching returns all the checks that could judge a kind, in order of precedence.
func (c *Checks) matching(gk schema.GroupKind) []healthmatch.Check {
	explanation := c.Matcher().Explain(gk)
	checks := []healthmatch.Check{explanation.Winner}
	for _, loser := range explanation.Losers {
		if loser.Reason != healthmatch.ReasonNoScript && loser.Reason != healthmatch.ReasonDisabled {
			checks = append(checks, loser.Check)
		}
	}
	return checks
}
