package healthjudge

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/lua"
)

func object(apiVersion, kind string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": "ns", "name": "x"}}}
}

func everything(script string) map[string]appv1.ResourceOverride {
	return map[string]appv1.ResourceOverride{"*": {HealthLua: script}}
}

func TestVerdictsAreThoseOfResourceHealthOverrides(t *testing.T) {
	t.Parallel()
	for _, script := range []string{"", "return nil", `return {status = "Suspended", message = "m"}`, `return {status = "Degraded", deletionMessage = "stuck"}`} {
		for _, obj := range []*unstructured.Unstructured{object("v1", "ConfigMap"), object("batch/v1", "Job"), object("v1", "Service")} {
			for _, deletedAt := range []*metav1.Time{nil, new(metav1.Now())} {
				obj.SetDeletionTimestamp(deletedAt)
				want, err := health.GetResourceHealth(obj, lua.ResourceHealthOverrides(everything(script)))
				require.NoError(t, err)
				got, err := health.GetResourceHealth(obj, For(everything(script)))
				require.NoError(t, err)
				assert.Equal(t, want, got, "script %q on %v", script, obj)
			}
		}
	}
}

func TestFailureNamesTheCheck(t *testing.T) {
	t.Parallel()
	const unreadable = "failed to convert unstructured Deployment to typed: cannot restore struct from: string"
	for _, tt := range []struct{ script, check, cause string }{
		{`error("boom")`, `wildcard override "*"`, "<string>:1: boom"},
		{"", `Go check "apps/Deployment"`, unreadable},
		{"return nil", `Go check "apps/Deployment"`, unreadable},
	} {
		deployment := object("apps/v1", "Deployment")
		deployment.Object["spec"] = "malformed"

		status, err := health.GetResourceHealth(deployment, For(everything(tt.script)))

		require.Error(t, err)
		assert.Equal(t, &health.HealthStatus{Status: health.HealthStatusUnknown, Message: tt.check + ": " + tt.cause}, status)
		failure := Failure(deployment, err)
		assert.Equal(t, healthreport.Resource{Group: "apps", Kind: "Deployment", Namespace: "ns", Name: "x"}, failure.Resource)
		assert.Equal(t, tt.check, failure.Check)
		assert.EqualError(t, failure.Err, status.Message)
	}
}

func TestLongErrorIsCutInTheMessageOnly(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("é", maxMessageLength)
	obj := object("v1", "ConfigMap")

	status, err := health.GetResourceHealth(obj, For(everything(`error("`+long+`")`)))

	assert.Equal(t, maxMessageLength+len("..."), utf8.RuneCountInString(status.Message))
	assert.True(t, strings.HasSuffix(status.Message, "é..."))
	assert.ErrorContains(t, Failure(obj, err).Err, long)
}
