// Package lint finds the health rules in an argocd-cm that will not work as their author meant.
package lint

import (
	"maps"
	"slices"

	"argocd-health/internal/argocdcm"
	"argocd-health/internal/finding"
	"argocd-health/internal/keyspace"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// rule is an override that has a script.
type rule struct {
	healthmatch.Override
	text string
	at   argocdcm.Mention
	// key is nil if it does not compile.
	key *keyspace.Key
}

type linter struct {
	settings *argocdcm.Settings
	checks   *healthcheck.Checks
	rules    []rule
	// wildcards are the rules whose keys compile and are not exact.
	wildcards []rule
	findings  []finding.Finding
}

// Run returns every finding, in the order of the file.
func Run(settings *argocdcm.Settings) []finding.Finding {
	l := &linter{settings: settings, checks: healthcheck.For(settings.Overrides), findings: slices.Clone(settings.Findings)}
	for _, text := range slices.Sorted(maps.Keys(settings.Keys)) {
		override, written := settings.Overrides[text], settings.Keys[text]
		if override.HealthLua == "" {
			if written.Script.Written != "" {
				l.report(written.Script, finding.NeverWins, "it can never win: an empty script counts as none, and does not turn another check off",
					`write the script; for no health at all, unless there is a Go check, write "return nil"`)
			}
			if override.UseOpenLibs {
				l.report(written.OpenLibs, finding.UnusedOpenLibs, "useOpenLibs does nothing on a key without a script: the flag is taken from the winning key alone",
					"set it on the key that has the script, or remove it")
			}
			continue
		}
		r := rule{Script: override.HealthLua, UseOpenLibs: override.UseOpenLibs, text: text, at: written.Script, key: keyspace.Parse(text)}
		if l.rules = append(l.rules, r); r.key != nil && !keyspace.IsExact(text) {
			l.wildcards = append(l.wildcards, r)
		}
	}

	for _, r := range l.rules {
		l.checkScript(r)
		l.checkReach(r)
	}
	l.checkCrossings()
	l.checkHiding()
	finding.Sort(l.findings)
	return l.findings
}

func (l *linter) report(at argocdcm.Mention, rule finding.Rule, problem, remedy string) {
	l.findings = append(l.findings, at.Finding(rule, problem, remedy))
}
