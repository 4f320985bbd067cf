package settings

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
)

// A JSON 6902 patch whose base was not read cannot be run, so it is read as parts.

var (
	// patchedSetting splits the path of a JSON patch into the mapping of settings, and the name of one if it has that.
	// A slash in a customization is kept, to be reported with its key.
	patchedSetting = regexp.MustCompile(`^(/data|/spec/extraConfig|.*/configs/cm)(?:/([^/]+|resource\.customizations.+))?$`)
	patchedCheck   = regexp.MustCompile(`^/spec/resourceHealthChecks(?:/([^/]+)(/.+)?)?$`)
	patchedField   = map[string]field{"/data": fieldData, "/extraConfig": fieldExtraConfig, "/cm": fieldConfigsCM}

	fromPointer = strings.NewReplacer("~1", "/", "~0", "~")
	toPointer   = strings.NewReplacer("/", "~1", "~", "~0")
)

func isJSONPatch(c cursor) bool {
	items, _ := c.value.([]any)
	return len(items) > 0 && cursor{value: items[0]}.get("op") != "" && cursor{value: items[0]}.get("path") != ""
}

// visitJSONPatch adds a part for each operation that changes settings.
func (s *search) visitJSONPatch(patch cursor, in scope) {
	in.owner = cmp.Or(in.owner, &owner{})
	for _, op := range patch.items() {
		verb, path, value := op.get("op"), op.get("path"), op.at("value")
		setting, check := patchedSetting.FindStringSubmatch(path), patchedCheck.FindStringSubmatch(path)
		last := path[strings.LastIndex(path, "/")+1:]
		p := part{field: fieldChecks, home: patch, pointer: "/spec/extraConfig"}
		if setting != nil {
			p.field, p.pointer = patchedField[setting[1][strings.LastIndex(setting[1], "/"):]], setting[1]
		}
		switch {
		case verb == "test":
			continue
		case check != nil && (check[2] != "" || op.has("from")), setting != nil && op.has("from") && isCustomization(setting[2]):
			p.refusal = fmt.Errorf("%s: cannot follow the %s of %s; give a kustomization that has its base, or what kustomize build makes", patch.doc, verb, path)
			p.entries = []entry{{value: value.value, written: value.written()}}
		case op.has("from"):
			continue
		case setting != nil && setting[2] == "":
			p.entries, p.clears = entriesOf(value), true
		case setting != nil:
			p.entries = []entry{{fromPointer.Replace(setting[2]), value.value, value.written()}}
		case check != nil && check[1] == "":
			p.entries, p.clears = checkEntries(value.items()...), true
		case check != nil:
			if p.op, p.index = verb, check[1]; value.value != nil {
				p.entries = checkEntries(value)
			}
		case value.text() != "" && yamlHolder.MatchString(path):
			s.visitText(value, in)
			continue
		case value.value != nil && isCustomization(last):
			s.addStrays([]entry{{last, value.value, value.written()}})
			continue
		default:
			// The value takes the place of all that was there.
			whole := in
			whole.dropsBase = true
			s.visit(value, whole)
			continue
		}
		rank := rankSource
		if p.field == fieldData {
			rank = rankOf(cmp.Or(in.target, common.ArgoCDConfigMapName), p)
		}
		if !s.add(in, rank, p) {
			s.addStrays(p.entries)
		}
	}
}
