// Package patched judges as the patched controller does. The command links stock Argo CD, so it makes the controller's
// built-in scripts from stock's, by applying the topics to them, and its Go checks by wrapping stock's.
package patched

import (
	"io/fs"
	"sync"

	argocdhealth "argocd-health"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

// Scripts returns the built-in scripts, each as <group>/<Kind>/health.lua.
var Scripts = sync.OnceValue(func() fs.FS {
	return must(applyTopics(resource_customizations.Embedded, argocdhealth.Files))
})

var builtins = sync.OnceValue(func() *healthmatch.Builtins {
	return must(healthmatch.LoadBuiltins(Scripts(), healthmatch.HasGoCheck))
})

// For returns the patched controller's Checks for overrides.
func For(overrides map[string]appv1.ResourceOverride) *healthcheck.Checks {
	return healthcheck.WithBuiltins(overrides, builtins()).WithGoChecks(GoCheck)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err) // The files are embedded, so no build that passes its tests gets here.
	}
	return value
}
