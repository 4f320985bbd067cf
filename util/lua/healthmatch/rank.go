// Package healthmatch decides which health check judges a group and kind.
//
// Among the wildcard keys that match, the winner is the one with
//
//  1. the more specific kind pattern, then
//  2. the more specific group pattern, then
//  3. fewer forms, then
//  4. the text that sorts first.
//
// A key that stands for several group and kind patterns, its forms, ranks as the best of them that matches.
package healthmatch

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/lru"
)

// Reason says why a key lost to another.
type Reason string

// The reasons of the ranking, in the order in which they are tried.
const (
	// ReasonUnranked is for a key with too many forms, or that matches only with a `?` or a class for the slash.
	ReasonUnranked          Reason = "cannot be ranked"
	ReasonLessSpecificKind  Reason = "less specific kind"
	ReasonLessSpecificGroup Reason = "less specific group"
	ReasonMoreForms         Reason = "more forms"
	ReasonSortOrder         Reason = "sort order"
)

// parsedKeys spares MostSpecific from parsing a key on each call. It is as large as the glob cache.
var parsedKeys = lru.New(10000)

// MostSpecific returns the key that wins for gk, and false if none matches. The order of keys does not matter.
func MostSpecific(texts []string, gk schema.GroupKind) (string, bool) {
	keys := make([]*key, len(texts))
	for i, text := range texts {
		parsed, ok := parsedKeys.Get(text)
		if !ok {
			parsed = parseKey(text)
			parsedKeys.Add(text, parsed)
		}
		keys[i] = parsed.(*key)
	}
	ranked := rank(keys, gk)
	if len(ranked) == 0 {
		return "", false
	}
	return ranked[0].key.text, true
}

// candidate is a key that matches, with the measures of its best form that does.
type candidate struct {
	key         *key
	ranked      bool
	kind, group specificity
}

// rank returns the keys that match gk, best first.
func rank(keys []*key, gk schema.GroupKind) []candidate {
	name := nameOf(gk)
	var candidates []candidate
	for _, k := range keys {
		if k.matches(name) {
			candidates = append(candidates, newCandidate(k, gk))
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		order, _ := compare(a, b)
		return order
	})
	return candidates
}

func newCandidate(k *key, gk schema.GroupKind) candidate {
	best := candidate{key: k}
	if k.formCount > MaxForms {
		return best
	}
	for f := range k.pattern.forms() {
		if !f.matches(gk) {
			continue
		}
		next := candidate{key: k, ranked: true, kind: f.kind.specificity(), group: f.group.specificity()}
		if order, _ := compare(next, best); order < 0 {
			best = next
		}
	}
	return best
}

// compare is negative when a beats b. The reason is the rule that decided.
func compare(a, b candidate) (int, Reason) {
	switch {
	case a.ranked && !b.ranked:
		return -1, ReasonUnranked
	case !a.ranked && b.ranked:
		return 1, ReasonUnranked
	case a.kind != b.kind:
		return a.kind.compare(b.kind), ReasonLessSpecificKind
	case a.group != b.group:
		return a.group.compare(b.group), ReasonLessSpecificGroup
	case a.key.formCount != b.key.formCount:
		return cmp.Compare(a.key.formCount, b.key.formCount), ReasonMoreForms
	default:
		return cmp.Compare(a.key.text, b.key.text), ReasonSortOrder
	}
}
