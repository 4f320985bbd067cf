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
	return clustersOf(t, "home", "edge")
}

func clustersOf(t *testing.T, homeFile, edgeFile string) (home *apiServer, flags []string) {
	t.Helper()
	edge, closed := newAPIServer(t, readFile(t, "testdata/apps/"+edgeFile+".yaml")), newAPIServer(t, "")
	home = newAPIServer(t, strings.ReplaceAll(readFile(t, "testdata/apps/"+homeFile+".yaml"), "EDGE", edge.URL))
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
		{"app-forbidden", "app vault", 0},
		{"app-fleet-json", "app -o json --target stock", 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			_, flags := clusters(t)
			requireGolden(t, tt.name, tt.exit, run(t, "", append(strings.Fields(tt.args), flags...)...))
		})
	}
}

func TestGoldenOfAFamilyOfApplications(t *testing.T) {
	t.Parallel()
	const (
		old  = "testdata/apps/family-settings.yaml"
		edit = " --old-argocd-cm-path " + old + " --argocd-cm-path " + old + " --argocd-cm-path testdata/apps/family-edit.yaml"
	)
	for _, tt := range []struct {
		name, args string
		exit       int
	}{
		{"app", "app root", 1},
		{"app-stock", "app root --target stock", 1},
		{"app-json", "app team/platform -o json", 1},
		{"app-abroad", "app hub", 1},
		{"app-of-another", "app other/foreign", 1},
		{"app-cycle", "app ping", 1},
		{"app-set", "app sets", 1},
		{"app-forbidden", "app secretive", 1},
		{"app-forbidden-stock", "app secretive --target stock", 0},
		{"fleet", "app -A", 1},
		{"diff", "diff --apps -A", 1},
		{"diff-unread-child", "diff --apps hub", 1},
		{"diff-stock", "diff --apps root --target stock" + edit, 1},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			_, flags := clustersOf(t, "family", "family-spoke")
			requireGolden(t, "family-"+tt.name, tt.exit, run(t, "", append(strings.Fields(tt.args), flags...)...))
		})
	}
}

func TestGoldenOfDiffsOfFiles(t *testing.T) {
	t.Parallel()
	const edit = " --old-argocd-cm-path testdata/diff/stock-old.yaml --argocd-cm-path testdata/diff/stock-new.yaml"
	for _, tt := range []struct {
		name, args string
		exit       int
	}{
		{"app-of-apps", "testdata/diff/app-of-apps.yaml --argocd-cm-path ../../examples/app-of-apps/argocd-cm.yaml", 1},
		{"stock", exampleResources + "/widget.yaml --target stock" + edit, 1},
		{"stock-json", exampleResources + "/widget.yaml -o json --target stock" + edit, 1},
		{"stock-same-chances", exampleResources + "/widget.yaml --target stock" + strings.Replace(edit, "stock-old", "stock-new", 1), 0},
		{"stock-no-old-settings", exampleResources + " --target stock", 2},
	} {
		t.Run(tt.name, func(t *testing.T) {
			t.Parallel()
			requireGolden(t, "diff-"+tt.name, tt.exit, run(t, "", strings.Fields("diff "+tt.args)...))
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
