// Package unscripted holds the default generic check to its targets, on objects of kinds that have no script.
package unscripted

import (
	"cmp"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/builtins"
	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	"github.com/argoproj/argo-cd/v3/resource_customizations"
)

var now = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

const day = 24 * time.Hour

// verdictAfter judges an object that has not changed for some time. To a wave, no health is Healthy.
func verdictAfter(t *testing.T, obj *unstructured.Unstructured, age time.Duration) health.HealthStatusCode {
	t.Helper()
	at := now.Add(-age)
	builtins.Date(obj, at)
	obj.SetManagedFields([]metav1.ManagedFieldsEntry{{Time: &metav1.Time{Time: at}}})
	conditions, _, _ := unstructured.NestedFieldNoCopy(obj.Object, "status", "conditions")
	list, _ := conditions.([]any)
	for _, item := range list {
		if condition, ok := item.(map[string]any); ok {
			condition["lastTransitionTime"] = at.Format(time.RFC3339)
		}
	}
	result := healthcheck.For(nil).JudgeAt(obj, now)
	require.NoError(t, result.Err)
	require.Contains(t, []healthmatch.Source{healthmatch.SourceGenericDefault, ""}, result.Check.Source, obj.GetKind())
	return cmp.Or(result.Status, &health.HealthStatus{Status: health.HealthStatusHealthy}).Status
}

// score has the files of the objects, by their labels and then by their verdicts.
type score map[health.HealthStatusCode]map[health.HealthStatusCode][]string

// scoreOf takes what is starting to be new, and the rest to be a day old.
func scoreOf(t *testing.T, cases []builtins.Case) score {
	t.Helper()
	s := score{}
	for _, c := range cases {
		age := day
		if c.Want == health.HealthStatusProgressing {
			age = 0
		}
		if s[c.Want] == nil {
			s[c.Want] = map[health.HealthStatusCode][]string{}
		}
		got := verdictAfter(t, c.Object, age)
		s[c.Want][got] = append(s[c.Want][got], c.File)
	}
	return s
}

func (s score) count(label health.HealthStatusCode) (n int) {
	for _, files := range s[label] {
		n += len(files)
	}
	return n
}

func (s score) requireTargets(t *testing.T, leastSeen float64) {
	t.Helper()
	const healthy, progressing, degraded = health.HealthStatusHealthy, health.HealthStatusProgressing, health.HealthStatusDegraded
	failures, sound, starting := s.count(degraded), s.count(healthy), s.count(progressing)
	seen, holding := failures-len(s[degraded][healthy]), sound-len(s[healthy][healthy])
	t.Logf("of %d failures, %d no longer read Healthy, and %d read Degraded", failures, seen, len(s[degraded][degraded]))
	t.Logf("of %d sound, %d read Degraded, and %d hold a wave", sound, len(s[healthy][degraded]), holding)
	t.Logf("of %d starting, %d read Degraded, and %d hold a wave", starting, len(s[progressing][degraded]), starting-len(s[progressing][healthy]))

	assert.GreaterOrEqual(t, float64(seen)/float64(failures), leastSeen, "missed: %v", s[degraded][healthy])
	assert.Empty(t, s[healthy][degraded])
	assert.Empty(t, s[progressing][degraded])
	assert.LessOrEqual(t, float64(holding)/float64(sound), 0.02, "holding: %v", s[healthy][progressing])
}

func load(t *testing.T) []builtins.Case {
	t.Helper()
	cases, err := builtins.Load(filepath.Join("testdata", "*.yaml"))
	require.NoError(t, err)
	return cases
}

// Run it with -v for the figures.
func TestTargets(t *testing.T) {
	scoreOf(t, load(t)).requireTargets(t, 0.7)
}

func TestStartHoldsAWaveAndNeverFails(t *testing.T) {
	for _, c := range load(t) {
		if c.Want == health.HealthStatusProgressing {
			assert.Equal(t, c.Want, verdictAfter(t, c.Object, 0), c.File)
			assert.NotEqual(t, health.HealthStatusDegraded, verdictAfter(t, c.Object, day), c.File)
		}
	}
}

// Upstream's fixtures are judged as if their kinds had no script.
func TestTargetsOnUpstreamFixtures(t *testing.T) {
	fixtures, err := builtins.Fixtures(resource_customizations.Embedded)
	require.NoError(t, err)
	var cases []builtins.Case
	for _, f := range fixtures {
		// Contour calls this one invalid, and its script overrules that by the message.
		if f.File == "projectcontour.io/HTTPProxy/testdata/parent_child.yaml" {
			f.Want = health.HealthStatusDegraded
		}
		f.Object.SetAPIVersion("hidden.example.com/v1")
		f.Object.SetFinalizers(nil)
		for field := range strings.FieldsSeq("crossplane compositionRef compositionSelector compositionRevisionRef compositionUpdatePolicy compositeDeletePolicy") {
			unstructured.RemoveNestedField(f.Object.Object, "spec", field)
		}
		cases = append(cases, builtins.Case{File: f.File, Object: f.Object, Want: f.Want})
	}
	s := scoreOf(t, cases)
	s.requireTargets(t, 0.6)
	assert.Empty(t, s[health.HealthStatusSuspended][health.HealthStatusDegraded])
}
