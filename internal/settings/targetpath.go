package settings

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Flux sets the text of a reference at its targetPath as helm --set does, where a backslash escapes any character.
var (
	escaped   = regexp.MustCompile(`(?s)\\(.)`)
	quoted    = regexp.MustCompile(`(?s)^(".*"|'.*')$`)
	pathStep  = regexp.MustCompile(`(?s)(?:\\.|[^.\\])+`)
	endsValue = regexp.MustCompile(`(?s)^\{|^(?:\\.|[^,\\])*,.`)
)

// target is a targetPath that leads to a setting.
type target struct {
	// home leads to configs.cm, and below from there on.
	home, below []string
}

// parseTarget returns nil for a path that leads elsewhere.
func parseTarget(path string) *target {
	steps := pathStep.FindAllString(path, -1)
	for i, step := range steps {
		steps[i] = escaped.ReplaceAllString(step, "$1")
	}
	for i := 2; i < len(steps); i++ {
		if slices.Equal(steps[i-2:i], []string{"configs", "cm"}) {
			return &target{steps[:i], steps[i:]}
		}
	}
	return nil
}

// part returns the setting that a reference of a HelmRelease makes of text.
func (t *target) part(release, reference, text cursor) part {
	p := part{field: fieldValuesFrom, home: release.at("spec", "values").at(t.home...)}
	e := entry{t.below[0], text.text(), text.written()}
	if reference.fields()["literal"] != true {
		value := text.text()
		if quoted.MatchString(value) {
			value = strings.Trim(value, `"'`)
		}
		if endsValue.MatchString(value) && isCustomization(e.name) {
			p.refusal = fmt.Errorf(`%s: Flux reads this text as helm --set does, so a comma ends it and a leading "{" makes a list; `+
				`put a backslash before each, or from Flux 2.9 set "literal: true" beside targetPath`, e.key)
		}
		if e.value = escaped.ReplaceAllString(value, "$1"); e.name == "create" {
			e.value = !strings.EqualFold(value, "false")
		}
	}
	// A dot that lacks its backslash nests the value.
	for _, step := range slices.Backward(t.below[1:]) {
		e.value = map[string]any{step: e.value}
	}
	p.entries = []entry{e}
	return p
}
