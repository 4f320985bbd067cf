// Package stock judges as unmodified Argo CD does, with its own scripts, lookup and Lua runtime.
package stock

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// ByChance stands in an Explanation for a wildcard key that stock may pick in place of the winner.
const ByChance healthmatch.Reason = "by chance"

// sameScript stands in its place if it makes no difference which of them stock picks.
const sameScript healthmatch.Reason = "same script"

// dispatcher finds the code of a pack's ranking script, without the lines that tell the patched build its key.
var dispatcher = regexp.MustCompile(`(?s)^-- argocd-health pack \S+, sum \w+, ranks [^\n]*\n(.*)\nlocal own = \d+\n`)

// Checks are stock's health checks under one set of overrides. They are not safe for concurrent use.
type Checks struct {
	// matcher names and orders the candidates. Stock's lookup returns only a script.
	matcher   *healthmatch.Matcher
	explained map[schema.GroupKind]healthmatch.Explanation
	// sampled counts against maxSampled.
	sampled int
}

// For returns stock's Checks for overrides.
func For(overrides map[string]appv1.ResourceOverride) *Checks {
	overrides = maps.Clone(overrides)
	delete(overrides, healthmatch.GenericKey)
	return &Checks{matcher: healthcheck.For(overrides).Matcher(), explained: map[schema.GroupKind]healthmatch.Explanation{}}
}

// Builtin returns the script that stock has for a kind, or "".
func Builtin(gk schema.GroupKind) string {
	return lookUp(gk, nil)
}

func lookUp(gk schema.GroupKind, overrides map[string]appv1.ResourceOverride) string {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(gk.WithVersion("v1"))
	script, _, _ := lua.VM{ResourceOverrides: overrides}.GetHealthScript(obj) // It reads only embedded files.
	return script
}

// Explain returns the checks that match a kind. Stock may use the winner, or any loser whose reason is ByChance.
func (c *Checks) Explain(gk schema.GroupKind) healthmatch.Explanation {
	explanation, ok := c.explained[gk]
	if ok {
		return explanation
	}
	ranked := c.matcher.Explain(gk)
	for _, candidate := range slices.Concat([]healthmatch.Loser{{Check: ranked.Winner}}, ranked.Losers) {
		isWildcard := candidate.Check.Source == healthmatch.SourceWildcardOverride && candidate.Check.Script != ""
		switch {
		case candidate.Check.IsGeneric():
			continue
		case isWildcard && lookUp(gk, map[string]appv1.ResourceOverride{candidate.Check.Key: {HealthLua: "found"}}) != "found":
			continue
		case explanation.Winner.Source == "" && candidate.Reason != healthmatch.ReasonNoScript:
			explanation.Winner = candidate.Check
			continue
		case isWildcard && explanation.Winner.Source == healthmatch.SourceWildcardOverride:
			candidate.Reason = ByChance
		}
		explanation.Losers = append(explanation.Losers, candidate)
	}
	if !slices.ContainsFunc(explanation.Losers, func(l healthmatch.Loser) bool { return l.Reason == ByChance && !runsAlike(l.Check, explanation.Winner) }) {
		for i, loser := range explanation.Losers {
			if loser.Reason == ByChance {
				explanation.Losers[i].Reason = sameScript
			}
		}
	}
	c.explained[gk] = explanation
	return explanation
}

func runsAlike(a, b healthmatch.Check) bool {
	return a.UseOpenLibs == b.UseOpenLibs &&
		(a.Script == b.Script || dispatcher.ReplaceAllString(a.Script, "$1") == dispatcher.ReplaceAllString(b.Script, "$1"))
}

// JudgeOnce returns one of the results of Judge, at the cost of one run.
func (c *Checks) JudgeOnce(obj *unstructured.Unstructured) healthcheck.Result {
	return run(c.Explain(obj.GroupVersionKind().GroupKind()).Winner, "", obj)
}

// Judge returns the result of each check that stock may pick for obj. There is always one.
func (c *Checks) Judge(obj *unstructured.Unstructured) []healthcheck.Result {
	explanation := c.Explain(obj.GroupVersionKind().GroupKind())
	results := c.sample(explanation.Winner, obj)
	for _, loser := range explanation.Losers {
		if loser.Reason == ByChance {
			results = append(results, c.sample(loser.Check, obj)...)
		}
	}
	return results
}

// run puts prefix before the script.
func run(check healthmatch.Check, prefix string, obj *unstructured.Unstructured) (result healthcheck.Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result.Err = fmt.Errorf("%w: %v", healthcheck.ErrCrashed, cause)
		}
		if result.Err != nil {
			result.Status = nil
		}
	}()
	result.Check = check
	if check.Script != "" {
		result.Status, result.Err = runScript(check, prefix, obj)
	}
	goCheck := health.GetHealthCheckFunc(obj.GroupVersionKind())
	if result.Status != nil || result.Err != nil || goCheck == nil {
		return result
	}
	if check.Script != "" {
		result.Declined, result.Check = check, healthmatch.Check{Source: healthmatch.SourceGo, Key: lua.GetConfigMapKey(obj.GroupVersionKind())}
	}
	result.Status, result.Err = goCheck(obj)
	return result
}
