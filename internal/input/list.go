package input

import (
	"encoding/json"
	"iter"
	"strings"
)

// This file is an optimisation. kubectl prints any number of resources as one List, and decoding that whole takes some
// thirty times its size in memory. So a List in kubectl's layout is cut into its items, which are decoded one by one.

// cutList is the text of a List and of each of its items.
type cutList struct {
	text       string
	items      []string
	decodeItem func(string) (any, bool)
}

// cut returns nil unless text is one List.
func cut(text string) *cutList {
	list := &cutList{text: text, decodeItem: decodeYAMLItem}
	cutItems := cutYAMLItems
	if jsonStart.MatchString(text) {
		list.decodeItem, cutItems = decodeJSONItem, cutJSONItems
	}
	var envelope string
	if envelope, list.items = cutItems(text); len(list.items) == 0 {
		return nil
	}
	value, _ := decodeYAML(envelope)
	fields, _ := value.(map[any]any)
	if others, _ := fields["items"].([]any); fields["kind"] != "List" || others == nil || len(others) > 0 {
		return nil
	}
	return list
}

// values yields the items. If one does not decode alone, it is broken or uses an anchor in another. The rest then come
// from decoding the whole List, which fails only in the first case.
func (l *cutList) values(line int) iter.Seq2[any, error] {
	return func(yield func(any, error) bool) {
		done := 0
		for _, text := range l.items {
			value, ok := l.decodeItem(text)
			if !ok {
				break
			}
			if done++; !yield(value, nil) || done == len(l.items) {
				return
			}
		}
		value, err := decodeYAMLAt(line, l.text)
		if err != nil {
			yield(nil, err)
			return
		}
		fields, _ := value.(map[any]any)
		items, _ := fields["items"].([]any)
		for _, item := range items[min(done, len(items)):] {
			if !yield(item, nil) {
				return
			}
		}
	}
}

// cutYAMLItems returns the entries of the block sequence under the top-level key items, and the text without them.
func cutYAMLItems(text string) (envelope string, items []string) {
	const key = "\nitems:\n"
	before, body, found := strings.Cut(text, key)
	dash := strings.Repeat(" ", len(body)-len(strings.TrimLeft(body, " "))) + "- "
	if !found || !strings.HasPrefix(body, dash) {
		return "", nil
	}
	start, end := 0, 0
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, dash) {
			if end > 0 {
				items = append(items, body[start:end])
			}
			start = end
		} else if line[0] != ' ' && line[0] != '#' && line[0] != '\n' {
			break
		}
		end += len(line)
	}
	return before + "\nitems: []\n" + body[end:], append(items, body[start:end])
}

func decodeYAMLItem(text string) (any, bool) {
	value, _ := decodeYAML(text)
	if sequence, ok := value.([]any); ok && len(sequence) == 1 {
		return sequence[0], true
	}
	return nil, false
}

// cutJSONItems returns the elements of the array under the top-level key items, and the text without them.
func cutJSONItems(text string) (envelope string, items []string) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var value json.RawMessage
	next := func(want json.Token) bool {
		token, _ := decoder.Token()
		return token == want
	}
	if !next(json.Delim('{')) {
		return "", nil
	}
	for !next("items") {
		if decoder.Decode(&value) != nil || !decoder.More() {
			return "", nil
		}
	}
	if !next(json.Delim('[')) {
		return "", nil
	}
	start, end := int(decoder.InputOffset()), 0
	for decoder.More() {
		if decoder.Decode(&value) != nil {
			return "", nil
		}
		end = int(decoder.InputOffset())
		items = append(items, text[end-len(value):end])
	}
	return text[:start] + text[max(start, end):], items
}

func decodeJSONItem(text string) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(&value)
	return value, err == nil
}
