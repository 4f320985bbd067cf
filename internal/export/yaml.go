package export

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"argocd-health/internal/settings"
	"argocd-health/internal/yamlnode"
)

// writer builds YAML with sorted keys.
type writer struct {
	// shared has the first node of each long string. It is nil unless repeats are to be aliases.
	shared  map[string]*yaml.Node
	anchors int
}

// marshal writes value as YAML, by its JSON tags. With share, each script or long text is written once, under an anchor.
func marshal(value any, share bool) (string, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return "", err
	}
	var generic any
	if err := utiljson.Unmarshal(encoded, &generic); err != nil {
		return "", err
	}
	var w writer
	if share {
		w.shared = map[string]*yaml.Node{}
	}
	return yamlnode.Encode(w.node("", generic))
}

func (w *writer) node(field string, value any) *yaml.Node {
	switch value := value.(type) {
	case map[string]any:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, yamlnode.String(key), w.node(key, value[key]))
		}
		return node
	case []any:
		node := &yaml.Node{Kind: yaml.SequenceNode}
		for _, item := range value {
			node.Content = append(node.Content, w.node("", item))
		}
		return node
	case string:
		return w.share(field, value)
	case nil:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
	}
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
