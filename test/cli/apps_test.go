package cli

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"argocd-health/internal/input"
)

// apiServer serves pages by path, and forbids every other. test/e2e has a real one.
type apiServer struct {
	*httptest.Server
	mu       sync.Mutex
	requests []string
}

func newAPIServer(t *testing.T, pagesAsYAML string) *apiServer {
	t.Helper()
	decoded, err := input.Decode(pagesAsYAML)
	require.NoError(t, err)
	pages, _ := decoded.(map[string]any)
	s := &apiServer{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.requests = append(s.requests, r.Method+" "+r.URL.Path)
		w.Header().Set("Content-Type", "application/json")
		page, ok := pages[r.URL.Path+r.URL.Query().Get("continue")]
		if !ok {
			w.WriteHeader(http.StatusForbidden)
			page = map[string]any{"apiVersion": "v1", "kind": "Status", "status": "Failure", "reason": "Forbidden", "code": 403, "message": "it is forbidden"}
		}
		assert.NoError(t, json.NewEncoder(w).Encode(page))
	}))
	t.Cleanup(s.Close)
	return s
}

// clusters returns the flags for a kubeconfig with three mocks: Argo CD's cluster, one that has a Gadget, and one that
// refuses everything.
func clusters(t *testing.T) (home *apiServer, flags []string) {
	t.Helper()
	edge, closed := newAPIServer(t, readFile(t, "testdata/apps/edge.yaml")), newAPIServer(t, "")
	home = newAPIServer(t, strings.ReplaceAll(readFile(t, "testdata/apps/home.yaml"), "EDGE", edge.URL))
	config := "current-context: home\nclusters:\n"
	contexts := "contexts:\n"
	for name, server := range map[string]*apiServer{"home": home, "outpost": edge, "closed": closed} {
		config += fmt.Sprintf("- {name: %s, cluster: {server: %q}}\n", name, server.URL)
		contexts += fmt.Sprintf("- {name: %s, context: {cluster: %[1]s, namespace: argocd}}\n", name)
	}
	return home, []string{"--kubeconfig", writeFile(t, "kubeconfig", config+contexts)}
}

func TestGoldenOfApplications(t *testing.T) {
	t.Parallel()
	for _, tt := range []struct {
		name, args string
		exit       int
	}{
		{"diff-apps", "diff --apps", 1},
		{"diff-apps-json", "diff --apps shop -o json", 1},
		{"diff-apps-unchanged", "diff --apps argocd/edge", 0},
		{"diff-apps-unread", "diff --apps lost", 1},
		{"diff-apps-destination", "diff --apps lost --destination moon=outpost", 0},
		{"app", "app shop", 1},
		{"app-stock", "app shop --target stock", 1},
		{"app-healthy-json", "app edge -o json", 0},
		{"app-forbidden", "app vault", 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			_, flags := clusters(t)
			requireGolden(t, tt.name, tt.exit, run(t, "", append(strings.Fields(tt.args), flags...)...))
		})
	}
}

func TestApplicationsAreOnlyReadAndByKind(t *testing.T) {
	t.Parallel()
	home, flags := clusters(t)
	run(t, "", append([]string{"diff", "--apps"}, flags...)...)
	var lists []string
	for _, request := range home.requests {
		assert.True(t, strings.HasPrefix(request, "GET "), request)
		if strings.Contains(request, "/xdatabases") {
			lists = append(lists, request)
		}
	}
	assert.Len(t, lists, 2, "one for each page")
}
