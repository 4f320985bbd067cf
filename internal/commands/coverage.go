package commands

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/judge"
	"argocd-health/internal/output"
	"argocd-health/internal/script"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// coverage follows the lines that the tests reach, in every override and in each other script that a test runs.
type coverage struct {
	target judge.Target
	// scripts is by text, so that keys which share a script share its coverage.
	scripts map[string]*coveredScript
	order   []*coveredScript
}

type coveredScript struct {
	*script.Coverage
	text, name string
	// at is zero for a built-in script.
	at settings.Mention
}

func newCoverage(parsed *settings.Settings, target judge.Target) *coverage {
	c := &coverage{target: target, scripts: map[string]*coveredScript{}}
	for _, key := range slices.Sorted(maps.Keys(parsed.Keys)) {
		c.add(parsed.Overrides[key].HealthLua, fmt.Sprintf("the script of %q", key), parsed.Keys[key].Script)
	}
	return c
}

func (c *coverage) add(text, name string, at settings.Mention) *coveredScript {
	if c.scripts[text] == nil {
		c.scripts[text] = &coveredScript{script.NewCoverage(text), text, name, at}
		c.order = append(c.order, c.scripts[text])
	}
	return c.scripts[text]
}

func (c *coverage) record(answers []answer, obj *unstructured.Unstructured, around healthcheck.Neighbours) {
	for _, a := range answers {
		covered := c.addCheck(a.script)
		if covered.Coverage == nil || covered.Lines == 0 {
			continue
		}
		if result := c.target.ForScript(covered.name, covered.Tracer, a.script.UseOpenLibs).Among(around).Once(obj); result.Status != nil {
			covered.Record(result.Status.Message)
		}
	}
}

func (c *coverage) addCheck(check healthmatch.Check) *coveredScript {
	if check.Source == judge.SourceFile {
		return c.add(check.Script, check.Key, settings.WholeFile(check.Key))
	}
	return c.add(check.Script, check.String(), settings.Mention{})
}

func (c *coverage) print(w io.Writer) {
	for _, s := range c.order {
		if s.Coverage == nil || s.Lines == 0 {
			continue
		}
		missed, lines := s.Missed(), strings.Split(s.text, "\n")
		fmt.Fprintln(w)
		output.Linef(w, "The tests reach %d of %s in %s", s.Lines-len(missed), count(s.Lines, "line"), s.name)
		if len(missed) == s.Lines {
			continue
		}
		for _, line := range missed {
			place := fmt.Sprint("line ", line)
			if s.at.LocatesLines() {
				place = s.at.AtLine(line).Place.String()
			}
			output.Linef(w, "  %s: not reached: %s", place, strings.TrimSpace(lines[line-1]))
		}
	}
}
