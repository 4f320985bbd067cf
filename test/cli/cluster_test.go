package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
)

// mockCluster serves argocd-cm, a composite kind, and a group that is down. test/e2e has a real API server.
func mockCluster(t *testing.T) []string {
	t.Helper()
	group := func(name string) string {
		return fmt.Sprintf(`{"name": %q, "versions": [{"groupVersion": "%[1]s/v1", "version": "v1"}]}`, name)
	}
	pages := map[string]string{
		"/api/v1/namespaces/argocd/configmaps/argocd-cm": `{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "argocd-cm"},
			"data": {"resource.customizations.health.app_Deployment": "return nil"}}`,
		"/api":  `{"versions": []}`,
		"/apis": `{"groups": [` + group("acme.io") + "," + group("down.example.com") + `]}`,
		"/apis/acme.io/v1": `{"groupVersion": "acme.io/v1", "resources": [
			{"name": "xcaches", "kind": "XCache", "verbs": ["list"], "categories": ["composite"]},
			{"name": "plains", "kind": "Plain", "verbs": ["list"]}]}`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		if page, ok := pages[r.URL.Path]; ok {
			fmt.Fprint(w, page)
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return []string{"--load-cluster-settings", "--server", server.URL}
}

func TestSettingsFromACluster(t *testing.T) {
	t.Parallel()
	got := run(t, "", append(mockCluster(t), "lint", "-n", "argocd")...)
	assert.Contains(t, got.stdout, `argocd/argocd-cm: warning: "resource.customizations.health.app_Deployment"`, got.stderr)

	got = run(t, "", append(mockCluster(t), "lint")...)
	assert.Equal(t, 2, got.exit)
	assert.Contains(t, got.stderr, `namespace "default" has no ConfigMap argocd-cm`)
}

func TestKindsFromACluster(t *testing.T) {
	t.Parallel()
	got := run(t, "", append(mockCluster(t), "export", "-n", "argocd", "--with-scripts", "crossplane")...)
	assert.Zero(t, got.exit, got.stderr)
	assert.Contains(t, got.stdout, "acme.io/XCache:")
	assert.Contains(t, got.stderr, "Added 1 exact key for 2 kinds.")
	assert.Contains(t, got.stderr, "down.example.com")
}
