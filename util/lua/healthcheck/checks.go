// Package healthcheck judges the health of a resource. It asks healthmatch which check to use, runs that script or Go
// check, and returns one Result, which says what was decided and by which check.
package healthcheck

import (
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var scripts = healthvm.New(lua.SafeOsLoader)

// Checks are the health checks under one set of overrides. They are safe for concurrent use.
type Checks struct {
	overrides map[string]appv1.ResourceOverride
	matcher   *atomic.Pointer[healthmatch.Matcher]
	goChecks  func(schema.GroupVersionKind) GoCheck
	// neighbours is nil if each resource is judged alone.
	neighbours Neighbours
	waveStart  time.Time
}

// GoCheck is one of gitops-engine's checks.
type GoCheck = func(*unstructured.Unstructured) (*health.HealthStatus, error)

// For returns the Checks for overrides, which must not be modified afterwards. Make one for each batch of resources.
func For(overrides map[string]appv1.ResourceOverride) *Checks {
	return &Checks{overrides: overrides, matcher: new(atomic.Pointer[healthmatch.Matcher]), goChecks: health.GetHealthCheckFunc}
}

// WithBuiltins is For with other built-in checks than those of this build. Its matcher is not shared.
func WithBuiltins(overrides map[string]appv1.ResourceOverride, builtins *healthmatch.Builtins) *Checks {
	parts := make(map[string]healthmatch.Override, len(overrides))
	for key, override := range overrides {
		parts[key] = healthPart(override)
	}
	c := For(overrides)
	c.matcher.Store(healthmatch.New(parts, builtins))
	return c
}

// WithGoChecks returns c with other Go checks than those of this build.
func (c *Checks) WithGoChecks(lookup func(schema.GroupVersionKind) GoCheck) *Checks {
	changed := *c
	changed.goChecks = lookup
	return &changed
}

// Among returns c with neighbours, which scripts can ask about, and whose failures their owners share.
func (c *Checks) Among(neighbours Neighbours) *Checks {
	changed := *c
	changed.neighbours = neighbours
	return &changed
}

// InSync returns c for a wave of a sync, which may bring a fix in another resource, such as a ConfigMap. So its start
// renews the grace of each failure that stock's checks would not have failed it for.
func (c *Checks) InSync(start time.Time) *Checks {
	changed := *c
	changed.waveStart = start
	return &changed
}

func healthPart(o appv1.ResourceOverride) healthmatch.Override {
	return healthmatch.Override{Script: o.HealthLua, UseOpenLibs: o.UseOpenLibs}
}

// Judge runs the script for obj, and then its Go check if there is no script or the script returns nil.
func (c *Checks) Judge(obj *unstructured.Unstructured) Result {
	return c.JudgeAt(obj, time.Now())
}

// JudgeAt is Judge with another time for the grace. With the zero time there is no grace, and no dependence on the clock.
func (c *Checks) JudgeAt(obj *unstructured.Unstructured, now time.Time) Result {
	t := turn{check: c.CheckFor(obj), now: now}
	if c.neighbours == nil {
		return c.judge(obj, t)
	}
	t.survey = &survey{checks: c, now: now}
	result := c.judge(obj, t)
	if !result.inDoubt && (result.Status == nil || result.Status.Status != health.HealthStatusProgressing) {
		return result
	}
	final := t.survey.blameOwned(kube.GetResourceKey(obj), StandingOf(obj, result), nil)
	if result.Expires = final.Expires; final.cause != (kube.ResourceKey{}) {
		result.Status, result.Since, result.Cause = final.Health, final.FailingSince, final.cause
	}
	return result
}

// turn is a check that is about to run: the winner, or one that a script asked for with nextHealth().
type turn struct {
	check  healthmatch.Check
	rank   int
	caller *healthvm.Caller
	now    time.Time
	// survey is nil if there are no neighbours.
	survey *survey
}

func (c *Checks) judge(obj *unstructured.Unstructured, t turn) Result {
	result := c.runOverride(obj, t)
	if result.Status != nil || result.Err != nil || result.Check.Source == "" {
		return result
	}
	goCheck := c.goChecks(obj.GroupVersionKind())
	if goCheck == nil {
		return result
	}
	if result.Check.Source != healthmatch.SourceGo {
		result.Declined = result.Check
		result.Check = healthmatch.Check{Source: healthmatch.SourceGo, Key: lua.GetConfigMapKey(obj.GroupVersionKind())}
	}
	status, err := runGoCheck(goCheck, obj)
	if err == nil && status != nil && status.Status == health.HealthStatusDegraded && !c.waveStart.IsZero() {
		// Some Go checks wait again after an edit, and the fix that a sync brings may be in another resource.
		edited := obj.DeepCopy()
		edited.SetManagedFields(append(edited.GetManagedFields(), metav1.ManagedFieldsEntry{Time: &metav1.Time{Time: c.waveStart}}))
		status, err = runGoCheck(goCheck, edited)
	}
	return result.with(status, err)
}

// runOverride runs the checks that gitops-engine does not have.
func (c *Checks) runOverride(obj *unstructured.Unstructured, t turn) Result {
	result := Result{Check: t.check}
	if result.Check.IsGeneric() {
		return c.judgeGenerically(obj, t.check, t.now)
	}
	if result.Check.Script == "" {
		return result
	}
	// What the script was told may change with the clock.
	var told struct {
		expires time.Time
		asked   bool
	}
	chain := healthvm.Chain{Caller: t.caller}
	chain.Next = func(caller *healthvm.Caller) (*health.HealthStatus, error) {
		rest := c.Explain(obj).Order()[t.rank+1:]
		if len(rest) == 0 {
			return nil, nil
		}
		next := c.judge(obj, turn{check: rest[0], rank: t.rank + 1, caller: caller, now: t.now, survey: t.survey})
		told.expires, told.asked = sooner(told.expires, next.Expires), told.asked || next.Asked
		return next.Status, next.Err
	}
	chain.Neighbour = func(caller *healthvm.Caller, ref healthvm.Reference) (*healthvm.Verdict, error) {
		if told.asked = true; t.survey == nil {
			return nil, nil
		}
		standing, err := t.survey.ask(obj, ref, caller)
		if standing.Health == nil {
			return nil, err
		}
		told.expires = sooner(told.expires, standing.Expires)
		return &healthvm.Verdict{Status: standing.Health, Since: standing.FailingSince}, nil
	}
	status, since, err := scripts.EvaluateInChain(obj.Object, t.check.Script, t.check.UseOpenLibs, chain)
	result.Expires, result.Asked = told.expires, told.asked
	result = limitStale(obj, guardStale(obj, result.with(status, err)), t.now)
	if told.asked && !since.Time.IsZero() && since.WaitingFor == "" {
		since.Time = later(since.Time, c.waveStart)
	}
	return applyGrace(obj, result, since, t.now)
}

// runGoCheck survives a check that trusts the API server to have validated and defaulted the object.
func runGoCheck(check GoCheck, obj *unstructured.Unstructured) (_ *health.HealthStatus, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w: %v", ErrCrashed, cause)
		}
	}()
	return check(obj)
}

// Matcher returns the matcher that chooses the checks. It is shared while the keys, scripts and flags stay equal.
func (c *Checks) Matcher() *healthmatch.Matcher {
	matcher := c.matcher.Load()
	if matcher == nil {
		matcher = healthmatch.Shared(c.overrides, healthPart)
		c.matcher.Store(matcher)
	}
	return matcher
}

// Explain returns the check that judges obj, and why each other check that matches it lost.
func (c *Checks) Explain(obj *unstructured.Unstructured) healthmatch.Explanation {
	return c.Matcher().ExplainObject(obj)
}

// Reachable returns the check that judges a kind, and then each that it can reach with nextHealth().
func (c *Checks) Reachable(gk schema.GroupKind) []healthmatch.Check {
	order := c.Matcher().Explain(gk).Order()
	if last := slices.IndexFunc(order, func(check healthmatch.Check) bool { return !healthvm.NamesNextHealth(check.Script) }); last >= 0 {
		return order[:last+1]
	}
	return order
}

// CheckFor returns the check that is tried first for obj, or the zero Check if there is none.
func (c *Checks) CheckFor(obj *unstructured.Unstructured) healthmatch.Check {
	// An optimisation for small Applications: finding the shared matcher reads every override, and an exact key wins
	// whatever the others are.
	if c.matcher.Load() == nil {
		key := lua.GetConfigMapKey(obj.GroupVersionKind())
		if exact := c.overrides[key]; exact.HealthLua != "" {
			return healthmatch.Check{Source: healthmatch.SourceExactOverride, Key: key, Script: exact.HealthLua, UseOpenLibs: exact.UseOpenLibs}
		}
	}
	return c.Matcher().MatchObject(obj)
}
