package yamlnode

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
	kyaml "sigs.k8s.io/kustomize/kyaml/yaml"
)

var (
	// jsonEscapes turns Go's escapes into those that both YAML and JSON know.
	jsonEscapes = strings.NewReplacer(`\\`, `\\`, `\x`, `\u00`, `\a`, `\u0007`, `\v`, `\u000b`)
	// blockIndent matches up to the first character of a block scalar's lines.
	blockIndent = regexp.MustCompile(`[\r\n]( +)\S`)
)

// spell writes a value on one line, in the given style if that can hold it.
func spell(value *yaml.Node, style yaml.Style, inFlow bool) string {
	switch text := value.Value; {
	case isNull(value):
		return "null"
	case value.Kind == yaml.MappingNode:
		return "{" + spellPairs(value, style) + "}"
	case !isPrintable(text):
	case style&yaml.SingleQuotedStyle != 0:
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	case style&^yaml.TaggedStyle == 0 && needsNoQuotes(text, inFlow):
		return text
	}
	return jsonEscapes.Replace(strconv.Quote(value.Value))
}

// spellPairs is for a mapping in flow style.
func spellPairs(mapping *yaml.Node, style yaml.Style) string {
	var pairs []string
	for key, value := range Pairs(mapping) {
		pairs = append(pairs, spell(key, style, true)+": "+spell(value, style, true))
	}
	return strings.Join(pairs, ", ")
}

// needsNoQuotes reports whether text reads back as itself, also in YAML 1.1, where "no" is a boolean.
func needsNoQuotes(text string, inFlow bool) bool {
	probe := "k: " + text
	if inFlow {
		probe = "{" + probe + "}"
	}
	var got map[string]any
	return yaml.Unmarshal([]byte(probe), &got) == nil && got["k"] == text && !kyaml.IsValueNonString(text)
}

// spellLines is for a mapping in block style.
func spellLines(mapping *yaml.Node, indent, step int) (lines string) {
	for key, value := range Pairs(mapping) {
		lines += "\n" + strings.Repeat(" ", indent) + key.Value + ":" + spellLines(value, indent+step, step)
		if len(value.Content) == 0 {
			lines += " " + spell(value, 0, false)
		}
	}
	return lines
}

// spellBlock returns the header and the lines of a block scalar like old, or quotes a value that "|" or ">" cannot hold.
func spellBlock(value *yaml.Node, style yaml.Style, old string) (head, lines string) {
	text, isEnded := strings.CutSuffix(value.Value, "\n")
	indent := blockIndent.FindStringSubmatch(old)
	if indent == nil || text == "" || text != strings.TrimSpace(text) || !isPrintable(strings.ReplaceAll(text, "\n", "")) {
		return spell(value, yaml.DoubleQuotedStyle, false), ""
	}
	if head = "|"; style&yaml.FoldedStyle != 0 && !strings.Contains(text, "\n") {
		head = ">"
	}
	if !isEnded {
		head += "-"
	}
	return head, strings.ReplaceAll("\n"+text, "\n", "\n"+indent[1])
}

func isPrintable(text string) bool {
	return !strings.ContainsFunc(text, func(char rune) bool { return !unicode.IsPrint(char) })
}
