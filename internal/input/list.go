package input

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"strings"
)

// This file is an optimisation. kubectl prints any number of resources as one List, and decoding that whole, as its own
// reader does, takes some thirty times its size in memory. So such a List is cut into items, which are decoded one by one.

// itemText is an element of a JSON array, or an entry of a YAML sequence with its dash.
type itemText string

// decodeOrCut returns the items of a List in kubectl's layout as []itemText, and decodes any other document.
func (b *budget) decodeOrCut(doc Document) (any, error) {
	cut := cutYAMLList
	if jsonStart.MatchString(doc.Text) {
		cut = cutJSONList
	}
	if items := cut(doc.Text); len(items) > 0 {
		return items, nil
	}
	return b.decode(doc)
}

func cutJSONList(text string) []itemText {
	var list struct {
		Kind  string     `json:"kind"`
		Items []itemText `json:"items"`
	}
	// An item is a part of text, so that the List is not held twice.
	slice := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, item *itemText) error {
		value, err := decoder.ReadValue()
		end := int(decoder.InputOffset())
		*item = itemText(text[end-len(value) : end])
		return err
	})
	err := json.UnmarshalRead(strings.NewReader(text), &list, json.WithUnmarshalers(slice), json.JoinOptions(lenientJSON...))
	if err != nil || list.Kind != "List" {
		return nil
	}
	return list.Items
}

func cutYAMLList(text string) (items []itemText) {
	before, body, _ := strings.Cut(text, "\nitems:\n")
	dash := body[:len(body)-len(strings.TrimLeft(body, " "))] + "- "
	if !strings.HasPrefix(body, dash) {
		return nil
	}
	start, end := 0, 0
	for line := range strings.Lines(body) {
		if end > 0 && strings.HasPrefix(line, dash) {
			items, start = append(items, itemText(body[start:end])), end
		} else if end > 0 && !strings.ContainsAny(line[:1], " #\n") {
			break
		}
		end += len(line)
	}
	// The rest shows whether these are the items of a List, and not a part of a string or of another kind.
	rest, _ := parse(before + "\nitems: cut\n" + body[end:])
	if fields, _ := rest.(map[any]any); fields["kind"] != "List" || fields["items"] != "cut" {
		return nil
	}
	return append(items, itemText(body[start:end]))
}

// flattenCut visits the items of a List. If one does not decode alone, it is broken or uses an anchor in another. The
// rest then come from decoding the whole List, which fails only in the first case.
func (b *budget) flattenCut(list Document, items []itemText, visit Visit) error {
	const itemDepth = 2
	for i, text := range items {
		item, err := parse(string(text))
		if entries, ok := item.([]any); ok && len(entries) == 1 {
			item = entries[0]
		} else if ok || err != nil {
			whole, err := b.decode(list)
			if err != nil {
				return err
			}
			fields, _ := whole.(map[string]any)
			all, _ := fields["items"].([]any)
			return flattenItems(all, i, visit)
		}
		if item, err = b.convert(item, itemDepth); err == nil {
			err = flatten(item, visit)
		}
		if err != nil {
			return fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return nil
}
