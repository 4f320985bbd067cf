// Package cli tests the built argocd-health binary. Run it with `make test`.
package cli

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// envBinary is the absolute path of the binary to test. Without it the suite is skipped.
const envBinary = "E2E_ARGOCD_HEALTH"

const (
	exampleSettings  = "../../examples/argocd-cm.yaml"
	exampleResources = "../../examples/resources"
	reportedCases    = "../e2e/testdata/overrides"
)

type outcome struct {
	stdout, stderr string
	exit           int
	process        *os.ProcessState
}

// command has an empty environment, so that it cannot find a kubeconfig.
func command(tb testing.TB, args ...string) *exec.Cmd {
	tb.Helper()
	if os.Getenv(envBinary) == "" {
		tb.Skipf("%s is not set; run `make test`", envBinary)
	}
	cmd := exec.CommandContext(tb.Context(), os.Getenv(envBinary), args...)
	cmd.Env = []string{"HOME=" + tb.TempDir()}
	return cmd
}

func run(tb testing.TB, stdin string, args ...string) outcome {
	tb.Helper()
	var stdout, stderr strings.Builder
	cmd := command(tb, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		require.NoError(tb, err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode(), cmd.ProcessState}
}

type resource struct {
	Group, Kind, Namespace, Name, Status, Message, Check string
	Alternatives                                         []resource
}

// resources decodes the output of `check -o json`.
func (o outcome) resources(tb testing.TB) []resource {
	tb.Helper()
	var report struct{ Resources []resource }
	require.NoError(tb, json.Unmarshal([]byte(o.stdout), &report), o.stderr)
	return report.Resources
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	text, err := os.ReadFile(path)
	require.NoError(tb, err)
	return string(text)
}

func writeFile(tb testing.TB, name, text string) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	require.NoError(tb, os.WriteFile(path, []byte(text), 0o600))
	return path
}
