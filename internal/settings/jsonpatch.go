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

	fromPointer = strings.NewReplacer("~1", "/", "~0", "~")
	toPointer   = strings.NewReplacer("/", "~1", "~", "~0")
)

func isJSONPatch(c cursor) bool {
	items, _ := c.value.([]any)
	return len(items) > 0 && cursor{value: items[0]}.get("op") != "" && cursor{value: items[0]}.get("path") != ""
}

// visitJSONPatch adds a part for each operation that changes settings.
func (s *search) visitJSONPatch(patch cursor, in scope) {
	in.owner = cmp.Or(in.owner, &patch)
	for _, op := range patch.items() {
		verb, path, value := op.get("op"), op.get("path"), op.at("value")
		setting := patchedSetting.FindStringSubmatch(path)
		p := part{shape: shapeOperator, home: patch, pointer: "/spec/extraConfig"}
		switch check := patchedCheck.FindStringSubmatch(path); {
		case verb == "test":
			continue
		case check != nil && (check[2] != "" || op.has("from")), setting != nil && op.has("from") && isCustomization(setting[2]):
			p.refusal = fmt.Errorf("%s: cannot follow the %s of %s; give a kustomization that has its base, or what kustomize build makes", patch.doc, verb, path)
			p.entries = []entry{{value: value.value, written: value.written()}}
		case op.has("from"):
			continue
		case setting != nil && setting[2] == "":
			p.pointer, p.entries, p.clears = setting[1], entriesOf(value), true
		case setting != nil:
			p.pointer, p.entries = setting[1], []entry{{fromPointer.Replace(setting[2]), value.value, value.written()}}
		case check != nil && check[1] == "":
			p.list = &listEdit{checks: checkEntries(value.items()...)}
		case check != nil:
			p.list = &listEdit{op: verb, index: check[1]}
			if value.value != nil {
				p.list.checks = checkEntries(value)
			}
		case value.text() != "" && yamlHolder.MatchString(path):
			s.visitText(value, in)
			continue
		default:
			// The value takes the place of all that was there.
			whole := in
			whole.target, whole.dropsBase = "", true
			s.visit(value, whole)
			continue
		}
		s.addPatched(in, p)
	}
}

// addPatched adds the part that an operation is, whose pointer tells its shape.
func (s *search) addPatched(in scope, p part) {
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
