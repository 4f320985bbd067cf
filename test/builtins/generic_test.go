package builtins

import (
	"cmp"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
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

// hideFromScripts leaves the generic check as the only one for obj.
func hideFromScripts(obj *unstructured.Unstructured) {
	obj.SetAPIVersion("hidden.example.com/v1")
	obj.SetFinalizers(nil)
	for _, field := range []string{"crossplane", "compositionRef", "compositionSelector", "compositionRevisionRef", "compositionUpdatePolicy", "compositeDeletePolicy"} {
		unstructured.RemoveNestedField(obj.Object, "spec", field)
	}
}

// Run it with -v for the figures.
func TestGenericCheckOnUpstreamFixtures(t *testing.T) {
	for setting, most := range map[string]struct{ falseHealthy, stuck float64 }{
		`[{match: "*/*"}]`:                      {55, 4},
		`[{match: "*/*", waitForStatus: true}]`: {40, 100},
	} {
		checks := healthcheck.For(map[string]appv1.ResourceOverride{healthmatch.GenericKey: {HealthLua: setting}})
		ofHealthy, ofUnhealthy := map[health.HealthStatusCode]float64{}, map[health.HealthStatusCode]float64{}
		var healthy, unhealthy float64
		for label, objects := range labelledFixtures(t) {
			for _, obj := range objects {
				hideFromScripts(obj)
				result := checks.Judge(obj)
				require.NoError(t, result.Err)
				require.True(t, result.Check.IsGeneric(), result.Check)
				// To a wave, no health is Healthy.
				status := cmp.Or(result.Status, &health.HealthStatus{Status: health.HealthStatusHealthy}).Status
				if label == health.HealthStatusHealthy {
					healthy++
					ofHealthy[status]++
				} else {
					unhealthy++
					ofUnhealthy[status]++
				}
			}
		}
		falseHealthy := 100 * ofUnhealthy[health.HealthStatusHealthy] / unhealthy
		falseDegraded := 100 * ofHealthy[health.HealthStatusDegraded] / healthy
		stuck := 100 * (ofHealthy[health.HealthStatusProgressing] + ofHealthy[health.HealthStatusSuspended]) / healthy
		t.Logf("%s: of %.0f unhealthy, %.1f%% read Healthy; of %.0f healthy, %.1f%% read Degraded and %.1f%% hold a wave",
			setting, unhealthy, falseHealthy, healthy, falseDegraded, stuck)
		assert.LessOrEqual(t, falseHealthy, most.falseHealthy, setting)
		assert.LessOrEqual(t, falseDegraded, 0.5, setting)
		assert.LessOrEqual(t, stuck, most.stuck, setting)
	}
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
