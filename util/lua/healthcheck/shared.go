package healthcheck

import (
	"sync"
	"sync/atomic"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

// compiled is a matcher and the settings that it was made from.
type compiled struct {
	overrides map[string]healthmatch.Override
	matcher   *healthmatch.Matcher
}

var (
	latest atomic.Pointer[compiled]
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

// sharedMatcher compares settings by content, because they are parsed into a new map for every refresh.
func sharedMatcher(overrides map[string]appv1.ResourceOverride) *healthmatch.Matcher {
	if c := latest.Load(); c.madeFrom(overrides) {
		return c.matcher
	}
	compiling.Lock()
	defer compiling.Unlock()
	if c := latest.Load(); c.madeFrom(overrides) {
		return c.matcher
	}
	c := &compiled{overrides: make(map[string]healthmatch.Override, len(overrides))}
	for key, override := range overrides {
		c.overrides[key] = healthPart(&override)
	}
	c.matcher = healthmatch.New(c.overrides, builtins())
	latest.Store(c)
	return c.matcher
}

func (c *compiled) madeFrom(overrides map[string]appv1.ResourceOverride) bool {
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

func healthPart(override *appv1.ResourceOverride) healthmatch.Override {
	return healthmatch.Override{Script: override.HealthLua, UseOpenLibs: override.UseOpenLibs}
}

func hasGoCheck(gk schema.GroupKind) bool {
	return health.GetHealthCheckFunc(gk.WithVersion("")) != nil
}
