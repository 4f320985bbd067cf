package keys

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
)

const (
	// maxExamples bounds the examples of a key.
	maxExamples = 512
	// maxSampledForms is how many forms get examples. A key with many forms is slow to match against each example.
	maxSampledForms = 64
	// minTries is how many names are kept in the making even if fewer are wanted, since some come to a dead end.
	minTries = 32
)

// part is the group or the kind.
type part struct {
	// allows reports whether name+next can begin a valid name, given that name can.
	allows func(name, next string) bool
	// fillers stand in for a star. They share no letter, so another key cannot match them all by chance.
	fillers []string
}

var (
	groupPart = part{fillers: []string{"example", "z", ""}, allows: func(name, next string) bool {
		needsLetter := next == "." || next == "-" && !strings.HasSuffix(name, "-")
		return len(name)+len(next) <= validation.DNS1123SubdomainMaxLength && next == strings.ToLower(next) && (!needsLetter || endsWell(name))
	}}
	kindPart = part{fillers: []string{"Example", "Z", ""}, allows: func(name, next string) bool {
		return len(name)+len(next) <= validation.DNS1035LabelMaxLength && next != "." && (name != "" || next != strings.ToLower(next))
	}}
)

func (k *Key) findExamples() {
	stride := (len(k.forms)-1)/maxSampledForms + 1
	k.Exhaustive = stride == 1
	for i := 0; i < len(k.forms); i += stride {
		examples, exhaustive := k.forms[i].examples(max(1, maxExamples/len(k.forms)))
		k.Examples, k.Exhaustive = append(k.Examples, examples...), k.Exhaustive && exhaustive
	}
}

func (f form) examples(limit int) (examples []schema.GroupKind, exhaustive bool) {
	if len(f.group) == 0 {
		return []schema.GroupKind{{Kind: f.kind.String()}}, true
	}
	groups, allGroups := groupPart.names(f.group, max(limit, minTries))
	kinds, allKinds := kindPart.names(f.kind, max(limit, minTries))
	if len(groups) == 0 && allGroups || len(kinds) == 0 && allKinds {
		return nil, true
	}
	for i := range min(limit, len(groups)*len(kinds)) {
		examples = append(examples, schema.GroupKind{Group: groups[i/len(kinds)], Kind: kinds[i%len(kinds)]})
	}
	return examples, allGroups && allKinds && len(groups)*len(kinds) <= limit
}

// names tries each filler for each star, and each member of each set.
func (pt part) names(p pattern, limit int) (names []string, exhaustive bool) {
	names, exhaustive = []string{""}, true
	for _, t := range p {
		choices := pt.fillers
		if !t.star {
			choices = strings.Split(t.chars, "")
		}
		var longer []string
		for _, name := range names {
			for _, choice := range choices {
				if choice == "" || pt.allows(name, choice) {
					longer = append(longer, name+choice)
				}
			}
		}
		names, exhaustive = longer[:min(len(longer), limit)], exhaustive && len(longer) <= limit
	}
	return slices.DeleteFunc(names, func(name string) bool { return !endsWell(name) }), exhaustive
}

// endsWell reports whether a name ends in a letter or a digit, as each label of a group must, and a kind.
func endsWell(name string) bool {
	return name != "" && !strings.ContainsAny(name[len(name)-1:], ".-")
}
