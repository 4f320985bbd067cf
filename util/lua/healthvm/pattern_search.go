package healthvm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	// patternBytes is for each byte of a pattern: its item, and its share of the stack.
	patternBytes = 128
	// A move is one item tried at one position.
	movesPerStep       = 8
	movesBetweenChecks = 4096
)

// span is a capture. That of () has no end.
type span struct{ start, end int32 }

const (
	spanBytes = 8
	noEnd     = -1
)

// search finds what gopher-lua's matcher would, but on the meter. It backtracks in the same order, and remembers where
// each repetition has failed, so its time is linear in the text. Only %b and back-references can take longer.
type search struct {
	pattern
	l    *lua.LState
	text string
	// spans are the captures of the attempt under way.
	spans []span
	// failures has a bit for each repetition at each position from start. It grows as they are set.
	failures []uint64
	start    int
	moves    int
}

// findMatches returns up to limit matches from start on, or all if limit is negative.
func findMatches(l *lua.LState, text, source string, start, limit int) matches {
	meterOf(l).allocate(l, (len(source)+4)*patternBytes)
	p, err := parsePattern(source)
	if err != nil {
		// gopher-lua has parsed it too, to word the error.
		meterOf(l).work(l, len(source)*formatSteps)
		l.RaiseError("%v", err)
	}
	s := search{pattern: p, l: l, text: text, spans: make([]span, p.captures), start: start}
	found := matches{text: text, captures: p.captures}
	for at, count := start, 0; at <= len(text); at++ {
		if s.from(0, at) {
			s.spans[0].start = int32(at)
			found.spans = append(grow(l, found.spans, len(s.spans), spanBytes), s.spans...)
			at = max(at, int(s.spans[0].end)-1)
			count++
		}
		if count == limit || p.anchored {
			break
		}
		at = s.skip(at+1) - 1
	}
	s.charge()
	return found
}

// grow is slices.Grow on the meter. It asks for the whole new size, since no census can see the slice.
func grow[Item any](l *lua.LState, items []Item, more, itemBytes int) []Item {
	if len(items)+more <= cap(items) {
		return items
	}
	more = max(more, len(items)/2)
	meterOf(l).allocate(l, (len(items)+more)*itemBytes)
	return slices.Grow(items, more)
}

func (s *search) charge() {
	meterOf(s.l).work(s.l, s.moves/movesPerStep)
	s.moves = 0
}

// skip is an optimisation: it passes over the bytes that no match can start with.
func (s *search) skip(at int) int {
	next := at
	if len(s.items) > 0 && s.items[0].kind == itemOne {
		for class := &s.items[0].class; next < len(s.text) && !class.has(s.text[next]); {
			next++
		}
	}
	s.moves += (next - at) / 4
	return next
}

func (s *search) accepts(item *patternItem, at int) bool {
	s.moves++
	return at < len(s.text) && item.class.has(s.text[at])
}

// from reports whether the items from i on match at a position.
func (s *search) from(i, at int) bool {
	if s.moves >= movesBetweenChecks {
		s.charge()
	}
	for s.moves++; i < len(s.items); i++ {
		s.moves++
		switch item := &s.items[i]; item.kind {
		case itemOne:
			if at == len(s.text) || !item.class.has(s.text[at]) {
				return false
			}
			at++
		case itemGreedy:
			return !s.hasFailed(item, at) && s.greedy(i, at)
		case itemLazy:
			return s.lazy(i, at)
		case itemOptional:
			return !s.hasFailed(item, at) && s.optional(i, at)
		case itemOpen:
			s.spans[item.index].start = int32(at)
		case itemClose:
			s.spans[item.index].end = int32(at)
		case itemPosition:
			s.spans[item.index] = span{int32(at), noEnd}
		case itemBalanced:
			if at = s.balance(item, at); at < 0 {
				return false
			}
		case itemBackReference:
			capture := s.text[s.spans[item.index].start:s.spans[item.index].end]
			if s.moves += len(capture) / 32; !strings.HasPrefix(s.text[at:], capture) {
				return false
			}
			at += len(capture)
		case itemBadReference:
			s.l.RaiseError("invalid capture index")
		case itemEnd:
			if at < len(s.text) {
				return false
			}
		}
	}
	s.spans[0].end = int32(at)
	return true
}

func (s *search) greedy(i, at int) bool {
	item, end := &s.items[i], at
	for s.accepts(item, end) && !s.hasFailed(item, end+1) {
		end++
	}
	for ; end >= at; end-- {
		if s.from(i+1, end) {
			return true
		}
		s.fail(item, end)
	}
	return false
}

func (s *search) lazy(i, at int) bool {
	item, end := &s.items[i], at
	for more := true; more && !s.hasFailed(item, end); end++ {
		if s.from(i+1, end) {
			return true
		}
		more = s.accepts(item, end)
	}
	for end--; end >= at; end-- {
		s.fail(item, end)
	}
	return false
}

func (s *search) optional(i, at int) bool {
	if s.accepts(&s.items[i], at) && s.from(i+1, at+1) || s.from(i+1, at) {
		return true
	}
	s.fail(&s.items[i], at)
	return false
}

// balance returns the end of the %b that starts at a position, or -1.
func (s *search) balance(item *patternItem, at int) int {
	if at == len(s.text) || s.text[at] != item.left {
		return -1
	}
	for depth := 1; at+1 < len(s.text); at++ {
		s.moves++
		if s.text[at+1] == item.right {
			depth--
			if depth == 0 {
				return at + 2
			}
		}
		if s.text[at+1] == item.left {
			depth++
		}
	}
	return -1
}

func (s *search) failureBit(item *patternItem, at int) (word int, bit uint64) {
	index := uint((at-s.start)*s.repetitions + item.index)
	return int(index / 64), 1 << (index % 64)
}

func (s *search) hasFailed(item *patternItem, at int) bool {
	word, bit := s.failureBit(item, at)
	return word < len(s.failures) && s.failures[word]&bit != 0
}

// fail notes that no match goes on from a repetition at a position. With a back-reference, that would depend on the way
// there.
func (s *search) fail(item *patternItem, at int) {
	s.moves++
	if s.hasBackReference {
		return
	}
	word, bit := s.failureBit(item, at)
	if word >= len(s.failures) {
		s.failures = grow(s.l, s.failures, word+1-len(s.failures), 8)[:word+1]
	}
	s.failures[word] |= bit
}
