package histories

import (
	"io"
	"log"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"sync"
	"sync/atomic"

	"k8s.io/client-go/rest"
)

var resourcePath = regexp.MustCompile(`^/apis/[^/]+/v1/namespaces/([^/]+)/[^/]+/?([^/]*)$`)

// gateway is the Applications' destination: the local API server, behind a proxy that only the controller uses. So it
// sees each of the controller's writes as it happens, and can be down while the controller still reaches its own objects.
type gateway struct {
	*httptest.Server
	proxy *httputil.ReverseProxy
	down  atomic.Bool
	// namespaces has a *namespace by name.
	namespaces sync.Map
}

func startGateway(config *rest.Config) (*gateway, error) {
	target, err := url.Parse(config.Host)
	if err != nil {
		return nil, err
	}
	transport, err := rest.TransportFor(config)
	if err != nil {
		return nil, err
	}
	g := &gateway{proxy: &httputil.ReverseProxy{
		Rewrite:   func(r *httputil.ProxyRequest) { r.SetURL(target) },
		Transport: transport,
		// Each watch that the controller drops would be logged.
		ErrorLog: log.New(io.Discard, "", 0),
	}}
	g.Server = httptest.NewServer(g)
	return g, nil
}

func (g *gateway) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if g.down.Load() {
		http.Error(w, "the cluster is down", http.StatusServiceUnavailable)
		return
	}
	path := resourcePath.FindStringSubmatch(r.URL.Path)
	if path == nil || r.Method == http.MethodGet || r.URL.Query().Has("dryRun") {
		g.proxy.ServeHTTP(w, r)
		return
	}
	value, known := g.namespaces.Load(path[1])
	if !known {
		http.Error(w, "no history has this namespace", http.StatusForbidden)
		return
	}
	n := value.(*namespace)
	n.Lock()
	defer n.Unlock()
	response := httptest.NewRecorder()
	g.proxy.ServeHTTP(response, r)
	if response.Code < http.StatusMultipleChoices {
		n.record(r.Method, path[2], response.Body.Bytes())
	}
	maps.Copy(w.Header(), response.Header())
	w.WriteHeader(response.Code)
	_, _ = response.Body.WriteTo(w) // It fails only if the controller has gone.
}
