package healthmatch

import (
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// maxRemembered bounds the memo. It is above the number of kinds in use on the largest Crossplane installations, so
// that starting over when it is full is only a safety valve.
const maxRemembered = 8192

// Override is the part of a resource override that concerns health.
type Override struct {
	Script      string
	UseOpenLibs bool
}

// Matcher chooses among a fixed set of overrides and the built-in checks. It is safe for concurrent use.
type Matcher struct {
	overrides map[string]Override
	keys      []*key
	builtins  *Builtins

	genericEntries map[string]GenericEntry
	genericKeys    []*key

	mu      sync.RWMutex
	winners map[schema.GroupKind]Check
}

// New parses the keys of overrides, and logs each one that has a problem.
func New(overrides map[string]Override, builtins *Builtins) *Matcher {
	m := &Matcher{overrides: maps.Clone(overrides), builtins: builtins, winners: map[schema.GroupKind]Check{}}
	for _, text := range slices.Sorted(maps.Keys(overrides)) {
		k := parseKey(text)
		k.logProblem()
		m.keys = append(m.keys, k)
	}
	// Settings with a problem in it are refused when they are loaded.
	m.genericEntries, _ = ParseGeneric(overrides[GenericKey].Script)
	for match := range m.genericEntries {
		m.genericKeys = append(m.genericKeys, parseKey(match))
	}
	return m
}

// Match returns the winner of Explain, and remembers it.
func (m *Matcher) Match(gk schema.GroupKind) Check {
	m.mu.RLock()
	winner, ok := m.winners[gk]
	m.mu.RUnlock()
	if ok {
		return winner
	}

	winner = m.Explain(gk).Winner
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.winners) >= maxRemembered {
		clear(m.winners)
	}
	m.winners[gk] = winner
	return winner
}

// Explain returns the check that judges gk, and why each other check that matches lost.
func (m *Matcher) Explain(gk schema.GroupKind) Explanation {
	return m.explain(gk, Check{})
}

// explain takes the one check that depends on more than the kind.
func (m *Matcher) explain(gk schema.GroupKind, composite Check) Explanation {
	var explanation Explanation
	var scriptless []Loser
	// Checks are offered in order of precedence, so the first that can run wins.
	offer := func(check Check, reasonWithinTier Reason) {
		switch {
		case check.Script == "" && check.Source != SourceGo && !check.IsGeneric():
			scriptless = append(scriptless, Loser{Check: check, Reason: ReasonNoScript})
		case explanation.Winner.Source == "":
			explanation.Winner = check
		case explanation.Winner.Source == check.Source:
			explanation.Losers = append(explanation.Losers, Loser{Check: check, Reason: reasonWithinTier})
		default:
			explanation.Losers = append(explanation.Losers, Loser{Check: check, Reason: ReasonLowerTier})
		}
	}

	name := nameOf(gk)
	if _, ok := m.overrides[name]; ok {
		offer(m.check(SourceExactOverride, name), "")
	}
	wildcards := slices.DeleteFunc(rank(m.keys, gk), func(c candidate) bool { return c.key.text == name })
	best := slices.IndexFunc(wildcards, func(c candidate) bool { return m.overrides[c.key.text].Script != "" })
	for _, c := range wildcards {
		_, reason := compare(wildcards[max(best, 0)], c)
		offer(m.check(SourceWildcardOverride, c.key.text), reason)
	}
	for _, check := range m.builtins.matching(gk) {
		offer(check, ReasonSortOrder)
	}
	if composite.Source != "" {
		offer(composite, "")
	}
	if generic, enabled := m.generic(gk); enabled {
		offer(generic, "")
	} else if generic.Source != "" {
		scriptless = append(scriptless, Loser{Check: generic, Reason: ReasonDisabled})
	}
	explanation.Losers = append(explanation.Losers, scriptless...)
	return explanation
}

func (m *Matcher) check(source Source, key string) Check {
	override := m.overrides[key]
	return Check{Source: source, Key: key, Script: override.Script, UseOpenLibs: override.UseOpenLibs}
}
