package yamlnode

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// graft returns text with one entry taken from edited: that on the path, in the innermost block mapping that text has.
func graft(text, edited string, path []string) string {
	var into, from *yaml.Node
	var step string
	for old, now := Parse(text), Parse(edited); len(path) > 0 && old != nil && now != nil && !isFlow(old); path = path[1:] {
		if old.Kind == yaml.MappingNode {
			into, from, step = old, now, path[0]
		}
		_, old = child(old, path[0])
		_, now = child(now, path[0])
	}
	key, value := child(from, step)
	if key == nil {
		return edited
	}
	target, donor := splicer{source: newSource(text)}, newSource(edited)
	indent := "\n" + strings.Repeat(" ", into.Content[0].Column-1)
	entry := edited[donor.start(key):donor.skip(donor.end(value), restOfLine)]
	entry = strings.ReplaceAll(entry, "\n"+strings.Repeat(" ", key.Column-1)+" ", indent+" ")
	if oldKey, oldValue := child(into, step); oldKey != nil {
		target.replace(target.start(oldKey), target.skip(target.end(oldValue), restOfLine), entry)
	} else {
		target.addBelow(target.end(into), indent+entry)
	}
	// A block's last line break is the file's.
	return strings.TrimSuffix(target.result(), "\n") + "\n"
}

// child returns an entry or an item as it is written, with no alias or merge followed. An item has no key.
func child(node *yaml.Node, step string) (key, value *yaml.Node) {
	if i, err := strconv.Atoi(step); err == nil && node != nil && node.Kind == yaml.SequenceNode && i >= 0 && i < len(node.Content) {
		return nil, node.Content[i]
	}
	for k, v := range Pairs(node) {
		if k.Value == step {
			key, value = k, v
		}
	}
	return key, value
}

// sameValue compares nodes, since the YAML library will not decode a mapping that repeats a key.
func sameValue(a, b *yaml.Node) bool {
	return a != nil && b != nil && a.Kind == b.Kind && a.Anchor == b.Anchor &&
		(a.Value == b.Value || isNull(a) && isNull(b)) && slices.EqualFunc(a.Content, b.Content, sameValue)
}
