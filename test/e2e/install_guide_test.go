package e2e

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	deployfiles "argocd-health/test/deploy"
	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// reader follows docs/install.md in a copy of deploy/. Only upstream's install.yaml differs from a user's: it is a file
// and not a URL, and pulls no image that the node has.
type reader struct {
	t       *testing.T
	project deployfiles.Project
	dir     string
}

func newReader(t *testing.T) reader {
	t.Helper()
	project, err := deployfiles.FindProject(t.Context())
	require.NoError(t, err)
	r := reader{t: t, project: project, dir: t.TempDir()}
	require.NoError(t, os.CopyFS(filepath.Join(r.dir, "deploy"), os.DirFS(filepath.Join(project.Root, "deploy"))))
	stock, err := os.ReadFile(filepath.Join(project.UpstreamDir, "manifests/install.yaml"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(filepath.Join(r.dir, "deploy/kustomize/install.yaml"), []byte(cluster.PullIfAbsent(string(stock))), 0o600))
	r.editOverlay(`https://\S+/install.yaml`, "install.yaml")
	return r
}

func (r reader) editOverlay(pattern, to string) {
	file := filepath.Join(r.dir, "deploy/kustomize/kustomization.yaml")
	text, err := os.ReadFile(file)
	require.NoError(r.t, err)
	require.Regexp(r.t, pattern, string(text))
	require.NoError(r.t, os.WriteFile(file, regexp.MustCompile(pattern).ReplaceAllLiteral(text, []byte(to)), 0o600))
}

// run returns the standard output of a shell command.
func (r reader) run(command string) string {
	cmd := exec.CommandContext(context.WithoutCancel(r.t.Context()), "sh", "-ec", command)
	var stderr strings.Builder
	cmd.Dir, cmd.Stderr = r.dir, &stderr
	out, err := cmd.Output()
	if differs := strings.HasPrefix(command, "kubectl diff") && cmd.ProcessState.ExitCode() == 1; !differs {
		require.NoError(r.t, err, "%s\n%s%s", command, out, &stderr)
	}
	return string(out)
}

// commands returns those of the first shell block under the heading.
func (r reader) commands(heading string) []string {
	guide, err := os.ReadFile(filepath.Join(r.project.Root, "docs/install.md"))
	require.NoError(r.t, err)
	block := regexp.MustCompile("(?s)# " + heading + "\n.*?```sh\n(.*?)\n```").FindSubmatch(guide)
	require.NotNil(r.t, block, heading)
	return strings.Split(strings.ReplaceAll(string(block[1]), "vX.Y.Z", r.project.Version), "\n")
}

// follow runs them, and returns the output of each.
func (r reader) follow(heading string) (outputs []string) {
	for _, command := range r.commands(heading) {
		outputs = append(outputs, r.run(command))
	}
	return outputs
}

func (r reader) requirePatched() {
	outputs := r.follow("Confirm")
	require.Contains(r.t, outputs[1], "/usr/local/bin/argocd-patched\n")
	require.Contains(r.t, outputs[2], "ExtraBuildInfo: argocd-health ")
}

func (r reader) requireStock() {
	confirm := r.commands("Confirm")
	r.run(confirm[0])
	programs := r.run(confirm[1])
	require.Contains(r.t, programs, "/usr/local/bin/argocd\n")
	require.NotContains(r.t, programs, "argocd-patched")
}

// askServer reads the Application through argocd-server, as the UI does.
func (r reader) askServer(app *fixture.App) (application appv1.Application) {
	answer := r.run(`password=$(kubectl -n argocd get secret argocd-initial-admin-secret -o go-template='{{.data.password | base64decode}}')
		argocd() { kubectl -n argocd exec deployment/argocd-server -- argocd --config /tmp/login --insecure "$@"; }
		argocd login 127.0.0.1:8080 --username admin --password="$password" --skip-test-tls >&2
		argocd app get -o json ` + app.Name)
	require.NoError(r.t, json.Unmarshal([]byte(answer), &application))
	return application
}

// upgradedAlone stands in for the stock image of a later release.
const upgradedAlone = `patches:
  - target: {kind: StatefulSet}
    patch: '[{"op": "replace", "path": "/spec/template/spec/initContainers/0/command/2", "value": "echo argocd: v9.9.9 >/shared/.argocd-version"}]'
`

func TestInstallGuideSwitchesAndRollsBack(t *testing.T) {
	kindScenario(t)
	r := newReader(t)
	const removeController = "kubectl -n argocd delete statefulset argocd-application-controller --cascade=foreground"
	t.Cleanup(func() {
		r.run(removeController + `; kubectl -n argocd patch configmap argocd-cm -p '{"data": null}'`)
		_, err := startCluster(context.WithoutCancel(t.Context()))
		require.NoError(t, err)
	})
	r.run(removeController + "; kubectl apply -n argocd --server-side --force-conflicts -f deploy/kustomize/install.yaml")
	r.requireStock()
	example := deployExample(t)
	wrongVerdicts := func() map[string]int {
		tally, err := example.Observe(t.Context(), 30)
		require.NoError(t, err)
		require.Equal(t, 180, tally.Verdicts)
		t.Logf("wrong verdicts of 180, by kind: %v", tally.Wrong)
		return tally.Wrong
	}
	assert.NotEmpty(t, wrongVerdicts(), "on stock")

	name, tag, _ := strings.CutLast(os.Getenv(envKindImage), ":")
	r.editOverlay(`(?s)newName: .*`, "newName: "+name+"\n    newTag: "+tag+"\n")
	diff := r.follow("Kustomize")[0]
	changed := regexp.MustCompile(`(?m)^diff .*/(\S+)$`).FindAllStringSubmatch(diff, -1)
	require.NotEmpty(t, changed)
	for _, object := range changed {
		// Kustomize spells out the namespace of a RoleBinding's subject.
		assert.Regexp(t, `^apps.v1.StatefulSet.argocd.argocd-application-controller$|\.RoleBinding\.`, object[1])
	}
	r.requirePatched()
	assert.Empty(t, wrongVerdicts())
	assert.Equal(t, health.HealthStatusDegraded, r.askServer(example.App).Status.Health.Status)
	requireDeploymentGatesWave(t)

	r.follow("Roll back")
	r.requireStock()

	r.editOverlay(`\z`, upgradedAlone)
	r.follow("Kustomize")
	require.NoError(t, fixture.Await(t.Context(), "the version check to fail", func() (bool, error) {
		return strings.Contains(r.run("kubectl -n argocd describe pods -l app.kubernetes.io/name=argocd-application-controller"), "Argo CD is at v9.9.9, but"), nil
	}))
	r.editOverlay(regexp.QuoteMeta(upgradedAlone), "")
	r.follow("Kustomize")
	r.follow("Upgrade Argo CD")
	r.requirePatched()

	r.editOverlay("components:\n  - component\n", "")
	r.follow("Kustomize")
	r.requireStock()
	assert.Empty(t, r.run("kubectl -n argocd get statefulset argocd-application-controller -o jsonpath='{.spec.template.spec.initContainers}'"))
	requireDeploymentGatesWave(t)
}
