package settings

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"argocd-health/internal/input"
	"argocd-health/internal/yamlnode"
)

// document is a YAML document of a file, or of a string in another document, such as an Application's Helm values.
type document struct {
	input.Document
	// whole is the text that it is a part of.
	whole string
	// outer is the string that holds it, or nil.
	outer *cursor
	// fixedLine stands for all its lines if they cannot be located, as in a quoted string.
	fixedLine int
	// root parses it again, with the one YAML library that keeps lines.
	root func() *yaml.Node
}

// cursor is a value in a document. It need not exist.
type cursor struct {
	doc   *document
	path  []string
	value any
}

type cursorID struct {
	doc  *document
	path string
}

func (c cursor) id() cursorID {
	return cursorID{c.doc, strings.Join(c.path, "\x00")}
}

// documents returns a cursor at the top of each document of a file.
func documents(file input.File) ([]cursor, error) {
	var tops []cursor
	for doc, err := range file.Documents() {
		if err != nil {
			return nil, err
		}
		root := sync.OnceValue(func() *yaml.Node { return yamlnode.Parse(doc.Text) })
		tops = append(tops, cursor{doc: &document{Document: doc, whole: file.Text, root: root}, value: doc.Value})
	}
	return tops, nil
}

// inner returns the documents in a string.
func (c cursor) inner() ([]cursor, error) {
	at := c.written()
	// The blank lines give each line the number that it has in the file.
	tops, err := documents(input.File{Name: c.doc.File, Text: strings.Repeat("\n", at.line) + c.text()})
	for _, top := range tops {
		if top.doc.outer, top.doc.Number = &c, c.doc.Number; !at.literal {
			top.doc.fixedLine = at.line
		}
	}
	return tops, err
}

func (c cursor) at(steps ...string) cursor {
	for _, step := range steps {
		c = cursor{doc: c.doc, path: slices.Concat(c.path, []string{step}), value: c.fields()[step]}
	}
	return c
}

func (c cursor) fields() map[string]any {
	fields, _ := c.value.(map[string]any)
	return fields
}

// get returns the string under a path of keys, or "".
func (c cursor) get(keys ...string) string {
	for _, key := range keys {
		c.value = c.fields()[key]
	}
	return c.text()
}

func (c cursor) has(key string) bool {
	_, ok := c.fields()[key]
	return ok
}

func (c cursor) text() string {
	text, _ := c.value.(string)
	return text
}

func (c cursor) items() []cursor {
	values, _ := c.value.([]any)
	items := make([]cursor, len(values))
	for i, value := range values {
		items[i] = c.at(strconv.Itoa(i))
		items[i].value = value
	}
	return items
}

// written says how the value is written.
func (c cursor) written() written {
	last := len(c.path) - 1
	return cursor{doc: c.doc, path: c.path[:last]}.positions()[c.path[last]]
}

// positions says how each value of a mapping or a sequence is written.
func (c cursor) positions() map[string]written {
	positions := map[string]written{}
	add := func(name string, key, value *yaml.Node) {
		positions[name] = written{
			file:     c.doc.File,
			line:     cmp.Or(c.doc.fixedLine, c.doc.Line+key.Line-1),
			literal:  value.Style&yaml.LiteralStyle != 0 && value.Line == key.Line && c.doc.fixedLine == 0,
			replaces: positions[name].line,
		}
	}
	node := yamlnode.Resolve(c.doc.root(), c.path...)
	for key, value := range yamlnode.Pairs(node) {
		add(key.Value, key, value)
	}
	if node != nil && node.Kind == yaml.SequenceNode {
		for i, item := range node.Content {
			add(strconv.Itoa(i), item, item)
		}
	}
	return positions
}
