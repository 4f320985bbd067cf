package cluster

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/alicebob/miniredis/v2"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/tools/clientcmd"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	"github.com/argoproj/argo-cd/v3/util/git"
)

const testImage = "localhost/under-test:e2e"

// apiServerAsKind starts the local API server, with a kubeconfig such as kind writes.
func apiServerAsKind(t *testing.T) KindOptions {
	t.Helper()
	controlPlane := os.Getenv("E2E_CONTROL_PLANE")
	if controlPlane == "" {
		t.Skip("E2E_CONTROL_PLANE is not set; run `make test-kind-setup`")
	}
	l := &local{dir: t.TempDir(), logs: map[Component]*os.File{}, redis: miniredis.NewMiniRedis()}
	t.Cleanup(func() { assert.NoError(t, l.Stop()) })
	require.NoError(t, l.prepareDir(t.Context(), LocalOptions{Argocd: "/bin/sh", ControlPlaneDir: controlPlane}))
	require.NoError(t, l.startControlPlane())

	kubeconfig, err := clientcmd.LoadFromFile(l.path(kubeconfigFile))
	require.NoError(t, err)
	kubeconfig.Contexts["kind-test"] = kubeconfig.Contexts[kubeconfig.CurrentContext]
	require.NoError(t, clientcmd.WriteToFile(*kubeconfig, l.path(kubeconfigFile)))
	return KindOptions{Name: "test", Kubeconfig: l.path(kubeconfigFile), Image: testImage}
}

func TestKindOnAPIServer(t *testing.T) {
	options, ctx := apiServerAsKind(t), t.Context()
	store := miniredis.RunT(t)
	store.RequireAuth("password")
	options.RedisAddr = store.Addr()
	k, err := connectToKind(options)
	require.NoError(t, err)
	require.NoError(t, k.install(ctx, options.Image))
	require.ErrorContains(t, k.checkInstallation(ctx), "no Pod of argocd-redis is ready")

	node := startNode(t, k.kube)
	pods := node.runWorkloads(t)
	checkPods(t, k, pods)

	// What argocd-server and the init container of Redis do.
	require.ErrorContains(t, k.checkInstallation(ctx), "AppProject")
	c, err := NewClient(k)
	require.NoError(t, err)
	require.NoError(t, retry(ctx, startTimeout, func() error { return c.Create(ctx, &appv1.AppProject{Name: "default", Namespace: Namespace}) }))
	require.NoError(t, c.Create(ctx, &corev1.Secret{Name: "argocd-redis", Namespace: Namespace, StringData: map[string]string{"auth": "password"}}))

	node.setLog(controllerPod, "first controller\n")
	node.setLog(string(RepoServer), "repo-server\n")
	restarted := node.replaceWhenDeleted(t, pods[controllerPod], "second controller "+followsSettings+"\n")
	installed, err := InstallOnKind(ctx, options)
	require.NoError(t, err)
	<-restarted

	t.Run("Redis has its password", func(t *testing.T) {
		connection := redis.NewClient(installed.RedisOptions())
		defer connection.Close()
		require.NoError(t, connection.Set(ctx, "key", "value", 0).Err())
	})

	t.Run("logs span restarts", func(t *testing.T) {
		second := "second controller " + followsSettings + "\nlast words\n"
		node.setLog(controllerPod, second)
		third := "third controller " + followsSettings + "\n"
		restarted := node.replaceWhenDeleted(t, pods[controllerPod], third)
		require.NoError(t, installed.RestartController(ctx))
		<-restarted
		for range 2 {
			logs, err := installed.Logs(ctx)
			require.NoError(t, err)
			assert.Equal(t, map[Component]string{Controller: "first controller\n" + second + third, RepoServer: "repo-server\n"}, logs)
		}
	})

	t.Run("Argo CD reads what is published", func(t *testing.T) {
		const manifests = "kind: ConfigMap # it's $HOME\n"
		url, err := installed.Publish(ctx, "app", []byte(manifests))
		require.NoError(t, err)
		require.Equal(t, "git://git.argocd.svc/app", url)
		_, err = installed.Publish(ctx, "app", nil)
		require.ErrorContains(t, err, "exists")

		url = strings.Replace(url, "git.argocd.svc", node.serveGit(t, pods[gitPod].Spec.Containers[0].Args), 1)
		checkout := t.TempDir()
		repository, err := git.NewClientExt(url, checkout, git.NopCreds{}, false, false, "", "")
		require.NoError(t, err)
		revision, err := repository.LsRemote("HEAD")
		require.NoError(t, err)
		require.NoError(t, repository.Init())
		require.NoError(t, repository.Fetch(ctx, "", 0))
		_, err = repository.Checkout(ctx, revision, false, true)
		require.NoError(t, err)
		content, err := os.ReadFile(filepath.Join(checkout, "manifests.yaml"))
		require.NoError(t, err)
		assert.Equal(t, manifests, string(content))
	})
}

// checkPods holds the installation to what the code for kind and the scenarios assume of it.
func checkPods(t *testing.T, k *kind, pods map[string]*corev1.Pod) {
	t.Helper()
	core := k.kube.CoreV1()
	require.Len(t, pods, 5)
	for name, pod := range pods {
		for _, container := range append(pod.Spec.InitContainers, pod.Spec.Containers...) {
			if container.Name != "redis" {
				assert.Equal(t, testImage, container.Image, name)
			}
			assert.Equal(t, corev1.PullIfNotPresent, container.ImagePullPolicy, name)
		}
	}

	parameters, err := core.ConfigMaps(Namespace).Get(t.Context(), "argocd-cmd-params-cm", metav1.GetOptions{})
	require.NoError(t, err)
	require.Len(t, pods[controllerPod].Spec.Containers, 1, "logs are read without naming a container")
	controller, environment := pods[controllerPod].Spec.Containers[0], map[string]string{}
	for _, variable := range controller.Env {
		if variable.ValueFrom != nil && variable.ValueFrom.ConfigMapKeyRef != nil {
			environment[variable.Name] = parameters.Data[variable.ValueFrom.ConfigMapKeyRef.Key]
		}
	}
	assert.Equal(t, "text", environment["ARGOCD_APPLICATION_CONTROLLER_LOGFORMAT"])
	assert.Equal(t, "true", environment["ARGOCD_APPLICATION_CONTROLLER_PERSIST_RESOURCE_HEALTH"])
	assert.Equal(t, controllerMetricsPort, controller.ReadinessProbe.HTTPGet.Port.String())

	settings, err := core.ConfigMaps(Namespace).Get(t.Context(), "argocd-cm", metav1.GetOptions{})
	require.NoError(t, err)
	assert.Empty(t, settings.Data)

	for service, pod := range map[string]string{"git": gitPod, "redis-for-tests": "argocd-redis"} {
		found, err := core.Services(Namespace).Get(t.Context(), service, metav1.GetOptions{})
		require.NoError(t, err)
		assert.Subset(t, pods[pod].Labels, found.Spec.Selector)
	}
	policies, err := k.kube.NetworkingV1().NetworkPolicies(Namespace).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	redisIsOpen := false
	for _, policy := range policies.Items {
		selector := labels.SelectorFromSet(policy.Spec.PodSelector.MatchLabels)
		assert.False(t, selector.Matches(labels.Set(pods[gitPod].Labels)), "%s shuts the repo-server out of git", policy.Name)
		assert.NotContains(t, policy.Spec.PolicyTypes, networkingv1.PolicyTypeEgress, policy.Name)
		redisIsOpen = redisIsOpen || selector.Matches(labels.Set(pods["argocd-redis"].Labels)) && len(policy.Spec.Ingress[0].From) == 0
	}
	assert.True(t, redisIsOpen, "a policy lets the host reach Redis")
}

// The API server will not proxy to loopback, so this has a stand-in for it.
func TestKindAsksTheControllerForMetrics(t *testing.T) {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /api/v1/namespaces/argocd/pods/http:argocd-application-controller-0:8082/proxy/metrics", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "argocd_app_info 1\n")
	})
	server := httptest.NewServer(routes)
	defer server.Close()
	k, err := connectToKind(KindOptions{Name: "ours", Kubeconfig: writeKubeconfig(t, "kind-ours", server.URL)})
	require.NoError(t, err)

	page, err := k.Metrics(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "argocd_app_info 1\n", page)
}

func TestKindRefusesAnotherCluster(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("it asked for %s", r.URL) }))
	defer server.Close()
	_, err := InstallOnKind(t.Context(), KindOptions{Name: "ours", Kubeconfig: writeKubeconfig(t, "production", server.URL)})
	require.ErrorContains(t, err, "kind-ours")
}

func writeKubeconfig(t *testing.T, name, server string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "kubeconfig")
	const template = "{current-context: %[1]s, contexts: [{name: %[1]s, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %[2]q}}]}"
	require.NoError(t, os.WriteFile(file, fmt.Appendf([]byte("---\n"), template, name, server), 0o600))
	return file
}
