package settings

import (
	"fmt"
	"slices"
	"strconv"
)

// listEdit changes the operator's list of health checks, as an operation of a JSON patch does.
type listEdit struct {
	// index is empty for the whole list, and "-" for its end.
	op, index string
	checks    []entry
}

// supersede drops the entries that a later part does away with, other than by name. It gathers the operator's health
// checks in one part, ahead of every extraConfig.
func supersede(parts []part) ([]part, error) {
	var checks []entry
	hasBase := false
	for i, p := range parts {
		for j := 0; p.clears && j < i; j++ {
			if p.shape == shapeConfigMap || p.shape == parts[j].shape && !parts[j].isApart {
				parts[j].entries = nil
			}
		}
		if p.list == nil {
			continue
		}
		from, err := strconv.Atoi(p.list.index)
		to := from
		if p.list.op != "add" {
			to++
		}
		switch {
		case p.list.index == "":
			checks, hasBase = slices.Clone(p.list.checks), true
		case p.list.index == "-" || !hasBase: // An index means nothing without the list.
			checks = append(checks, p.list.checks...)
		case err != nil || from < 0 || from > len(checks) || to > len(checks):
			return nil, fmt.Errorf("%s: spec.%s has no item %s", p.home.doc, operatorChecks, p.list.index)
		default:
			checks = slices.Replace(checks, from, to, p.list.checks...)
		}
	}
	if first := slices.IndexFunc(parts, func(p part) bool { return p.shape == shapeOperator }); first >= 0 {
		parts[first].entries = slices.Concat(checks, parts[first].entries)
	}
	return parts, nil
}
