package yamlnode

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// breaks end a line, to the YAML library.
	breaks = "\r\n\u0085\u2028\u2029"
	blanks = " \t" + breaks
	// filler is the pattern of a blank, or of a comment and its line end.
	filler = `\s|#[^\r\n]*[\r\n]`

	blockStyles = yaml.LiteralStyle | yaml.FoldedStyle
)

var (
	// properties matches the anchor and the tag before a value.
	properties = regexp.MustCompile(`^((` + filler + `)*(&[\w-]+|!\S*))*`)
	gap        = regexp.MustCompile(`^(` + filler + `)*`)
	closer     = regexp.MustCompile(`^(,|` + filler + `)*[]}]`)
	colon      = regexp.MustCompile(`^\s*:`)
	quoted     = regexp.MustCompile(`^("([^"\\]|\\(?s:.))*"|'([^']|'')*')`)
	comment    = regexp.MustCompile(`\s*#[^\r\n]*`)
	restOfLine = regexp.MustCompile(`^[^\r\n]*`)
	lineEnd    = regexp.MustCompile(`\r\n?|\n`)
)

// source finds the bytes of a node. The YAML library gives only the line and the character at which it begins.
type source struct {
	text string
	// chars has the offset of each character, and lines the index there of each line's first.
	chars, lines []int
}

func newSource(text string) source {
	s := source{text: text, lines: []int{0}}
	for offset, char := range text {
		if char == '\n' && strings.HasSuffix(text[:offset], "\r") {
			continue
		}
		if s.chars = append(s.chars, offset); strings.ContainsRune(breaks, char) {
			s.lines = append(s.lines, len(s.chars))
		}
	}
	s.chars = append(s.chars, len(text))
	return s
}

// skip returns the offset after what pattern matches at an offset.
func (s source) skip(at int, pattern *regexp.Regexp) int {
	return at + len(pattern.FindString(s.text[at:]))
}

// start returns where a node begins, after its anchor and tag.
func (s source) start(node *yaml.Node) int {
	// An empty value at the end of the text may lie past it.
	line := s.lines[min(node.Line, len(s.lines))-1]
	at := s.skipProperties(s.chars[min(line+node.Column, len(s.chars))-1], node)
	if isOmitted(node) {
		return at
	}
	return s.skip(at, gap)
}

// skipProperties passes a node's anchor and tag, but not those of its first key.
func (s source) skipProperties(at int, node *yaml.Node) int {
	if node.Anchor == "" && node.Style&yaml.TaggedStyle == 0 {
		return at
	}
	return s.skip(at, properties)
}

// end returns the offset after a node's last character.
func (s source) end(node *yaml.Node) int {
	at := s.start(node)
	switch {
	case node.Kind == yaml.AliasNode:
		return at + len("*"+node.Value)
	case node.Kind != yaml.ScalarNode:
		if at++; len(node.Content) > 0 {
			at = s.end(node.Content[len(node.Content)-1])
		}
		if isFlow(node) {
			return s.skip(at, closer)
		}
		return at
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		return s.skip(at, quoted)
	case node.Style&blockStyles != 0:
		return s.skip(s.skipWords(s.skip(at, restOfLine), node.Value), restOfLine)
	}
	return s.skipWords(at, node.Value)
}

// skipWords passes a value without quotes, which differs from its text only in blanks.
func (s source) skipWords(at int, value string) int {
	for word := range strings.FieldsFuncSeq(value, func(char rune) bool { return strings.ContainsRune(blanks, char) }) {
		at = len(s.text) - len(strings.TrimPrefix(strings.TrimLeft(s.text[at:], blanks), word))
	}
	return at
}

// comments returns those that lie between two offsets, around and in nodes, each with the blanks before it.
func (s source) comments(from, to int, nodes ...*yaml.Node) (found string) {
	for _, node := range nodes {
		start, end := s.start(node), s.end(node)
		switch {
		case len(node.Content) > 0:
			found += s.comments(from, end, node.Content...)
		case node.Style&blockStyles != 0:
			found += s.comments(from, s.skip(start, restOfLine))
		default:
			found += s.comments(from, start)
		}
		from = end
	}
	return found + strings.Join(comment.FindAllString(s.text[from:to], -1), "")
}

// isOmitted reports whether a node is a null that is written as nothing.
func isOmitted(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0
}

func isFlow(node *yaml.Node) bool {
	return node.Style&yaml.FlowStyle != 0
}
