package healthmatch

import (
	"github.com/gobwas/glob"
	"github.com/gobwas/glob/syntax"
)

type termType int

const (
	literal termType = iota // a or \*
	single                  // ?
	class                   // [a-z]
	star                    // * or **
	braces                  // {a,b}
)

// Term is one element of a pattern.
type Term struct {
	typ          termType
	char         rune          // of a literal
	class        *glob.Pattern // of a class
	text         string        // of a class
	alternatives []pattern     // of braces
}

// IsStar reports whether t stands for any number of characters.
func (t Term) IsStar() bool {
	return t.typ == star
}

// String writes a term other than braces as a key does, but without escapes.
func (t Term) String() string {
	switch t.typ {
	case literal:
		return string(t.char)
	case class:
		return t.text
	case single:
		return "?"
	default:
		return "*"
	}
}

// pattern is a parsed glob: `s?{a,b*}` is a literal, a single, and braces that hold two patterns.
type pattern []Term

// parsePattern reads text, which glob.Compile must have accepted. It uses glob's own lexer because a slash, a comma
// or a star means something else in a class or after a backslash.
func parsePattern(text string) pattern {
	p := parser{text: text, lexer: syntax.NewLexer(text)}
	parsed, _ := p.sequence()
	return parsed
}

type parser struct {
	text  string
	lexer *syntax.Lexer
}

// sequence reads up to the end of an alternative or of the text, and returns the token that ended it.
func (p parser) sequence() (pattern, syntax.TokenType) {
	var terms pattern
	for {
		start := p.lexer.Offset()
		switch token := p.lexer.Next(); token.Type {
		case syntax.Text:
			for _, char := range token.Data {
				terms = append(terms, Term{typ: literal, char: char})
			}
		case syntax.Single:
			terms = append(terms, Term{typ: single})
		case syntax.Any, syntax.Super:
			terms = append(terms, Term{typ: star})
		case syntax.RangeOpen:
			terms = append(terms, p.class(start))
		case syntax.TermsOpen:
			terms = append(terms, p.braces())
		default:
			return terms, token.Type
		}
	}
}

func (p parser) class(start int) Term {
	for {
		if p.lexer.Next().Type == syntax.RangeClose {
			text := p.text[start:p.lexer.Offset()]
			return Term{typ: class, class: glob.MustCompile(text), text: text}
		}
	}
}

func (p parser) braces() Term {
	group := Term{typ: braces}
	for {
		alternative, end := p.sequence()
		group.alternatives = append(group.alternatives, alternative)
		if end != syntax.TermSeparator {
			return group
		}
	}
}
