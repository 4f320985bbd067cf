package live

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/tools/clientcmd"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// destination connects to the cluster that has this name or server in Argo CD. It never takes the credentials that
// Argo CD has stored, so the user sees only what their own allow.
func (r Reader) destination(home *cluster, nameOrServer string) (*cluster, error) {
	context := r.Contexts[nameOrServer]
	if context == "" {
		if nameOrServer == appv1.KubernetesInClusterName || isSameServer(nameOrServer, appv1.KubernetesInternalAPIServerAddr) || isSameServer(nameOrServer, r.Home.Host) {
			return home, nil
		}
		context = r.findContext(nameOrServer)
	}
	if context == "" {
		return nil, fmt.Errorf("the kubeconfig has no context for the destination %s; name one with --destination %[1]s=CONTEXT", nameOrServer)
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(r.Kubeconfig, context, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, fmt.Errorf("cannot use the context %q: %w", context, err)
	}
	// Whoever asks to act as another user must not read other clusters as themselves.
	if config.Timeout = r.Home.Timeout; r.Home.Impersonate.UserName != "" {
		config.Impersonate = r.Home.Impersonate
	}
	return connect(config)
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

func destinationOf(app *Application) string {
	return cmp.Or(app.Spec.Destination.Server, app.Spec.Destination.Name)
}
