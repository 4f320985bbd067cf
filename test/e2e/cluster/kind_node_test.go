package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/remotecommand"
	"k8s.io/client-go/kubernetes"
	"k8s.io/streaming/pkg/httpstream"
	"k8s.io/streaming/pkg/httpstream/spdy"
)

const nodeName = "stand-in"

// standInNode plays the kubelet and the workload controllers, for an API server that has neither. It starts no
// containers: it serves the logs that it is given, and runs commands on this machine.
type standInNode struct {
	kube kubernetes.Interface
	// repositories stands for the volume of the git Pod.
	repositories string
	logs         sync.Map
}

func startNode(t *testing.T, kube kubernetes.Interface) *standInNode {
	t.Helper()
	n := &standInNode{kube: kube, repositories: t.TempDir()}
	routes := http.NewServeMux()
	routes.HandleFunc("/containerLogs/argocd/{pod}/{container}", func(w http.ResponseWriter, r *http.Request) {
		text, _ := n.logs.LoadOrStore(r.PathValue("pod"), "")
		_, _ = io.WriteString(w, text.(string))
	})
	routes.HandleFunc("/exec/argocd/git/git", n.exec)
	kubelet := httptest.NewTLSServer(routes)
	t.Cleanup(kubelet.Close)

	_, err := kube.CoreV1().Nodes().Create(t.Context(), &corev1.Node{Name: nodeName, Status: corev1.NodeStatus{
		Addresses:       []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: loopback}},
		DaemonEndpoints: corev1.NodeDaemonEndpoints{KubeletEndpoint: corev1.DaemonEndpoint{Port: int32(kubelet.Listener.Addr().(*net.TCPAddr).Port)}},
	}}, metav1.CreateOptions{})
	require.NoError(t, err)
	return n
}

func (n *standInNode) setLog(pod, text string) {
	n.logs.Store(pod, text)
}

// runWorkloads gives each workload that has replicas a ready Pod, and returns the Pods by name.
func (n *standInNode) runWorkloads(t *testing.T) map[string]*corev1.Pod {
	t.Helper()
	deployments, err := n.kube.AppsV1().Deployments(Namespace).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	sets, err := n.kube.AppsV1().StatefulSets(Namespace).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	git, err := n.kube.CoreV1().Pods(Namespace).Get(t.Context(), gitPod, metav1.GetOptions{})
	require.NoError(t, err)

	pods := map[string]*corev1.Pod{}
	add := func(name string, template corev1.PodTemplateSpec) {
		pods[name] = &corev1.Pod{Name: name, Labels: template.Labels, Spec: template.Spec}
		require.NoError(t, n.create(t.Context(), pods[name]))
	}
	for _, deployment := range deployments.Items {
		if *deployment.Spec.Replicas > 0 {
			add(deployment.Name, deployment.Spec.Template)
		}
	}
	for _, set := range sets.Items {
		add(set.Name+"-0", set.Spec.Template)
	}
	pods[gitPod] = git
	require.NoError(t, n.run(t.Context(), gitPod))
	return pods
}

func (n *standInNode) create(ctx context.Context, pod *corev1.Pod) error {
	if _, err := n.kube.CoreV1().Pods(Namespace).Create(ctx, pod, metav1.CreateOptions{}); err != nil {
		return err
	}
	return n.run(ctx, pod.Name)
}

func (n *standInNode) run(ctx context.Context, name string) error {
	pods := n.kube.CoreV1().Pods(Namespace)
	if err := pods.Bind(ctx, &corev1.Binding{Name: name, Target: corev1.ObjectReference{Name: nodeName}}, metav1.CreateOptions{}); err != nil {
		return err
	}
	_, err := pods.Patch(ctx, name, types.MergePatchType, []byte(`{"status": {"conditions": [{"type": "Ready", "status": "True"}]}}`), metav1.PatchOptions{}, "status")
	return err
}

// replaceWhenDeleted does what a StatefulSet would, and then closes the channel.
func (n *standInNode) replaceWhenDeleted(t *testing.T, pod *corev1.Pod, newLog string) <-chan struct{} {
	t.Helper()
	done, pods := make(chan struct{}), n.kube.CoreV1().Pods(Namespace)
	go func() {
		defer close(done)
		assert.NoError(t, retry(t.Context(), startTimeout, func() error {
			if current, err := pods.Get(t.Context(), pod.Name, metav1.GetOptions{}); err != nil || current.DeletionTimestamp == nil {
				return errors.Join(errors.New("it has not been deleted"), err)
			}
			return pods.Delete(t.Context(), pod.Name, *metav1.NewDeleteOptions(0))
		}))
		n.setLog(pod.Name, newLog)
		assert.NoError(t, n.create(t.Context(), pod))
	}()
	return done
}

// command runs a container's command line here. The image's git is set to refuse bare repositories unless they are named.
func (n *standInNode) command(ctx context.Context, args []string) *exec.Cmd {
	for i := range args {
		args[i] = strings.Replace(args[i], repositoriesDir, n.repositories, 1)
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=safe.bareRepository", "GIT_CONFIG_VALUE_0=explicit"}
	return cmd
}

func (n *standInNode) exec(w http.ResponseWriter, r *http.Request) {
	if _, err := httpstream.Handshake(r, w, []string{remotecommand.StreamProtocolV4Name}); err != nil {
		return
	}
	opened := make(chan httpstream.Stream, 3)
	connection := spdy.NewResponseUpgrader().UpgradeResponse(w, r, func(stream httpstream.Stream, replied <-chan struct{}) error {
		go func() {
			<-replied
			opened <- stream
		}()
		return nil
	})
	defer connection.Close()
	streams := map[string]httpstream.Stream{}
	for range cap(opened) {
		stream := <-opened
		streams[stream.Headers().Get(corev1.StreamType)] = stream
	}

	cmd, status := n.command(r.Context(), r.URL.Query()["command"]), metav1.Status{Status: metav1.StatusSuccess}
	cmd.Stdin, cmd.Stderr = streams[corev1.StreamTypeStdin], streams[corev1.StreamTypeStderr]
	if err := cmd.Run(); err != nil {
		status = metav1.Status{Status: metav1.StatusFailure, Message: err.Error()}
	}
	_ = json.NewEncoder(streams[corev1.StreamTypeError]).Encode(status)
	for _, stream := range streams {
		stream.Close()
	}
	<-connection.CloseChan()
}

// serveGit runs the git Pod's command on loopback, and returns its address.
func (n *standInNode) serveGit(t *testing.T, args []string) string {
	t.Helper()
	ports, err := freePorts(t.Context(), 1)
	require.NoError(t, err)
	cmd := n.command(t.Context(), append(args, "--listen="+loopback, "--port="+ports[0]))
	daemon, err := startProcess(cmd.Path, cmd.Args[1:], cmd.Env, os.Stderr)
	require.NoError(t, err)
	t.Cleanup(daemon.kill)
	addr := net.JoinHostPort(loopback, ports[0])
	require.NoError(t, daemon.await(t.Context(), func() bool {
		connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", addr)
		return err == nil && connection.Close() == nil
	}))
	return addr
}
