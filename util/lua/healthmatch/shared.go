package healthmatch

import (
	"maps"
	"sync"
	"sync/atomic"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

var (
	latest atomic.Pointer[Matcher]
	// compiling makes the workers that meet new settings together compile them, and log their problems, once.
	compiling sync.Mutex

	embeddedBuiltins = sync.OnceValue(func() *Builtins {
		loaded, err := LoadBuiltins(resource_customizations.Embedded, HasGoCheck)
		if err != nil {
			panic(err) // The scripts are embedded, so no build that passes its tests gets here.
		}
		return loaded
	})
)

// Shared returns the Matcher for overrides and Argo CD's built-in checks. The settings are parsed into a new map for
// every refresh, so it compares what healthPart reads of them, and returns the last Matcher if that is unchanged.
func Shared[O any](overrides map[string]O, healthPart func(O) Override) *Matcher {
	if m := latest.Load(); madeFrom(m, overrides, healthPart) {
		return m
	}
	compiling.Lock()
	defer compiling.Unlock()
	if m := latest.Load(); madeFrom(m, overrides, healthPart) {
		return m
	}
	parts := make(map[string]Override, len(overrides))
	for key, override := range overrides {
		parts[key] = healthPart(override)
	}
	latest.Store(New(parts, embeddedBuiltins()))
	return latest.Load()
}

func madeFrom[O any](m *Matcher, overrides map[string]O, healthPart func(O) Override) bool {
	return m != nil && maps.EqualFunc(m.overrides, overrides, func(known Override, override O) bool { return known == healthPart(override) })
}

// HasGoCheck reports whether gitops-engine has a check for a kind.
func HasGoCheck(gk schema.GroupKind) bool {
	return health.GetHealthCheckFunc(gk.WithVersion("")) != nil
}
