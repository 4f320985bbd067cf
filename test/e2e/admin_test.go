package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// judge runs the offline command, in an empty environment.
func judge(t *testing.T, resource, settings string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Getenv(envArgocd), "admin", "settings", "resource-overrides", "health", resource, "--argocd-cm-path", settings, "--loglevel", "warn")
	cmd.Env = []string{"HOME=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return string(out)
}

func TestAdminCommandAgreesWithController(t *testing.T) {
	scenario(t)
	application, err := deployExample(t).Refresh(t.Context())
	require.NoError(t, err)
	require.Len(t, application.Status.Resources, 6)
	for _, resource := range application.Status.Resources {
		file := filepath.Join("../../examples/resources", strings.ToLower(resource.Kind)+".yaml")
		want := fmt.Sprintf("STATUS: %s\nMESSAGE: %s\n", resource.Health.Status, resource.Health.Message)
		assert.Equal(t, want, judge(t, file, "../../examples/argocd-cm.yaml"))
	}
}

// The cases are model-labelled, and each follows the report to Argo CD that it names.
func TestAdminCommandOnReportedCases(t *testing.T) {
	const rollingOut = "STATUS: Progressing\nMESSAGE: Waiting for rollout to finish: 1 of 2 updated replicas are available...\n"
	for _, tt := range []struct {
		name, want string
		runs       int
	}{
		{"overlapping-wildcards", "STATUS: Degraded\nMESSAGE: database rule\n", 20}, // argoproj/argo-cd#16905
		{"wildcard-without-script", "STATUS: Degraded\nMESSAGE: company rule\n", 1}, // argoproj/argo-cd#20232
		{"nil-reaches-go-check", rollingOut, 1},                                     // argoproj/argo-cd#19284
		{"misspelt-group", rollingOut, 1},                                           // argoproj/argo-cd#14043
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			dir := filepath.Join("testdata/overrides", tt.name)
			for range tt.runs {
				require.Equal(t, tt.want, judge(t, filepath.Join(dir, "object.yaml"), filepath.Join(dir, "argocd-cm.yaml")))
			}
		})
	}
}
