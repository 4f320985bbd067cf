package keyspace

import (
	"slices"
	"strings"

	"github.com/gobwas/glob"
	"github.com/gobwas/glob/syntax"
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

func literals(text string) pattern {
	var p pattern
	for _, char := range text {
		t := term{text: string(char), slash: char == '/'}
		if i := strings.IndexRune(alphabet, char); i >= 0 {
			t.chars = 1 << i
		}
		p = append(p, t)
	}
	return p
}

func class(text string) term {
	compiled := glob.MustCompile(text)
	t := term{text: text, slash: compiled.Match("/")}
	for i := range alphabet {
		if compiled.Match(alphabet[i : i+1]) {
			t.chars |= 1 << i
		}
	}
	return t
}

// expand returns one pattern for each choice among the braces of a key that compiles, and false past MaxForms.
func expand(text string) ([]pattern, bool) {
	p := parser{text: text, lexer: syntax.NewLexer(text)}
	patterns, _ := p.sequence()
	return patterns, patterns != nil
}

// parser's methods return nil past MaxForms.
type parser struct {
	text  string
	lexer *syntax.Lexer
}

// sequence reads up to the end of an alternative or of the key, and also returns the token that ended it.
func (p parser) sequence() ([]pattern, syntax.TokenType) {
	patterns := []pattern{nil}
	for {
		next, end := p.element()
		if end == syntax.EOF || end == syntax.TermSeparator || end == syntax.TermsClose {
			return patterns, end
		}
		if next == nil || len(patterns)*len(next) > MaxForms {
			return nil, syntax.EOF
		}
		var longer []pattern
		for _, prefix := range patterns {
			for _, rest := range next {
				longer = append(longer, join(prefix, rest))
			}
		}
		patterns = longer
	}
}

// element returns the choices for the next element, and the token that began it.
func (p parser) element() ([]pattern, syntax.TokenType) {
	start := p.lexer.Offset()
	token := p.lexer.Next()
	switch token.Type {
	case syntax.Text:
		return []pattern{literals(token.Data)}, token.Type
	case syntax.Any, syntax.Super:
		return []pattern{{{text: "*", star: true}}}, token.Type
	case syntax.Single:
		return []pattern{{class("?")}}, token.Type
	case syntax.RangeOpen:
		for next := token; next.Type != syntax.RangeClose; {
			next = p.lexer.Next()
		}
		return []pattern{{class(p.text[start:p.lexer.Offset()])}}, token.Type
	case syntax.TermsOpen:
		return p.alternatives(), token.Type
	default:
		return nil, token.Type
	}
}

func (p parser) alternatives() []pattern {
	var all []pattern
	for {
		patterns, end := p.sequence()
		if all = append(all, patterns...); patterns == nil || len(all) > MaxForms {
			return nil
		}
		if end != syntax.TermSeparator {
			return all
		}
	}
}
