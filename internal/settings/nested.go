package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"argocd-health/internal/input"
	"argocd-health/internal/yamlnode"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// The fields of an override in resource.customizations that concern health.
const (
	FieldScript   = "health.lua"
	FieldOpenLibs = "health.lua.useOpenLibs"
)

var fieldNames = []string{FieldScript, FieldOpenLibs, "actions", "ignoreDifferences", "ignoreResourceUpdates", "knownTypeFields"}

// scanNested records the overrides in resource.customizations, and returns what Argo CD's parser accepts of them.
func (s *Settings) scanNested(original string) string {
	before := len(s.Findings)
	text := original
	value, err := input.Decode(text)
	if err != nil {
		text = s.repairYAML(text, err)
		value, _ = input.Decode(text)
	}
	entries, ok := value.(map[string]any)
	if !ok && value != nil {
		s.fatal(s.mention(Customizations), InvalidValue, "the value is not a mapping of keys to overrides", `begin each override with a line such as "apps/Deployment:"`)
	}

	mentions, nodes := map[string]Mention{}, map[string]*yaml.Node{}
	for key, node := range yamlnode.Pairs(yamlnode.Parse(text)) {
		at := s.nestedMention(key.Value, key.Line)
		if earlier, ok := mentions[key.Value]; ok && key.Tag != "!!merge" {
			s.report(earlier, NeverWins, "the key appears again further down, which replaces this entry", "merge the two")
		}
		mentions[key.Value], nodes[key.Value] = at, node
	}
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		at, ok := mentions[key]
		if !ok {
			at = s.nestedMention(key, 0)
		}
		if !s.scanEntry(at, entries[key], nodes[key]) {
			delete(entries, key)
		}
	}

	if !slices.ContainsFunc(s.Findings[before:], func(f Finding) bool { return f.Fatal }) {
		return original
	}
	return asJSON(entries)
}

// scanEntry deletes the fields of an override that Argo CD's parser refuses, and reports whether it accepts the rest.
func (s *Settings) scanEntry(at Mention, entry any, node *yaml.Node) bool {
	fields, ok := entry.(map[string]any)
	if !ok {
		problem := "the override is not a mapping"
		if entry == nil {
			problem = "the override is empty"
		}
		s.fatal(at, InvalidValue, problem, fmt.Sprintf(`put the script under "%s: |", indented below the key, or remove the key`, FieldScript))
		return false
	}
	s.scanRepeatedFields(at, node)
	record := s.key(at.Written, at)
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		field := s.fieldMention(at, node, name)
		if err := json.Unmarshal([]byte(asJSON(map[string]any{name: fields[name]})), &appv1.ResourceOverride{}); err != nil {
			s.fatal(field, InvalidValue, name+": "+cause(err), valueRemedy(name, fields[name]))
			delete(fields, name)
			continue
		}
		// Argo CD reads these with encoding/json, which ignores case.
		is := func(known string) bool { return strings.EqualFold(name, known) }
		switch {
		case is(FieldScript):
			record.Script, record.source = at, yamlnode.Resolve(node, name)
			record.Script.text = field.text
		case is(FieldOpenLibs):
			record.OpenLibs = field
		case !slices.ContainsFunc(fieldNames, is):
			s.report(field, UnknownField, fmt.Sprintf("%q is not a field of an override, so Argo CD ignores it", name), spellingRemedy(name, fieldNames))
		default:
			text, _ := fields[name].(string)
			s.scanSwallowed(field, name, text)
		}
	}
	return true
}

// scanRepeatedFields finds a field that is set twice, as when the key line between two overrides is deleted.
func (s *Settings) scanRepeatedFields(at Mention, entry *yaml.Node) {
	lines := map[string]int{}
	for field := range yamlnode.Pairs(entry) {
		if line, ok := lines[field.Value]; ok && field.Tag != "!!merge" {
			s.report(s.nestedMention(at.Written, line), NeverWins, fmt.Sprintf("%q appears again further down, which replaces this one", field.Value),
				"remove one of the two, or give the second a key of its own")
		}
		lines[field.Value] = field.Line
	}
}

func valueRemedy(field string, value any) string {
	switch _, isString := value.(string); {
	case strings.EqualFold(field, FieldOpenLibs):
		return "write true or false, without quotes"
	case strings.EqualFold(field, "knownTypeFields"):
		return `write a list of field and type pairs, with no "|"`
	case isString:
		return "correct the YAML in it"
	}
	return `write it as a string, with "|" after the colon`
}

func (s *Settings) nestedMention(key string, line int) Mention {
	return Mention{Written: key, Place: s.mention(Customizations).AtLine(line).Place}
}

// fieldMention locates a field. One that comes through an alias is placed at the key that uses it.
func (s *Settings) fieldMention(at Mention, entry *yaml.Node, name string) Mention {
	for key, value := range yamlnode.Pairs(entry) {
		if key.Value != name {
			continue
		}
		at = s.nestedMention(at.Written, key.Line)
		if s.written[Customizations].text.Line > 0 && value.Style&yaml.LiteralStyle != 0 {
			at.text = s.nestedMention(name, value.Line+1).Place
		}
	}
	return at
}
