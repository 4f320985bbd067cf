package settings

import (
	"maps"
	"slices"
)

// shape is what turns a part into the data of argocd-cm.
type shape int

const (
	shapeConfigMap shape = iota
	shapeValues
	shapeOperator
)

const (
	operatorChecks = "resourceHealthChecks"
	// directive is the key by which a strategic merge patch says what becomes of its base.
	directive = "$patch"
)

// part is some settings that stand together in a file.
type part struct {
	shape   shape
	entries []entry
	// home is where a setting can be added: their mapping, or the operations of a JSON patch.
	home cursor
	// pointer is the path of the settings in what a JSON patch changes. It is empty for any other part.
	pointer string
	// object is the ConfigMap that they are the data of, or nil.
	object map[string]any
	// note says that current versions ignore this part.
	note string
	// clears says that it replaces the whole mapping of settings.
	clears bool
	// isApart says that it stands in another field than that mapping, and so is not cleared with it.
	isApart bool
	// isPatch says that a kustomization applies it as a patch.
	isPatch bool
	// list is what it does to the operator's health checks, or nil.
	list *listEdit
	// refusal says why it cannot be merged. Only Kustomize can apply it.
	refusal error
}

func (p *part) allEntries() [][]entry {
	if p.list == nil {
		return [][]entry{p.entries}
	}
	return [][]entry{p.entries, p.list.checks}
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
func mappingPart(shape shape, parent cursor, key string, in scope) part {
	mapping := parent.at(key)
	clears := in.dropsBase || dropsBase(parent) || dropsBase(mapping) || in.isPatch && parent.has(key) && mapping.value == nil
	return part{shape: shape, entries: entriesOf(mapping), home: mapping, clears: clears}
}

func dropsBase(mapping cursor) bool {
	return mapping.get(directive) == "replace" || mapping.get(directive) == "delete"
}

// valuesParts follows the argo-cd chart 5, which merges server.config over configs.cm.
func valuesParts(values cursor, in scope) []part {
	parts := []part{mappingPart(shapeValues, values.at("configs"), "cm", in)}
	if old := values.at("server", "config"); hasCustomizations(old) {
		parts = append(parts, part{
			shape: shapeValues, entries: entriesOf(old), home: old, isApart: true,
			note: "the argo-cd chart ignores server.config from version 6.0; there, move it to configs.cm",
		})
	}
	return parts
}

// operatorParts follows argocd-operator, which makes a split key of each health check and lays extraConfig over those.
func operatorParts(spec cursor, in scope) []part {
	extra := mappingPart(shapeOperator, spec, "extraConfig", in)
	checks := part{shape: shapeOperator, home: extra.home, isApart: true}
	if old := spec.at("resourceCustomizations"); old.value != nil {
		checks.entries = []entry{{Customizations, old.value, old.written()}}
		checks.note = "argocd-operator ignores spec.resourceCustomizations from version 0.8 (OpenShift GitOps 1.10); there, move it to resource.customizations in spec.extraConfig"
	}
	if spec.has(operatorChecks) || in.dropsBase || dropsBase(spec) {
		checks.list = &listEdit{checks: checkEntries(spec.items(operatorChecks)...)}
	}
	return []part{checks, extra}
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
