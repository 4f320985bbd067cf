package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
)

// LocalOptions say which binaries a local cluster runs.
type LocalOptions struct {
	Argocd string
	// ControlPlaneDir holds kube-apiserver and etcd.
	ControlPlaneDir string
	// With ControllerImage, the controller is not Argocd but a container of that image, on Engine: docker or podman.
	ControllerImage, Engine string
	// Guests are the binaries of more components, which the caller starts through [Host].
	Guests map[Component]string
	// TwoShards makes the controller shard 0, and runs Argocd as shard 1 beside it.
	TwoShards bool
	// ControllerEnv is added to the environment of a controller that is not in a container.
	ControllerEnv []string
	// HealthOnlyInTree leaves out --persist-resource-health, as a default installation does.
	HealthOnlyInTree bool
}

// local is a Cluster of child processes on loopback. It has no nodes, so nothing runs Pods.
type local struct {
	options LocalOptions
	// dir holds everything that the cluster writes.
	dir      string
	lifeline lifeline
	logs     map[Component]*os.File
	// plane is not an envtest.Environment, which environment variables can point at the user's cluster.
	plane          envtest.ControlPlane
	config         *rest.Config
	redis          *miniredis.Miniredis
	repoServerAddr string
	metricsAddr    string
	// container is nil where the controller is a plain process.
	container *container

	mu        sync.Mutex
	processes map[Component]*process
	stopped   bool
}

// StartLocal starts a cluster of local processes. None of them outlives this one.
func StartLocal(ctx context.Context, options LocalOptions) (Cluster, error) {
	// Not the default directory: on macOS that makes the paths of Unix sockets too long.
	dir, err := os.MkdirTemp("/tmp", "argocd-e2e")
	if err != nil {
		return nil, err
	}
	l := &local{options: options, dir: dir, logs: map[Component]*os.File{}, redis: miniredis.NewMiniRedis(), processes: map[Component]*process{}}
	if err := l.start(ctx, options); err != nil {
		if ctx.Err() == nil {
			err = fmt.Errorf("%w\n%s", err, RecentLogs(ctx, l))
		}
		return nil, errors.Join(fmt.Errorf("starting the local cluster: %w", err), l.Stop())
	}
	return l, nil
}

func (l *local) start(ctx context.Context, options LocalOptions) error {
	if err := l.prepareDir(ctx, options); err != nil {
		return err
	}
	if err := l.startControlPlane(); err != nil {
		return err
	}
	if err := l.redis.Start(); err != nil {
		return err
	}
	if err := l.installArgoCD(ctx); err != nil {
		return err
	}
	if err := l.startRepoServer(ctx); err != nil {
		return err
	}
	return l.RestartController(ctx)
}

func (l *local) prepareDir(ctx context.Context, options LocalOptions) (err error) {
	for _, dir := range []string{"bin", "certs", "etcd", "home", "repos", "tmp"} {
		if err := os.Mkdir(l.path(dir), 0o700); err != nil {
			return err
		}
	}
	if l.lifeline, err = newLifeline(l.dir); err != nil {
		return err
	}
	binaries := map[Component]string{
		Etcd:       filepath.Join(options.ControlPlaneDir, string(Etcd)),
		APIServer:  filepath.Join(options.ControlPlaneDir, string(APIServer)),
		RepoServer: options.Argocd,
		Controller: options.Argocd,
	}
	maps.Copy(binaries, options.Guests)
	if options.TwoShards {
		binaries[SecondShard] = options.Argocd
	}
	for component, binary := range binaries {
		if binary, err = filepath.Abs(binary); err != nil {
			return err
		}
		if _, err := exec.LookPath(binary); err != nil {
			return err
		}
		if err := l.lifeline.tie(l.program(component), binary); err != nil {
			return err
		}
		if l.logs[component], err = os.Create(l.path(string(component) + ".log")); err != nil {
			return err
		}
	}
	if options.ControllerImage == "" {
		return nil
	}
	if l.container, err = newContainer(ctx, options, filepath.Base(l.dir), l.path(kubeconfigFile)); err != nil {
		return err
	}
	return l.lifeline.tie(l.program(Controller), options.Engine, l.container.removal()...)
}

func (l *local) path(elements ...string) string {
	return filepath.Join(l.dir, filepath.Join(elements...))
}

func (l *local) program(component Component) string {
	return l.path("bin", string(component))
}

func (l *local) RESTConfig() *rest.Config {
	return rest.CopyConfig(l.config)
}

func (l *local) RedisOptions() *redis.Options {
	return &redis.Options{Addr: l.redis.Addr()}
}

func (l *local) Logs(context.Context) (map[Component]string, error) {
	logs := map[Component]string{}
	for component, file := range l.logs {
		text, err := os.ReadFile(file.Name())
		if err != nil {
			return nil, err
		}
		logs[component] = string(text)
	}
	return logs, nil
}

func (l *local) Stop() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stopped {
		return nil
	}
	l.stopped = true
	var errs []error
	for component := range l.processes {
		errs = append(errs, l.end(component))
	}
	l.redis.Close()
	if l.config != nil {
		errs = append(errs, l.plane.Stop())
	}
	if l.lifeline.pipe != nil {
		errs = append(errs, l.lifeline.cut())
	}
	for _, file := range l.logs {
		file.Close()
	}
	return errors.Join(append(errs, os.RemoveAll(l.dir))...)
}
