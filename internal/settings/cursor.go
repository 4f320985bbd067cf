package settings

import (
	"cmp"
	"errors"
	"fmt"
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
	// isDecoded says that the document has the value in base64, and so on other lines.
	isDecoded bool
}

type cursorID struct {
	doc       *document
	path      string
	isDecoded bool
}

func (c cursor) id() cursorID {
	return cursorID{c.doc, strings.Join(c.path, "\x00"), c.isDecoded}
}

// documents returns a cursor at the top of each document of a file.
func (s *search) documents(file input.File) (tops []cursor) {
	for doc, err := range file.Documents() {
		if s.fail(err); err != nil {
			return nil
		}
		root := sync.OnceValue(func() *yaml.Node { return yamlnode.Parse(doc.Text) })
		tops = append(tops, cursor{doc: &document{Document: doc, whole: file.Text, root: root}, value: doc.Value})
	}
	return tops
}

// inner returns the documents in a string. Text that is broken is an error only if it has customizations.
func (s *search) inner(c cursor) []cursor {
	at, text := c.written(), &search{}
	// The blank lines give each line the number that it has in the file.
	tops := text.documents(input.File{Name: c.doc.File, Text: strings.Repeat("\n", at.key.Line) + c.text()})
	if errors.Is(text.err, input.ErrLimit) || text.err != nil && strings.Contains(c.text(), Customizations) {
		s.fail(fmt.Errorf("%w, in the text of %s", text.err, strings.Join(c.path, ".")))
	}
	for _, top := range tops {
		if top.doc.outer, top.doc.Number = &c, c.doc.Number; at.text.Line == 0 {
			top.doc.fixedLine = at.key.Line
		}
	}
	return tops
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

// items returns those of a sequence, or of the sequences under some keys.
func (c cursor) items(keys ...string) (items []cursor) {
	for _, key := range keys {
		items = append(items, c.at(key).items()...)
	}
	values, _ := c.value.([]any)
	for i, value := range values {
		items = append(items, cursor{doc: c.doc, path: c.at(strconv.Itoa(i)).path, value: value})
	}
	return items
}

// parent returns the place, without the value, of the mapping or the sequence that it is in.
func (c cursor) parent() cursor {
	return cursor{doc: c.doc, path: c.path[:len(c.path)-1]}
}

// written says how the value is written.
func (c cursor) written() written {
	last, parent := c.path[len(c.path)-1], yamlnode.Resolve(c.doc.root(), c.parent().path...)
	if item := yamlnode.Resolve(parent, last); item != nil && parent.Kind == yaml.SequenceNode {
		return c.doc.position(item, item)
	}
	at := c.parent().positions()[last]
	if c.isDecoded {
		at.text = Place{}
	}
	return at
}

// positions says how each value of a mapping is written.
func (c cursor) positions() map[string]written {
	positions := map[string]written{}
	for key, value := range yamlnode.Pairs(yamlnode.Resolve(c.doc.root(), c.path...)) {
		at := c.doc.position(key, value)
		at.replaces = positions[key.Value].key.Line
		positions[key.Value] = at
	}
	return positions
}

func (d *document) position(key, value *yaml.Node) written {
	at := written{key: Place{File: d.File, Line: cmp.Or(d.fixedLine, d.Line+key.Line-1)}}
	if value.Style&yaml.LiteralStyle != 0 && value.Line == key.Line && d.fixedLine == 0 {
		at.text = Place{File: d.File, Line: at.key.Line + 1}
	}
	return at
}
