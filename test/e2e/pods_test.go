package e2e

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
)

const (
	// unscheduled is in the spec of a Pod that no kubelet is given, so that the test alone writes its status, also on kind.
	unscheduled = "schedulerName: nobody, containers: [{name: main, image: never-pulled}]"

	crashMessage = "back-off restarting the container main"
)

var (
	statefulSet = dependency{"apps/v1", "StatefulSet", workloadSpec("stateful")}
	deployment  = dependency{"apps/v1", "Deployment", workloadSpec("stateless")}
	// Kubernetes leaves a Job alone that names another controller.
	externalJob = dependency{"batch/v1", "Job", "{managedBy: example.com/e2e, template: {spec: {restartPolicy: OnFailure, " + unscheduled + "}}}"}
	plainPod    = dependency{"v1", "Pod", "{" + unscheduled + "}"}
)

func workloadSpec(label string) string {
	return fmt.Sprintf("{selector: {matchLabels: {app: %s}}, template: {metadata: {labels: {app: %[1]s}}, spec: {%s}}}", label, unscheduled)
}

// podStatus is that of a Running Pod whose Ready condition last changed at since.
func podStatus(ready metav1.ConditionStatus, since time.Time, container string) string {
	return fmt.Sprintf(`"phase": "Running", "conditions": [{"type": "Ready", "status": %q, "lastTransitionTime": %q}], "containerStatuses": [{"name": "main", %s}]`,
		ready, since.UTC().Format(time.RFC3339), container)
}

func crashingSince(since time.Time) string {
	return podStatus(metav1.ConditionFalse, since, backingOff)
}

const (
	backingOff = `"restartCount": 16, "state": {"waiting": {"reason": "CrashLoopBackOff", "message": "` + crashMessage + `"}},
		"lastState": {"terminated": {"reason": "Error", "exitCode": 1}}`
	running = `"state": {"running": {}}`
)

// writeStatus is for a built-in kind, whose status is a subresource.
func writeStatus(t *testing.T, obj *unstructured.Unstructured, fields string) {
	t.Helper()
	require.NoError(t, argo.Kube.Status().Patch(t.Context(), obj, client.RawPatch(types.MergePatchType, []byte(`{"status": {`+fields+`}}`))))
}

func parse(t *testing.T, manifest string) *unstructured.Unstructured {
	t.Helper()
	objects, err := kube.SplitYAML([]byte(manifest))
	require.NoError(t, err)
	require.Len(t, objects, 1)
	return objects[0]
}

// live reads the resource of that name.
func (d dependency) live(t *testing.T, app *fixture.App, name string) *unstructured.Unstructured {
	t.Helper()
	obj := parse(t, d.named(name, ""))
	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: name}, obj))
	return obj
}

// createIn makes a resource in the Application's namespace that the Application does not manage.
func createIn(t *testing.T, app *fixture.App, manifest string, owners ...*unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	obj := parse(t, manifest)
	require.NoError(t, argo.InstallKinds([]*unstructured.Unstructured{obj}))
	obj.SetNamespace(app.Name)
	for _, owner := range owners {
		obj.SetOwnerReferences(append(obj.GetOwnerReferences(), *metav1.NewControllerRef(owner, owner.GroupVersionKind())))
	}
	// On kind, a Pod is forbidden until its namespace has a ServiceAccount.
	require.NoError(t, fixture.Await(t.Context(), "permission to create "+obj.GetName(), func() (bool, error) {
		err := argo.Kube.Create(t.Context(), obj)
		if apierrors.IsForbidden(err) {
			return false, nil
		}
		return true, err
	}))
	return obj
}

// podOf returns the Pod of a statefulSet or a deployment. On kind their controllers make it, and elsewhere the test does.
func podOf(t *testing.T, app *fixture.App, workload *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	if os.Getenv(envKindCluster) == "" {
		if workload.GetKind() == deployment.kind {
			workload = createIn(t, app, dependency{"apps/v1", "ReplicaSet", deployment.spec}.named(workload.GetName()+"-1", ""), workload)
		}
		return createIn(t, app, plainPod.named(workload.GetName()+"-0", ""), workload)
	}
	labels, _, err := unstructured.NestedStringMap(workload.Object, "spec", "selector", "matchLabels")
	require.NoError(t, err)
	pods := &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": "v1", "kind": "PodList"}}
	require.NoError(t, fixture.Await(t.Context(), "a Pod of "+workload.GetName(), func() (bool, error) {
		err := argo.Kube.List(t.Context(), pods, client.InNamespace(app.Name), client.MatchingLabels(labels))
		return len(pods.Items) > 0, err
	}))
	return &pods.Items[0]
}
