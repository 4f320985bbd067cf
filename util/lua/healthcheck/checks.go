// Package healthcheck judges the health of resources with the checks that healthmatch chooses.
package healthcheck

import (
	"sync"
	"sync/atomic"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

// Checks gives the verdicts of lua.ResourceHealthOverrides, but remembers which check judges each kind, and names that
// check in its errors. It is safe for concurrent use.
type Checks struct {
	*healthmatch.Matcher
	overrides map[string]healthmatch.Override
}

var _ health.HealthOverride = (*Checks)(nil)

var (
	latest atomic.Pointer[Checks]
	// compiling makes the workers that meet new settings together compile them, and log their problems, once.
	compiling sync.Mutex

	builtins = sync.OnceValue(func() *healthmatch.Builtins {
		loaded, err := healthmatch.LoadBuiltins(resource_customizations.Embedded, hasGoCheck)
		if err != nil {
			panic(err) // The scripts are embedded, so no build that passes its tests gets here.
		}
		return loaded
	})
)

// For returns the Checks for overrides. Settings are parsed anew for each refresh, so it returns the previous Checks
// for as long as the keys, scripts and flags stay equal. Call it once for a batch of resources: it reads every override.
func For(overrides map[string]appv1.ResourceOverride) *Checks {
	if checks := latest.Load(); checks.madeFrom(overrides) {
		return checks
	}
	compiling.Lock()
	defer compiling.Unlock()
	if checks := latest.Load(); checks.madeFrom(overrides) {
		return checks
	}
	checks := &Checks{overrides: make(map[string]healthmatch.Override, len(overrides))}
	for key, override := range overrides {
		checks.overrides[key] = healthPart(&override)
	}
	checks.Matcher = healthmatch.New(checks.overrides, builtins())
	latest.Store(checks)
	return checks
}

func (c *Checks) madeFrom(overrides map[string]appv1.ResourceOverride) bool {
	if c == nil || len(c.overrides) != len(overrides) {
		return false
	}
	for key, known := range c.overrides {
		if override, ok := overrides[key]; !ok || healthPart(&override) != known {
			return false
		}
	}
	return true
}

// GetResourceHealth runs the script that judges obj. It returns nil if there is none or the script returns nil, and
// health.GetResourceHealth then goes on to the Go check.
func (c *Checks) GetResourceHealth(obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	check := c.Match(obj.GroupVersionKind().GroupKind())
	if check.Script == "" {
		return nil, nil
	}
	status, err := lua.VM{UseOpenLibs: check.UseOpenLibs}.ExecuteHealthLua(obj, check.Script)
	if err != nil {
		return nil, &Error{Check: check, Err: err}
	}
	return status, nil
}

func healthPart(override *appv1.ResourceOverride) healthmatch.Override {
	return healthmatch.Override{Script: override.HealthLua, UseOpenLibs: override.UseOpenLibs}
}

func hasGoCheck(gk schema.GroupKind) bool {
	return health.GetHealthCheckFunc(gk.WithVersion("")) != nil
}
