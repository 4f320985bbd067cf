package settings

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
)

// shape is what turns a part into the data of argocd-cm.
type shape int

const (
	shapeConfigMap shape = iota
	shapeValues
	shapeOperator
)

const operatorChecks = "resourceHealthChecks"

var (
	// patchedSetting splits the path of a JSON patch into the mapping of settings, and the name of one if it has that.
	// A slash in a customization is kept, to be reported with its key.
	patchedSetting = regexp.MustCompile(`^(/data|/spec/extraConfig|.*/configs/cm)(?:/([^/]+|resource\.customizations.+))?$`)
	patchedCheck   = regexp.MustCompile(`^/spec/resourceHealthChecks(?:/([^/]+)(/.+)?)?$`)

	fromPointer = strings.NewReplacer("~1", "/", "~0", "~")
	toPointer   = strings.NewReplacer("/", "~1", "~", "~0")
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
	// list is what it does to the operator's health checks, or nil.
	list *listEdit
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
		at.file = mapping.doc.File // One that comes through a merge has no position.
		entries = append(entries, entry{name, mapping.fields()[name], at})
	}
	return entries
}

func mappingPart(shape shape, mapping cursor) part {
	return part{shape: shape, entries: entriesOf(mapping), home: mapping}
}

func configMapPart(configMap cursor) part {
	p := mappingPart(shapeConfigMap, configMap.at("data"))
	p.object = configMap.fields()
	return p
}

// generatorPart follows Kustomize's configMapGenerator, which drops the quotes around a literal's value.
func generatorPart(generator cursor) part {
	p := part{shape: shapeConfigMap, home: generator, clears: generator.get("behavior") == "replace"}
	for _, literal := range generator.at("literals").items() {
		name, value, _ := strings.Cut(literal.text(), "=")
		if last := len(value) - 1; last > 0 && value[0] == value[last] && (value[0] == '"' || value[0] == '\'') {
			value = value[1:last]
		}
		p.entries = append(p.entries, entry{name, value, literal.written()})
	}
	return p
}

// valuesParts follows the argo-cd chart 5, which merges server.config over configs.cm.
func valuesParts(values cursor) []part {
	parts := []part{mappingPart(shapeValues, values.at("configs", "cm"))}
	if old := values.at("server", "config"); hasCustomizations(old) {
		parts = append(parts, mappingPart(shapeValues, old))
		parts[1].note = "the argo-cd chart ignores server.config from version 6.0; there, move it to configs.cm"
	}
	return parts
}

// operatorParts follows argocd-operator, which makes a split key of each health check and lays extraConfig over those.
func operatorParts(spec cursor) []part {
	extra := mappingPart(shapeOperator, spec.at("extraConfig"))
	checks := part{shape: shapeOperator, home: extra.home}
	if old := spec.at("resourceCustomizations"); old.value != nil {
		checks.entries = []entry{{Customizations, old.value, old.written()}}
		checks.note = "argocd-operator ignores spec.resourceCustomizations from version 0.8 (OpenShift GitOps 1.10); there, move it to resource.customizations in spec.extraConfig"
	}
	if spec.has(operatorChecks) {
		checks.list = &listEdit{checks: checkEntries(spec.at(operatorChecks).items()...)}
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

func isJSONPatch(c cursor) bool {
	items, _ := c.value.([]any)
	return len(items) > 0 && cursor{value: items[0]}.get("op") != "" && cursor{value: items[0]}.get("path") != ""
}

// visitPatch adds a part for each operation of a JSON 6902 patch that changes settings.
func (s *search) visitPatch(patch cursor, in scope) {
	in.owner = cmp.Or(in.owner, &patch)
	for _, op := range patch.items() {
		path, value := op.get("path"), op.at("value")
		if op.get("op") == "test" {
			continue
		}
		p := part{shape: shapeOperator, home: patch, pointer: "/spec/extraConfig"}
		switch setting, check := patchedSetting.FindStringSubmatch(path), patchedCheck.FindStringSubmatch(path); {
		case check != nil && (check[2] != "" || op.has("from")), setting != nil && op.has("from") && isCustomization(setting[2]):
			s.errs = append(s.errs, fmt.Errorf("%s: cannot follow the %s of %s; give what kustomize build makes of it", patch.doc, op.get("op"), path))
			continue
		case op.has("from"):
			continue
		case setting != nil && setting[2] == "":
			p.pointer, p.entries, p.clears = setting[1], entriesOf(value), true
		case setting != nil:
			p.pointer, p.entries = setting[1], []entry{{fromPointer.Replace(setting[2]), value.value, value.written()}}
		case check != nil && check[1] == "":
			p.list = &listEdit{checks: checkEntries(value.items()...)}
		case check != nil:
			p.list = &listEdit{op: op.get("op"), index: check[1]}
			if value.value != nil {
				p.list.checks = checkEntries(value)
			}
		case value.text() != "" && yamlHolder.MatchString(path):
			s.visitText(value, in)
			continue
		default:
			s.visit(value, in)
			continue
		}
		before := len(s.candidates)
		switch p.pointer {
		case "/data":
			p.shape = shapeConfigMap
			s.addData(in, cmp.Or(in.target, common.ArgoCDConfigMapName), p)
		case "/spec/extraConfig":
			s.add(in, rankSource, p)
		default:
			p.shape = shapeValues
			s.add(in, rankSource, p)
		}
		if len(s.candidates) == before {
			s.addStrays(p.entries)
		}
	}
}
