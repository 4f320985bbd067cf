package e2e

import (
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestCLIGoesDownToTheCause(t *testing.T) {
	cliScenario(t)
	const apiVersion = "looms.example.com/v1"
	// The Frame has no check, and stands between the Loom and its failed Spindle.
	line, err := kube.SplitYAML([]byte(manifest(apiVersion, "Loom", "loom", "") + manifest(apiVersion, "Frame", "frame", "") + manifest(apiVersion, "Spindle", "spindle", "")))
	require.NoError(t, err)
	require.NoError(t, argo.InstallKinds(line))
	overrides := always("looms.example.com/Loom", "Progressing") + always("looms.example.com/Spindle", "Degraded") +
		override("argoproj.io/Application", `return {status = obj.status and obj.status.health and obj.status.health.status or "Progressing"}`)

	lender, child, childManifest := lendToChild(t, overrides, manifest(apiVersion, "Loom", "loom", ""))
	root := deploy(t, overrides, childManifest+"  syncPolicy: {automated: {}}\n")
	require.NoError(t, root.AwaitSynced(t.Context()))
	_, err = child.Await(t.Context(), "the Loom to start", func(a *appv1.Application) bool {
		return a.Status.Sync.Status == appv1.SyncStatusCodeSynced && a.Status.Health.Status == health.HealthStatusProgressing
	})
	require.NoError(t, err)

	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: lender.Name, Name: "loom"}, line[0]))
	for i, obj := range line[1:] {
		obj.SetNamespace(lender.Name)
		obj.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(line[i], line[i].GroupVersionKind())})
		require.NoError(t, argo.Kube.Create(t.Context(), obj))
	}
	for _, target := range []string{"patched", "stock"} {
		assert.Regexp(t, `Down to the cause:\n.*\nargoproj.io/Application +argocd/`+child.Name+` +Progressing .*\n`+
			`  looms.example.com/Loom +\S+/loom +Progressing .*\n    looms.example.com/Frame +\S+/frame +- .*\n      looms.example.com/Spindle +\S+/spindle +Degraded `,
			runOnApps(t, 1, "app", root.Name, "--target", target))
	}
	assert.Regexp(t, `\nDegraded looms.example.com/Spindle \S+/spindle\n.*\n  In \d Applications: .*argocd/`+root.Name, runOnApps(t, 1, "app", "-A"))
}
