package input

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v2"
)

// jsonStart tells JSON from YAML's flow style, in which keys are seldom quoted.
var jsonStart = regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`)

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
	return f.documents(newBudget(f.Text), decodeSection)
}

func (f File) documents(budget *budget, decode func(line int, text string) iter.Seq2[Document, error]) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		number := 1
		for line, text := range sections(f.Text) {
			for doc, err := range decode(line, text) {
				doc.File, doc.Number = f.Name, number
				if err == nil {
					doc.Value, err = budget.convert(doc.Value, 0)
				}
				if err != nil {
					yield(doc, fmt.Errorf("%s: %w", doc, err))
					return
				}
				if doc.Value == nil {
					continue
				}
				if !yield(doc, nil) {
					return
				}
				number++
			}
		}
	}
}

// Decode returns the value of the first YAML document in text, as Argo CD reads the YAML inside a setting.
func Decode(text string) (any, error) {
	var value any
	if err := yaml.Unmarshal([]byte(text), &value); err != nil {
		return nil, markLimit(err)
	}
	return newBudget(text).convert(value, 0)
}

// sections cuts text at its document markers, and yields each part with the number of its first line. Kubernetes' own
// reader does not know "...", and would drop the document after it without a word.
func sections(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start, startLine, offset, number := 0, 1, 0, 0
		for line := range strings.Lines(text) {
			number++
			offset += len(line)
			rest, isMarker := cutMarker(line)
			if !isMarker {
				continue
			}
			if !yield(startLine, text[start:offset-len(line)]) {
				return
			}
			start, startLine = offset-len(rest), number
			if strings.TrimSpace(rest) == "" {
				start, startLine = offset, number+1
			}
		}
		yield(startLine, text[start:])
	}
}

// cutMarker returns what follows the marker on a line that has one.
func cutMarker(line string) (string, bool) {
	// Files that were joined with cat keep their byte order marks.
	line = strings.TrimPrefix(line, "\uFEFF")
	if strings.HasPrefix(line, "%YAML ") {
		return "", true
	}
	if !strings.HasPrefix(line, "---") && !strings.HasPrefix(line, "...") {
		return "", false
	}
	rest := strings.TrimLeft(line[3:], " \t")
	return rest, rest == "" || rest == "\n" || rest != line[3:]
}

func decodeSection(line int, text string) iter.Seq2[Document, error] {
	return func(yield func(Document, error) bool) {
		if jsonStart.MatchString(text) {
			var more bool
			if text, line, more = decodeJSON(line, text, yield); !more {
				return
			}
		}
		value, err := decodeYAMLAt(line, text)
		yield(Document{Line: line, Text: text, Value: value}, err)
	}
}

// decodeJSON yields the JSON values at the start of text. It returns the rest, which may be YAML, such as a comment.
func decodeJSON(line int, text string, yield func(Document, error) bool) (rest string, restLine int, more bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for offset := 0; ; {
		rest = strings.TrimLeft(text[offset:], " \t\n")
		line += strings.Count(text[offset:len(text)-len(rest)], "\n")
		var value any
		if decoder.Decode(&value) != nil {
			return rest, line, true
		}
		offset = int(decoder.InputOffset())
		source := text[len(text)-len(rest) : offset]
		if !yield(Document{Line: line, Text: source, Value: value}, nil) {
			return "", 0, false
		}
		line += strings.Count(source, "\n")
	}
}

// decodeYAMLAt decodes text that begins on the given line of a file. An error has the file's line numbers.
func decodeYAMLAt(line int, text string) (any, error) {
	value, err := decodeYAML(text)
	if err == nil || errors.Is(err, ErrLimit) {
		return value, err
	}
	if line > 1 {
		_, err = decodeYAML(strings.Repeat("\n", line-1) + text)
	}
	for _, trap := range traps {
		if trap.text.MatchString(text) {
			return nil, fmt.Errorf("%w (%s)", err, trap.hint)
		}
	}
	return nil, err
}

func decodeYAML(text string) (any, error) {
	if len(text) > MaxDocumentBytes {
		return nil, errDocument
	}
	var value, extra any
	decoder := yaml.NewDecoder(strings.NewReader(text))
	err := decoder.Decode(&value)
	if err == nil {
		// Decode stops at the end of a value, so only a second call finds a fault after it.
		err = decoder.Decode(&extra)
	}
	if err == nil || errors.Is(err, io.EOF) {
		return value, nil
	}
	return nil, markLimit(err)
}
