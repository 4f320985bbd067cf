package commands

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/judge"
	"argocd-health/internal/keys"
	"argocd-health/internal/output"
	"argocd-health/internal/settings"
	"argocd-health/internal/stock"
	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

// kindReport explains the choice for one kind.
type kindReport struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	// Winner is empty if there is no check.
	Winner string `json:"winner"`
	// ByChance says that stock picks among the winner and the candidates that have "lost" by chance.
	ByChance bool `json:"byChance,omitempty"`
	// Candidates are in order of precedence, with the keys that have no script at the end.
	Candidates []candidate `json:"candidates"`
	// Notes say what the winner hides, and which keys nearly match.
	Notes []string `json:"notes"`
}

// candidate is a check that matches.
type candidate struct {
	Check string `json:"check"`
	// Lost is empty for the winner.
	Lost healthmatch.Reason `json:"lost,omitempty"`
	// Where is the file and line of an override.
	Where string `json:"where,omitempty"`
}

// kindReporter remembers its reports, since a list has many resources of few kinds.
func kindReporter(parsed *settings.Settings, j *judge.Judge) func(*unstructured.Unstructured) kindReport {
	// subject is the part of a resource that decides which check wins.
	type subject struct {
		gk          schema.GroupKind
		isComposite bool
	}
	reports := map[subject]kindReport{}
	return func(obj *unstructured.Unstructured) kindReport {
		about := subject{obj.GroupVersionKind().GroupKind(), healthmatch.IsComposite(obj)}
		if _, ok := reports[about]; !ok {
			reports[about] = newKindReport(parsed, about.gk, j.Explain(obj))
		}
		return reports[about]
	}
}

func newKindReport(parsed *settings.Settings, gk schema.GroupKind, explanation healthmatch.Explanation) kindReport {
	report := kindReport{Group: gk.Group, Kind: gk.Kind, Candidates: []candidate{}, Notes: hidingNotes(explanation)}
	if explanation.Winner.Source != "" {
		report.Winner = output.Cut(explanation.Winner.String())
		report.add(parsed, explanation.Winner, "")
	}
	for _, loser := range explanation.Losers {
		// The default stands behind every script of a custom kind, but only nextHealth() reaches it.
		if loser.Check.Source == healthmatch.SourceGenericDefault && !healthvm.NamesNextHealth(explanation.Winner.Script) {
			continue
		}
		report.add(parsed, loser.Check, loser.Reason)
		report.ByChance = report.ByChance || loser.Reason == stock.ByChance
	}

	for _, key := range slices.Sorted(maps.Keys(parsed.Keys)) {
		override, at := parsed.Overrides[key], mention(parsed.Keys[key])
		if override.HealthLua == "" && !override.UseOpenLibs {
			continue
		}
		if miss, ok := keys.NearMiss(key, gk); ok {
			report.notef("Near miss: %q (%s) does not match, because %s. The key %q would.", at.Written, at.Place, miss.Why(), miss.Meant)
		} else if override.HealthLua == "" && keys.Matches(key, gk) && !explanation.Winner.UseOpenLibs {
			report.notef("The useOpenLibs of %q (%s) has no effect: the flag is taken from the winning key alone.", at.Written, at.Place)
		}
	}
	if miss, ok := keys.NearMissOfKnown(keys.Name(gk)); ok {
		report.notef("Did you mean %s (%s)?", miss.Meant, miss.Why())
	}
	return report
}

func (r *kindReport) add(parsed *settings.Settings, check healthmatch.Check, lost healthmatch.Reason) {
	c := candidate{Check: output.Cut(check.String()), Lost: lost}
	if keys.IsOverride(check) {
		key := parsed.Keys[check.Key]
		if key == nil {
			return // Nobody wrote this key: Argo CD's parser adds it, to ignore differences in the status.
		}
		c.Where = mention(key).Place.String()
	} else if check.IsGeneric() && check.Source != healthmatch.SourceGenericDefault {
		_, at := parsed.Generic()
		c.Where = at.Place.String()
	}
	r.Candidates = append(r.Candidates, c)
}

func (r *kindReport) notef(format string, args ...any) {
	r.Notes = append(r.Notes, output.Cut(fmt.Sprintf(format, args...)))
}

// mention locates a key's script, or the key itself if it has none.
func mention(key *settings.Key) settings.Mention {
	if key.Script.Written != "" {
		return key.Script
	}
	return key.First
}

func hidingNotes(explanation healthmatch.Explanation) []string {
	switch hidden, ok := keys.HiddenBuiltin(explanation); {
	case !ok:
		return []string{}
	case healthvm.NamesNextHealth(explanation.Winner.Script):
		return []string{"The override can ask the next check in this list, with nextHealth()."}
	case hidden.Source == healthmatch.SourceGo:
		return []string{fmt.Sprintf("The override hides the %s, except when its script returns nil.", hidden)}
	default:
		return []string{fmt.Sprintf("The override hides the %s, even when its script returns nil.", hidden)}
	}
}
