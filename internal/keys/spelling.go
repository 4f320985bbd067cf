package keys

import "strings"

// Resembles reports whether at most limit typos turn a into b, ignoring case. A typo is a letter that is added, left
// out, replaced or swapped with the next. The cost grows fourfold with each, so limit must be small.
func Resembles(limit int, a, b string) bool {
	if limit < max(len(a)-len(b), len(b)-len(a)) {
		return false
	}
	for a != "" && b != "" && strings.EqualFold(a[:1], b[:1]) {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return true
	}
	isSwap := len(a) > 1 && len(b) > 1 && strings.EqualFold(a[:2], b[1:2]+b[:1])
	return Resembles(limit-1, a[1:], b) || Resembles(limit-1, a, b[1:]) || Resembles(limit-1, a[1:], b[1:]) || isSwap && Resembles(limit-1, a[2:], b[2:])
}
