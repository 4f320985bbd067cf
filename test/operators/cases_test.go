package operators

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/patched"
	"argocd-health/test/builtins"
)

// ours has the patched scripts, the guard against a stale status and the grace together.
var ours = patched.For(nil)

// shown returns the status that Argo CD shows for obj, or "" if it has no health.
func shown(checks health.HealthOverride, obj *unstructured.Unstructured) health.HealthStatusCode {
	verdict, _ := health.GetResourceHealth(obj, checks) // A check that fails gives Unknown.
	if verdict == nil {
		return ""
	}
	return verdict.Status
}

func TestCases(t *testing.T) {
	t.Parallel()
	cases, err := builtins.Load("testdata/*/*.yaml")
	require.NoError(t, err)
	for _, c := range cases {
		assert.Contains(t, c.Allowed, shown(ours.Judge(c.Object), c.Object), c.File)
	}
}

// Stock's scripts fail on these, or give a blank status.
func TestNewResourcesAreProgressing(t *testing.T) {
	t.Parallel()
	for status, kinds := range map[string][]string{
		"": {
			"apiextensions.k8s.io/CustomResourceDefinition", "apps.kruise.io/AdvancedCronJob", "core.humio.com/HumioCluster",
			"lifecycle.keptn.sh/KeptnAppVersion", "lifecycle.keptn.sh/KeptnEvaluation", "lifecycle.keptn.sh/KeptnTask",
			"lifecycle.keptn.sh/KeptnWorkloadInstance", "lifecycle.keptn.sh/KeptnWorkloadVersion",
			"metrics.keptn.sh/Analysis", "metrics.keptn.sh/KeptnMetric",
			"postgresql.cnpg.io/Cluster", "rollouts.kruise.io/Rollout", "spot.io/SpotDeployment",
		},
		"status: {}": {
			"apps.kruise.io/CloneSet", "apps.kruise.io/DaemonSet", "apps.kruise.io/StatefulSet",
			"argoproj.io/AnalysisRun", "argoproj.io/Experiment", "argoproj.io/Rollout",
			"flagger.app/Canary", "gateway.networking.k8s.io/ListenerSet", "kubernetes-client.io/ExternalSecret",
			"psmdb.percona.com/PerconaServerMongoDB", "sparkoperator.k8s.io/SparkApplication", "spot.io/SpotDeployment",
		},
		`status: {phase: ""}`:                             {"argoproj.io/AnalysisRun"},
		"status: {conditions: []}":                        {"external-secrets.io/ClusterExternalSecret"},
		"status: {phase: Progressing}":                    {"flagger.app/Canary"},
		"status: {state: initializing}":                   {"psmdb.percona.com/PerconaServerMongoDB"},
		"status: {observedGeneration: 1, phase: Initial}": {"rollouts.kruise.io/Rollout"},
	} {
		for _, groupKind := range kinds {
			group, kind, _ := strings.Cut(groupKind, "/")
			text := fmt.Sprintf("{apiVersion: %s/v1, kind: %s, metadata: {generation: 1}, spec: {}, %s}", group, kind, status)
			obj := &unstructured.Unstructured{}
			require.NoError(t, yaml.Unmarshal([]byte(text), obj))
			// With no grace, which would make a Degraded look Progressing.
			assert.Equal(t, health.HealthStatusProgressing, shown(ours.JudgeAt(obj, time.Time{}), obj), text)
		}
	}
}
