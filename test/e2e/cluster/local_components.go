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

const (
	loopback = "127.0.0.1"
	// fakeInCluster makes the in-cluster destination, which ignores --kubeconfig, read KUBECONFIG.
	fakeInCluster = "ARGOCD_FAKE_IN_CLUSTER=true"
)

func (l *local) startRepoServer(ctx context.Context) error {
	ports, err := freePorts(ctx, 2)
	if err != nil {
		return err
	}
	l.repoServerAddr = net.JoinHostPort(loopback, ports[0])
	return l.run(ctx, RepoServer, "is listening on", "--address", loopback, "--port", ports[0], "--metrics-address", loopback, "--metrics-port", ports[1])
}

func (l *local) RestartController(ctx context.Context) error {
	if l.options.TwoShards {
		if err := l.startController(ctx, SecondShard); err != nil {
			return err
		}
	}
	return l.startController(ctx, Controller)
}

func (l *local) startController(ctx context.Context, component Component) error {
	ports, err := freePorts(ctx, 2)
	if err != nil {
		return err
	}
	l.metricsAddr = net.JoinHostPort(loopback, ports[0])
	return l.run(ctx, component, followsSettings,
		"--kubeconfig", l.path(kubeconfigFile), "--namespace", Namespace, "--persist-resource-health="+strconv.FormatBool(!l.options.HealthOnlyInTree),
		"--repo-server", l.repoServerAddr, "--metrics-port", ports[0],
		// There is no commit server, but the default is the name of a service.
		"--commit-server", net.JoinHostPort(loopback, ports[1]))
}

func (l *local) Metrics(ctx context.Context) (string, error) {
	return l.ControllerPage(ctx, "/metrics")
}

// PageReader is a Cluster that can read any page on the controller's metrics port, such as a profile. A local one can.
type PageReader interface {
	ControllerPage(ctx context.Context, path string) (string, error)
}

func (l *local) ControllerPage(ctx context.Context, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+l.metricsAddr+path, http.NoBody)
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
		err = fmt.Errorf("reading %s: %s: %s", path, response.Status, page)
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
	p, err := l.replace(component, append(args, "--redis", l.redis.Addr(), "--logformat", "text"), l.role(component)...)
	if err == nil {
		err = p.await(ctx, func() bool { return timesReady() > before })
	}
	if err != nil {
		return fmt.Errorf("starting %s: %w", component, err)
	}
	return nil
}

func (l *local) replace(component Component, args []string, env ...string) (p *process, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return nil, errors.New("the cluster has stopped")
	}
	if err := l.end(component); err != nil {
		return nil, err
	}
	if l.inContainer(component) {
		p, err = l.container.start(l.program(component), args, l.logs[component])
	} else {
		p, err = startProcess(l.program(component), args, append(l.environment(), env...), l.logs[component])
	}
	if err == nil {
		l.processes[component] = p
	}
	return p, err
}

// end stops the component if it runs. The caller holds the lock.
func (l *local) end(component Component) error {
	p := l.processes[component]
	if p == nil {
		return nil
	}
	delete(l.processes, component)
	p.kill()
	if l.inContainer(component) {
		return l.container.remove()
	}
	return nil
}

func (l *local) inContainer(component Component) bool {
	return component == Controller && l.container != nil
}

// role is the environment that makes the one binary a certain component.
func (l *local) role(component Component) []string {
	if component == RepoServer {
		return []string{"ARGOCD_BINARY_NAME=" + string(RepoServer)}
	}
	env := append([]string{"ARGOCD_BINARY_NAME=" + string(Controller)}, l.options.ControllerEnv...)
	if l.options.TwoShards {
		env = append(env, "ARGOCD_CONTROLLER_REPLICAS=2", map[Component]string{Controller: "ARGOCD_CONTROLLER_SHARD=0", SecondShard: "ARGOCD_CONTROLLER_SHARD=1"}[component])
	}
	return env
}

// environment takes only PATH from the user, so that no kubeconfig, proxy or git setting leaks in.
func (l *local) environment() []string {
	return []string{
		"PATH=" + l.path("bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + l.path("home"),
		"TMPDIR=" + l.path("tmp"),
		fakeInCluster,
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
