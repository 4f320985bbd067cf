package live

import (
	"cmp"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"
)

const (
	appsPath    = "/apis/argoproj.io/v1alpha1/namespaces/argocd/applications"
	widgetsPath = "/apis/a.io/v1/widgets"
	firstPage   = "?limit=500"
	nextPage    = "?continue=next&limit=500"
)

type reply struct {
	code int
	body string
}

func failure(code int, reason string) reply {
	return reply{code, fmt.Sprintf(`{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": %d, "reason": %q, "message": %[2]q}`, code, reason)}
}

func page(next string, items ...string) reply {
	return reply{http.StatusOK, fmt.Sprintf(`{"apiVersion": "v1", "kind": "List", "metadata": {"continue": %q}, "items": [%s]}`, next, strings.Join(items, ","))}
}

func widget(namespace string) string {
	return fmt.Sprintf(`{"apiVersion": "a.io/v1", "kind": "Widget", "metadata": {"namespace": %q, "name": "w"}}`, namespace)
}

// app has a Widget in each of the namespaces.
func app(name string, namespaces ...string) string {
	var resources []string
	for _, namespace := range namespaces {
		resources = append(resources, fmt.Sprintf(`{"group": "a.io", "version": "v1", "kind": "Widget", "namespace": %q, "name": "w"}`, namespace))
	}
	return fmt.Sprintf(`{"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": {"namespace": "argocd", "name": %q},
		"spec": {"destination": {"name": "in-cluster"}}, "status": {"resources": [%s]}}`, name, strings.Join(resources, ","))
}

// mock is a server that has some replies, by path and query, and that otherwise serves only its kinds.
type mock struct {
	Reader
	mu       sync.Mutex
	requests []string
	unknown  []string
}

func newMock(t *testing.T, replies map[string]reply) *mock {
	t.Helper()
	m := &mock{}
	kinds := map[string]reply{
		"/api":          {http.StatusOK, "{}"},
		"/apis/a.io/v1": {http.StatusOK, `{"resources": [{"name": "widgets", "kind": "Widget", "namespaced": true, "verbs": ["list"]}]}`},
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		query.Del("timeout")
		request := strings.TrimSuffix(r.URL.Path+"?"+query.Encode(), "?")
		m.mu.Lock()
		defer m.mu.Unlock()
		m.requests = append(m.requests, request)
		answer := cmp.Or(replies[request], kinds[request], failure(http.StatusForbidden, "Forbidden"))
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(answer.code)
		fmt.Fprint(w, answer.body)
	}))
	t.Cleanup(server.Close)
	m.Reader = Reader{
		Instance: Instance{&rest.Config{Host: server.URL}, "argocd"},
		Progress: func(done, total int) { assert.LessOrEqual(t, done, total) },
		Unknown:  func(what string, why error) { m.unknown = append(m.unknown, what+": "+why.Error()) },
	}
	return m
}

func read(t *testing.T, replies map[string]reply, names ...string) []*Application {
	t.Helper()
	apps, err := newMock(t, replies).Read(t.Context(), "argocd", names)
	require.NoError(t, err)
	return apps
}

func TestEachApplicationIsReadOnce(t *testing.T) {
	t.Parallel()
	replies := map[string]reply{
		appsPath + firstPage: page("next", app("a"), app("deleted")),
		appsPath + nextPage:  failure(http.StatusGone, "Expired"),
		appsPath:             page("", app("b"), app("a")),
		appsPath + "/a":      {http.StatusOK, app("a")},
		appsPath + "/b":      {http.StatusOK, app("b")},
	}
	for name, names := range map[string][]string{"from a list that expires": nil, "named twice": {"b", "a", "argocd/a"}} {
		var got []string
		for _, app := range read(t, replies, names...) {
			got = append(got, app.Name)
		}
		assert.Equal(t, []string{"a", "b"}, got, name)
	}
}

func TestAnApplicationThatWasNeverComparedSaysWhy(t *testing.T) {
	t.Parallel()
	const conditions = `"conditions": [{"type": "SharedResourceWarning", "message": "shared"}, {"type": "ComparisonError", "message": "no such repository"}], "resources"`
	apps := read(t, map[string]reply{appsPath + firstPage: page("", strings.Replace(app("a"), `"resources"`, conditions, 1), app("b"))})
	assert.Equal(t, "the controller has not listed its resources: no such repository", apps[0].NotRead)
	assert.Equal(t, "the controller has not listed its resources", apps[1].NotRead)
}

func TestEachResourceIsFoundMissingOrNotRead(t *testing.T) {
	t.Parallel()
	in := func(namespace string) string { return "/apis/a.io/v1/namespaces/" + namespace + "/widgets" + firstPage }
	for name, tt := range map[string]struct {
		replies map[string]reply
		want    string
	}{
		"two pages": {
			map[string]reply{widgetsPath + firstPage: page("next", widget("a"), widget("other")), widgetsPath + nextPage: page("", widget("e"))},
			"a,missing,missing,missing,e",
		},
		"a list that expires starts again": {
			map[string]reply{
				widgetsPath + firstPage: page("next", widget("a"), widget("b")),
				widgetsPath + nextPage:  failure(http.StatusGone, "Expired"),
				widgetsPath:             page("", widget("b"), widget("c")),
			},
			"missing,b,c,missing,missing",
		},
		"so does one that is gone": {
			map[string]reply{widgetsPath + firstPage: page("next", widget("a")), widgetsPath + nextPage: failure(http.StatusGone, "Gone"), widgetsPath: page("", widget("b"))},
			"missing,b,missing,missing,missing",
		},
		"a page that fails keeps those before it": {
			map[string]reply{widgetsPath + firstPage: page("next", widget("a")), widgetsPath + nextPage: failure(http.StatusInternalServerError, "InternalError")},
			"a" + strings.Repeat(",InternalError", 4),
		},
		"only some namespaces are allowed": {
			map[string]reply{in("a"): page("", widget("a")), in("b"): page("")},
			"a,missing,Forbidden,Forbidden,Forbidden",
		},
		"the group is not served": {
			map[string]reply{"/apis/a.io/v1": failure(http.StatusNotFound, "NotFound")},
			strings.Repeat(",the cluster does not serve Widget in a.io/v1", 5)[1:],
		},
	} {
		tt.replies[appsPath+firstPage] = page("", app("shop", "a", "b", "c", "d", "e"))
		var got []string
		for _, r := range read(t, tt.replies)[0].Resources {
			if r.Live != nil {
				got = append(got, r.Live.GetNamespace()+r.NotRead)
			} else {
				got = append(got, cmp.Or(r.NotRead, "missing"))
			}
		}
		assert.Equal(t, tt.want, strings.Join(got, ","), name)
	}
}
