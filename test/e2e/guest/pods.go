package guest

import (
	"context"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
)

// StartPod waits for a pending pod whose name has the prefix, and reports it ready as a kubelet would. No other pod ever
// starts, so a scenario knows when its work is really ready.
func StartPod(ctx context.Context, kube client.Client, namespace, prefix string) error {
	running := client.RawPatch(types.MergePatchType, []byte(`{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`))
	return fixture.Await(ctx, "a pod of "+prefix, func() (bool, error) {
		pods := &corev1.PodList{}
		if err := kube.List(ctx, pods, client.InNamespace(namespace)); err != nil {
			return false, err
		}
		for _, pod := range pods.Items {
			if strings.HasPrefix(pod.Name, prefix) && pod.Status.Phase == corev1.PodPending {
				return true, kube.Status().Patch(ctx, &pod, running)
			}
		}
		return false, nil
	})
}
