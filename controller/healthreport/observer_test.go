package healthreport

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	log "github.com/sirupsen/logrus"
	"github.com/sirupsen/logrus/hooks/test"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// The metrics are global, so these tests do not run in parallel.

type overrides = map[string]appv1.ResourceOverride

func object(apiVersion, kind string, spec any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": "ns", "name": "x"}, "spec": spec}}
}

func newObserver(overrides overrides, level log.Level) (*Observer, *test.Hook) {
	failureLog = newQuietLog()
	failureCounter.Reset()
	logger, logs := test.NewNullLogger()
	logger.SetLevel(level)
	return Observe(overrides, log.NewEntry(logger)), logs
}

// samples maps the label values of each series to its count, and sums the time in a histogram.
func samples(t *testing.T, name string) (counts map[string]float64, seconds float64) {
	t.Helper()
	registry := prometheus.NewPedanticRegistry()
	Register(registry)
	families, err := registry.Gather()
	require.NoError(t, err)
	counts = map[string]float64{}
	for _, family := range families {
		if family.GetName() != name {
			continue
		}
		for _, metric := range family.GetMetric() {
			var values []string
			for _, label := range metric.GetLabel() {
				values = append(values, label.GetValue())
			}
			counts[strings.Join(values, " from ")] = metric.GetCounter().GetValue() + float64(metric.GetHistogram().GetSampleCount())
			seconds += metric.GetHistogram().GetSampleSum()
		}
	}
	return counts, seconds
}

func TestEachEvaluationIsCountedOnce(t *testing.T) {
	observer, _ := newObserver(overrides{"a.io/*": {HealthLua: `return {status = obj.spec}`}, "b.io/*": {HealthLua: `error("boom")`}, "Service": {HealthLua: "return nil"}}, log.InfoLevel)
	cases := map[*unstructured.Unstructured]string{
		object("a.io/v1", "Widget", "made up"):       "Unknown",
		object("b.io/v1", "Widget", nil):             "Error",
		object("batch/v1", "Job", nil):               "Progressing",
		object("v1", "Service", nil):                 "Healthy",
		object("apps/v1", "Deployment", "malformed"): "Error",
		object("v1", "ConfigMap", nil):               "None",
	}
	for _, status := range []string{"Healthy", "Progressing", "Suspended", "Degraded", "Missing", "Unknown"} {
		cases[object("a.io/v1", "Widget", status)] = status
	}
	for obj, outcome := range cases {
		want, secondsBefore := samples(t, "argocd_health_check_duration_seconds")
		want[outcome]++

		_, _ = health.GetResourceHealth(obj, observer)

		counted, _ := samples(t, "argocd_health_check_total")
		assert.Equal(t, want, counted, obj)
		timed, seconds := samples(t, "argocd_health_check_duration_seconds")
		assert.Equal(t, want, timed, obj)
		if obj.GetKind() == "Widget" {
			assert.Greater(t, seconds, secondsBefore)
		}
	}
}

func TestFailuresAreLabelledByCheckUntilItsKeyIsRemoved(t *testing.T) {
	broken := appv1.ResourceOverride{HealthLua: `error("boom")`}
	observer, _ := newObserver(overrides{"a.io/*": broken, "b.io/Widget": broken, "apps/Deployment": {HealthLua: "return nil"}}, log.InfoLevel)
	for i := range 50 {
		_, _ = observer.GetResourceHealth(object("a.io/v1", fmt.Sprint("Kind", i), nil))
	}
	_, _ = observer.GetResourceHealth(object("b.io/v1", "Widget", nil))
	_, _ = observer.GetResourceHealth(object("apps/v1", "Deployment", "malformed"))
	counts, _ := samples(t, "argocd_health_check_failures_total")
	assert.Equal(t, map[string]float64{"a.io/* from wildcard override": 50, "b.io/Widget from override": 1, "apps/Deployment from Go check": 1}, counts)

	ForgetRemovedKeys(overrides{"a.io/*": broken, "b.io/Widget": {Actions: "kept"}})
	counts, _ = samples(t, "argocd_health_check_failures_total")
	assert.Equal(t, []string{"a.io/* from wildcard override", "apps/Deployment from Go check"}, slices.Sorted(maps.Keys(counts)))

	ForgetRemovedKeys(nil)
	assert.Equal(t, 1, testutil.CollectAndCount(failureCounter))
	assert.Empty(t, failedKeys.set)
}

func TestMetricsFollowPrometheusConventions(t *testing.T) {
	failureCounter.WithLabelValues("source", "key")
	for _, collector := range []prometheus.Collector{checkCounter, checkHistogram, failureCounter} {
		problems, err := testutil.CollectAndLint(collector)
		require.NoError(t, err)
		assert.Empty(t, problems)
	}
}

func TestDebugLineNamesTheWinner(t *testing.T) {
	observer, logs := newObserver(overrides{"*/*": {HealthLua: `error("boom")`}, "*/Widget": {HealthLua: `return {status = "Healthy"}`}}, log.DebugLevel)
	_, _ = observer.GetResourceHealth(object("a.io/v1", "Widget", nil))
	assert.Equal(t, log.DebugLevel, logs.LastEntry().Level)
	assert.Equal(t, log.Fields{
		"group": "a.io", "kind": "Widget", "namespace": "ns", "name": "x", "source": "wildcard override", "key": "*/Widget", "outcome": "Healthy",
	}, logs.LastEntry().Data)

	_, _ = observer.GetResourceHealth(object("a.io/v1", "Gadget", nil))
	assert.EqualError(t, logs.LastEntry().Data[log.ErrorKey].(error), `wildcard override "*/*": <string>:1: boom`)
}

func TestDebugLineNamesTheGoCheckThatDecided(t *testing.T) {
	observer, logs := newObserver(overrides{"Service": {HealthLua: "return nil"}}, log.DebugLevel)
	observer.Judge(object("v1", "Service", nil))
	assert.Equal(t, "Go check", logs.LastEntry().Data["source"])
}

func TestRepeatedFailureIsLoggedOnce(t *testing.T) {
	observer, logs := newObserver(overrides{"*/*": {HealthLua: `error("boom")`}}, log.InfoLevel)
	for range 10 {
		_, err := observer.GetResourceHealth(object("a.io/v1", "Widget", nil))
		require.Error(t, err)
	}
	require.Len(t, logs.Entries, 1)
	assert.Equal(t, `failed to get resource health for "Widget" with name "x" in namespace "ns": wildcard override "*/*": <string>:1: boom`, logs.LastEntry().Message)
}

func TestObservingAllocatesNothing(t *testing.T) {
	observer, _ := newObserver(nil, log.InfoLevel)
	configMap := object("v1", "ConfigMap", nil)
	assert.InDelta(t, testing.AllocsPerRun(100, func() { observer.checks.Judge(configMap) }), testing.AllocsPerRun(100, func() { observer.Judge(configMap) }), 0)
}
