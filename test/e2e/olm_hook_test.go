package e2e

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	authenticationv1 "k8s.io/api/authentication/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
)

const olmAPIVersion = "operators.coreos.com/v1alpha1"

// operatorHook is examples/olm/wait-for-operator.yaml, beside a Subscription and two CSVs that have no status yet.
type operatorHook struct {
	app *fixture.App
	job batchv1.Job
	// account reaches the cluster as the Job's pod would.
	account *rest.Config
}

func applyOperatorHook(t *testing.T) operatorHook {
	t.Helper()
	hook := operatorHook{app: deploy(t, "", manifest(olmAPIVersion, "Subscription", "my-operator", "")+
		manifest(olmAPIVersion, "ClusterServiceVersion", "my-operator.v1", "")+manifest(olmAPIVersion, "ClusterServiceVersion", "my-operator.v2", ""))}
	require.NoError(t, hook.app.AwaitSynced(t.Context()))

	text, err := os.ReadFile("../../examples/olm/wait-for-operator.yaml")
	require.NoError(t, err)
	objects, err := kube.SplitYAML(text)
	require.NoError(t, err)
	for _, object := range objects {
		object.SetNamespace(hook.app.Name)
		options := []client.CreateOption{client.FieldValidation("Strict")}
		if object.GetKind() == "Job" {
			// The API server checks it, and a cluster that has nodes pulls no image.
			options = append(options, client.DryRunAll)
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(object.Object, &hook.job))
		}
		require.NoError(t, argo.Kube.Create(t.Context(), object, options...))
	}

	token := &authenticationv1.TokenRequest{}
	account := &corev1.ServiceAccount{Namespace: hook.app.Name, Name: hook.job.Spec.Template.Spec.ServiceAccountName}
	require.NoError(t, argo.Kube.SubResource("token").Create(t.Context(), account, token))
	hook.account = rest.AnonymousClientConfig(argo.RESTConfig())
	hook.account.BearerToken = token.Status.Token
	require.NoError(t, fixture.Await(t.Context(), "the Role to take effect", func() (bool, error) {
		return hook.may(t, "get", "subscriptions", "my-operator"), nil
	}))
	return hook
}

func (h operatorHook) may(t *testing.T, verb, resource, name string) bool {
	t.Helper()
	clients, err := kubernetes.NewForConfig(h.account)
	require.NoError(t, err)
	review := &authorizationv1.SelfSubjectAccessReview{}
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{
		Namespace: h.app.Name, Group: "operators.coreos.com", Verb: verb, Resource: resource, Name: name,
	}
	review, err = clients.AuthorizationV1().SelfSubjectAccessReviews().Create(t.Context(), review, metav1.CreateOptions{})
	require.NoError(t, err)
	return review.Status.Allowed
}

// start runs the container's command here, with more variables. It returns the command and its output.
func (h operatorHook) start(t *testing.T, variables ...string) (*exec.Cmd, *bufio.Scanner) {
	t.Helper()
	kubeconfig := kube.NewKubeConfig(h.account, h.app.Name)
	home := t.TempDir()
	require.NoError(t, clientcmd.WriteToFile(*kubeconfig, filepath.Join(home, "kubeconfig")))

	container := h.job.Spec.Template.Spec.Containers[0]
	ctx, cancel := context.WithTimeout(t.Context(), fixture.WaitTimeout)
	cmd := exec.CommandContext(ctx, container.Command[0], container.Command[1:]...)
	for _, variable := range container.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Env = slices.Concat(cmd.Env, variables, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "KUBECONFIG=" + filepath.Join(home, "kubeconfig")})
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	cmd.Stderr = cmd.Stdout
	require.NoError(t, cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait()
	})
	return cmd, bufio.NewScanner(output)
}

func TestOperatorHookMayReadOnlyWhatItNeeds(t *testing.T) {
	scenario(t)
	hook := applyOperatorHook(t)
	assert.True(t, hook.may(t, "get", "clusterserviceversions", "my-operator.v1"))
	assert.False(t, hook.may(t, "get", "subscriptions", "another"))
	assert.False(t, hook.may(t, "patch", "subscriptions", "my-operator"))
	assert.False(t, hook.may(t, "delete", "clusterserviceversions", "my-operator.v1"))
}

func TestOperatorHookWaitsForTheCSV(t *testing.T) {
	scenario(t)
	if _, err := exec.LookPath("kubectl"); err != nil {
		t.Skip("the hook's script needs kubectl on PATH")
	}
	hook := applyOperatorHook(t)
	set := func(kind, name, field, value string) {
		patchResource(t, hook.app, olmAPIVersion, kind, name, fmt.Sprintf(`{"status": {%q: %q}}`, field, value))
	}
	cmd, output := hook.start(t)
	awaitLine := func(want string) {
		var seen []string
		for output.Scan() {
			if output.Text() == want {
				return
			}
			seen = append(seen, output.Text())
		}
		require.Failf(t, "the script ended", "it printed %q, and not %q", seen, want)
	}

	awaitLine("Waiting for my-operator to install a CSV")
	set("ClusterServiceVersion", "my-operator.v1", "phase", "Failed")
	set("Subscription", "my-operator", "installedCSV", "my-operator.v1")
	awaitLine("my-operator.v1 is Failed")
	set("ClusterServiceVersion", "my-operator.v1", "phase", "Succeeded")
	awaitLine("my-operator.v1 is Succeeded")
	require.NoError(t, cmd.Wait())

	cmd, output = hook.start(t, "EXPECTED_CSV=my-operator.v2")
	awaitLine("Waiting for my-operator to install my-operator.v2")
	set("ClusterServiceVersion", "my-operator.v2", "phase", "Succeeded")
	set("Subscription", "my-operator", "installedCSV", "my-operator.v2")
	awaitLine("my-operator.v2 is Succeeded")
	require.NoError(t, cmd.Wait())
}
