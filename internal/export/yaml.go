package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"argocd-health/internal/settings"
)

var (
	// plain matches a string that needs no quotes. Short words get them: YAML 1.1 reads y, no and off as booleans.
	plain = regexp.MustCompile(`^(v1|[A-Za-z][\w./-]{3,})$`)
	// literal matches a string to write as a "|" block. The YAML library cannot read back one that begins with a blank.
	literal = regexp.MustCompile(`^\S.*\n`)
)

// writer builds YAML with sorted keys.
type writer struct {
	// shared has the first node of each long string. It is nil unless repeats are to be aliases.
	shared  map[string]*yaml.Node
	anchors int
}

// marshal writes value as YAML, by its JSON tags. With share, each script or long text is written once, under an anchor.
func marshal(value any, share bool) ([]byte, error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var generic any
	if err := utiljson.Unmarshal(encoded, &generic); err != nil {
		return nil, err
	}
	var w writer
	if share {
		w.shared = map[string]*yaml.Node{}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := encoder.Encode(w.node("", generic)); err != nil {
		return nil, err
	}
	err = encoder.Close()
	return text.Bytes(), err
}

func (w *writer) node(field string, value any) *yaml.Node {
	switch value := value.(type) {
	case map[string]any:
		node := &yaml.Node{Kind: yaml.MappingNode}
		for _, key := range slices.Sorted(maps.Keys(value)) {
			node.Content = append(node.Content, stringNode(key), w.node(key, value[key]))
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
		return stringNode(text)
	}
	first, ok := w.shared[text]
	if !ok {
		w.shared[text] = stringNode(text)
		return w.shared[text]
	}
	if first.Anchor == "" {
		w.anchors++
		first.Anchor = fmt.Sprintf("shared%d", w.anchors)
	}
	return &yaml.Node{Kind: yaml.AliasNode, Value: first.Anchor, Alias: first}
}

func stringNode(text string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
	switch {
	case literal.MatchString(text):
		node.Style = yaml.LiteralStyle
	case !plain.MatchString(text):
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}
