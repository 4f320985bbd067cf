package operators

import (
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

// Each resource was written at noon, and has a condition from the day before.
func TestGraceOfAConditionThatKeepsAnOldTime(t *testing.T) {
	t.Parallel()
	const (
		metadata = "metadata: {generation: 2, managedFields: [{time: '2026-03-02T12:00:00Z'}]}, "
		old      = "lastTransitionTime: '2026-03-01T12:00:00Z', "
		budget   = "apiVersion: policy/v1, kind: PodDisruptionBudget, status: {conditions: [{" + old + "status: 'False', reason: SyncFailed}], "
		cloneSet = "apiVersion: apps.kruise.io/v1alpha1, kind: CloneSet, spec: {replicas: 3, updateStrategy: {partition: 2}}, " +
			"status: {observedGeneration: 2, updateRevision: web-2, replicas: 3, expectedUpdatedReplicas: 1, conditions: [{" + old
	)
	noon := time.Date(2026, time.March, 2, 12, 0, 0, 0, time.UTC)
	for text, atNoon := range map[string]health.HealthStatusCode{
		budget + "currentHealthy: 1, desiredHealthy: 1}": health.HealthStatusProgressing,
		budget + "currentHealthy: 2, desiredHealthy: 1}": health.HealthStatusDegraded,

		cloneSet + "type: FailedUpdate, status: 'True'}]}":                                               health.HealthStatusProgressing,
		cloneSet + "reason: ProgressDeadlineExceeded, message: CloneSet revision web-1 has timed out}]}": health.HealthStatusProgressing,
		cloneSet + "reason: ProgressDeadlineExceeded, message: CloneSet revision web-2 has timed out}]}": health.HealthStatusDegraded,
	} {
		obj := &unstructured.Unstructured{}
		require.NoError(t, yaml.Unmarshal([]byte("{"+metadata+text+"}"), obj))
		assert.Equal(t, atNoon, shown(ours.JudgeAt(obj, noon), obj), text)
		assert.Equal(t, health.HealthStatusDegraded, shown(ours.JudgeAt(obj, noon.Add(time.Hour)), obj), text)
	}
}
