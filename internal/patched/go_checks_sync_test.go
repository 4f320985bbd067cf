package patched

import (
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/util/lua/healthcheck"
)

// The fix for an autoscaler is mostly in another resource. Only what stock fails a sync for may do so at once.
func TestSyncWaitsForAnAutoscalerThatStockLetsPass(t *testing.T) {
	for reason, want := range map[string]health.HealthStatusCode{
		"AmbiguousSelector": "Healthy", "FailedGetContainerResourceMetric": "Progressing", "FailedGetResourceMetric": "Degraded",
	} {
		hpa := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, status: {conditions: [
			{type: ScalingActive, status: "False", lastTransitionTime: "2020-01-01T00:00:00Z", reason: `+reason+`}]}}`), hpa))
		checks := healthcheck.For(nil).WithGoChecks(GoCheck)
		assert.Equal(t, health.HealthStatusDegraded, checks.Judge(hpa).Status.Status, reason)
		assert.Equal(t, want, checks.InSync(time.Now()).Judge(hpa).Status.Status, reason)
	}
}
