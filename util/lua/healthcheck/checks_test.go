package healthcheck

import (
	"maps"
	"strconv"
	"sync"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// The latest matcher is shared across the process, so these tests do not run in parallel.

type overrides = map[string]appv1.ResourceOverride

func object(group, kind string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	obj.SetGroupVersionKind(schema.GroupVersionKind{Group: group, Version: "v1", Kind: kind})
	return obj
}

func verdict(checks *Checks, obj *unstructured.Unstructured) (*health.HealthStatus, error) {
	result := checks.Judge(obj)
	return result.Status, result.Err
}

func saying(message string) appv1.ResourceOverride {
	return appv1.ResourceOverride{HealthLua: `return {status = "Healthy", message = ` + message + `}`}
}

func TestJudgeRunsTheWinnerWithItsOwnFlag(t *testing.T) {
	open := saying(`"open " .. type(string)`)
	open.UseOpenLibs = true
	checks := For(overrides{"*/*": open, "*.io/*": saying(`"closed " .. type(string)`), "a.io/*": {UseOpenLibs: true}})
	for group, want := range map[string]string{"a.io": "closed nil", "a.com": "open table"} {
		status, err := verdict(checks, object(group, "Widget"))
		require.NoError(t, err)
		assert.Equal(t, want, status.Message)
	}
}

func TestExactKeyShortcutEqualsTheMatcher(t *testing.T) {
	settings := overrides{"a/Exact": {HealthLua: "exact", UseOpenLibs: true}, "Pod": {HealthLua: "core"}, "a/Scriptless": {UseOpenLibs: true}, "*": {HealthLua: "any"}}
	for _, gk := range []schema.GroupKind{{Group: "a", Kind: "Exact"}, {Kind: "Pod"}, {Group: "a", Kind: "Scriptless"}, {Group: "a", Kind: "Pod"}} {
		assert.Equal(t, For(settings).Matcher().Match(gk), For(settings).CheckFor(object(gk.Group, gk.Kind)))
	}
}

func TestKindsWithNoScriptAreLeftToGo(t *testing.T) {
	checks := For(overrides{"apps/*": {HealthLua: "return nil"}})
	assert.Equal(t, healthmatch.SourceGo, checks.Matcher().Match(schema.GroupKind{Kind: "Pod"}).Source)
	assert.Zero(t, checks.Matcher().Match(schema.GroupKind{Kind: "ConfigMap"}))
}

func TestCompositesAreJudged(t *testing.T) {
	composite := object("acme.io", "Database")
	composite.SetFinalizers([]string{"composite.apiextensions.crossplane.io"})
	status, err := verdict(For(nil), composite)
	require.NoError(t, err)
	assert.Equal(t, health.HealthStatusProgressing, status.Status)
	assert.Equal(t, healthmatch.SourceComposite, For(nil).Explain(composite).Winner.Source)
}

func TestWarmLookupDoesNotAllocate(t *testing.T) {
	checks, obj := For(overrides{"*.io/*": saying(`""`)}), object("rbac.example.com", "Role")
	assert.Zero(t, testing.AllocsPerRun(100, func() { checks.Judge(obj) }))
}

func TestMatcherIsSharedWhileHealthSettingsAreEqual(t *testing.T) {
	for name, tt := range map[string]struct {
		edit   func(overrides)
		reused bool
	}{
		"nothing":         {func(overrides) {}, true},
		"another field":   {func(o overrides) { o["a/*"] = appv1.ResourceOverride{HealthLua: "a", Actions: "x"} }, true},
		"a script":        {func(o overrides) { o["a/*"] = appv1.ResourceOverride{HealthLua: "b"} }, false},
		"a flag":          {func(o overrides) { o["a/*"] = appv1.ResourceOverride{HealthLua: "a", UseOpenLibs: true} }, false},
		"an added key":    {func(o overrides) { o["c/*"] = o["a/*"] }, false},
		"a removed key":   {func(o overrides) { delete(o, "a/*") }, false},
		"an empty rename": {func(o overrides) { o["c/*"] = o["b/*"]; delete(o, "b/*") }, false},
	} {
		settings := overrides{"a/*": {HealthLua: "a"}, "b/*": {}}
		before := For(settings).Matcher()
		tt.edit(settings)
		assert.Equal(t, tt.reused, before == For(settings).Matcher(), "after editing %s in place", name)
		assert.Same(t, For(settings).Matcher(), For(maps.Clone(settings)).Matcher())
		assert.Equal(t, "a", before.Match(schema.GroupKind{Group: "a", Kind: "B"}).Script, "an earlier matcher keeps its settings")
	}
}

func TestForLogsABadKeyOncePerSettingsChange(t *testing.T) {
	logs := test.NewGlobal()
	for change := range 3 {
		var workers sync.WaitGroup
		for range 8 {
			workers.Go(func() {
				For(overrides{"[": saying(strconv.Itoa(change))}).Matcher().Match(schema.GroupKind{Kind: "Pod"})
			})
		}
		workers.Wait()
		assert.Len(t, logs.AllEntries(), change+1)
	}
}

func TestForNeverMixesConcurrentSettings(t *testing.T) {
	var workers sync.WaitGroup
	for worker := range 8 {
		workers.Go(func() {
			want := strconv.Itoa(worker % 2)
			for range 50 {
				status, err := verdict(For(overrides{"*": saying(strconv.Quote(want))}), object("", "Pod"))
				assert.Equal(t, &health.HealthStatus{Status: health.HealthStatusHealthy, Message: want}, status, "error: %v", err)
			}
		})
	}
	workers.Wait()
}
