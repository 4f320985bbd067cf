package healthmatch

import "cmp"

// specificity measures a pattern that has no braces. Length would not do: `***` is longer than `a*`.
type specificity struct {
	literals int
	// oneCharWildcards counts both `?` and classes.
	oneCharWildcards int
	classes          int
	// starRuns counts the runs of wildcards that hold a star: `*?*` has one and `*a*` has two.
	starRuns int
}

func (p pattern) specificity() specificity {
	var s specificity
	inStarRun := false
	for _, t := range p {
		switch t.typ {
		case literal:
			s.literals++
			inStarRun = false
		case class:
			s.classes++
			s.oneCharWildcards++
		case single:
			s.oneCharWildcards++
		case star:
			if !inStarRun {
				s.starRuns++
			}
			inStarRun = true
		}
	}
	return s
}

// compare is negative when s is more specific than other, so that the most specific sorts first.
func (s specificity) compare(other specificity) int {
	return cmp.Or(
		cmp.Compare(other.literals, s.literals),
		cmp.Compare(other.oneCharWildcards, s.oneCharWildcards),
		cmp.Compare(other.classes, s.classes),
		cmp.Compare(s.starRuns, other.starRuns),
	)
}

// CompareSpecificity is negative when a is more specific than b. Neither may have braces.
func CompareSpecificity(a, b []Term) int {
	return pattern(a).specificity().compare(pattern(b).specificity())
}
