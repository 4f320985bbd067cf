// Package cluster runs Argo CD for the e2e suite and the demo.
package cluster

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redis/go-redis/v9"
	"k8s.io/client-go/rest"
)

// Namespace is where Argo CD is installed.
const Namespace = "argocd"

// Component is a program of the cluster that has a log.
type Component string

// The components.
const (
	Etcd       Component = "etcd"
	APIServer  Component = "kube-apiserver"
	RepoServer Component = "argocd-repo-server"
	Controller Component = "argocd-application-controller"
)

// Cluster is a throwaway Kubernetes cluster with Argo CD in it. It has the default AppProject, and its controller runs
// with --persist-resource-health.
type Cluster interface {
	RESTConfig() *rest.Config
	RedisOptions() *redis.Options
	// Publish makes a git repository that holds the manifests, and returns its URL as Argo CD reaches it.
	Publish(ctx context.Context, name string, manifests []byte) (string, error)
	// RestartController returns once the new controller follows changes to the settings.
	RestartController(ctx context.Context) error
	Logs(ctx context.Context) (map[Component]string, error)
	// Metrics returns the controller's metrics, in Prometheus' text format.
	Metrics(ctx context.Context) (string, error)
	// Stop removes the cluster. It may be called more than once, and while other calls are running.
	Stop() error
}

// RecentLogs returns the end of each component's log, to explain a failure.
func RecentLogs(ctx context.Context, c Cluster) string {
	const linesShown = 40
	logs, err := c.Logs(ctx)
	if err != nil {
		return "cannot read the logs: " + err.Error()
	}
	var text strings.Builder
	for _, component := range slices.Sorted(maps.Keys(logs)) {
		lines := slices.Collect(strings.Lines(logs[component]))
		fmt.Fprintf(&text, "----- end of the log of %s\n%s", component, strings.Join(lines[max(0, len(lines)-linesShown):], ""))
	}
	return text.String()
}
