package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
)

const loopback = "127.0.0.1"

func (l *local) startRepoServer(ctx context.Context) error {
	ports, err := freePorts(ctx, 2)
	if err != nil {
		return err
	}
	l.repoServerAddr = net.JoinHostPort(loopback, ports[0])
	return l.run(ctx, RepoServer, "is listening on", "--address", loopback, "--port", ports[0], "--metrics-address", loopback, "--metrics-port", ports[1])
}

func (l *local) RestartController(ctx context.Context) error {
	ports, err := freePorts(ctx, 2)
	if err != nil {
		return err
	}
	l.metricsAddr = net.JoinHostPort(loopback, ports[0])
	return l.run(ctx, Controller, followsSettings,
		"--kubeconfig", l.path(kubeconfigFile), "--namespace", Namespace, "--persist-resource-health",
		"--repo-server", l.repoServerAddr, "--metrics-port", ports[0],
		// There is no commit server, but the default is the name of a service.
		"--commit-server", net.JoinHostPort(loopback, ports[1]))
}

func (l *local) Metrics(ctx context.Context) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+l.metricsAddr+"/metrics", http.NoBody)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("reading the metrics: %s: %s", response.Status, page)
	}
	return string(page), err
}

// run starts a component in place of its last process, and waits for readyMessage in its log.
func (l *local) run(ctx context.Context, component Component, readyMessage string, args ...string) error {
	timesReady := func() int {
		text, _ := os.ReadFile(l.logs[component].Name())
		return strings.Count(string(text), readyMessage)
	}
	before := timesReady()
	p, err := l.replace(component, append(args, "--redis", l.redis.Addr(), "--logformat", "text"))
	if err == nil {
		err = p.await(ctx, func() bool { return timesReady() > before })
	}
	if err != nil {
		return fmt.Errorf("starting %s: %w", component, err)
	}
	return nil
}

func (l *local) replace(component Component, args []string) (*process, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return nil, errors.New("the cluster has stopped")
	}
	if previous := l.processes[component]; previous != nil {
		previous.kill()
		delete(l.processes, component)
	}
	p, err := startProcess(l.program(component), args, append(l.environment(), "ARGOCD_BINARY_NAME="+string(component)), l.logs[component])
	if err == nil {
		l.processes[component] = p
	}
	return p, err
}

// environment takes only PATH from the user, so that no kubeconfig, proxy or git setting leaks in.
func (l *local) environment() []string {
	return []string{
		"PATH=" + l.path("bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + l.path("home"),
		"TMPDIR=" + l.path("tmp"),
		// The in-cluster destination ignores --kubeconfig.
		"ARGOCD_FAKE_IN_CLUSTER=true",
		"KUBECONFIG=" + l.path(kubeconfigFile),
		"ARGOCD_GPG_ENABLED=false",
		"ARGOCD_ASK_PASS_SOCK=" + l.path("askpass.sock"),
		"ARGOCD_PLUGINSOCKFILEPATH=" + l.path("home", "plugins"),
		"ARGOCD_TLS_DATA_PATH=" + l.path("home", "tls"),
		"ARGOCD_SSH_DATA_PATH=" + l.path("home", "ssh"),
		"ARGOCD_GNUPGHOME=" + l.path("home", "gnupg"),
		"ARGOCD_APP_CONF_PATH=" + l.path("home", "config"),
	}
}

// freePorts holds each port until it has them all, so that they differ.
func freePorts(ctx context.Context, count int) ([]string, error) {
	ports := make([]string, count)
	for i := range ports {
		listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(loopback, "0"))
		if err != nil {
			return nil, err
		}
		defer listener.Close()
		ports[i] = strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	}
	return ports, nil
}
