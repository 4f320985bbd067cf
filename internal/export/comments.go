package export

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"argocd-health/internal/yamlnode"
)

// keepComments gives a mapping the comments of the text that it replaces. Each goes above the key that it was with.
func keepComments(text string, mapping *yaml.Node) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) != nil || len(mapping.Content) == 0 {
		return
	}
	// The YAML library drops the comments of a text that has nothing else.
	if document.IsZero() {
		document.HeadComment = text
	}
	moveComments(&document, mapping, mapping.Content[0])
}

// moveComments puts above key the comments that have no key of their own in to, which may be nil.
func moveComments(from, to, key *yaml.Node) {
	for line := range strings.Lines(from.HeadComment + "\n" + from.LineComment + "\n" + from.FootComment) {
		key.HeadComment = strings.TrimSpace(key.HeadComment + "\n" + strings.TrimSpace(line))
	}
	if from.Kind != yaml.MappingNode {
		for _, child := range from.Content {
			moveComments(child, to, key)
		}
		return
	}
	for oldKey, oldValue := range yamlnode.Pairs(from) {
		above, within := key, (*yaml.Node)(nil)
		for newKey, newValue := range yamlnode.Pairs(to) {
			if newKey.Value == oldKey.Value {
				above, within = newKey, newValue
			}
		}
		moveComments(oldKey, nil, above)
		moveComments(oldValue, within, above)
	}
}
