package settings

import (
	"maps"
	"slices"
	"strings"
)

// field is where settings stand in an object, and so what turns them into the data of argocd-cm.
type field int

const (
	fieldData field = iota
	fieldConfigsCM
	// fieldValuesFrom is configs.cm in values that a HelmRelease takes from another object.
	fieldValuesFrom
	fieldServerConfig
	fieldExtraConfig
	fieldChecks
	fieldResourceCustomizations
)

func (f field) isValues() bool   { return f >= fieldConfigsCM && f <= fieldServerConfig }
func (f field) isOperator() bool { return f >= fieldExtraConfig }

// obsolete has a note for each field that current versions ignore.
var obsolete = map[field]string{
	fieldServerConfig:           "the argo-cd chart ignores server.config from version 6.0; there, move it to configs.cm",
	fieldResourceCustomizations: "argocd-operator ignores spec.resourceCustomizations from version 0.8 (OpenShift GitOps 1.10); there, move it to resource.customizations in spec.extraConfig",
}

const (
	operatorChecks         = "resourceHealthChecks"
	operatorCustomizations = "resourceCustomizations"
	// directive is the key by which a strategic merge patch says what becomes of its base.
	directive = "$patch"
)

// part is some settings that stand together in a file.
type part struct {
	field   field
	entries []entry
	// home is where a setting can be added: their mapping, or the operations of a JSON patch.
	home cursor
	// pointer is the path of the settings in what a JSON patch changes. It is empty for any other part.
	pointer string
	// object is the ConfigMap that they are the data of, or nil.
	object map[string]any
	// clears says that it replaces all that the field had.
	clears bool
	// op and index are those of a JSON patch that edits one item of fieldChecks.
	op, index string
	// refusal says why it cannot be merged. Only Kustomize can apply it.
	refusal error
}

// entry is one setting. A nil value removes it.
type entry struct {
	name  string
	value any
	written
}

func entriesOf(mapping cursor) []entry {
	if len(mapping.fields()) == 0 {
		return nil
	}
	var entries []entry
	positions := mapping.positions()
	for _, name := range slices.Sorted(maps.Keys(mapping.fields())) {
		at := positions[name]
		at.key.File = mapping.doc.File // One that comes through a merge has no position.
		entries = append(entries, entry{name, mapping.fields()[name], at})
	}
	return slices.DeleteFunc(entries, func(e entry) bool { return e.name == directive })
}

// mappingPart returns the settings under a key. In a patch, a null there removes them all.
func mappingPart(field field, parent cursor, key string, in scope) part {
	mapping := parent.at(key)
	clears := in.dropsBase || dropsBase(parent) || dropsBase(mapping) || in.isPatch() && parent.has(key) && mapping.value == nil
	return part{field: field, entries: entriesOf(mapping), home: mapping, clears: clears}
}

func dropsBase(mapping cursor) bool {
	return mapping.get(directive) == "replace" || mapping.get(directive) == "delete"
}

// valuesParts puts last the part that export should add to.
func valuesParts(values cursor, in scope) []part {
	current, old := mappingPart(fieldConfigsCM, values.at("configs"), "cm", in), values.at("server", "config")
	if !meansCustomizations(old) {
		return []part{current}
	}
	parts := []part{current, {field: fieldServerConfig, entries: entriesOf(old), home: old}}
	if hasCustomizations(current.home) {
		slices.Reverse(parts)
	}
	return parts
}

// meansCustomizations reports whether a mapping has one, even if that is misspelt, nested or indented into another entry.
func meansCustomizations(mapping cursor) bool {
	for name := range mapping.fields() {
		if isCustomization(name) || meantSetting(name) != "" || keyInText.MatchString(mapping.get(name)) {
			return true
		}
	}
	return mapping.at("resource").has("customizations")
}

// hasOldField reports whether an ArgoCD resource may have spec.resourceCustomizations. A patch need not state a version.
func hasOldField(resource cursor) bool {
	version := resource.get("apiVersion")
	return version == "" || strings.HasSuffix(version, "/v1alpha1")
}

// operatorParts follows argocd-operator, which makes a split key of each health check and lays extraConfig over those.
func operatorParts(resource cursor, in scope) []part {
	spec := resource.at("spec")
	extra := mappingPart(fieldExtraConfig, spec, "extraConfig", in)
	parts := []part{{
		field: fieldChecks, entries: checkEntries(spec.items(operatorChecks)...), home: extra.home,
		clears: spec.has(operatorChecks) || in.dropsBase || dropsBase(spec),
	}}
	if old := spec.at(operatorCustomizations); old.value != nil && hasOldField(resource) {
		parts = append(parts, part{field: fieldResourceCustomizations, entries: []entry{{Customizations, old.value, old.written()}}, home: extra.home})
	}
	return append(parts, extra)
}

func checkEntries(checks ...cursor) []entry {
	var entries []entry
	for _, check := range checks {
		name := Customizations + "." + typeHealth + "."
		if group := check.get("group"); group != "" {
			name += group + "_"
		}
		script := check.at("check")
		if script.value == nil {
			script = check
			script.value = ""
		}
		entries = append(entries, entry{name + check.get("kind"), script.value, script.written()})
	}
	return entries
}
