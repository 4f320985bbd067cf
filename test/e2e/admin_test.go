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

func judge(t *testing.T, resource, settings string) string {
	t.Helper()
	out, err := tryToJudge(t, resource, settings)
	require.NoError(t, err, out)
	return out
}

// tryToJudge runs the offline command, in an empty environment.
func tryToJudge(t *testing.T, resource, settings string) (string, error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Getenv(envArgocd), "admin", "settings", "resource-overrides", "health", resource, "--argocd-cm-path", settings, "--loglevel", "warn")
	cmd.Env = []string{"HOME=" + t.TempDir()}
	out, err := cmd.CombinedOutput()
	return string(out), err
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

// The cases are model-labelled, and each follows the report to Argo CD that it names. test/cli judges each many times.
func TestAdminCommandOnReportedCases(t *testing.T) {
	const rollingOut = "STATUS: Progressing\nMESSAGE: Waiting for rollout to finish: 1 of 2 updated replicas are available...\n"
	for _, tt := range []struct{ name, want string }{
		{"overlapping-wildcards", "STATUS: Degraded\nMESSAGE: database rule\n"},    // argoproj/argo-cd#16905
		{"wildcard-without-script", "STATUS: Degraded\nMESSAGE: company rule\n"},   // argoproj/argo-cd#20232
		{"nil-reaches-go-check", rollingOut},                                       // argoproj/argo-cd#19284
		{"misspelt-group", rollingOut},                                             // argoproj/argo-cd#14043
		{"pairs-order", "STATUS: Degraded\nMESSAGE: a=full b=slow c=lost d=hot\n"}, // argoproj/argo-cd#25391
		{"bundled-script-no-status", "STATUS: Progressing\nMESSAGE: \n"},           // argoproj/argo-cd#29055
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			dir := filepath.Join("testdata/overrides", tt.name)
			assert.Equal(t, tt.want, judge(t, filepath.Join(dir, "object.yaml"), filepath.Join(dir, "argocd-cm.yaml")))
		})
	}
}

// The case is model-labelled, and follows argoproj/argo-cd#28602.
func TestAdminCommandNamesTheKeyTheLineAndTheMissingFlag(t *testing.T) {
	scenario(t)
	const dir = "testdata/overrides/string-without-openlibs/"
	out, err := tryToJudge(t, dir+"object.yaml", dir+"argocd-cm.yaml")
	require.Error(t, err)
	assert.Regexp(t, `override \\"shop.example.com/Gadget\\": .*:1: .*needs useOpenLibs`, out)
}
