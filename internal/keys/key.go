// Package keys answers questions about the keys of overrides, such as *.upbound.io/*: which kinds a key can match, what
// two keys have in common, and which kind a misspelt key was meant for.
//
// It only finds examples. healthmatch parses the keys, and decides whether one matches and which one wins.
package keys

import (
	"errors"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
)

// alphabet is all that a group or a kind can hold.
const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-"

// Key is an override key that compiles.
type Key struct {
	Text string
	// Examples are valid kinds that it matches, the most ordinary first. In the core group they are real ones.
	Examples []schema.GroupKind
	// Exhaustive says that no limit cut the examples short. A key that matches them all then matches all that this does.
	Exhaustive bool
	// TooManyForms says that it has more than healthmatch.MaxForms, and so has no examples.
	TooManyForms bool
	forms        []form
}

// form is a pattern for a group and one for a kind, with no braces. An empty group pattern means the core group.
type form struct{ group, kind pattern }

// pattern has no braces, and no two stars in a row.
type pattern []term

// term is a star, or one character out of a set.
type term struct {
	// text is how a key writes it.
	text string
	star bool
	// chars are the members of the set that a group or a kind can hold.
	chars string
}

// Parse returns nil if text does not compile.
func Parse(text string) *Key {
	expansions, err := healthmatch.Expand(text)
	if errors.Is(err, healthmatch.ErrTooManyForms) {
		return &Key{Text: text, TooManyForms: true}
	}
	if err != nil {
		return nil
	}
	key := &Key{Text: text}
	for _, terms := range expansions {
		key.forms = append(key.forms, split(terms)...)
	}
	// No CRD can add a kind to the core group, so only its real kinds count.
	for _, gk := range KnownKinds() {
		if gk.Group == "" && Matches(text, gk) {
			name, _ := healthmatch.Expand(gk.Kind) // A kind's name is a valid key.
			key.forms = append(key.forms, form{kind: newPattern(name[0])})
		}
	}
	key.findExamples()
	return key
}

// Matches asks the matcher whether a key matches a kind.
func Matches(key string, gk schema.GroupKind) bool {
	_, ok := healthmatch.MostSpecific([]string{key}, gk)
	return ok
}

// IsExact reports whether a key has no wildcards, braces or escapes.
func IsExact(key string) bool {
	return glob.QuoteMeta(key) == key
}

// Within reports whether other matches all the examples of k.
func (k *Key) Within(other *Key) bool {
	return !slices.ContainsFunc(k.Examples, func(gk schema.GroupKind) bool { return !Matches(other.Text, gk) })
}

// split returns the forms outside the core group: one for each term that can stand for the slash.
func split(terms []healthmatch.Term) (forms []form) {
	p := newPattern(terms)
	slash := slices.IndexFunc(p, func(t term) bool { return t.text == "/" })
	for i, t := range terms {
		if slash < 0 && t.IsStar() {
			forms = append(forms, form{p[:i+1], p[i:]})
		} else if (slash < 0 || slash == i) && i > 0 && t.Accepts('/') {
			forms = append(forms, form{p[:i], p[i+1:]})
		}
	}
	return forms
}

func newPattern(terms []healthmatch.Term) (p pattern) {
	for _, t := range terms {
		p = append(p, term{text: t.String(), star: t.IsStar(), chars: filter(alphabet, t.Accepts)})
	}
	return p
}

func filter(chars string, keeps func(rune) bool) string {
	return string(slices.DeleteFunc([]rune(chars), func(char rune) bool { return !keeps(char) }))
}

func (p pattern) String() string {
	var text strings.Builder
	for _, t := range p {
		text.WriteString(t.text)
	}
	return text.String()
}
