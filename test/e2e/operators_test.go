package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/operators"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// shortGrace is only for a step that must fail: on a busy machine, work that succeeds can take longer.
const shortGrace = "argocd.argoproj.io/health-grace: 10s"

// operatorsDir is set by `make e2e-operators`.
var operatorsDir = os.Getenv("E2E_OPERATORS")

var startOperators = sync.OnceValue(func() error { return operators.Start(context.Background(), argo.Cluster.(cluster.Host)) })

// operatorScenario takes the place of scenario, and returns the subject. The test's name must start with TestRealOperator.
func operatorScenario(t *testing.T, apiVersion, kind, name string) *subject {
	t.Helper()
	if operatorsDir == "" {
		t.Skip("it needs real operators; run `make e2e-operators`")
	}
	scenario(t)
	require.NoError(t, startOperators())
	return newSubject(t, apiVersion, kind, name)
}

// runStep runs one sync of the subject to its end, and logs the verdicts on its versions beside stock's. The last of stock's
// must be onStock, so that each scenario states where the two end apart.
func (s *subject) runStep(t *testing.T, name string, onStock health.HealthStatusCode, run func()) {
	t.Helper()
	first := len(s.history)
	run()
	var ours []health.HealthStatusCode
	for _, version := range s.history[first:] {
		ours = append(ours, version.status)
	}
	stock := judgeOnStock(t, s.history[first:])
	t.Logf("%s, %d versions: %v; on stock: %v", name, len(ours), slices.Compact(ours), slices.Compact(slices.Clone(stock)))
	require.Equal(t, onStock, stock[len(stock)-1], "how the %s ends on stock", name)
}

func judgeOnStock(t *testing.T, versions []judgedVersion) (statuses []health.HealthStatusCode) {
	t.Helper()
	var input, stderr bytes.Buffer
	for _, version := range versions {
		input.WriteString("---\n" + string(version.json) + "\n")
	}
	cmd := exec.CommandContext(t.Context(), os.Getenv(envCLI), "check", "-", "--target", "stock", "--fail-on", "none", "-o", "json")
	cmd.Env, cmd.Stdin, cmd.Stderr = []string{"HOME=" + t.TempDir()}, &input, &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	var report struct{ Resources []health.HealthStatus }
	require.NoError(t, json.Unmarshal(out, &report))
	require.Len(t, report.Resources, len(versions))
	for _, verdict := range report.Resources {
		statuses = append(statuses, verdict.Status)
	}
	return statuses
}

// requireLastingFailure sees the sync fail and the subject end Degraded, with no version Healthy on the way. It asks for no
// refresh, since the controller must notice the end of a grace by itself.
func requireLastingFailure(t *testing.T, s *subject, says string) {
	t.Helper()
	// A version that is in its grace is Degraded only when it is judged after that.
	_, syncErr := s.app.AwaitOperation(t.Context())
	s.await(t, degraded, says, degraded)
	require.NoError(t, syncErr)
	requireSyncFails(t, s, says)
	require.NoError(t, fixture.Await(t.Context(), "the Application and its tree to be Degraded", func() (bool, error) {
		application, err := s.app.Get(t.Context())
		if err != nil {
			return false, err
		}
		tree, err := s.app.Tree()
		return err == nil && application.Status.Health.Status == degraded && slices.ContainsFunc(tree.Nodes, func(node appv1.ResourceNode) bool {
			return node.UID == string(s.seen.GetUID()) && node.Health != nil && node.Health.Status == degraded
		}), err
	}))
	s.catchUp(t, degraded, progressing)
}
