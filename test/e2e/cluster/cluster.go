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
	// SecondShard runs only in a local cluster with TwoShards.
	SecondShard Component = "argocd-application-controller-1"
)

// followsSettings is what the controller logs once it would see a change to argocd-cm.
const followsSettings = "subscribed to settings updates"

// publishScript makes the repository $1, of the manifests on standard input.
const publishScript = `mkdir "$1" && cd "$1" && git init --quiet && ` + commitScript

const commitScript = `cat >manifests.yaml && git add . &&
git -c user.name=e2e -c user.email=e2e@example.invalid commit --quiet -m "Add manifests"`

// Cluster is a throwaway Kubernetes cluster with Argo CD in it. It has the default AppProject, and its controller runs
// with --persist-resource-health.
type Cluster interface {
	RESTConfig() *rest.Config
	RedisOptions() *redis.Options
	// Publish makes a git repository that holds the manifests, and returns its URL as Argo CD reaches it.
	Publish(ctx context.Context, name string, manifests []byte) (string, error)
	// RestartController returns once the new controller follows changes to the settings.
	RestartController(ctx context.Context) error
	// Logs has the controller's whole log, that of earlier controllers included.
	Logs(ctx context.Context) (map[Component]string, error)
	// Metrics returns the controller's metrics, in Prometheus' text format.
	Metrics(ctx context.Context) (string, error)
	// Stop removes what was started with the Cluster. It may be called more than once, and while other calls are running.
	Stop() error
}

const linesShown = 40

// RecentLogs returns the end of each component's log, to explain a failure.
func RecentLogs(ctx context.Context, c Cluster) string {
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
