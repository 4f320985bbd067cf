package healthmatch

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"
)

// GenericKey is the entry of argocd-cm that turns the generic check on or off. Its text is filed among the overrides under this
// key, as if it were a script, so that whatever loads or compares them covers it too. No kind has such a name.
const GenericKey = "resource.health.generic"

// The generic check comes after every other tier.
const (
	// SourceGenericDefault is for a custom resource that no entry matches. Its Check has no Key.
	SourceGenericDefault Source = "default generic check"
	SourceGeneric        Source = "generic check"
	SourceGenericWaiting Source = "generic check with waitForStatus"
)

// ReasonDisabled is for the entry of the generic check that wins, and turns it off.
const ReasonDisabled Reason = "not enabled"

// IsGeneric reports whether the check is the generic one.
func (c Check) IsGeneric() bool {
	return c.Source == SourceGenericDefault || c.Source == SourceGeneric || c.Source == SourceGenericWaiting
}

// GenericEntry is what the setting says of the kinds that one pattern matches.
type GenericEntry struct {
	Enabled, WaitForStatus bool
}

// EnablesGeneric reports whether any of the entries does more than turn the check off.
func EnablesGeneric(entries map[string]GenericEntry) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(entries)), func(entry GenericEntry) bool { return entry.Enabled })
}

// ParseGeneric returns the sound entries of the setting by their patterns, and a problem for each other entry.
func ParseGeneric(text string) (entries map[string]GenericEntry, problems []error) {
	var items []json.RawMessage
	if err := yaml.UnmarshalStrict([]byte(text), &items); err != nil {
		return nil, []error{fmt.Errorf(`it must be a YAML list of entries such as '- match: "*/*"': %w`, err)}
	}
	entries = map[string]GenericEntry{}
	for i, item := range items {
		match, entry, err := parseGenericEntry(item)
		if _, repeated := entries[match]; repeated && err == nil {
			err = fmt.Errorf("match %q is repeated", match)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("entry %d: %w", i+1, err))
			continue
		}
		entries[match] = entry
	}
	return entries, problems
}

func parseGenericEntry(item json.RawMessage) (match string, entry GenericEntry, err error) {
	// A struct would let a null, or a name in the wrong case, pass.
	var values map[string]json.RawMessage
	if json.Unmarshal(item, &values) != nil {
		return "", entry, fmt.Errorf("it must be a map with the field match, not %s", item)
	}
	entry.Enabled = true
	flags := map[string]*bool{"enabled": &entry.Enabled, "waitForStatus": &entry.WaitForStatus}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		switch value := string(values[name]); {
		case name == "match":
			if json.Unmarshal(values[name], &match) != nil {
				return "", entry, fmt.Errorf("match must be a string, not %s", value)
			}
		case flags[name] == nil:
			return "", entry, fmt.Errorf("unknown field %q: the fields are match, enabled and waitForStatus", name)
		case value != "true" && value != "false":
			return "", entry, fmt.Errorf("%s must be true or false, not %s", name, value)
		default:
			*flags[name] = value == "true"
		}
	}
	if match == "" {
		return "", entry, errors.New("match is missing or empty")
	}
	if k := parseKey(match); k.glob == nil {
		return "", entry, fmt.Errorf("match %q: %w", match, k.problem)
	}
	return match, entry, nil
}

// generic returns the check of the entry that wins for gk, or else the default, or the zero Check.
func (m *Matcher) generic(gk schema.GroupKind) (_ Check, enabled bool) {
	match := nameOf(gk)
	if _, exact := m.genericEntries[match]; !exact {
		ranked := rank(m.genericKeys, gk)
		if len(ranked) == 0 && isJudgedByDefault(gk) {
			return Check{Source: SourceGenericDefault}, true
		}
		if len(ranked) == 0 {
			return Check{}, false
		}
		match = ranked[0].key.text
	}
	entry, check := m.genericEntries[match], Check{Source: SourceGeneric, Key: match}
	if entry.WaitForStatus {
		check.Source = SourceGenericWaiting
	}
	return check, entry.Enabled
}

// kubernetesGroups are the groups under k8s.io that Kubernetes itself or its metrics servers serve. Others there, such
// as gateway.networking, come from CRDs.
var kubernetesGroups = []string{
	"admissionregistration", "apiextensions", "apiregistration", "authentication", "authorization", "certificates", "coordination",
	"custom.metrics", "discovery", "events", "external.metrics", "flowcontrol.apiserver", "internal.apiserver", "lifecycle", "metrics",
	"networking", "node", "rbac.authorization", "resource", "scheduling", "storage", "storagemigration",
}

// isJudgedByDefault reports whether gk is a custom resource, but not one that Argo CD leaves without health on purpose:
// the waves of an app of apps do not wait for its children.
func isJudgedByDefault(gk schema.GroupKind) bool {
	if gk.Group == "argoproj.io" {
		return gk.Kind != "Application" && gk.Kind != "AppProject"
	}
	name, isReserved := strings.CutSuffix(gk.Group, ".k8s.io")
	// The group of a CRD must have a dot.
	return strings.Contains(gk.Group, ".") && (!isReserved || !slices.Contains(kubernetesGroups, name))
}
