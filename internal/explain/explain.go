// Package explain says which check judges a kind, and why no other does.
package explain

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/internal/argocdcm"
	"argocd-health/internal/keyspace"
	"argocd-health/internal/kinds"
	"argocd-health/internal/nearmiss"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
)

// Report explains the choice for one kind.
type Report struct {
	Group string `json:"group"`
	Kind  string `json:"kind"`
	// Winner is empty if there is no check.
	Winner string `json:"winner"`
	// Candidates are in order of precedence, with the keys that have no script at the end.
	Candidates []Candidate `json:"candidates"`
	// Notes say what the winner hides, and which keys nearly match.
	Notes []string `json:"notes"`
}

// Candidate is a check that matches.
type Candidate struct {
	Check string `json:"check"`
	// Lost is empty for the winner.
	Lost healthmatch.Reason `json:"lost,omitempty"`
	// Where an override is written.
	Where string `json:"where,omitempty"`
}

// Explainer remembers its reports, since a list has many resources of few kinds.
type Explainer struct {
	settings *argocdcm.Settings
	checks   *healthcheck.Checks
	reports  map[subject]Report
}

// subject is all that the choice depends on.
type subject struct {
	gk          schema.GroupKind
	isComposite bool
}

// New returns an Explainer for the checks that were made from settings.
func New(settings *argocdcm.Settings, checks *healthcheck.Checks) *Explainer {
	return &Explainer{settings: settings, checks: checks, reports: map[subject]Report{}}
}

// For explains the choice for obj.
func (e *Explainer) For(obj *unstructured.Unstructured) Report {
	about := subject{obj.GroupVersionKind().GroupKind(), healthmatch.IsComposite(obj)}
	if _, ok := e.reports[about]; !ok {
		e.reports[about] = newReport(e.settings, about.gk, e.checks.Explain(obj))
	}
	return e.reports[about]
}

func newReport(settings *argocdcm.Settings, gk schema.GroupKind, explanation healthmatch.Explanation) Report {
	report := Report{Group: gk.Group, Kind: gk.Kind, Candidates: []Candidate{}, Notes: hidingNotes(explanation)}
	if explanation.Winner.Source != "" {
		report.Winner = explanation.Winner.String()
		report.add(settings, explanation.Winner, "")
	}
	for _, loser := range explanation.Losers {
		report.add(settings, loser.Check, loser.Reason)
	}

	for _, key := range slices.Sorted(maps.Keys(settings.Keys)) {
		override, at := settings.Overrides[key], mention(settings.Keys[key])
		if override.HealthLua == "" && !override.UseOpenLibs {
			continue
		}
		if miss, ok := nearmiss.Of(key, gk); ok {
			report.notef("Near miss: %q (%s) does not match, because %s. The key %q would.", at.Written, at.Place, miss.Why(), miss.Meant)
		} else if override.HealthLua == "" && keyspace.Matches(key, gk) && !explanation.Winner.UseOpenLibs {
			report.notef("The useOpenLibs of %q (%s) has no effect: the flag is taken from the winning key alone.", at.Written, at.Place)
		}
	}
	if miss, ok := nearmiss.OfKnown(kinds.Name(gk)); ok {
		report.notef("Did you mean %s (%s)?", miss.Meant, miss.Why())
	}
	return report
}

func (r *Report) add(settings *argocdcm.Settings, check healthmatch.Check, lost healthmatch.Reason) {
	candidate := Candidate{Check: check.String(), Lost: lost}
	if isOverride(check) {
		key := settings.Keys[check.Key]
		if key == nil {
			return // The parser made it up, to ignore differences in the status.
		}
		candidate.Where = mention(key).Place.String()
	}
	r.Candidates = append(r.Candidates, candidate)
}

func (r *Report) notef(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func mention(key *argocdcm.Key) argocdcm.Mention {
	if key.Script.Written != "" {
		return key.Script
	}
	return key.First
}

// Hidden returns the built-in check that would judge if no override did.
func Hidden(explanation healthmatch.Explanation) (healthmatch.Check, bool) {
	i := slices.IndexFunc(explanation.Losers, func(loser healthmatch.Loser) bool { return !isOverride(loser.Check) })
	if i < 0 || !isOverride(explanation.Winner) {
		return healthmatch.Check{}, false
	}
	return explanation.Losers[i].Check, true
}

func hidingNotes(explanation healthmatch.Explanation) []string {
	switch hidden, ok := Hidden(explanation); {
	case !ok:
		return []string{}
	case hidden.Source == healthmatch.SourceGo:
		return []string{fmt.Sprintf("The override hides the %s, except when its script returns nil.", hidden)}
	default:
		return []string{fmt.Sprintf("The override hides the %s, even when its script returns nil.", hidden)}
	}
}

func isOverride(check healthmatch.Check) bool {
	return check.Source == healthmatch.SourceExactOverride || check.Source == healthmatch.SourceWildcardOverride
}
