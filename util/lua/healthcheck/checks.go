// Package healthcheck judges the health of resources with the checks that healthmatch chooses.
package healthcheck

import (
	"sync/atomic"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

var scripts = healthvm.New(lua.SafeOsLoader)

// Checks gives the verdicts of lua.ResourceHealthOverrides, but remembers which check judges each kind, and names that
// check in its errors. It is safe for concurrent use.
type Checks struct {
	overrides map[string]appv1.ResourceOverride
	matcher   atomic.Pointer[healthmatch.Matcher]
}

var _ health.HealthOverride = (*Checks)(nil)

// For returns the Checks for overrides, which must not be modified afterwards. Make one for each batch of resources.
func For(overrides map[string]appv1.ResourceOverride) *Checks {
	return &Checks{overrides: overrides}
}

// Matcher returns the matcher that chooses the checks. It is shared while the keys, scripts and flags stay equal.
func (c *Checks) Matcher() *healthmatch.Matcher {
	matcher := c.matcher.Load()
	if matcher == nil {
		matcher = sharedMatcher(c.overrides)
		c.matcher.Store(matcher)
	}
	return matcher
}

// GetResourceHealth runs the script that judges obj. It returns nil if there is none or the script returns nil, and
// health.GetResourceHealth then goes on to the Go check.
func (c *Checks) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	check := c.CheckFor(obj)
	if check.Script == "" {
		return nil, nil
	}
	status, err := scripts.Evaluate(obj.Object, check.Script, check.UseOpenLibs)
	if err != nil {
		return nil, &Error{Check: check, Err: err}
	}
	return status, nil
}

// Explain returns the check that judges obj, and why each other check that could have lost.
func (c *Checks) Explain(obj *unstructured.Unstructured) healthmatch.Explanation {
	return c.Matcher().ExplainObject(obj)
}

// CheckFor returns the check that judges obj, or the zero Check if there is none.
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
