package settings

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/argoproj/argo-cd/v3/common"
)

// A JSON 6902 patch is read as parts, and not run: its base is often remote, or not given.

var (
	// patchedSetting splits the path of a JSON patch into the mapping of settings, and the name of one if it has that.
	// A slash in a customization is kept, to be reported with its key.
	patchedSetting = regexp.MustCompile(`^(/data|/spec/extraConfig|.*/configs/cm)(?:/([^/]+|resource\.customizations.+))?$`)
	patchedCheck   = regexp.MustCompile(`^/spec/resourceHealthChecks(?:/([^/]+)(/.+)?)?$`)

	fromPointer = strings.NewReplacer("~1", "/", "~0", "~")
	toPointer   = strings.NewReplacer("/", "~1", "~", "~0")
)

// copyOf is the value of an entry that a patch takes from the setting of this name.
type copyOf string

func isJSONPatch(c cursor) bool {
	items, _ := c.value.([]any)
	return len(items) > 0 && cursor{value: items[0]}.get("op") != "" && cursor{value: items[0]}.get("path") != ""
}

// visitJSONPatch adds a part for each operation that changes settings.
func (s *search) visitJSONPatch(patch cursor, in scope) {
	in.owner = cmp.Or(in.owner, &patch)
	for _, op := range patch.items() {
		verb, path, value := op.get("op"), op.get("path"), op.at("value")
		setting, source := patchedSetting.FindStringSubmatch(path), patchedSetting.FindStringSubmatch(op.get("from"))
		p := part{shape: shapeOperator, home: patch, pointer: "/spec/extraConfig"}
		switch check := patchedCheck.FindStringSubmatch(path); {
		case verb == "test":
			continue
		case setting != nil && source != nil && setting[2] != "" && source[2] != "":
			from := fromPointer.Replace(source[2])
			p.pointer, p.entries = setting[1], []entry{{fromPointer.Replace(setting[2]), copyOf(from), op.at("path").written()}}
			if verb == "move" && path != op.get("from") {
				p.entries = append(p.entries, entry{name: from})
			}
		case check != nil && (check[2] != "" && check[2] != "/check" || op.has("from")), setting != nil && op.has("from") && isCustomization(setting[2]):
			s.fail(fmt.Errorf("%s: cannot follow the %s of %s; give what kustomize build makes of it", patch.doc, verb, path))
			continue
		case op.has("from"):
			continue
		case setting != nil && setting[2] == "":
			p.pointer, p.entries, p.clears = setting[1], entriesOf(value), true
		case setting != nil:
			p.pointer, p.entries = setting[1], []entry{{fromPointer.Replace(setting[2]), value.value, value.written()}}
		case check != nil && check[1] == "":
			p.list = &listEdit{checks: checkEntries(value.items()...)}
		case check != nil && check[2] != "":
			p.list = &listEdit{index: check[1], isScript: true, checks: []entry{{value: value.text(), written: value.written()}}}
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
