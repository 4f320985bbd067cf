package healthjudge

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func object(apiVersion, kind string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: map[string]any{"apiVersion": apiVersion, "kind": kind, "metadata": map[string]any{"namespace": "ns", "name": "x"}}}
}

func everything(script string) map[string]appv1.ResourceOverride {
	return map[string]appv1.ResourceOverride{"*": {HealthLua: script}}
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
