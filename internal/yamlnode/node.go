// Package yamlnode finds and edits values in YAML as it is written, with its lines and comments.
package yamlnode

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

const mergeKey = "<<"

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

// Resolve follows a path of keys and indexes, or returns nil. Unlike kyaml's Lookup, it goes through aliases and merges,
// and takes the last value of a key, as Kubernetes does. The node must have decoded without error, which rules out a cycle.
func Resolve(node *yaml.Node, path ...string) *yaml.Node {
	return resolve(node, func(key, step string) bool { return key == step }, path...)
}

func resolve(node *yaml.Node, matches func(key, step string) bool, path ...string) *yaml.Node {
	if node == nil {
		return nil
	}
	if node = cmp.Or(node.Alias, node); len(path) == 0 {
		return node
	}
	var found *yaml.Node
	if index, err := strconv.Atoi(path[0]); err == nil && node.Kind == yaml.SequenceNode && index < len(node.Content) {
		found = node.Content[index]
	}
	for key, value := range Pairs(node) {
		switch {
		case matches(key.Value, path[0]):
			found = value
		case key.Value == mergeKey && value.Kind == yaml.SequenceNode:
			for _, merged := range slices.Backward(value.Content) {
				found = cmp.Or(resolve(merged, matches, path[0]), found)
			}
		case key.Value == mergeKey:
			found = cmp.Or(resolve(value, matches, path[0]), found)
		}
	}
	return resolve(found, matches, path[1:]...)
}

func isNull(node *yaml.Node) bool {
	return node == nil || node.ShortTag() == "!!null"
}
