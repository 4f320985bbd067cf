package keys

import (
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	// maxExamples bounds the examples of a key.
	maxExamples = 512
	// maxSampledForms is how many forms get examples. A key with many forms is slow to match against each example.
	maxSampledForms = 64
	// maxTries bounds the search for the examples of one pattern.
	maxTries = 2048
)

// grammar is what a group or a kind looks like. Both end in a letter or a digit.
type grammar struct {
	// allows reports whether next may come after last, which is 0 at the start.
	allows    func(last, next byte) bool
	maxLength int
	// fillers stand in for a star. They share no letter, so another key cannot match them all by chance.
	fillers []string
}

var (
	groupGrammar = grammar{
		allows: func(last, next byte) bool {
			if isMark(next) {
				return last != 0 && !isMark(last) || last == '-' && next == '-'
			}
			return !isUpper(next)
		},
		maxLength: 253,
		fillers:   []string{"example", "z", ""},
	}
	kindGrammar = grammar{
		allows:    func(last, next byte) bool { return isUpper(next) || last != 0 && next != '.' },
		maxLength: 63,
		fillers:   []string{"Example", "Z", ""},
	}
)

func isMark(char byte) bool  { return char == '.' || char == '-' }
func isUpper(char byte) bool { return 'A' <= char && char <= 'Z' }

func (k *Key) findExamples() {
	stride := (len(k.forms)-1)/maxSampledForms + 1
	k.Exhaustive = stride == 1
	for i := 0; i < len(k.forms); i += stride {
		examples, exhaustive := k.forms[i].examples(max(1, maxExamples/len(k.forms)))
		k.Examples, k.Exhaustive = append(k.Examples, examples...), k.Exhaustive && exhaustive
	}
}

func (f form) examples(limit int) (examples []schema.GroupKind, exhaustive bool) {
	groups, allGroups := []string{""}, true
	if len(f.group) > 0 {
		groups, allGroups = groupGrammar.examples(f.group, limit)
	}
	names, allKinds := kindGrammar.examples(f.kind, limit)
	if len(groups) == 0 && allGroups || len(names) == 0 && allKinds {
		return nil, true
	}
	for _, group := range groups {
		for _, kind := range names {
			if len(examples) == limit {
				return examples, false
			}
			examples = append(examples, schema.GroupKind{Group: group, Kind: kind})
		}
	}
	return examples, allGroups && allKinds
}

// examples tries each filler for each star, and each member of each set.
func (g grammar) examples(p pattern, limit int) (examples []string, exhaustive bool) {
	if len(p)-p.stars() > g.maxLength {
		return nil, true
	}
	tries := 0
	var extend func(text string, rest pattern) bool
	extend = func(text string, rest pattern) bool {
		if tries++; tries > maxTries || len(examples) > limit {
			return false
		}
		var last byte
		if text != "" {
			last = text[len(text)-1]
		}
		if len(rest) == 0 {
			if last != 0 && !isMark(last) && len(text) <= g.maxLength {
				examples = append(examples, text)
			}
			return true
		}
		choices := g.fillers
		if !rest[0].star {
			choices = rest[0].chars.members()
		}
		for _, choice := range choices {
			if (choice == "" || g.allows(last, choice[0])) && !extend(text+choice, rest[1:]) {
				return false
			}
		}
		return true
	}
	exhaustive = extend("", p)
	return examples, exhaustive
}
