package builtins

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

// labelledFixtures returns the objects of upstream's health tests, by the status that upstream expects.
func labelledFixtures(t *testing.T) map[health.HealthStatusCode][]*unstructured.Unstructured {
	t.Helper()
	all, err := Fixtures(resource_customizations.Embedded)
	require.NoError(t, err)
	fixtures := map[health.HealthStatusCode][]*unstructured.Unstructured{}
	for _, f := range all {
		fixtures[f.Want] = append(fixtures[f.Want], f.Object)
	}
	return fixtures
}

func TestOnlyKindsThatMayNeverCatchUpVouchForAnOlderSpec(t *testing.T) {
	checks, edited, vouching := healthcheck.For(nil), 0, map[string]bool{}
	for _, obj := range labelledFixtures(t)[health.HealthStatusHealthy] {
		seen, _, _ := unstructured.NestedFloat64(obj.Object, "status", "observedGeneration")
		paused, _, _ := unstructured.NestedBool(obj.Object, "spec", "paused")
		if seen <= 0 || paused || obj.GetDeletionTimestamp() != nil || checks.CheckFor(obj).Source != healthmatch.SourceExactBuiltin {
			continue
		}
		edited++
		obj.SetGeneration(1 << 40)
		result := checks.Judge(obj)
		require.NoError(t, result.Err)
		if result.Status.Status == health.HealthStatusHealthy {
			vouching[obj.GetAPIVersion()] = true
		}
	}
	for apiVersion := range vouching {
		assert.Regexp(t, `cluster\.x-k8s\.io/v1(alpha\d|beta1)$|^k8s\.keycloak\.org/`, apiVersion)
	}
	assert.Greater(t, edited, 50)
}
