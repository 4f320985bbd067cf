package export

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argocd-health/internal/settings"
	"argocd-health/internal/yamlnode"
)

// writer builds YAML.
type writer struct {
	// shared has the first node of each script or long text, which is written once. If it is nil, repeats are written out.
	shared  map[string]*yaml.Node
	anchors int
}

// node takes the types that unstructured objects hold. Keys keep the order that they have in old, which may be nil,
// and the rest follow in sorted order.
func (w *writer) node(field string, value any, old *yaml.Node) *yaml.Node {
	node := &yaml.Node{}
	switch value := value.(type) {
	case map[string]any:
		node.Kind = yaml.MappingNode
		var order []string
		for key := range yamlnode.Pairs(old) {
			order = append(order, key.Value)
		}
		rest := maps.Clone(value)
		for _, key := range append(order, slices.Sorted(maps.Keys(value))...) {
			if inner, ok := rest[key]; ok {
				node.Content = append(node.Content, yamlnode.String(key), w.node(key, inner, yamlnode.Resolve(old, key)))
				delete(rest, key)
			}
		}
	case []any:
		node.Kind = yaml.SequenceNode
		for _, item := range value {
			node.Content = append(node.Content, w.node("", item, nil))
		}
	case string:
		return w.share(field, value)
	default:
		node.Kind, node.Value = yaml.ScalarNode, fmt.Sprint(cmp.Or[any](value, "null"))
	}
	return node
}

func (w *writer) share(field, text string) *yaml.Node {
	if w.shared == nil || field != settings.FieldScript && !strings.Contains(text, "\n") {
		return yamlnode.String(text)
	}
	first, ok := w.shared[text]
	if !ok {
		w.shared[text] = yamlnode.String(text)
		return w.shared[text]
	}
	if first.Anchor == "" {
		w.anchors++
		first.Anchor = fmt.Sprintf("shared%d", w.anchors)
	}
	return &yaml.Node{Kind: yaml.AliasNode, Value: first.Anchor, Alias: first}
}
