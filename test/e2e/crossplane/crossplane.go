// Package crossplane runs a real Crossplane, with a function and a provider, as processes beside a local cluster. The
// modules in core and provider pin their versions.
package crossplane

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/guest"
)

// Namespace holds the pods of packages.
const Namespace = "crossplane-system"

// Each guest has the name of its binary. The last two are also the names of their packages.
const (
	core     cluster.Component = "crossplane"
	function cluster.Component = "function-patch-and-transform"
	provider cluster.Component = "provider-kubernetes"
)

const clientSecret = "crossplane-tls-client"

// Options say what to run.
type Options struct {
	// BinDir holds the binaries. Without it, there is nothing to run.
	BinDir string
	// WithProvider needs a private network: the provider binds ports 8080 and 9443 on every interface.
	WithProvider bool
}

// Binaries are the guests that the cluster must be started with.
func (o Options) Binaries() map[cluster.Component]string {
	if o.BinDir == "" {
		return nil
	}
	binaries := map[cluster.Component]string{}
	for _, name := range []cluster.Component{guest.ControllerManager, core, function, provider} {
		if name != provider || o.WithProvider {
			binaries[name] = filepath.Join(o.BinDir, string(name))
		}
	}
	return binaries
}

// Crossplane is a running installation. It ends with its cluster.
type Crossplane struct {
	host cluster.Host
	kube client.Client
}

// Start returns once the function, and the provider if it is wanted, are installed and running.
func Start(ctx context.Context, host cluster.Host, kube client.Client, options Options) (*Crossplane, error) {
	c := &Crossplane{host: host, kube: kube}
	functionAddr, err := cluster.FreeAddress(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.initialize(ctx, options.Binaries()[core]); err != nil {
		return nil, fmt.Errorf("initializing Crossplane: %w", err)
	}
	if err := c.startControllers(ctx, functionAddr); err != nil {
		return nil, fmt.Errorf("starting Crossplane: %w", err)
	}
	// The provider goes first, since the function takes port 8080 if that is free.
	if options.WithProvider {
		if err := c.installProvider(ctx); err != nil {
			return nil, fmt.Errorf("installing %s: %w", provider, err)
		}
	}
	if err := c.install(ctx, "Function", function, nil, "--address", functionAddr); err != nil {
		return nil, fmt.Errorf("installing %s: %w", function, err)
	}
	return c, nil
}

// initialize installs the CRDs and makes the certificates, as the chart and its init container would.
func (c *Crossplane) initialize(ctx context.Context, binary string) error {
	source, err := guest.ModuleDir(ctx, "crossplane/core", "github.com/crossplane/crossplane/v2")
	if err != nil {
		return err
	}
	if err := errors.Join(
		os.Mkdir(c.cacheDir(), 0o700),
		c.kube.Create(ctx, &corev1.Namespace{Name: Namespace}),
		c.kube.Create(ctx, &corev1.ServiceAccount{Name: "crossplane", Namespace: Namespace}),
	); err != nil {
		return err
	}
	// The first run can fail on a kind whose CRD it has just installed.
	var out []byte
	for range 5 {
		cmd := exec.CommandContext(ctx, binary, "core", "init")
		cmd.Env = []string{
			"KUBECONFIG=" + c.host.Kubeconfig(), "CRDS_PATH=" + filepath.Join(source, "cluster", "crds"), "ENABLE_WEBHOOKS=false",
			"TLS_CA_SECRET_NAME=crossplane-root-ca", "TLS_CLIENT_SECRET_NAME=" + clientSecret,
		}
		if out, err = cmd.CombinedOutput(); err == nil {
			return nil
		}
	}
	return fmt.Errorf("%w: %s", err, out)
}

func (c *Crossplane) startControllers(ctx context.Context, functionAddr string) error {
	if err := guest.StartControllerManager(c.host); err != nil {
		return err
	}
	certs, err := c.mountSecret(ctx, clientSecret)
	if err != nil {
		return err
	}
	proxyURL, err := startProxy(ctx, string(function)+"."+Namespace+":9443", functionAddr)
	if err != nil {
		return err
	}
	return c.host.StartGuest(core, []string{"core", "start", "--xpkg-cache-dir", c.cacheDir(), "--metrics-port=0", "--health-probe-port=0"},
		"ENABLE_WEBHOOKS=false", "TLS_CLIENT_SECRET_NAME="+clientSecret, "TLS_CLIENT_CERTS_DIR="+certs, "HTTPS_PROXY="+proxyURL)
}

// mountSecret waits for a Secret to be filled, and returns a directory that has a file for each of its keys.
func (c *Crossplane) mountSecret(ctx context.Context, name string) (string, error) {
	secret := &corev1.Secret{}
	err := fixture.Await(ctx, "the Secret "+name, func() (bool, error) {
		err := c.kube.Get(ctx, client.ObjectKey{Namespace: Namespace, Name: name}, secret)
		return len(secret.Data) > 0, client.IgnoreNotFound(err)
	})
	if err != nil {
		return "", err
	}
	dir := filepath.Join(c.host.Dir(), name)
	err = os.Mkdir(dir, 0o700)
	for key, value := range secret.Data {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, key), value, 0o600))
	}
	return dir, err
}
