package input

import (
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v2"
	utiljson "k8s.io/apimachinery/pkg/util/json"
)

var (
	// marker stands between YAML documents. Files that were joined with cat keep their byte order marks.
	marker = regexp.MustCompile(`^\x{FEFF}?(?:%YAML .*|---|\.\.\.)(?:[ \t]*\n|[ \t]+|$)`)
	// jsonStart tells JSON from YAML's flow style, in which keys are seldom quoted.
	jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)
	// lenientJSON accepts what Kubernetes does.
	lenientJSON = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}
)

// TemplateHint says what to do with a template that was given in place of its result.
const TemplateHint = "it looks like a Helm template or another; render it first, as in: helm template CHART | argocd-health lint -"

// traps cause syntax errors whose messages do not point at them. Most come with pasted text.
var traps = []struct {
	text *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`(?m)(^\s*|[:-] +)(\{\{|\{%|%\{)|\{\{-? *\$?\.[A-Z]`), TemplateHint},
	{regexp.MustCompile("(?m)^```"), "it has a Markdown fence"},
	{regexp.MustCompile("\u00a0"), "it has a no-break space"},
	{regexp.MustCompile("(?m)^\t"), "it is indented with a tab"},
}

// Document is one YAML document, or one value of a JSON stream, that is not empty.
type Document struct {
	File string
	// Number counts from 1, and Line is where Text begins in the file.
	Number, Line int
	Text         string
	// Value is made of the types that unstructured objects hold.
	Value any
}

// String locates the document in messages.
func (d Document) String() string {
	return fmt.Sprintf("%s: document %d (line %d)", d.File, d.Number, d.Line)
}

// Documents yields the documents of the file, and stops after the first error.
func (f File) Documents() iter.Seq2[Document, error] {
	return f.documents(newBudget(f.Text).decode)
}

func (f File) documents(decode func(Document) (any, error)) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		for rest, number, line := f.Text, 1, 1; rest != ""; {
			start, end := firstDocument(rest)
			doc := Document{File: f.Name, Number: number, Line: line + strings.Count(rest[:start], "\n"), Text: rest[start:end]}
			rest, line = rest[end:], line+strings.Count(rest[:end], "\n")
			var err error
			if doc.Value, err = decode(doc); err != nil {
				yield(doc, fmt.Errorf("%s: %w", doc, err))
				return
			}
			if doc.Value == nil {
				continue
			}
			if number++; !yield(doc, nil) {
				return
			}
		}
	}
}

// firstDocument returns the offsets of the JSON value that text begins with, or else of its YAML up to the next marker.
// The readers of kubectl and Kustomize tell no line, and drop the document after a "..." without a word.
func firstDocument(text string) (start, end int) {
	skipSpace := func(offset int) int { return len(text) - len(strings.TrimLeft(text[offset:], " \t\n")) }
	if start = len(marker.FindString(text)); jsonStart.MatchString(text[start:]) {
		start = skipSpace(start)
		if decoder := jsontext.NewDecoder(strings.NewReader(text[start:]), lenientJSON...); decoder.SkipValue() == nil {
			return start, skipSpace(start + int(decoder.InputOffset()))
		}
	}
	end = start
	for line := range strings.Lines(text[start:]) {
		if marker.MatchString(line) {
			break
		}
		end += len(line)
	}
	return start, end
}

// Decode returns the value of the first YAML document in text, as Argo CD reads the YAML inside a setting.
func Decode(text string) (any, error) {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return nil, markLimit(err)
	}
	return newBudget(text).convert(value, 0)
}

// decode returns the value of a document. An error has the file's line numbers.
func (b *budget) decode(doc Document) (any, error) {
	value, err := parse(doc.Text)
	if err == nil {
		return b.convert(value, 0)
	}
	if errors.Is(err, ErrLimit) {
		return nil, err
	}
	if doc.Line > 1 {
		_, err = parse(strings.Repeat("\n", doc.Line-1) + doc.Text)
	}
	for _, trap := range traps {
		if trap.text.MatchString(doc.Text) {
			return nil, fmt.Errorf("%w (%s)", err, trap.hint)
		}
	}
	return nil, err
}

// parse reads one JSON value or YAML document, with the parsers that Kubernetes uses.
func parse(text string) (value any, err error) {
	if jsonStart.MatchString(text) && jsontext.Value(text).IsValid(lenientJSON...) {
		err = utiljson.Unmarshal([]byte(text), &value)
		return value, err
	}
	if len(text) > maxDocumentBytes {
		return nil, errDocument
	}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	if err = decoder.Decode(&value); err == nil {
		// Decode stops at the end of a value, so only a second call finds a fault after it.
		err = decoder.Decode(new(any))
	}
	if err == nil || errors.Is(err, io.EOF) {
		return value, nil
	}
	return nil, markLimit(err)
}
