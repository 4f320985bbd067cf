// Package yamlnode finds and edits values in YAML as it is written, with its lines and comments.
package yamlnode

import (
	"cmp"
	"iter"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Parse returns the root of text, or nil. Nodes serve to find lines in text that has been decoded, so an error can be
// ignored.
func Parse(text string) *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(document.Content) == 0 {
		return nil
	}
	return document.Content[0]
}

// Pairs yields the keys and values of a mapping as they are written, and nothing for any other node.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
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
	for key, value := range Pairs(node) {
		if key.Value == step {
			found = value
		}
	}
	return found
}

// Resolve follows a path of keys and indexes, through aliases and merges. It returns nil if that leads nowhere. The node
// must have decoded without error, which rules out a cycle of merges.
func Resolve(node *yaml.Node, path ...string) *yaml.Node {
	if node == nil {
		return nil
	}
	if node = cmp.Or(node.Alias, node); len(path) == 0 {
		return node
	}
	if value := child(node, path[0]); value != nil {
		return Resolve(value, path[1:]...)
	}
	return Resolve(child(node, "<<"), path...)
}
