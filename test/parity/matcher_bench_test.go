package parity

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/fake"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/common"
	"github.com/argoproj/argo-cd/v3/util/lua"
	"github.com/argoproj/argo-cd/v3/util/settings"
)

// forEachCase gives run a function that parses argocd-cm anew, as a refresh does, and a resource.
func forEachCase(b *testing.B, run func(b *testing.B, load func() overrides, obj *unstructured.Unstructured)) {
	b.Helper()
	for _, wildcards := range []int{0, 20, 200, 2000} {
		var customizations strings.Builder
		entry := func(key string) {
			fmt.Fprintf(&customizations, "%q:\n  health.lua: |\n    return {status = \"Healthy\", message = %[1]q}\n", key)
		}
		entry("example.com/Widget")
		for i := range wildcards {
			entry(fmt.Sprintf("*.provider%d.example.com/*", i))
		}
		manager := settings.NewSettingsManager(b.Context(), fake.NewClientset(&corev1.ConfigMap{
			Name: common.ArgoCDConfigMapName, Namespace: "argocd", Labels: map[string]string{"app.kubernetes.io/part-of": "argocd"},
			Data: map[string]string{"resource.customizations": customizations.String()},
		}), "argocd")
		load := func() overrides {
			loaded, err := manager.GetResourceOverrides()
			require.NoError(b, err)
			return loaded
		}

		resources := map[string]*unstructured.Unstructured{"none": object("", "ConfigMap"), "exact": object("example.com", "Widget")}
		if wildcards > 0 {
			resources["wildcard"] = object("s3.provider7.example.com", "Bucket")
		}
		for _, match := range slices.Sorted(maps.Keys(resources)) {
			b.Run(fmt.Sprintf("keys=%d/match=%s", wildcards, match), func(b *testing.B) { run(b, load, resources[match]) })
		}
	}
}

// BenchmarkLookup finds the script for a resource of a kind that was seen before.
func BenchmarkLookup(b *testing.B) {
	forEachCase(b, func(b *testing.B, load func() overrides, obj *unstructured.Unstructured) {
		b.Helper()
		stock, ours := lua.VM{ResourceOverrides: load()}, healthcheck.For(load())
		beside(b,
			func() { _, _, _ = stock.GetHealthScript(obj) },
			func() { ours.Matcher().Match(obj.GroupVersionKind().GroupKind()) })
	})
}

// BenchmarkRefresh is all that a refresh of an Application with one resource does for health: it loads the overrides
// and judges the resource.
func BenchmarkRefresh(b *testing.B) {
	forEachCase(b, func(b *testing.B, load func() overrides, obj *unstructured.Unstructured) {
		b.Helper()
		beside(b,
			func() { _, _ = health.GetResourceHealth(obj, lua.ResourceHealthOverrides(load())) },
			func() { _, _ = health.GetResourceHealth(obj, healthcheck.For(load()).Judge(obj)) })
	})
}

// BenchmarkJudgeOne is BenchmarkRefresh without the loading, which is the same for both and hides their difference.
func BenchmarkJudgeOne(b *testing.B) {
	forEachCase(b, func(b *testing.B, load func() overrides, obj *unstructured.Unstructured) {
		b.Helper()
		// As in a refresh, the settings are equal to the compiled ones but share no memory with them.
		healthcheck.For(load()).Matcher()
		loaded := load()
		beside(b,
			func() { _, _ = health.GetResourceHealth(obj, lua.ResourceHealthOverrides(loaded)) },
			func() { _, _ = health.GetResourceHealth(obj, healthcheck.For(loaded).Judge(obj)) })
	})
}
