package settings

import (
	"cmp"
	"iter"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// parseNode returns the root of text, or nil. Nodes serve only to find lines, so an error can be ignored.
func parseNode(text string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	return document.Content[0]
}

// pairs yields the keys and values of a mapping as they are written, and nothing for any other node.
func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		if node == nil || node.Kind != yaml.MappingNode {
			return
		}
		for i := 0; i < len(node.Content); i += 2 {
			if !yield(node.Content[i], node.Content[i+1]) {
				return
			}
		}
	}
}

// child returns the last value of a key or the item at an index, or nil.
func child(node *yaml.Node, step string) *yaml.Node {
	if index, err := strconv.Atoi(step); err == nil && node != nil && node.Kind == yaml.SequenceNode && index < len(node.Content) {
		return node.Content[index]
	}
	var found *yaml.Node
	for key, value := range pairs(node) {
		if key.Value == step {
			found = value
		}
	}
	return found
}

// resolve returns the value of a key, through aliases and a merge, or nil. The mapping must have decoded without
// error, which rules out a cycle of merges.
func resolve(mapping *yaml.Node, key string) *yaml.Node {
	if mapping == nil {
		return nil
	}
	mapping = cmp.Or(mapping.Alias, mapping)
	if value := child(mapping, key); value != nil {
		return cmp.Or(value.Alias, value)
	}
	return resolve(child(mapping, "<<"), key)
}
