package keys

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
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
//	*.aws.*/*         and  *.upbound.io/*    give  {*.aws.upbound.io/*,*.aws.*.upbound.io/*}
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
		if !p[i].meets(q[i]) {
			return false
		}
	}
	for i := 1; i <= shorter && !p[len(p)-i].star && !q[len(q)-i].star; i++ {
		if !p[len(p)-i].meets(q[len(q)-i]) {
			return false
		}
	}
	return true
}

// intersect returns patterns that together match what both p and q do: a* and *b give a*b.
// from(i, j) does that for p[i:] and q[j:]. A star either ends, or takes in the other pattern's next term.
func intersect(p, q pattern) []pattern {
	if strings.Count(p.String()+q.String(), "*") > maxStars {
		return nil
	}
	known := map[[2]int][]pattern{}
	var from func(i, j int) []pattern
	from = func(i, j int) []pattern {
		if found, ok := known[[2]int{i, j}]; ok {
			return found
		}
		var found []pattern
		add := func(head pattern, tails []pattern) {
			for _, tail := range tails {
				if len(head) > 0 && len(tail) > 0 && head[0].star && tail[0].star {
					tail = tail[1:]
				}
				found = append(found, slices.Concat(head, tail))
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
		case i < len(p) && j < len(q) && p[i].meets(q[j]):
			add(pattern{p[i].intersect(q[j])}, from(i+1, j+1))
		}
		found = widest(found, pattern.covers)
		found = found[:min(len(found), maxAlignments)]
		known[[2]int{i, j}] = found
		return found
	}
	return from(0, 0)
}

func (t term) meets(u term) bool {
	return strings.ContainsAny(t.chars, u.chars)
}

func (t term) intersect(u term) term {
	switch both := filter(t.chars, func(char rune) bool { return strings.ContainsRune(u.chars, char) }); both {
	case t.chars:
		return t
	case u.chars:
		return u
	default:
		return term{text: "[" + strings.ReplaceAll(both, "-", `\-`) + "]", chars: both}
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
		case i < len(p) && !q[j].star && strings.Trim(q[j].chars, p[i].chars) == "":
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

// spell writes forms as one key.
func spell(forms []form) string {
	var texts []string
	for _, f := range forms {
		texts = append(texts, Name(schema.GroupKind{Group: f.group.String(), Kind: f.kind.String()}))
	}
	if len(texts) == 1 {
		return texts[0]
	}
	return "{" + strings.Join(texts, ",") + "}"
}
