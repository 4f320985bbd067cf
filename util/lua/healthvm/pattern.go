package healthvm

import (
	"strings"

	"github.com/yuin/gopher-lua/pm"
)

// pattern is a Lua pattern as gopher-lua reads it, which is not always as the manual does: %f is the letter f, and a
// set such as [%a-z] is empty.
type pattern struct {
	items    []patternItem
	anchored bool
	// captures counts the whole match too.
	captures int
	// repetitions counts the items that can backtrack.
	repetitions      int
	hasBackReference bool
}

type itemKind uint8

const (
	itemOne itemKind = iota
	itemGreedy
	itemLazy
	itemOptional
	itemOpen
	itemClose
	itemPosition
	itemBalanced
	itemBackReference
	itemBadReference
	itemEnd
)

type patternItem struct {
	kind        itemKind
	left, right byte // of itemBalanced
	// index is that of the capture, or of the repetition.
	index int
	class byteSet
}

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c/64]>>(c%64)&1 != 0 }

func (s byteSet) union(t byteSet) byteSet {
	return byteSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s byteSet) complement() byteSet { return byteSet{^s[0], ^s[1], ^s[2], ^s[3]} }

func byteRange(first, last byte) (s byteSet) {
	for word := range s {
		if low, high := max(int(first)-64*word, 0), min(int(last)-64*word, 63); low <= high {
			s[word] = ^uint64(0) >> (63 - high) >> low << low
		}
	}
	return s
}

// escapes has what % and each byte stand for.
var escapes = func() (sets [256]byteSet) {
	for c := range sets {
		sets[c] = byteRange(byte(c), byte(c))
	}
	for name, ranges := range map[byte]string{
		'a': "AZaz", 'c': "\x00\x1f\x7f\x7f", 'd': "09", 'l': "az", 'p': "!/:@[`{~",
		's': "\t\r  ", 'u': "AZ", 'w': "09AZaz", 'x': "09AFaf", 'z': "\x00\x00",
	} {
		var set byteSet
		for ; ranges != ""; ranges = ranges[2:] {
			set = set.union(byteRange(ranges[0], ranges[1]))
		}
		sets[name], sets[name-'a'+'A'] = set, set.complement()
	}
	return sets
}()

func parsePattern(source string) (pattern, error) {
	p := patternParser{items: make([]patternItem, 0, len(source)), captures: 1}
	p.rest, p.anchored = strings.CutPrefix(source, "^")
	for p.rest != "" && !p.malformed {
		p.parseItem()
	}
	if p.malformed || len(p.open) > 0 {
		// For gopher-lua's own words. A search that starts past the end only parses.
		_, err := pm.Find(source, nil, 1, 1)
		return pattern{}, err
	}
	return p.pattern, nil
}

type patternParser struct {
	pattern
	rest      string
	malformed bool
	// open are the captures that have yet to end, and closed has a bit for each that has.
	open   []int
	closed uint16
}

func (p *patternParser) take(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *patternParser) add(item patternItem) {
	p.items = append(p.items, item)
}

func (p *patternParser) parseItem() {
	switch rest := p.rest; {
	case p.take("()"):
		p.add(patternItem{kind: itemPosition, index: p.captures})
		p.captures++
	case p.take("("):
		p.add(patternItem{kind: itemOpen, index: p.captures})
		p.open = append(p.open, p.captures)
		p.captures++
	case p.take(")"):
		if p.malformed = len(p.open) == 0; !p.malformed {
			last := len(p.open) - 1
			p.add(patternItem{kind: itemClose, index: p.open[last]})
			p.closed, p.open = p.closed|1<<p.open[last], p.open[:last]
		}
	case rest == "$":
		p.add(patternItem{kind: itemEnd})
		p.rest = ""
	case p.take("%b"):
		if len(rest) < 4 {
			p.add(patternItem{kind: itemOne}) // It matches nothing.
		} else {
			p.add(patternItem{kind: itemBalanced, left: rest[2], right: rest[3]})
		}
		p.rest = rest[min(len(rest), 4):]
	case len(rest) > 1 && rest[0] == '%' && '0' <= rest[1] && rest[1] <= '9':
		p.addReference(int(rest[1] - '0'))
		p.rest = rest[2:]
	case p.take("."):
		p.addRepeatable(byteSet{}.complement())
	case p.take("["):
		p.addRepeatable(p.parseSet())
	default:
		p.addRepeatable(p.parseByte())
	}
}

// addReference adds nothing for a position, or for an open capture that has another in it: both count as empty.
func (p *patternParser) addReference(capture int) {
	switch last := p.captures - 1; {
	case capture == 0:
		p.malformed = true
	case p.closed&(1<<capture) != 0:
		p.add(patternItem{kind: itemBackReference, index: capture})
		p.hasBackReference = true
	case capture > last, len(p.open) > 0 && capture == last && capture == p.open[len(p.open)-1]:
		p.add(patternItem{kind: itemBadReference})
	}
}

func (p *patternParser) addRepeatable(class byteSet) {
	item := patternItem{kind: itemGreedy, index: p.repetitions, class: class}
	switch {
	case p.take("*"):
	case p.take("+"):
		p.add(patternItem{kind: itemOne, class: class})
	case p.take("-"):
		item.kind = itemLazy
	case p.take("?"):
		item.kind = itemOptional
	default:
		p.add(patternItem{kind: itemOne, class: class})
		return
	}
	p.add(item)
	p.repetitions++
}

// parseByte takes one byte, or an escape.
func (p *patternParser) parseByte() byteSet {
	escaped := p.take("%")
	if p.rest == "" {
		return byteSet{}
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	if escaped {
		return escapes[c]
	}
	return byteRange(c, c)
}

// parseSet takes what follows a [.
func (p *patternParser) parseSet() byteSet {
	negated := p.take("^")
	// The last member waits outside the set, since a range replaces it. Only two plain bytes make a range that has bytes.
	var set, last byteSet
	var lastByte byte
	lastIsPlain, inRange := false, false
	for first := true; first || !p.take("]"); first = false {
		if p.malformed = p.rest == ""; p.malformed {
			break
		}
		if !first && p.take("-") {
			inRange = true
			continue
		}
		c := p.rest[0]
		switch member := p.parseByte(); {
		case !inRange:
			set, last = set.union(last), member
		case lastIsPlain && c != '%':
			last = byteRange(lastByte, c)
		default:
			last = byteSet{}
		}
		lastByte, lastIsPlain, inRange = c, c != '%' && !inRange, false
	}
	if set = set.union(last); inRange {
		set = set.union(byteRange('-', '-'))
	}
	if negated {
		return set.complement()
	}
	return set
}
