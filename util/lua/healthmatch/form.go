package healthmatch

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// form is one reading of a key as a group pattern and a kind pattern, neither of which has braces.
type form struct {
	group, kind pattern
	// core marks a form with no slash, which is the only sort that can match in the core group.
	core bool
}

func (f form) matches(gk schema.GroupKind) bool {
	return f.core == (gk.Group == "") && f.group.matches(gk.Group) && f.kind.matches(gk.Kind)
}

// forms yields every form of a key. There can be exponentially many, so callers must stop at a limit. A form is valid
// only until the next is yielded.
//
//	{s3,ec2}.io/*  is  s3.io/*  and  ec2.io/*
//	*Config        is  *Config in the core group, and  */*Config
func (p pattern) forms() iter.Seq[form] {
	return func(yield func(form) bool) {
		p.expand(nil, func(expanded pattern) bool { return expanded.split(yield) })
	}
}

// expand yields prefix followed by p, once for each choice among the braces in p, with adjacent stars merged.
func (p pattern) expand(prefix pattern, yield func(pattern) bool) bool {
	for i, t := range p {
		if t.typ == braces {
			expandRest := func(longer pattern) bool { return p[i+1:].expand(longer, yield) }
			for _, alternative := range t.alternatives {
				if !alternative.expand(prefix, expandRest) {
					return false
				}
			}
			return true
		}
		if t.typ != star || len(prefix) == 0 || prefix[len(prefix)-1].typ != star {
			prefix = append(prefix, t)
		}
	}
	return yield(prefix)
}

// split yields the forms of a pattern that has no braces.
func (p pattern) split(yield func(form) bool) bool {
	if slash := slices.IndexFunc(p, func(t Term) bool { return t.typ == literal && t.char == '/' }); slash >= 0 {
		return yield(form{group: p[:slash], kind: p[slash+1:]})
	}
	for i, t := range p {
		// A star that crosses the slash ends the group and begins the kind.
		if t.typ == star && !yield(form{group: p[:i+1], kind: p[i:]}) {
			return false
		}
	}
	return yield(form{kind: p, core: true})
}
