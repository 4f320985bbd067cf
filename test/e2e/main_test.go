// Package e2e tests an argocd binary with a real API server and repo-server. Run it with `make e2e` or
// `make e2e-kind`.
package e2e

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	"argocd-health/test/e2e/operators"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const (
	// envArgocd is the binary to test. Without it the suite is skipped.
	envArgocd = "E2E_ARGOCD"
	// envControlPlane is the directory that holds kube-apiserver and etcd.
	envControlPlane = "E2E_CONTROL_PLANE"
	// envImage, with the next, runs the local cluster's controller in a container.
	envImage  = "E2E_CONTROLLER_IMAGE"
	envEngine = "ENGINE"
	// envKindCluster is set by hack/e2e-kind.sh, with the next two, to run the suite on the cluster that it has made.
	envKindCluster = "E2E_KIND_CLUSTER"
	envKindImage   = "E2E_KIND_IMAGE"
	envKindRedis   = "E2E_KIND_REDIS"
)

// argo is shared, argocd-cm included, so the scenarios run one at a time.
var argo *fixture.ArgoCD

func TestMain(m *testing.M) {
	if os.Getenv(envArgocd) == "" {
		m.Run()
	} else if err := runOnCluster(m); err != nil {
		log.Fatal(err)
	}
}

func runOnCluster(m *testing.M) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Ctrl-C also ends the go command that reads our output, and a write must not end us before we have cleaned up.
	signal.Ignore(syscall.SIGPIPE)
	c, err := startCluster(ctx)
	if err != nil {
		return err
	}
	ignoreSignals := context.AfterFunc(ctx, func() { log.Fatal(errors.Join(context.Cause(ctx), c.Stop())) })
	defer ignoreSignals()

	if argo, err = fixture.New(c); err == nil {
		m.Run()
	}
	return errors.Join(err, c.Stop())
}

func startCluster(ctx context.Context) (cluster.Cluster, error) {
	if name := os.Getenv(envKindCluster); name != "" {
		// Pods have to start there, perhaps on an emulated machine.
		fixture.WaitTimeout = 5 * time.Minute
		return cluster.InstallOnKind(ctx, cluster.KindOptions{
			Name: name, Kubeconfig: os.Getenv("KUBECONFIG"), Image: os.Getenv(envKindImage), RedisAddr: os.Getenv(envKindRedis),
		})
	}
	guests := operators.Binaries(operatorsDir)
	maps.Copy(guests, crossplaneOptions.Binaries())
	return cluster.StartLocal(ctx, cluster.LocalOptions{
		Argocd: os.Getenv(envArgocd), ControlPlaneDir: os.Getenv(envControlPlane), ControllerImage: os.Getenv(envImage), Engine: os.Getenv(envEngine),
		Guests: guests,
	})
}

// scenario must come first in every test.
func scenario(t *testing.T) {
	t.Helper()
	if argo == nil {
		t.Skipf("%s is not set; run `make e2e`", envArgocd)
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(cluster.RecentLogs(context.WithoutCancel(t.Context()), argo))
		}
	})
}

// deploy sets the overrides and starts to sync the manifests. The edits change the Application first.
func deploy(t *testing.T, overrides, manifests string, edits ...func(*appv1.Application)) *fixture.App {
	t.Helper()
	require.NoError(t, argo.SetOverrides(t.Context(), overrides))
	app, err := argo.CreateApp(t.Context(), manifests, edits...)
	require.NoError(t, err)
	deleteAfterwards(t, app)
	return app
}

func deleteAfterwards(t *testing.T, app *fixture.App) {
	t.Helper()
	t.Cleanup(func() { require.NoError(t, app.Delete(context.WithoutCancel(t.Context()))) })
}

func countLogs(t *testing.T, parts ...string) int {
	t.Helper()
	count, err := argo.CountLogs(t.Context(), parts...)
	require.NoError(t, err)
	return count
}

// override is one entry of resource.customizations.
func override(key, script string) string {
	return fmt.Sprintf("%q:\n  health.lua: %q\n", key, script)
}

// always is an override that gives one status, with its key as the message.
func always(key, status string) string {
	return override(key, fmt.Sprintf("return {status = %q, message = %q}", status, key))
}

func manifest(apiVersion, kind, name, annotations string) string {
	return fmt.Sprintf("---\napiVersion: %s\nkind: %s\nmetadata: {name: %s, annotations: {%s}}\n", apiVersion, kind, name, annotations)
}
