package yamlnode

import (
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// version matches a directive. The YAML library refuses all but 1.1, so it is shown a comment in its place.
var version = regexp.MustCompile(`(?m)^%YAML `)

// SetItems returns YAML in which each item of the lists under key, in all documents, has the fields of its mapping in
// wanted. Values are strings, nulls, and mappings of strings, in which an empty string is as good as none.
//
// It changes the text in place, since kyaml would lose the layout. Only a value that differs is written, and always in
// the item itself. So an item that shares an anchor which has changed gets its own copy of the old value. YAML has
// forms that this gets wrong: read the result before you keep it.
func SetItems(text, key string, wanted []*yaml.Node) (string, error) {
	var items []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(version.ReplaceAllString(text, "#YAML "))); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
		if list := Resolve(document.Content[0], key); list != nil {
			items = append(items, list.Content...)
		}
	}
	s := splicer{source: newSource(text), step: indentStep(items)}
	for i := range min(len(items), len(wanted)) {
		s.setFields(items[i], wanted[i])
	}
	return s.result(), nil
}

// splicer also changes the nodes, so that the aliases further down see each change.
type splicer struct {
	source
	step    int
	splices []splice
}

// splice puts text in place of the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

func (s *splicer) replace(start, end int, text string) {
	s.splices = append(s.splices, splice{start, end, text})
}

// addBelow adds lines, each with a line end before it, below the line that has the offset.
func (s *splicer) addBelow(at int, lines string) {
	at = s.skip(at, restOfLine)
	s.replace(at, at, lines)
}

// result makes the splices. Their lines end as the text's first does.
func (s *splicer) result() string {
	slices.SortStableFunc(s.splices, func(a, b splice) int { return a.start - b.start })
	var text strings.Builder
	newline, at := cmp.Or(lineEnd.FindString(s.text), "\n"), 0
	for _, next := range s.splices {
		text.WriteString(s.text[at:max(at, next.start)])
		text.WriteString(lineEnd.ReplaceAllString(next.text, newline))
		at = next.end
	}
	return text.String() + s.text[at:]
}

// setFields is for a mapping, or an alias of one.
func (s *splicer) setFields(node, wanted *yaml.Node) {
	start, end := s.start(node), s.end(node)
	last, lastKey, keyAt := start+len("{"), &yaml.Node{}, map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		last, lastKey = s.end(node.Content[i+1]), node.Content[i]
		keyAt[strings.ToLower(lastKey.Value)] = i
	}
	added := Mapping()
	for key, value := range Pairs(lacking(node, wanted)) {
		if i, ok := keyAt[strings.ToLower(key.Value)]; ok {
			s.setValue(node.Content[i], node.Content[i+1], value, isFlow(node))
		} else {
			added.Content = append(added.Content, key, lacking(nil, value))
		}
	}
	// Quoted keys may be JSON, which must stay JSON.
	switch style := lastKey.Style; {
	case len(added.Content) == 0:
	case node.Kind == yaml.AliasNode:
		s.replace(start, end, "{<<: *"+node.Value+", "+spellPairs(added, style)+"}")
		*node = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{String(mergeKey), node.Alias}}
	case len(node.Content) == 0:
		s.replace(last, last, spellPairs(added, style))
	case isFlow(node):
		s.replace(last, last, ", "+spellPairs(added, style))
	default:
		s.addBelow(end, spellLines(added, lastKey.Column-1, s.step))
	}
	node.Content = append(node.Content, added.Content...)
}

func (s *splicer) setValue(key, node, wanted *yaml.Node, inFlow bool) {
	if wanted.Kind == yaml.MappingNode && Resolve(node).Kind == yaml.MappingNode {
		s.setFields(node, wanted)
		return
	}
	wanted = lacking(nil, wanted)
	start, end, style := s.start(node), s.end(node), node.Style
	if isNull(node) {
		style = key.Style
	}
	// The new value is a head, then the old one's comments, then any lines below.
	head, lines := spell(wanted, style, inFlow), ""
	// A block's last line break is the file's, which may have none.
	if style&blockStyles != 0 && (end < len(s.text) || !strings.HasSuffix(wanted.Value, "\n")) {
		head, lines = spellBlock(wanted, style, s.text[start:end])
	} else if len(wanted.Content) > 0 && !inFlow {
		head, lines = "", spellLines(wanted, key.Column-1+s.step, s.step)
	}
	if head == "" || node.Kind == yaml.MappingNode || isOmitted(node) {
		start, head = s.skipProperties(s.skip(s.end(key), colon), node), strings.TrimRight(" "+head, " ")
	}
	comments := s.comments(start, end, node)
	if comments != "" && (inFlow || isFlow(node)) {
		comments += "\n" + strings.Repeat(" ", key.Column-1)
	}
	s.replace(start, end, head+comments)
	s.addBelow(end, lines)
	*node = *wanted
}

// lacking returns wanted without the fields that node, which may be nil, already holds. As when Kubernetes decodes a
// struct, keys have no case.
func lacking(node, wanted *yaml.Node) *yaml.Node {
	rest := *wanted
	rest.Content = nil
	for key, value := range Pairs(wanted) {
		if !holds(resolve(node, strings.EqualFold, key.Value), value) {
			rest.Content = append(rest.Content, key, value)
		}
	}
	return &rest
}

func holds(node, wanted *yaml.Node) bool {
	if isNull(node) {
		return wanted.Kind == yaml.ScalarNode && wanted.Value == ""
	}
	return node.Kind == wanted.Kind && node.Value == wanted.Value && len(lacking(node, wanted).Content) == 0
}

// indentStep returns how far the items indent a mapping.
func indentStep(items []*yaml.Node) int {
	for _, item := range items {
		for key, value := range Pairs(item) {
			if value.Kind == yaml.MappingNode && !isFlow(value) {
				return value.Content[0].Column - key.Column
			}
		}
	}
	return 2
}
