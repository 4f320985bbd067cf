package yamlnode

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// End is the step of a path that adds an item to a sequence.
const End = "-"

var (
	// plain matches a string that needs no quotes. Short words get them: YAML 1.1 reads y, no and off as booleans.
	plain = regexp.MustCompile(`^(v1|[A-Za-z][\w./-]{3,})$`)
	// literal matches a string to write as a "|" block. The YAML library cannot read back one that begins with a blank.
	literal = regexp.MustCompile(`^\S.*\n`)
)

// String returns a node that every YAML library reads as text.
func String(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	switch {
	case literal.MatchString(text):
		node.Style = yaml.LiteralStyle
	case !plain.MatchString(text):
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// Mapping returns a mapping of strings, given as keys and values in turn. The keys must need no quotes.
func Mapping(pairs ...string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.MappingNode}
	for pair := range slices.Chunk(pairs, 2) {
		node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: pair[0]}, String(pair[1]))
	}
	return node
}

// Encode writes a node, indented by two.
func Encode(node *yaml.Node) (string, error) {
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(node); err != nil {
		return "", err
	}
	err := encoder.Close()
	return text.String(), err
}

// Edit gives the value at a path. The mappings on the way are made if need be.
type Edit struct {
	Path  []string
	Value *yaml.Node
}

// Apply returns one YAML document with the edits made. Its comments and order are kept, but not its blank lines.
func Apply(text string, edits []Edit) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	for _, edit := range edits {
		if err := set(document.Content[0], edit.Path, edit.Value); err != nil {
			return "", fmt.Errorf("cannot set %s: %w", strings.Join(edit.Path, "."), err)
		}
	}
	keepValues(&document)
	edited, err := Encode(&document)
	if err == nil {
		// An edit may have replaced an anchor that is in use.
		err = yaml.Unmarshal([]byte(edited), new(yaml.Node))
	}
	return edited, err
}

func set(node *yaml.Node, path []string, value *yaml.Node) error {
	if len(path) == 0 {
		value.LineComment = node.LineComment
		*node = *value
		return nil
	}
	if node = Resolve(node); node.ShortTag() == "!!null" {
		*node = yaml.Node{Kind: yaml.MappingNode}
	}
	next := child(node, path[0])
	if next == nil && len(path) > 1 {
		next = Resolve(node, path[0])
	}
	switch {
	case next != nil:
	case node.Kind == yaml.SequenceNode && path[0] == End:
		next = Mapping()
		node.Content = append(node.Content, next)
	case node.Kind == yaml.MappingNode:
		if next = Mapping(); len(node.Content) == 0 {
			node.Style = 0 // It was written as {}.
		}
		node.Content = append(node.Content, String(path[0]), next)
	default:
		return fmt.Errorf("line %d is not a mapping", node.Line)
	}
	return set(next, path[1:], value)
}

// keepValues avoids the styles in which the YAML library writes a value that reads back as another.
func keepValues(node *yaml.Node) {
	if slices.Contains([]yaml.Style{yaml.FoldedStyle, yaml.LiteralStyle}, node.Style) {
		node.Style = String(node.Value).Style
	}
	if node.Tag == "!!merge" {
		node.Tag = ""
	}
	for _, inner := range node.Content {
		keepValues(inner)
	}
}
