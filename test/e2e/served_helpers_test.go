package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const argocdServer cluster.Component = "argocd-server"

const lampAPIVersion = "lamps.example.com/v1"

var lampOverride = override("lamps.example.com/Lamp", `return {status = obj.status and obj.status.health or "Healthy"}`)

func lampManifest(name, color string) string {
	return manifest(lampAPIVersion, "Lamp", name, "") + "spec: {color: " + color + "}\n"
}

// server is the address of an argocd-server.
type server string

// startServer puts a cluster with an argocd-server in place of the shared one. The server is stock's under
// `make test-switch`, and otherwise that of the binary under test.
func startServer(t *testing.T, controllerEnv ...string) server {
	t.Helper()
	if os.Getenv(envArgocd) == "" || os.Getenv(envControlPlane) == "" {
		t.Skip("it needs a local cluster; run `make e2e`")
	}
	c, err := cluster.StartLocal(t.Context(), cluster.LocalOptions{
		Argocd: os.Getenv(envArgocd), ControlPlaneDir: os.Getenv(envControlPlane),
		Guests: map[cluster.Component]string{argocdServer: cmp.Or(os.Getenv(envStock), os.Getenv(envArgocd))},
		// A periodic refresh would mend what a change of health has left stale.
		ControllerEnv: append(controllerEnv, "ARGOCD_RECONCILIATION_TIMEOUT=1h"),
	})
	require.NoError(t, err)
	shared := argo
	t.Cleanup(func() {
		argo = shared
		assert.NoError(t, c.Stop())
	})
	argo, err = fixture.New(c)
	require.NoError(t, err)

	address, err := cluster.FreeAddress(t.Context())
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	// It needs neither a repo-server nor Dex here, but their defaults are the names of services.
	nowhere := net.JoinHostPort(host, "0")
	require.NoError(t, c.(cluster.Host).StartGuest(argocdServer, []string{
		"--namespace", cluster.Namespace, "--insecure", "--disable-auth", "--address", host, "--port", port, "--metrics-port", "0",
		"--redis", c.RedisOptions().Addr, "--repo-server", nowhere, "--dex-server", nowhere,
	}, "ARGOCD_BINARY_NAME="+string(argocdServer)))
	s := server(address)
	require.NoError(t, fixture.Await(t.Context(), "argocd-server to start", func() (bool, error) {
		return s.get(t, "applications", &appv1.ApplicationList{}) == nil, nil
	}))
	return s
}

func (s server) get(t *testing.T, path string, result any) error {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://%s/api/v1/%s", s, path), http.NoBody)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("reading %s: %s: %s", path, response.Status, body)
	}
	return json.Unmarshal(body, result)
}

// view is what the UI has of an Application's resources.
type view struct {
	Nodes []appv1.ResourceNode
	Items []appv1.ResourceDiff
}

func (s server) view(t *testing.T, app *fixture.App) (v view) {
	t.Helper()
	// The server would hide a missing entry, by asking for a refresh.
	require.NoError(t, readEntries(app))
	require.NoError(t, s.get(t, "applications/"+app.Name+"/resource-tree", &v))
	require.NoError(t, s.get(t, "applications/"+app.Name+"/managed-resources", &v))
	return v
}

// readEntries fails if Redis lacks the Application's tree or its managed resources.
func readEntries(app *fixture.App) error {
	if _, err := app.Tree(); err != nil {
		return err
	}
	_, err := app.ManagedResources()
	return err
}

// currentView returns what the server has now, and requires that a hard refresh changes none of it.
func (s server) currentView(t *testing.T, app *fixture.App) view {
	t.Helper()
	before := s.view(t, app)
	require.NoError(t, s.get(t, "applications/"+app.Name+"?refresh=hard", &appv1.Application{}))
	require.Equal(t, s.view(t, app), before, "a hard refresh gives something else")
	return before
}

func (v view) item(t *testing.T, name string) appv1.ResourceDiff {
	t.Helper()
	i := slices.IndexFunc(v.Items, func(item appv1.ResourceDiff) bool { return item.Name == name })
	require.NotEqual(t, -1, i, "%s is not among the managed resources", name)
	return v.Items[i]
}

// requireLamp requires the lamp's health in the tree, and its latest version as the live state.
func (v view) requireLamp(t *testing.T, app *fixture.App, name string, want health.HealthStatusCode) {
	t.Helper()
	live := &unstructured.Unstructured{Object: map[string]any{"apiVersion": lampAPIVersion, "kind": "Lamp"}}
	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: name}, live))
	text, err := live.MarshalJSON()
	require.NoError(t, err)
	require.JSONEq(t, string(text), v.item(t, name).LiveState)

	i := slices.IndexFunc(v.Nodes, func(node appv1.ResourceNode) bool { return node.Name == name })
	require.NotEqual(t, -1, i, "%s is not in the tree", name)
	require.Equal(t, &appv1.HealthStatus{Status: want}, v.Nodes[i].Health)
	require.Equal(t, live.GetResourceVersion(), v.Nodes[i].ResourceVersion)
}

// deployLamps syncs the manifests beside two red lamps, desk and floor.
func deployLamps(t *testing.T, manifests string) *fixture.App {
	t.Helper()
	scenario(t)
	app := deploy(t, lampOverride, lampManifest("desk", "red")+lampManifest("floor", "red")+manifests)
	require.NoError(t, app.AwaitSynced(t.Context()))
	// From here on, the controller has whatever it remembers from one change of health to the next.
	setLamp(t, app, "desk", progressing, "{}")
	setLamp(t, app, "desk", healthy, "{}")
	return app
}

// setLamp changes a lamp's health and patches its spec, in one write. It asks for no refresh, and returns the first
// version of the Application that it sees with that health.
func setLamp(t *testing.T, app *fixture.App, name string, status health.HealthStatusCode, spec string) *appv1.Application {
	t.Helper()
	patchResource(t, app, lampAPIVersion, "Lamp", name, fmt.Sprintf(`{"spec": %s, "status": {"health": %q}}`, spec, status))
	return awaitResource(t, app, name, "to be "+string(status), func(r appv1.ResourceStatus) bool { return r.Health != nil && r.Health.Status == status })
}

func awaitSyncStatus(t *testing.T, app *fixture.App, name string, status appv1.SyncStatusCode) {
	t.Helper()
	awaitResource(t, app, name, "to be "+string(status), func(r appv1.ResourceStatus) bool { return r.Status == status })
}

func awaitResource(t *testing.T, app *fixture.App, name, what string, done func(appv1.ResourceStatus) bool) *appv1.Application {
	t.Helper()
	application, err := app.Await(t.Context(), name+" "+what, func(a *appv1.Application) bool {
		return slices.ContainsFunc(a.Status.Resources, func(r appv1.ResourceStatus) bool { return r.Name == name && done(r) })
	})
	require.NoError(t, err)
	return application
}
