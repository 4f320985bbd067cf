package healthmatch

import "slices"

// walk matches a pattern against a text by following all paths at once, so it takes time in proportion to the product
// of their lengths, where backtracking through braces takes exponential time.
type walk struct {
	text []rune
	// steps is how many steps backtracking could need at worst. Counts are floats, which cannot wrap around.
	steps float64
}

// match reports whether p matches all of text, and how many steps backtracking could need to find that out.
func (p pattern) match(text string) (matched bool, backtrackingSteps float64) {
	w := walk{text: []rune(text)}
	paths := make([]float64, len(w.text)+1)
	paths[0] = 1
	w.follow(p, paths)
	return paths[len(w.text)] > 0, w.steps
}

func (p pattern) matches(text string) bool {
	matched, _ := p.match(text)
	return matched
}

// follow moves paths, the number of ways to reach each offset in the text, past p.
func (w *walk) follow(p pattern, paths []float64) {
	for _, t := range p {
		if !w.step(paths) {
			return
		}
		switch t.typ {
		case star:
			for i := range w.text {
				paths[i+1] += paths[i]
			}
		case braces:
			w.followEach(t.alternatives, paths)
		case literal, single, class:
			w.followChar(t, paths)
		}
	}
	w.step(paths)
}

func (w *walk) followEach(alternatives []pattern, paths []float64) {
	before := slices.Clone(paths)
	after := make([]float64, len(paths))
	clear(paths)
	for _, alternative := range alternatives {
		copy(after, before)
		w.follow(alternative, after)
		for i, count := range after {
			paths[i] += count
		}
	}
}

func (w *walk) followChar(t Term, paths []float64) {
	for i, char := range slices.Backward(w.text) {
		paths[i+1] = 0
		if paths[i] > 0 && t.Accepts(char) {
			paths[i+1] = paths[i]
		}
	}
	paths[0] = 0
}

// step counts one step on every path, and reports whether any path is left.
func (w *walk) step(paths []float64) bool {
	var total float64
	for _, count := range paths {
		total += count
	}
	w.steps += total
	return total > 0
}

// Accepts reports whether a term other than braces can stand for char.
func (t Term) Accepts(char rune) bool {
	switch t.typ {
	case literal:
		return char == t.char
	case class:
		return t.class.Match(string(char))
	default:
		return true
	}
}
