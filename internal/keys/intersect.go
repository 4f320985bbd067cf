package keys

import (
	"slices"
	"strings"
)

// The intersection of two keys can have exponentially many forms. Past these limits, only some are found.
const (
	maxPairsOfForms = 256
	maxCommonForms  = 64
	maxAlignments   = 16
	maxStars        = 24
)

// Intersect returns a key that matches what both a and b do, or nil if there is no such kind.
//
//	*/ProviderConfig  and  *.upbound.io/*    give  *.upbound.io/ProviderConfig
//	*.aws.*/*         and  *.upbound.io/*    give  {*.aws.upbound.io,*.aws.*.upbound.io}/*
func Intersect(a, b *Key) *Key {
	var forms []form
	pairs := 0
	for _, f := range a.forms {
		for _, g := range b.forms {
			if pairs < maxPairsOfForms && len(forms) < maxCommonForms && f.mayMeet(g) {
				pairs++
				forms = append(forms, f.intersect(g)...)
			}
		}
	}
	if forms = widest(forms, form.covers); len(forms) == 0 {
		return nil
	}
	both := &Key{Text: spell(forms), forms: forms}
	if both.findExamples(); len(both.Examples) == 0 {
		return nil
	}
	return both
}

// MayMeet is a quick test that is false for most keys with no kind in common, and true for all others.
func (k *Key) MayMeet(other *Key) bool {
	return slices.ContainsFunc(k.forms, func(f form) bool { return slices.ContainsFunc(other.forms, f.mayMeet) })
}

func (f form) intersect(g form) []form {
	if max(f.group.stars()+g.group.stars(), f.kind.stars()+g.kind.stars()) > maxStars {
		return nil
	}
	var forms []form
	names := intersect(f.kind, g.kind)
	for _, group := range intersect(f.group, g.group) {
		for _, kind := range names {
			if examples, _ := (form{group, kind}).examples(1); len(examples) > 0 {
				forms = append(forms, form{group, kind})
			}
		}
	}
	return forms
}

// mayMeet is an optimisation: most patterns differ before their first star or after their last.
func (f form) mayMeet(g form) bool {
	return (len(f.group) == 0) == (len(g.group) == 0) && endsAgree(f.group, g.group) && endsAgree(f.kind, g.kind)
}

func endsAgree(p, q pattern) bool {
	shorter := min(len(p), len(q))
	for i := 0; i < shorter && !p[i].star && !q[i].star; i++ {
		if p[i].chars&q[i].chars == 0 {
			return false
		}
	}
	for i := 1; i <= shorter && !p[len(p)-i].star && !q[len(q)-i].star; i++ {
		if p[len(p)-i].chars&q[len(q)-i].chars == 0 {
			return false
		}
	}
	return true
}

// intersect returns patterns that together match what both p and q do: a* and *b give a*b.
// from(i, j) does that for p[i:] and q[j:]. A star either ends, or takes in the other pattern's next term.
func intersect(p, q pattern) []pattern {
	known := map[[2]int][]pattern{}
	var from func(i, j int) []pattern
	from = func(i, j int) []pattern {
		if found, ok := known[[2]int{i, j}]; ok {
			return found
		}
		var found []pattern
		add := func(head pattern, tails []pattern) {
			for _, tail := range tails {
				found = append(found, join(head, tail))
			}
		}
		// A head is the next term, or is empty at the end.
		pHead, qHead := p[i:min(i+1, len(p))], q[j:min(j+1, len(q))]
		switch pStar, qStar := i < len(p) && p[i].star, j < len(q) && q[j].star; {
		case pStar && qStar:
			add(pHead, from(i+1, j))
			add(pHead, from(i, j+1))
		case pStar:
			if add(nil, from(i+1, j)); j < len(q) {
				add(qHead, from(i, j+1))
			}
		case qStar:
			if add(nil, from(i, j+1)); i < len(p) {
				add(pHead, from(i+1, j))
			}
		case i == len(p) && j == len(q):
			found = []pattern{nil}
		case i < len(p) && j < len(q) && p[i].chars&q[j].chars != 0:
			add(pattern{p[i].intersect(q[j])}, from(i+1, j+1))
		}
		found = widest(found, pattern.covers)
		found = found[:min(len(found), maxAlignments)]
		known[[2]int{i, j}] = found
		return found
	}
	return from(0, 0)
}

func (t term) intersect(u term) term {
	switch both := t.chars & u.chars; both {
	case t.chars:
		return t
	case u.chars:
		return u
	default:
		return term{text: "[" + strings.ReplaceAll(strings.Join(both.members(), ""), "-", `\-`) + "]", chars: both}
	}
}

// widest drops each item that another covers.
func widest[T any](items []T, covers func(wide, narrow T) bool) []T {
	var kept []T
	for _, item := range items {
		if !slices.ContainsFunc(kept, func(k T) bool { return covers(k, item) }) {
			kept = append(slices.DeleteFunc(kept, func(k T) bool { return covers(item, k) }), item)
		}
	}
	return kept
}

func (f form) covers(g form) bool {
	return (len(f.group) == 0) == (len(g.group) == 0) && f.group.covers(g.group) && f.kind.covers(g.kind)
}

// covers reports whether p matches all that q does. It matches p against the terms of q, where a star needs a star.
func (p pattern) covers(q pattern) bool {
	i, j, lastStar, resume := 0, 0, -1, 0
	for j < len(q) {
		switch {
		case i < len(p) && p[i].star:
			i, lastStar, resume = i+1, i, j
		case i < len(p) && !q[j].star && q[j].chars&^p[i].chars == 0:
			i, j = i+1, j+1
		case lastStar >= 0:
			resume++
			i, j = lastStar+1, resume
		default:
			return false
		}
	}
	return i == len(p) || i == len(p)-1 && p[i].star
}

// spell writes forms as one key, with braces around what differs among them.
func spell(forms []form) string {
	var groups, names, whole []string
	for _, f := range forms {
		groups, names = append(groups, f.group.String()), append(names, f.kind.String())
		whole = append(whole, strings.TrimPrefix(f.group.String()+"/"+f.kind.String(), "/"))
	}
	braces := func(items []string) string {
		if len(items) == 1 {
			return items[0]
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	groups, names = slices.Compact(groups), slices.Compact(names)
	if slices.Contains(groups, "") || len(groups) > 1 && len(names) > 1 {
		return braces(whole)
	}
	return braces(groups) + "/" + braces(names)
}
