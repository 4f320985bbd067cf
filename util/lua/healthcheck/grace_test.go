package healthcheck

import (
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

var noon = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

func gracedWidget(t *testing.T, metadata string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: a.io/v1, kind: Widget, metadata: {`+metadata+`},
		status: {status: Degraded, message: down, since: "2026-03-02T11:55:00Z"}}`), obj))
	return obj
}

func TestGrace(t *testing.T) {
	t.Parallel()
	const (
		created = `creationTimestamp: "2026-03-02T11:51:00Z"`
		written = created + `, managedFields: [{time: "2026-03-02T11:53:00Z"}, {}, {time: "2026-03-02T11:52:00Z"}]`
	)
	grace := func(value string) string { return `annotations: {` + AnnotationGrace + `: "` + value + `"}` }
	for _, tt := range []struct {
		name, since, metadata string
		// left is of the grace, at noon.
		left time.Duration
	}{
		{"a recent time", `"2026-03-02T11:55:00Z"`, written, 5 * time.Minute},
		{"another zone, and a fraction", `"2026-03-02T13:55:00.25+02:00"`, written, 5 * time.Minute},
		{"ten minutes ago", `"2026-03-02T11:50:00Z"`, written, 0},
		{"the last write", "true", written, 3 * time.Minute},
		{"creation", "true", created, time.Minute},
		{"a time that was never set", `"0001-01-01T00:00:00Z"`, written, 3 * time.Minute},
		{"a time in the future", `"2200-01-01T00:00:00Z"`, written, 3 * time.Minute},
		{"a longer grace", `"2026-03-02T11:40:00Z"`, grace("30m"), 10 * time.Minute},
		{"no grace", "true", grace("0"), 0},
		{"nil", "nil", written, 0},
		{"false", "false", written, 0},
		{"other text", `"yesterday"`, written, 0},
		{"a table", "{1}", written, 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			checks := For(map[string]appv1.ResourceOverride{"a.io/Widget": {HealthLua: `return {status = "Degraded", message = "down", since = ` + tt.since + `}`}})
			obj, degraded := gracedWidget(t, tt.metadata), &health.HealthStatus{Status: health.HealthStatusDegraded, Message: "down"}
			if tt.left > 0 {
				result := checks.JudgeAt(obj, noon)
				assert.Equal(t, &health.HealthStatus{Status: health.HealthStatusProgressing, Message: "down"}, result.Status)
				assert.Equal(t, tt.left, result.Expires.Sub(noon))
			}
			assert.Equal(t, degraded, checks.JudgeAt(obj, time.Time{}).Status)
			result := checks.JudgeAt(obj, noon.Add(tt.left))
			assert.Equal(t, Result{Status: degraded, Check: result.Check, Since: result.Since}, result)
		})
	}
}

func TestGraceOfOtherResults(t *testing.T) {
	t.Parallel()
	const failure = `return {status = "Degraded", message = "down", since = true}`
	judge := func(script, metadata string) Result {
		overrides := map[string]appv1.ResourceOverride{"a.io/Widget": {HealthLua: script}, "*/*": {HealthLua: "return obj.status"}}
		return For(overrides).JudgeAt(gracedWidget(t, metadata), noon)
	}

	assert.Equal(t, health.HealthStatusHealthy, judge(`return {status = "Healthy", since = true}`, "").Status.Status)

	unborn := judge(failure, "")
	assert.Equal(t, health.HealthStatusProgressing, unborn.Status.Status)
	assert.Zero(t, unborn.Expires)

	asked := judge("return nextHealth()", "")
	assert.Equal(t, health.HealthStatusProgressing, asked.Status.Status)
	assert.Equal(t, 5*time.Minute, asked.Expires.Sub(noon))

	for _, typo := range []string{"30", "-5m", ""} {
		result := judge(failure, `creationTimestamp: "2026-03-02T11:51:00Z", annotations: {`+AnnotationGrace+`: "`+typo+`"}`)
		assert.Equal(t, `down (argocd.argoproj.io/health-grace is ignored: "`+typo+`" is not a duration such as 30m)`, result.Status.Message)
		assert.Equal(t, time.Minute, result.Expires.Sub(noon))
	}
}

func TestGraceEndsTheStaleGuard(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		group, kind, ready string
		want               health.HealthStatusCode
	}{
		{"cert-manager.io", "Issuer", "False", "Degraded"},
		{"cert-manager.io", "Issuer", "True", "Progressing"},
		{"trust.cert-manager.io", "Bundle", "True", "Healthy"},
	} {
		obj := atGeneration3(t, tt.group, tt.kind, `metadata: {generation: 3, managedFields: [
			{time: "2026-03-02T11:55:00Z"}, {time: "2026-03-02T11:59:00Z", subresource: status}]}, status: {conditions: [
			{type: Ready, status: "`+tt.ready+`", observedGeneration: 2}, {type: Synced, status: "`+tt.ready+`", observedGeneration: 2}]}`)
		atFirst := For(nil).JudgeAt(obj, noon)
		assert.Equal(t, health.HealthStatusProgressing, atFirst.Status.Status, tt)
		assert.Equal(t, tt.want != "Progressing", atFirst.Expires.Equal(noon.Add(5*time.Minute)), tt)
		assert.Equal(t, tt.want, For(nil).JudgeAt(obj, noon.Add(5*time.Minute)).Status.Status, tt)
	}
}
