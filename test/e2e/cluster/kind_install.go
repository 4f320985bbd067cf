package cluster

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/redis/go-redis/v9"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// installTimeout includes pulling the images of stock Argo CD and Redis.
const installTimeout = 10 * time.Minute

func kindManifests(ctx context.Context, image string) ([]*unstructured.Unstructured, error) {
	manifests, controller, err := render(ctx, "test/e2e/cluster/kind")
	if err != nil {
		return nil, err
	}
	underTest := strings.NewReplacer("image: "+controller.Image+"\n", "image: "+image+"\n", "image: under-test\n", "image: "+image+"\n")
	return kube.SplitYAML([]byte(underTest.Replace(PullIfAbsent(manifests))))
}

func (k *kind) install(ctx context.Context, image string) error {
	objects, err := kindManifests(ctx, image)
	if err != nil {
		return err
	}
	c, err := NewClient(k)
	if err != nil {
		return err
	}
	for _, object := range objects {
		// The ApplicationSet CRD is too large for any but a server-side apply.
		if err := c.Apply(ctx, client.ApplyConfigurationFromUnstructured(object), client.FieldOwner("e2e"), client.ForceOwnership); err != nil {
			return fmt.Errorf("applying %s %s: %w", object.GetKind(), object.GetName(), err)
		}
	}
	return nil
}

// checkInstallation says what is still missing. Once nothing is, it has learnt the password that Redis made.
func (k *kind) checkInstallation(ctx context.Context) error {
	pods, err := k.kube.CoreV1().Pods(Namespace).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, name := range []string{"argocd-redis", "argocd-server", string(RepoServer), string(Controller), gitPod} {
		if !slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool { return pod.Labels["app.kubernetes.io/name"] == name && isReady(pod) }) {
			return fmt.Errorf("no Pod of %s is ready", name)
		}
	}
	c, err := NewClient(k)
	if err != nil {
		return err
	}
	if err := c.Get(ctx, client.ObjectKey{Namespace: Namespace, Name: appv1.DefaultAppProjectName}, &appv1.AppProject{}); err != nil {
		return fmt.Errorf("argocd-server has not made the default AppProject: %w", err)
	}
	secret, err := k.kube.CoreV1().Secrets(Namespace).Get(ctx, common.RedisInitialCredentials, metav1.GetOptions{})
	if err != nil {
		return err
	}
	k.redis.Password = string(secret.Data[common.RedisInitialCredentialsKey])
	connection := redis.NewClient(k.RedisOptions())
	defer connection.Close()
	if err := connection.Ping(ctx).Err(); err != nil {
		return fmt.Errorf("reaching Redis at %s: %w", k.redis.Addr, err)
	}
	return nil
}

func isReady(pod corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
