package yamlnode

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Splice puts Text in place of the bytes from Start up to End.
type Splice struct {
	Start, End int
	Text       string
}

// blockIndent matches up to the first character of a block scalar's lines.
var blockIndent = regexp.MustCompile(`^\s*\n( +)\S`)

// SetItems returns the splices, in order, that give each item of the list under a key the fields of its mapping in
// wanted. Values are strings, nulls, and mappings of strings, in which an empty string is as good as none.
//
// Only a value that differs is written, and always in the item itself. So an item that shares an anchor which has
// changed gets its own copy of the old value. YAML has forms that this gets wrong: read the result before you keep it.
func SetItems(text, key string, wanted []*yaml.Node) ([]Splice, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	s := splicer{source: newSource(text), step: cmp.Or(indentStep(&document), 2)}
	if list := Resolve(document.Content[0], key); list != nil && len(list.Content) == len(wanted) {
		for i, item := range list.Content {
			s.setFields(item, wanted[i])
		}
	}
	slices.SortStableFunc(s.splices, func(a, b Splice) int { return a.Start - b.Start })
	return s.splices, nil
}

// splicer also changes the nodes, so that the aliases further down see each change.
type splicer struct {
	source
	// step is how far the document indents a mapping.
	step    int
	splices []Splice
}

func (s *splicer) splice(start, end int, text string) {
	s.splices = append(s.splices, Splice{start, end, text})
}

// setFields is for a mapping, or an alias of one.
func (s *splicer) setFields(node, wanted *yaml.Node) {
	start, end := s.start(node), s.end(node)
	last, lastKey := start+len("{"), &yaml.Node{}
	for key, value := range Pairs(node) {
		last, lastKey = s.end(value), key
	}
	added, have := Mapping(), fields(node)
	for key, value := range Pairs(wanted) {
		if holds(have[strings.ToLower(key.Value)], value) {
			continue
		}
		if ownKey, own := ownField(node, key.Value); own != nil {
			s.setValue(ownKey, own, value, isFlow(node))
		} else {
			added.Content = append(added.Content, key, withoutEmpty(value))
		}
	}
	// Quoted keys may be JSON, which must stay JSON.
	switch style := lastKey.Style; {
	case len(added.Content) == 0:
	case node.Kind == yaml.AliasNode:
		s.splice(start, end, "{<<: *"+node.Value+", "+strings.Join(spellPairs(added, style), ", ")+"}")
		*node = yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{String("<<"), node.Alias}}
	case len(node.Content) == 0:
		s.splice(last, last, strings.Join(spellPairs(added, style), ", "))
	case isFlow(node):
		s.splice(last, last, ", "+strings.Join(spellPairs(added, style), ", "))
	default:
		s.addLines(end, added, lastKey.Column-1)
	}
	node.Content = append(node.Content, added.Content...)
}

// addLines writes a mapping below the line that has the offset.
func (s *splicer) addLines(at int, mapping *yaml.Node, indent int) {
	at = s.skip(at, restOfLine)
	for key, value := range Pairs(mapping) {
		line := "\n" + strings.Repeat(" ", indent) + key.Value + ":"
		if len(value.Content) == 0 {
			line += " " + spell(value, 0, false)
		}
		s.splice(at, at, line)
		s.addLines(at, value, indent+s.step)
	}
}

func (s *splicer) setValue(key, node, wanted *yaml.Node, inFlow bool) {
	if wanted.Kind == yaml.MappingNode && Resolve(node).Kind == yaml.MappingNode {
		s.setFields(node, wanted)
		return
	}
	wanted = withoutEmpty(wanted)
	start, end := s.start(node), s.end(node)
	// lead is after the colon, and after the value's anchor, which stays.
	lead := s.skip(s.end(key), colon)
	if s.position(node) < start {
		lead = s.skip(lead, properties)
	}
	switch {
	case len(wanted.Content) > 0 && !inFlow:
		s.splice(lead, end, strings.Join(s.comments(lead, end, node), ""))
		s.addLines(end, wanted, key.Column-1+s.step)
	case node.Kind == yaml.MappingNode:
		if !isFlow(node) {
			end = s.skip(end, restOfLine)
		}
		kept := strings.Join(s.comments(lead, end, node), "")
		if kept != "" && isFlow(node) {
			kept += "\n" + strings.Repeat(" ", key.Column-1)
		}
		s.splice(lead, end, " null"+kept)
	case node.Style&blockStyles != 0:
		s.setBlock(node, wanted)
	case isOmitted(node):
		s.splice(lead, lead, " "+spell(wanted, key.Style, inFlow))
	case isNull(node):
		s.splice(start, end, spell(wanted, key.Style, inFlow))
	default:
		s.splice(start, end, spell(wanted, node.Style, inFlow))
	}
	*node = *wanted
}

// setBlock replaces a block scalar, but not the comment after its header.
func (s *splicer) setBlock(node, wanted *yaml.Node) {
	start, end := s.start(node), s.end(node)
	lines := s.skip(start, restOfLine)
	head, body := spell(wanted, yaml.DoubleQuotedStyle, false), ""
	// A block's last line break is the file's, which may have none.
	if indent := blockIndent.FindStringSubmatch(s.text[lines:end]); indent != nil && (end < len(s.text) || !strings.HasSuffix(wanted.Value, "\n")) {
		if blockHead, blockBody, ok := spellBlock(wanted.Value, node.Style, indent[1]); ok {
			head, body = blockHead, blockBody
		}
	}
	s.splice(start, s.skip(start, header), head)
	s.splice(lines, end, body)
}

// fields returns the values of a mapping as Kubernetes decodes it into a struct: keys have no case, and the last to be
// written wins, even if it is merged.
func fields(node *yaml.Node) map[string]*yaml.Node {
	found := map[string]*yaml.Node{}
	for key, value := range Pairs(Resolve(node)) {
		switch {
		case key.Value != "<<":
			found[strings.ToLower(key.Value)] = Resolve(value)
		case value.Kind == yaml.SequenceNode:
			for _, merged := range slices.Backward(value.Content) {
				maps.Copy(found, fields(merged))
			}
		default:
			maps.Copy(found, fields(value))
		}
	}
	return found
}

func ownField(node *yaml.Node, name string) (key, value *yaml.Node) {
	for k, v := range Pairs(node) {
		if strings.EqualFold(k.Value, name) {
			key, value = k, v
		}
	}
	return key, value
}

// holds reports whether a node, which may be nil, already is as wanted.
func holds(node, wanted *yaml.Node) bool {
	if node == nil || isNull(node) {
		return wanted.Kind == yaml.ScalarNode && wanted.Value == ""
	}
	have := fields(node)
	for key, value := range Pairs(wanted) {
		if !holds(have[strings.ToLower(key.Value)], value) {
			return false
		}
	}
	return node.Kind == wanted.Kind && node.Value == wanted.Value
}

func withoutEmpty(node *yaml.Node) *yaml.Node {
	kept := *node
	kept.Content = nil
	for key, value := range Pairs(node) {
		if value.Value != "" {
			kept.Content = append(kept.Content, key, value)
		}
	}
	return &kept
}

func isNull(node *yaml.Node) bool {
	return node.ShortTag() == "!!null"
}

// indentStep returns how far the first mapping under a key is indented, or 0.
func indentStep(node *yaml.Node) int {
	for key, value := range Pairs(node) {
		if value.Kind == yaml.MappingNode && !isFlow(value) {
			return value.Content[0].Column - key.Column
		}
	}
	for _, inner := range node.Content {
		if step := indentStep(inner); step > 0 {
			return step
		}
	}
	return 0
}
