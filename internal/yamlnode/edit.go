package yamlnode

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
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

// Edit gives the value at a path. The mappings on the way are made if need be.
type Edit struct {
	Path  []string
	Value *yaml.Node
}

// Apply returns one YAML document with the edits made. The other entries of block mappings keep their bytes. An edit
// that reaches further, as through an alias, keeps only the comments and the order.
func Apply(text string, edits []Edit) (string, error) {
	for _, edit := range edits {
		edited, err := encodeWith(text, edit)
		if err != nil {
			return "", err
		}
		if text = graft(text, edited, edit.Path); !sameValue(Parse(text), Parse(edited)) {
			text = edited
		}
	}
	return text, nil
}

// encodeWith writes the whole document anew.
func encodeWith(text string, edit Edit) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	if document.IsZero() {
		return "", errors.New("it is empty")
	}
	if err := set(document.Content[0], edit.Path, edit.Value); err != nil {
		return "", fmt.Errorf("cannot set %s: %w", strings.Join(edit.Path, "."), err)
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
	for i, step := range path {
		if node = Resolve(node); isNull(node) || node.Kind == yaml.MappingNode && len(node.Content) == 0 {
			node.Kind, node.Tag, node.Style = yaml.MappingNode, "", 0 // What is added to {} reads better as a block.
		}
		if value.Style == yaml.LiteralStyle {
			node.Style &^= yaml.FlowStyle // It cannot hold a "|" block.
		}
		// The last step overrides an alias or a merge, so that no other value changes.
		if next := Resolve(node, step); next != nil && i < len(path)-1 {
			node = next
			continue
		}
		var find kyaml.Filter = kyaml.LookupCreate(yaml.MappingNode, step)
		if step == End {
			find = kyaml.Append(Mapping())
		}
		found, err := kyaml.NewRNode(node).Pipe(find)
		if found == nil || err != nil {
			return fmt.Errorf("line %d has no place for it", node.Line)
		}
		node = found.YNode()
	}
	value.LineComment = node.LineComment
	*node = *value
	return nil
}

// keepValues avoids the styles in which the YAML library writes a value that reads back as another.
func keepValues(node *yaml.Node) {
	if slices.Contains([]yaml.Style{yaml.FoldedStyle, yaml.LiteralStyle}, node.Style) {
		node.Style = String(node.Value).Style
	}
	if node.Tag == "!!merge" {
		node.Tag = ""
	}
	// A {} that has become a block has no line for its comment.
	for key, value := range Pairs(node) {
		if len(value.Content) > 0 && !isFlow(value) && key.LineComment == "" {
			key.LineComment, value.LineComment = value.LineComment, ""
		}
	}
	for _, inner := range node.Content {
		keepValues(inner)
	}
}
