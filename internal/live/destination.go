package live

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// probeTimeout is what a destination that is down costs.
const probeTimeout = 10 * time.Second

type cluster struct {
	client    dynamic.Interface
	discovery *discovery.DiscoveryClient
	config    *rest.Config
	// kinds is nil until a neighbour is needed.
	kinds map[schema.GroupKind]servedKind

	mu sync.Mutex
	// listings has each by its namespace.
	listings map[schema.GroupVersionResource]map[string]*listing
}

func connect(config *rest.Config) (_ *cluster, err error) {
	config = rest.CopyConfig(config)
	config.QPS = -1 // parallelLists is the limit.
	c := &cluster{config: config, listings: map[schema.GroupVersionResource]map[string]*listing{}}
	if c.client, err = dynamic.NewForConfig(config); err != nil {
		return nil, err
	}
	c.discovery, err = discovery.NewDiscoveryClientForConfig(config)
	return c, err
}

// For returns a Reader of another Argo CD, to which "in-cluster" is its own cluster.
func (r Reader) For(other Instance) Reader {
	r.Instance, r.Contexts = other, maps.Clone(r.Contexts)
	delete(r.Contexts, appv1.KubernetesInClusterName)
	delete(r.Contexts, appv1.KubernetesInternalAPIServerAddr)
	return r
}

// reach returns the destination, if it answers.
func (r Reader) reach(ctx context.Context, home *cluster, nameOrServer string) (*cluster, error) {
	c, err := r.destination(home, nameOrServer)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	if err := c.discovery.RESTClient().Get().AbsPath("/api").Do(ctx).Error(); err != nil {
		return nil, fmt.Errorf("cannot reach the destination %s: %w", nameOrServer, err)
	}
	return c, nil
}

// destination connects to the cluster that has this name or server in Argo CD. It never takes the credentials that
// Argo CD has stored, so the user sees only what their own allow.
func (r Reader) destination(home *cluster, nameOrServer string) (*cluster, error) {
	name := r.Contexts[nameOrServer]
	if name == "" {
		if nameOrServer == appv1.KubernetesInClusterName || isSameServer(nameOrServer, appv1.KubernetesInternalAPIServerAddr) || isSameServer(nameOrServer, r.Home.Host) {
			return home, nil
		}
		name = r.findContext(nameOrServer)
	}
	if name == "" {
		return nil, fmt.Errorf("the kubeconfig has no context for the destination %s; name one with --destination %[1]s=CONTEXT", nameOrServer)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(r.Kubeconfig, name, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot use the context %q: %w", name, err)
	}
	// Whoever asks to act as another user must not read other clusters as themselves.
	if config.Timeout = r.Home.Timeout; r.Home.Impersonate.UserName != "" {
		config.Impersonate = r.Home.Impersonate
	}
	return connect(config)
}

// identify gives a destination both a name and a server, since a project may know it by either. An Application has only
// one, so the other is what `argocd cluster add` would have stored.
func (r Reader) identify(to appv1.ApplicationDestination, c *cluster) *appv1.Cluster {
	if to.Name == appv1.KubernetesInClusterName || isSameServer(to.Server, appv1.KubernetesInternalAPIServerAddr) {
		return &appv1.Cluster{Name: appv1.KubernetesInClusterName, Server: appv1.KubernetesInternalAPIServerAddr}
	}
	return &appv1.Cluster{Name: cmp.Or(to.Name, r.findContext(to.Server)), Server: cmp.Or(to.Server, c.config.Host)}
}

// findContext returns the context of that name, which is what `argocd cluster add` calls a cluster, or else the first
// whose cluster has that server.
func (r Reader) findContext(nameOrServer string) string {
	if r.Kubeconfig.Contexts[nameOrServer] != nil {
		return nameOrServer
	}
	for _, name := range slices.Sorted(maps.Keys(r.Kubeconfig.Contexts)) {
		if found := r.Kubeconfig.Clusters[r.Kubeconfig.Contexts[name].Cluster]; found != nil && isSameServer(found.Server, nameOrServer) {
			return name
		}
	}
	return ""
}

func isSameServer(a, b string) bool {
	plain := func(url string) string { return strings.TrimSuffix(strings.TrimSuffix(url, "/"), ":443") }
	return strings.EqualFold(plain(a), plain(b))
}
