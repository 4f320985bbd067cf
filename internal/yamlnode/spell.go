package yamlnode

import (
	"reflect"
	"strconv"
	"strings"
	"unicode"

	yamlv2 "go.yaml.in/yaml/v2"
	"go.yaml.in/yaml/v3"
)

// jsonEscapes turns Go's escapes into those that both YAML and JSON know.
var jsonEscapes = strings.NewReplacer(`\\`, `\\`, `\x`, `\u00`, `\a`, `\u0007`, `\v`, `\u000b`)

// spell writes a value on one line, in the given style if that can hold it.
func spell(value *yaml.Node, style yaml.Style, inFlow bool) string {
	switch text := value.Value; {
	case isNull(value):
		return "null"
	case value.Kind == yaml.MappingNode:
		return "{" + strings.Join(spellPairs(value, style), ", ") + "}"
	case !isPrintable(text):
	case style&yaml.SingleQuotedStyle != 0:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case style&^yaml.TaggedStyle == 0 && needsNoQuotes(text, inFlow):
		return text
	}
	return jsonEscapes.Replace(strconv.Quote(value.Value))
}

// spellPairs is for a mapping in flow style.
func spellPairs(mapping *yaml.Node, style yaml.Style) (pairs []string) {
	for key, value := range Pairs(mapping) {
		pairs = append(pairs, spell(key, style, true)+": "+spell(value, style, true))
	}
	return pairs
}

// needsNoQuotes asks two libraries, as they differ on words such as "no" and on dates.
func needsNoQuotes(text string, inFlow bool) bool {
	probe := "k: " + text
	if inFlow {
		probe = "{" + probe + "}"
	}
	for _, unmarshal := range []func([]byte, any) error{yamlv2.Unmarshal, yaml.Unmarshal} {
		var got map[string]any
		if unmarshal([]byte(probe), &got) != nil || !reflect.DeepEqual(got, map[string]any{"k": text}) {
			return false
		}
	}
	return true
}

// spellBlock returns the header and the lines of a block scalar, or false if a plain "|" or ">" cannot hold text.
func spellBlock(text string, style yaml.Style, indent string) (head, body string, ok bool) {
	lines, isEnded := strings.CutSuffix(text, "\n")
	if head = "|"; style&yaml.FoldedStyle != 0 && !strings.Contains(lines, "\n") {
		head = ">"
	}
	if !isEnded {
		head += "-"
	}
	body = strings.ReplaceAll("\n"+lines, "\n", "\n"+indent)
	return head, body, lines != "" && lines == strings.TrimSpace(lines) && isPrintable(strings.ReplaceAll(lines, "\n", ""))
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !unicode.IsPrint(char) })
}
