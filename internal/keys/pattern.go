package keys

import (
	"slices"
	"strings"

	"argocd-health/util/lua/healthmatch"
)

// alphabet is the 64 characters that a group or a kind can hold.
const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"

// charSet has one bit for each character of the alphabet.
type charSet uint64

func (s charSet) members() []string {
	var members []string
	for i := range alphabet {
		if s&(1<<i) != 0 {
			members = append(members, alphabet[i:i+1])
		}
	}
	return members
}

// term is a star, or one character out of a set.
type term struct {
	// text is how a key writes it.
	text  string
	star  bool
	chars charSet
	// slash says that the character can also be the one between group and kind.
	slash bool
}

// pattern has no braces, and no two stars in a row.
type pattern []term

func (p pattern) String() string {
	var text strings.Builder
	for _, t := range p {
		text.WriteString(t.text)
	}
	return text.String()
}

func (p pattern) stars() int {
	count := 0
	for _, t := range p {
		if t.star {
			count++
		}
	}
	return count
}

func join(p, rest pattern) pattern {
	if len(p) > 0 && len(rest) > 0 && p[len(p)-1].star && rest[0].star {
		rest = rest[1:]
	}
	return slices.Concat(p, rest)
}

// newPattern works out which characters each of the matcher's terms stands for.
func newPattern(terms []healthmatch.Term) pattern {
	p := make(pattern, len(terms))
	for i, t := range terms {
		if p[i] = (term{text: t.String(), star: t.IsStar()}); t.IsStar() {
			continue
		}
		p[i].slash = t.Accepts('/')
		for bit, char := range alphabet {
			if t.Accepts(char) {
				p[i].chars |= 1 << bit
			}
		}
	}
	return p
}
