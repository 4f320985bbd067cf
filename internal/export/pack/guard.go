package pack

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
)

// versions are those for which the stale guard is asked. It may act on only some versions of a kind.
var versions = strings.Fields("v1alpha1 v1alpha2 v1alpha3 v1beta1 v1beta2 v1beta3 v1 v2alpha1 v2beta1 v2beta2 v2 v3")

// guardInLua returns the value of guard for stale.lua, or "" if the kind is never guarded.
func guardInLua(gk schema.GroupKind) string {
	if guard := guardOf(gk.WithVersion("any")); guard != "" {
		return guard
	}
	var byVersion []string
	for _, version := range versions {
		gvk := gk.WithVersion(version)
		if guard := guardOf(gvk); guard != "" {
			byVersion = append(byVersion, fmt.Sprintf("obj.apiVersion == %s and %s", quote(gvk.GroupVersion().String()), guard))
		}
	}
	return strings.Join(byVersion, " or ")
}

func guardOf(gvk schema.GroupVersionKind) string {
	guard := healthcheck.StaleGuardOf(gvk)
	if !guard.Acts {
		return ""
	}
	return fmt.Sprintf("{failures = %t, limited = %t}", guard.Failures, guard.Limited)
}
