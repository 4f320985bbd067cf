package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/fixture"
)

// kindScenario is for those that need Pods to run.
func kindScenario(t *testing.T) {
	t.Helper()
	scenario(t)
	if os.Getenv(envKindCluster) == "" {
		t.Skip("the local cluster runs no Pods; run `make e2e-kind`")
	}
}

func TestRealDeploymentGatesWave(t *testing.T) {
	kindScenario(t)
	requireDeploymentGatesWave(t)
}

// requireDeploymentGatesWave syncs a Pod that is not ready until the test says so.
func requireDeploymentGatesWave(t *testing.T) {
	t.Helper()
	deployment := dependency{"apps/v1", "Deployment", fmt.Sprintf(`{selector: {matchLabels: {app: gate}}, template: {metadata: {labels: {app: gate}}, spec: {
  containers: [{name: gate, image: %q, imagePullPolicy: Never, args: [sleep, infinity],
    readinessProbe: {exec: {command: [test, -e, /tmp/ready]}, periodSeconds: 5, timeoutSeconds: 30}}]}}}`, os.Getenv(envKindImage))}
	app := deployment.deploy(t, "", earlyWave)
	deployment.requireHoldsWave(t, app, "Waiting for rollout to finish: 0 of 1 updated replicas are available...")

	require.NoError(t, fixture.Await(t.Context(), "the Pod to run", func() (bool, error) {
		return exec.CommandContext(t.Context(), "kubectl", "-n", app.Name, "exec", "deployment/dependency", "--", "touch", "/tmp/ready").Run() == nil, nil
	}))

	require.NoError(t, app.AwaitSynced(t.Context()))
	require.True(t, dependentExists(t, app))
	require.NoError(t, exec.CommandContext(t.Context(), "kubectl", "-n", app.Name, "delete", "deployment/dependency").Run())
}
