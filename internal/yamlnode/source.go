package yamlnode

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

const (
	// breaks end a line, to the YAML library.
	breaks = "\n\u0085\u2028\u2029"
	blanks = " \t" + breaks

	blockStyles = yaml.LiteralStyle | yaml.FoldedStyle
)

var (
	// properties matches the anchor and the tag before a value.
	properties = regexp.MustCompile(`^((\s|#.*\n)*(&[\w-]+|!\S*))*`)
	gap        = regexp.MustCompile(`^(\s|#.*\n)*`)
	colon      = regexp.MustCompile(`^\s*:`)
	quoted     = regexp.MustCompile(`^("([^"\\]|\\(?s:.))*"|'([^']|'')*')`)
	header     = regexp.MustCompile(`^[|>][-+\d]*`)
	closer     = regexp.MustCompile(`^([\s,]|#.*\n)*[]}]`)
	comment    = regexp.MustCompile(`\s*#.*`)
	restOfLine = regexp.MustCompile(`^.*`)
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

// position returns where a node begins, with its anchor and tag.
func (s source) position(node *yaml.Node) int {
	// An empty value at the end of the text may lie past it.
	line := s.lines[min(node.Line, len(s.lines))-1]
	return s.chars[min(line+node.Column, len(s.chars))-1]
}

// start returns where a node begins, after its anchor and tag.
func (s source) start(node *yaml.Node) int {
	at := s.position(node)
	if node.Anchor != "" || node.Style&yaml.TaggedStyle != 0 {
		at = s.skip(at, properties)
	}
	if isOmitted(node) {
		return at
	}
	return s.skip(at, gap)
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

// comments returns those that lie between two offsets, around and in a node, each with the blanks before it.
func (s source) comments(from, to int, node *yaml.Node) (found []string) {
	var visit func(*yaml.Node)
	visit = func(node *yaml.Node) {
		for _, inner := range node.Content {
			visit(inner)
		}
		if node.Kind != yaml.ScalarNode {
			return
		}
		start := s.start(node)
		if node.Style&blockStyles != 0 {
			start = s.skip(start, restOfLine)
		}
		found, from = append(found, comment.FindAllString(s.text[from:start], -1)...), s.end(node)
	}
	visit(node)
	return append(found, comment.FindAllString(s.text[from:to], -1)...)
}

// isOmitted reports whether a node is a null that is written as nothing.
func isOmitted(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0
}

func isFlow(node *yaml.Node) bool {
	return node.Style&yaml.FlowStyle != 0
}
