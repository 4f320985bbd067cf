package e2e

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
)

const fuseFailures = `argocd_health_check_failures_total{key="*/Fuse",source="wildcard override"}`

// scrape maps each of the health series, as the page writes it, to its value.
func scrape(t *testing.T) map[string]float64 {
	t.Helper()
	page, err := argo.Metrics(t.Context())
	require.NoError(t, err)
	series := map[string]float64{}
	for _, sample := range regexp.MustCompile(`(?m)^(argocd_health_.*) (\S+)$`).FindAllStringSubmatch(page, -1) {
		series[sample[1]], err = strconv.ParseFloat(sample[2], 64)
		require.NoError(t, err)
	}
	return series
}

func TestMetricsCountChecks(t *testing.T) {
	scenario(t)
	others := always("*/Widget", "Suspended")
	// The Go check of a Workflow finds it Progressing.
	app := deploy(t, blownFuses+others, fuse("fuse", "")+widget+manifest("argoproj.io/v1alpha1", "Workflow", "workflow", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	before := scrape(t)

	_, err := app.Refresh(t.Context())
	require.NoError(t, err)

	after := scrape(t)
	for _, series := range []string{
		fuseFailures,
		`argocd_health_check_total{outcome="Progressing"}`,
		`argocd_health_check_total{outcome="Error"}`,
		`argocd_health_check_total{outcome="Suspended"}`,
		`argocd_health_check_duration_seconds_count{outcome="Suspended"}`,
		`argocd_health_check_duration_seconds_sum{outcome="Suspended"}`,
	} {
		assert.Greater(t, after[series], before[series], series)
	}
	for series := range after {
		assert.NotContains(t, series, app.Name)
		assert.NotContains(t, series, "example.com/Fuse", "no key names that kind")
	}

	require.NoError(t, argo.SetOverrides(t.Context(), others))
	assert.NotContains(t, scrape(t), fuseFailures)
}

// TestMetricsCountChecks shows that fuseFailures is served.
func TestAlertRuleUsesServedMetrics(t *testing.T) {
	rules, err := os.ReadFile("../../examples/prometheus/health-checks.rules.yaml")
	require.NoError(t, err)

	served, _, _ := strings.Cut(fuseFailures, "{")
	assert.Equal(t, []string{served}, regexp.MustCompile(`argocd_\w+`).FindAllString(string(rules), -1))
	labels := regexp.MustCompile(`\$labels\.(\w+)`).FindAllStringSubmatch(string(rules), -1)
	require.NotEmpty(t, labels)
	for _, label := range labels {
		assert.Contains(t, fuseFailures, label[1]+"=")
	}
}

func TestFailingCheckDoesNotFloodTheLog(t *testing.T) {
	scenario(t)
	app := deploy(t, blownFuses, fuse("fuse", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	warnings := func() int { return countLogs(t, "warning", "app-namespace", app.Name, "*/Fuse") }
	require.NoError(t, fixture.Await(t.Context(), "the warning", func() (bool, error) { return warnings() > 0, nil }))

	for range 10 {
		_, err := app.Refresh(t.Context())
		require.NoError(t, err)
	}

	assert.Equal(t, 1, warnings())
}
