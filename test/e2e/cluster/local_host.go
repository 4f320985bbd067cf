package cluster

import (
	"context"
	"net"
)

// Host is a local Cluster, beside which the guests of its [LocalOptions] can run.
type Host interface {
	Cluster
	// Dir is removed with the cluster.
	Dir() string
	// Kubeconfig is the file that gives access to the cluster. Guests find it in KUBECONFIG.
	Kubeconfig() string
	// LogFile is where a component's output goes, for a reader that follows it. A restart goes on in the same file.
	LogFile(component Component) string
	// StartGuest starts a guest, and does not wait for it. Its output is among the Logs, and it ends with the cluster.
	StartGuest(guest Component, args []string, env ...string) error
}

func (l *local) Dir() string {
	return l.dir
}

func (l *local) Kubeconfig() string {
	return l.path(kubeconfigFile)
}

func (l *local) LogFile(component Component) string {
	return l.logs[component].Name()
}

func (l *local) StartGuest(guest Component, args []string, env ...string) error {
	_, err := l.replace(guest, args, env...)
	return err
}

// FreeAddress returns an address on loopback for a guest to listen on.
func FreeAddress(ctx context.Context) (string, error) {
	ports, err := freePorts(ctx, 1)
	if err != nil {
		return "", err
	}
	return net.JoinHostPort(loopback, ports[0]), nil
}
