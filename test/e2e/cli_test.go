package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// envCLI is the argocd-health binary. Without it these scenarios are skipped.
const envCLI = "E2E_ARGOCD_HEALTH"

func cliScenario(t *testing.T) {
	t.Helper()
	scenario(t)
	if os.Getenv(envCLI) == "" {
		t.Skipf("%s is not set; run `make e2e`", envCLI)
	}
}

// runCLI runs `argocd health` on the cluster's settings, in an environment that knows no other cluster.
func runCLI(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	plugins := t.TempDir()
	require.NoError(t, os.Symlink(os.Getenv(envCLI), filepath.Join(plugins, "argocd-health")))

	args = append(append([]string{"health"}, args...), "--load-cluster-settings", "--kubeconfig", writeKubeconfig(t), "-n", cluster.Namespace)
	cmd := exec.CommandContext(t.Context(), os.Getenv(envArgocd), args...)
	var stderr strings.Builder
	cmd.Env, cmd.Stdin, cmd.Stderr = []string{"HOME=" + t.TempDir(), "PATH=" + plugins}, strings.NewReader(stdin), &stderr
	stdout, err := cmd.Output()
	require.NoError(t, err, "%s%s", stdout, &stderr)
	return string(stdout)
}

func writeKubeconfig(tb testing.TB) string {
	tb.Helper()
	rest := argo.RESTConfig()
	kubeconfig := filepath.Join(tb.TempDir(), "kubeconfig")
	require.NoError(tb, clientcmd.WriteToFile(clientcmdapi.Config{
		Clusters:       map[string]*clientcmdapi.Cluster{"e2e": {Server: rest.Host, CertificateAuthorityData: rest.CAData}},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{"e2e": {ClientCertificateData: rest.CertData, ClientKeyData: rest.KeyData, Token: rest.BearerToken}},
		Contexts:       map[string]*clientcmdapi.Context{"e2e": {Cluster: "e2e", AuthInfo: "e2e"}},
		CurrentContext: "e2e",
	}, kubeconfig))
	return kubeconfig
}

// requireCLIAgrees gives the Application's live resources to `check`, and returns the health that both arrive at.
func requireCLIAgrees(t *testing.T, app *fixture.App) health.HealthStatusCode {
	t.Helper()
	application, err := app.Refresh(t.Context())
	require.NoError(t, err)
	var live strings.Builder
	for _, resource := range application.Status.Resources {
		obj := &unstructured.Unstructured{}
		obj.SetGroupVersionKind(schema.GroupVersionKind{Group: resource.Group, Version: resource.Version, Kind: resource.Kind})
		require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: resource.Namespace, Name: resource.Name}, obj))
		require.NoError(t, json.NewEncoder(&live).Encode(obj))
	}

	var report struct {
		Health    health.HealthStatusCode
		Resources []struct {
			appv1.HealthStatus
			NotCounted string
		}
	}
	require.NoError(t, json.Unmarshal([]byte(runCLI(t, live.String(), "check", "-", "-o", "json", "--fail-on", "none")), &report))
	require.NotEmpty(t, report.Resources)
	require.Len(t, report.Resources, len(application.Status.Resources))
	for i, resource := range application.Status.Resources {
		if got := report.Resources[i]; resource.Health == nil {
			assert.True(t, got.Status == "" || got.NotCounted != "", "%s has no health in the Application, but is %+v", resource.Name, got)
		} else {
			assert.Equal(t, *resource.Health, got.HealthStatus, resource.Name)
		}
	}
	require.Equal(t, application.Status.Health.Status, report.Health)
	return report.Health
}

func TestCLIAgreesWithControllerOnEveryTier(t *testing.T) {
	cliScenario(t)
	overrides := always("*.cli.example.com/*", "Degraded") + always("*/Paused", "Suspended") + override("PersistentVolumeClaim", "return nil")
	app := deploy(t, overrides,
		manifest("a.cli.example.com/v1", "Paused", "paused", "")+
			manifest("a.cli.example.com/v1", "Part", "ignored", `argocd.argoproj.io/ignore-healthcheck: "true"`)+
			manifest("v1", "ConfigMap", "no-check", "")+
			manifest("cert-manager.io/v1", "Certificate", "built-in", "")+
			manifest("cli.upbound.io/v1", "Managed", "wildcard-built-in", "")+"spec: {forProvider: {}}\n"+
			manifest("cli.example.org/v1", "XCache", "composite", "")+"spec: {compositionRef: {name: a}}\n"+
			manifest("v1", "PersistentVolumeClaim", "handed-over", "")+"spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}\n")
	require.NoError(t, app.AwaitSynced(t.Context()))
	assert.Equal(t, health.HealthStatusProgressing, requireCLIAgrees(t, app))

	require.NoError(t, argo.SetOverrides(t.Context(), overrides+override("a.cli.example.com/Paused", "error('on purpose')")))
	assert.Equal(t, health.HealthStatusUnknown, requireCLIAgrees(t, app))
}

func TestCLIExportsTheKindsOfTheCluster(t *testing.T) {
	cliScenario(t)
	example := deployExample(t)
	exported := runCLI(t, "", "export")
	for kind := range example.ExpectedKeys {
		assert.Contains(t, exported, "/"+kind+":\n")
	}
	assert.Contains(t, exported, "\n    apps/Deployment:\n")
	assert.NotContains(t, exported, "/Scale:", "a subresource is no kind in use")
	assert.NotContains(t, exported, "resourceVersion")
}
