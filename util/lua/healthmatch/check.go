package healthmatch

import "fmt"

// Source is the tier that a check comes from. An earlier tier always beats a later one.
type Source string

// The tiers, in order of precedence.
const (
	SourceExactOverride    Source = "override"
	SourceWildcardOverride Source = "wildcard override"
	SourceExactBuiltin     Source = "built-in script"
	SourceWildcardBuiltin  Source = "wildcard built-in script"
	SourceGo               Source = "Go check"
)

// The reasons for losing that come before the ranking.
const (
	ReasonNoScript  Reason = "no script"
	ReasonLowerTier Reason = "lower tier"
)

// Check is one way to judge the health of a resource. The zero Check means that there is none.
type Check struct {
	Source Source
	// Key is the key or generic entry in argocd-cm, the directory of a built-in script, or the group/Kind of a Go check.
	Key string
	// Script is Lua source. A Go check has none.
	Script      string
	UseOpenLibs bool
}

// String names the check in messages: wildcard override "*.upbound.io/*".
func (c Check) String() string {
	if c.Source == "" {
		return "no check"
	}
	if c.Source == SourceGenericDefault {
		return string(c.Source)
	}
	return fmt.Sprintf("%s %q", c.Source, c.Key)
}

// Loser is a check that matches a group and kind but was not chosen.
type Loser struct {
	Check Check
	// Reason is why it lost to the winner.
	Reason Reason
}

// Explanation is the check that judges a group and kind, and all those that could have.
type Explanation struct {
	Winner Check
	// Losers are in order of precedence, with the keys that have no script at the end.
	Losers []Loser
}

// Order returns the winner, and then each check that would win without those before it.
func (e Explanation) Order() []Check {
	order := []Check{e.Winner}
	for _, loser := range e.Losers {
		if loser.Reason != ReasonNoScript && loser.Reason != ReasonDisabled {
			order = append(order, loser.Check)
		}
	}
	return order
}
