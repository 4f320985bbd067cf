package healthcheck

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argoproj/argo-cd/v3/util/lua"
)

func everything(script string) overrides {
	return overrides{"*": {HealthLua: script}}
}

func TestJudgeSaysWhichCheckDecided(t *testing.T) {
	const none, script, goCheck = "no check", `wildcard override "*"`, `Go check "Service"`
	for _, tt := range []struct {
		kind, script    string
		status          *health.HealthStatus
		check, declined string
	}{
		{"ConfigMap", "", nil, none, none},
		{"ConfigMap", "return nil", nil, script, none},
		{"Service", `return {status = "Suspended"}`, &health.HealthStatus{Status: health.HealthStatusSuspended}, script, none},
		{"Service", "", &health.HealthStatus{Status: health.HealthStatusHealthy}, goCheck, none},
		{"Service", "return nil", &health.HealthStatus{Status: health.HealthStatusHealthy}, goCheck, script},
	} {
		result := For(everything(tt.script)).Judge(object("", tt.kind))

		require.NoError(t, result.Err)
		assert.Equal(t, tt.status, result.Status, tt)
		assert.Equal(t, tt.check, result.Check.String(), tt)
		assert.Equal(t, tt.declined, result.Declined.String(), tt)
	}
}

func TestVerdictsAreThoseOfResourceHealthOverrides(t *testing.T) {
	for _, script := range []string{"", "return nil", `return {status = "Suspended", message = "m"}`, `return {status = "Degraded", deletionMessage = "stuck"}`} {
		for _, obj := range []*unstructured.Unstructured{object("", "ConfigMap"), object("batch", "Job"), object("", "Service")} {
			for _, deletedAt := range []*metav1.Time{nil, new(metav1.Now())} {
				obj.SetDeletionTimestamp(deletedAt)
				want, err := health.GetResourceHealth(obj, lua.ResourceHealthOverrides(everything(script)))
				require.NoError(t, err)
				got, err := health.GetResourceHealth(obj, For(everything(script)).Judge(obj))
				require.NoError(t, err)
				assert.Equal(t, want, got, "script %q on %v", script, obj)
			}
		}
	}
}

func TestFailureNamesTheCheck(t *testing.T) {
	const unreadable = "failed to convert unstructured Deployment to typed: cannot restore struct from: string"
	for _, tt := range []struct{ script, check, cause string }{
		{`error("boom")`, `wildcard override "*"`, "<string>:1: boom"},
		{"", `Go check "apps/Deployment"`, unreadable},
		{"return nil", `Go check "apps/Deployment"`, unreadable},
	} {
		deployment := object("apps", "Deployment")
		deployment.Object["spec"] = "malformed"

		result := For(everything(tt.script)).Judge(deployment)
		shown, err := health.GetResourceHealth(deployment, result)

		require.ErrorIs(t, err, result.Err)
		assert.Nil(t, result.Status)
		assert.Equal(t, tt.check, result.Check.String())
		assert.Equal(t, &health.HealthStatus{Status: health.HealthStatusUnknown, Message: tt.check + ": " + tt.cause}, shown)
	}
}

func TestGoCheckThatPanicsFails(t *testing.T) {
	_, err := runGoCheck(func(*unstructured.Unstructured) (*health.HealthStatus, error) { panic("nil map") }, object("", "Pod"))
	require.ErrorIs(t, err, ErrCrashed)
	assert.EqualError(t, err, "the check crashed: nil map")
}

func TestLongErrorIsCutInTheMessageOnly(t *testing.T) {
	long := strings.Repeat("é", maxMessageLength)
	obj := object("", "ConfigMap")

	result := For(everything(`error("` + long + `")`)).Judge(obj)
	shown, _ := health.GetResourceHealth(obj, result)

	assert.Equal(t, maxMessageLength+len("..."), utf8.RuneCountInString(shown.Message))
	assert.True(t, strings.HasSuffix(shown.Message, "é..."))
	assert.ErrorContains(t, result.Err, long)
}
