// Package operators runs a real cert-manager, Flux and Prometheus operator, as processes beside a local cluster. They listen
// only on loopback. The module in tools pins their versions.
package operators

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/guest"
)

// Each guest has the name of its binary.
const (
	certManager         cluster.Component = "cert-manager"
	sourceController    cluster.Component = "source-controller"
	kustomizeController cluster.Component = "kustomize-controller"
	prometheusOperator  cluster.Component = "prometheus-operator"
)

// crdFolders are by module.
var crdFolders = map[string]string{
	"github.com/cert-manager/cert-manager":               "deploy/crds",
	"github.com/fluxcd/source-controller":                "config/crd/bases",
	"github.com/fluxcd/kustomize-controller":             "config/crd/bases",
	"github.com/prometheus-operator/prometheus-operator": "example/prometheus-operator-crd",
}

// Binaries are the guests that the cluster must be started with. Without a dir, there are none.
func Binaries(dir string) map[cluster.Component]string {
	binaries := map[cluster.Component]string{}
	if dir != "" {
		for _, name := range []cluster.Component{guest.ControllerManager, certManager, sourceController, kustomizeController, prometheusOperator} {
			binaries[name] = filepath.Join(dir, string(name))
		}
	}
	return binaries
}

// Start returns once the operators' kinds are served. The operators end with the cluster.
func Start(ctx context.Context, host cluster.Host) error {
	if err := installCRDs(ctx, host); err != nil {
		return err
	}
	storageAddr, err := cluster.FreeAddress(ctx)
	if err != nil {
		return err
	}
	storage := filepath.Join(host.Dir(), "artifacts")
	return errors.Join(
		os.Mkdir(storage, 0o700),
		guest.StartControllerManager(host),
		host.StartGuest(certManager, nil),
		host.StartGuest(sourceController, []string{
			"--metrics-addr=0", "--health-addr=0", "--storage-path", storage, "--storage-addr", storageAddr, "--storage-adv-addr", storageAddr,
		}),
		host.StartGuest(kustomizeController, []string{"--metrics-addr=0", "--health-addr=0", "--no-remote-bases"}),
		host.StartGuest(prometheusOperator, []string{"--web.listen-address=127.0.0.1:0"}),
	)
}

func installCRDs(ctx context.Context, host cluster.Host) error {
	options := envtest.CRDInstallOptions{ErrorIfPathMissing: true, MaxTime: fixture.WaitTimeout}
	for module, folder := range crdFolders {
		source, err := guest.ModuleDir(ctx, "operators/tools", module)
		if err != nil {
			return err
		}
		options.Paths = append(options.Paths, filepath.Join(source, folder))
	}
	_, err := envtest.InstallCRDs(host.RESTConfig(), options)
	return err
}
