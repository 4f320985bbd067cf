package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/test/docs"
)

// standIns are the other programs in the manual's pipes. Nothing else can be run, since the PATH is empty.
const standIns = `
set -o pipefail
show() { printf '%s\n' "$(<"$1")"; }
kubectl() { if [[ " $* " == *" get "* ]]; then show examples/resources/bucket.yaml; else show /dev/stdin >/dev/null; fi; }
git() { show values.yaml; }
helm() { show rendered.yaml; }
kustomize() { show rendered.yaml; }
argocd-health() { "$BINARY" "$@"; }
`

var (
	runsTheCommand = regexp.MustCompile(`(^|\| )argocd-health [a-z-]`)
	placeholders   = strings.NewReplacer(" NAME", " shop", " GROUP/KIND", " apps/Deployment")
)

// A command in the manual may find something, but must not be refused. It runs on the mock clusters, and on the files of a
// reader who has followed "Your first check".
func TestManualsCommandsRun(t *testing.T) {
	t.Parallel()
	pages, err := docs.Manual()
	require.NoError(t, err)
	ran := 0
	for _, page := range pages {
		t.Run(page.Path, func(t *testing.T) {
			for _, shown := range page.Commands() {
				if !runsTheCommand.MatchString(shown.Line) || shown.Inline && len(strings.Fields(shown.Line)) == 2 {
					continue // A sentence may name a command without its arguments.
				}
				ran++
				printed, exit := runAsReader(t, placeholders.Replace(shown.Line))
				switch {
				case !assert.Contains(t, []int{0, 1}, exit, "%s\n%s", shown.Line, printed), !shown.Console:
				case *update:
					page.Text = strings.Replace(page.Text, "$ "+shown.Line+"\n"+shown.Output, "$ "+shown.Line+"\n"+printed, 1)
					require.NoError(t, os.WriteFile(filepath.Join(docs.Root, page.Path), []byte(page.Text), 0o600))
				default:
					assert.Equal(t, shown.Output, printed, shown.Line)
				}
			}
		})
	}
	assert.Positive(t, ran)
}

func runAsReader(t *testing.T, line string) (printed string, exit int) {
	t.Helper()
	home := command(t).Env
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/manual")))
	require.NoError(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(docs.Root+"/examples")))
	for _, suite := range []string{dir, filepath.Join(dir, "health-tests")} {
		require.NoError(t, os.CopyFS(suite, os.DirFS(docs.Root+"/examples/first-check")))
	}
	_, flags := clusters(t)

	shell := exec.CommandContext(t.Context(), "bash", "-c", standIns+line)
	shell.Dir = dir
	shell.Env = append([]string{"PATH=" + t.TempDir(), "BINARY=" + os.Getenv(envBinary), "KUBECONFIG=" + flags[1]}, home...)
	output, err := shell.CombinedOutput()
	require.NotNil(t, shell.ProcessState, err)
	return string(output), shell.ProcessState.ExitCode()
}
