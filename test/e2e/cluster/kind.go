package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/remotecommand"
)

const (
	controllerPod         = string(Controller) + "-0"
	controllerMetricsPort = "8082"
	gitPod                = "git"
	repositoriesDir       = "/repositories"
)

// KindOptions describe a cluster that hack/e2e-kind.sh has made, and will delete.
type KindOptions struct {
	Name, Kubeconfig string
	// Image has been loaded into the node.
	Image string
	// RedisAddr is where the host reaches the node port of Redis.
	RedisAddr string
}

// kind is a Cluster on kind, with upstream's manifests and our overlay.
type kind struct {
	config *rest.Config
	kube   kubernetes.Interface
	redis  redis.Options

	mu sync.Mutex
	// The API serves the log of the current container alone.
	earlierLogs, currentLog string
}

// InstallOnKind installs Argo CD, and returns once it is ready.
func InstallOnKind(ctx context.Context, options KindOptions) (Cluster, error) {
	k, err := connectToKind(options)
	if err == nil {
		err = k.install(ctx, options.Image)
	}
	if err == nil {
		err = retry(ctx, installTimeout, func() error { return k.checkInstallation(ctx) })
	}
	if err == nil {
		// The first one may have started before argocd-server had completed the settings.
		err = k.RestartController(ctx)
	}
	if err != nil {
		return nil, fmt.Errorf("installing Argo CD on the kind cluster %s: %w", options.Name, err)
	}
	return k, nil
}

// connectToKind takes only the named cluster's context, never the current one or a cluster that we are running in.
func connectToKind(options KindOptions) (*kind, error) {
	kubeconfig, err := clientcmd.LoadFromFile(options.Kubeconfig)
	if err != nil {
		return nil, err
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*kubeconfig, "kind-"+options.Name, &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		return nil, err
	}
	config.QPS = -1
	kube, err := kubernetes.NewForConfig(config)
	return &kind{config: config, kube: kube, redis: redis.Options{Addr: options.RedisAddr}}, err
}

func (k *kind) RESTConfig() *rest.Config {
	return rest.CopyConfig(k.config)
}

func (k *kind) RedisOptions() *redis.Options {
	return new(k.redis)
}

func (k *kind) Publish(ctx context.Context, name string, manifests []byte) (string, error) {
	command := &corev1.PodExecOptions{
		Command: []string{"sh", "-c", publishScript, "publish", path.Join(repositoriesDir, name)},
		Stdin:   true, Stderr: true,
	}
	request := k.kube.CoreV1().RESTClient().Post().Namespace(Namespace).Resource("pods").Name(gitPod).SubResource("exec")
	executor, err := remotecommand.NewSPDYExecutor(k.config, "POST", request.VersionedParams(command, scheme.ParameterCodec).URL())
	if err != nil {
		return "", err
	}
	var stderr bytes.Buffer
	if err := executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdin: bytes.NewReader(manifests), Stderr: &stderr}); err != nil {
		return "", fmt.Errorf("publishing %s: %w: %s", name, err, &stderr)
	}
	return fmt.Sprintf("git://%s.%s.svc/%s", gitPod, Namespace, name), nil
}

func (k *kind) RestartController(ctx context.Context) error {
	pods := k.kube.CoreV1().Pods(Namespace)
	old, err := pods.Get(ctx, controllerPod, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if _, _, err := k.readControllerLog(ctx); err != nil {
		return err
	}
	// With no grace period at all, the new controller could start beside the old one.
	if err := pods.Delete(ctx, controllerPod, *metav1.NewDeleteOptions(1)); err != nil {
		return err
	}
	return retry(ctx, startTimeout, func() error {
		pod, err := pods.Get(ctx, controllerPod, metav1.GetOptions{})
		if err != nil {
			return err
		}
		// The address that Metrics needs is set by the time that the Pod is ready.
		if pod.UID == old.UID || !isReady(*pod) {
			return fmt.Errorf("%s has not been replaced by a ready Pod", controllerPod)
		}
		_, current, err := k.readControllerLog(ctx)
		if err == nil && !strings.Contains(current, followsSettings) {
			err = fmt.Errorf("%s has not logged %q", controllerPod, followsSettings)
		}
		return err
	})
}

// readControllerLog asks each time, where following the log would lag behind what a scenario has just seen happen.
func (k *kind) readControllerLog(ctx context.Context) (earlier, current string, err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	text, err := k.kube.CoreV1().Pods(Namespace).GetLogs(controllerPod, &corev1.PodLogOptions{}).Do(ctx).Raw()
	if err != nil {
		return "", "", fmt.Errorf("reading the log of %s: %w", controllerPod, err)
	}
	if current = string(text); !strings.HasPrefix(current, k.currentLog) {
		k.earlierLogs += k.currentLog
	}
	k.currentLog = current
	return k.earlierLogs, current, nil
}

func (k *kind) Logs(ctx context.Context) (map[Component]string, error) {
	earlier, current, err := k.readControllerLog(ctx)
	if err != nil {
		return nil, err
	}
	logs := map[Component]string{Controller: earlier + current}
	pods := k.kube.CoreV1().Pods(Namespace)
	repoServers, err := pods.List(ctx, metav1.ListOptions{LabelSelector: "app.kubernetes.io/name=" + string(RepoServer)})
	if err != nil {
		return nil, err
	}
	for _, pod := range repoServers.Items {
		text, err := pods.GetLogs(pod.Name, &corev1.PodLogOptions{TailLines: new(int64(linesShown))}).Do(ctx).Raw()
		if err != nil {
			return nil, fmt.Errorf("reading the log of %s: %w", pod.Name, err)
		}
		logs[RepoServer] += string(text)
	}
	return logs, nil
}

// Metrics goes through the API server. That runs on the Pod's own node, which no NetworkPolicy can shut out.
func (k *kind) Metrics(ctx context.Context) (string, error) {
	page, err := k.kube.CoreV1().Pods(Namespace).ProxyGet("http", controllerPod, controllerMetricsPort, "metrics", nil).DoRaw(ctx)
	return string(page), err
}

// Stop leaves the cluster to hack/e2e-kind.sh, which deletes it even after a panic here.
func (*kind) Stop() error {
	return nil
}

// retry returns attempt's last error if it has not succeeded in time.
func retry(ctx context.Context, timeout time.Duration, attempt func() error) error {
	var last error
	if err := wait.PollUntilContextTimeout(ctx, 250*time.Millisecond, timeout, true, func(context.Context) (bool, error) {
		last = attempt()
		return last == nil, nil
	}); err != nil {
		return errors.Join(last, err)
	}
	return nil
}
