// Package lint finds the health rules in an argocd-cm that will not work as their author meant: scripts that cannot
// run, and keys that never win, cross each other or hide a built-in check. Package settings finds the faults in how
// the rules are written.
package lint

import (
	"maps"
	"slices"

	"argocd-health/internal/input"
	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/settings"
	"argocd-health/util/lua/healthmatch"
)

// rule is an override that has a script.
type rule struct {
	healthmatch.Override
	text string
	at   settings.Mention
	// key is nil if it does not compile.
	key *keys.Key
}

type linter struct {
	settings *settings.Settings
	target   judge.Target
	judge    *judge.Judge
	rules    []rule
	findings []settings.Finding
}

// Script returns the findings of a script by itself, which may be for any kind.
func Script(file input.File, useOpenLibs bool, target judge.Target) []settings.Finding {
	const text = "example.com/*"
	l := &linter{target: target}
	l.checkScript(rule{Script: file.Text, UseOpenLibs: useOpenLibs, text: text, at: settings.WholeFile(file.Name), key: keys.Parse(text)})
	settings.SortFindings(l.findings)
	return l.findings
}

// Run returns every finding for a build of Argo CD, in the order of the file.
func Run(parsed *settings.Settings, target judge.Target) []settings.Finding {
	parsed, settled := withoutPack(parsed)
	l := &linter{settings: parsed, target: target, judge: target.New(parsed), findings: slices.Clone(parsed.Findings)}
	for _, text := range slices.Sorted(maps.Keys(parsed.Keys)) {
		override, written := parsed.Overrides[text], parsed.Keys[text]
		if override.HealthLua == "" {
			if written.Script.Written != "" {
				l.report(written.Script, settings.NeverWins, "it can never win: an empty script counts as none, and does not turn another check off",
					`write the script; for no health at all, unless there is a Go check, write "return nil"`)
			}
			if override.UseOpenLibs {
				l.report(written.OpenLibs, settings.UnusedOpenLibs, "useOpenLibs does nothing on a key without a script: the flag is taken from the winning key alone",
					"set it on the key that has the script, or remove it")
			}
			continue
		}
		l.rules = append(l.rules, rule{Script: override.HealthLua, UseOpenLibs: override.UseOpenLibs, text: text, at: written.Script, key: keys.Parse(text)})
	}

	for _, r := range l.rules {
		l.checkScript(r)
		l.checkReach(r)
	}
	l.checkCrossings()
	l.checkHiding()
	l.checkGeneric()
	settings.SortFindings(l.findings)
	return slices.DeleteFunc(l.findings, settled)
}

func (l *linter) report(at settings.Mention, rule settings.Rule, problem, remedy string) {
	l.findings = append(l.findings, at.Finding(rule, problem, remedy))
}
