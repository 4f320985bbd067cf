package settings

import (
	"fmt"
	"slices"
	"strconv"
)

// supersede drops the entries that a later part does away with, other than by name. It gathers the operator's health
// checks in one part, ahead of every extraConfig.
func supersede(parts []candidate) error {
	var checks []entry
	hasBase := false
	for i, p := range parts {
		for j := 0; p.clears && j < i; j++ {
			if p.field == fieldData || p.field == parts[j].field {
				parts[j].entries = nil
			}
		}
		if p.field != fieldChecks {
			continue
		}
		from, err := strconv.Atoi(p.index)
		to := from
		if p.op != "add" {
			to++
		}
		switch {
		case p.clears:
			checks, hasBase = slices.Clone(p.entries), true
		case p.index == "" || p.index == "-" || !hasBase: // An index means nothing without the list.
			checks = append(checks, p.entries...)
		case err != nil || from < 0 || from > len(checks) || to > len(checks):
			return fmt.Errorf("%s: spec.%s has no item %s", p.home.doc, operatorChecks, p.index)
		default:
			checks = slices.Replace(checks, from, to, p.entries...)
		}
		parts[i].entries = nil
	}
	if first := slices.IndexFunc(parts, func(p candidate) bool { return p.field.isOperator() }); first >= 0 {
		parts[first].entries = slices.Concat(checks, parts[first].entries)
	}
	return nil
}
