package e2e

import (
	"fmt"
	"testing"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestCLIFindsNeighboursInACluster(t *testing.T) {
	cliScenario(t)
	const apiVersion = "mills.example.com/v1"
	// The Axle has no check, and stands between the Mill and its failed Cog.
	line, err := kube.SplitYAML([]byte(manifest(apiVersion, "Mill", "mill", "") + manifest(apiVersion, "Axle", "axle", "") + manifest(apiVersion, "Cog", "cog", "")))
	require.NoError(t, err)
	require.NoError(t, argo.InstallKinds(line))
	overrides := always("mills.example.com/Mill", "Progressing") + always("mills.example.com/Cog", "Degraded") + override("mills.example.com/Meter", `
		local cog = healthOf and healthOf({group = "mills.example.com", kind = "Cog", name = "cog"})
		return {status = "Suspended", message = "the cog is " .. (cog and cog.status or "unknown")}`)
	app := deploy(t, overrides, manifest(apiVersion, "Mill", "mill", "argocd.argoproj.io/health-grace: 0s")+manifest(apiVersion, "Meter", "meter", ""))
	_, err = app.Await(t.Context(), "the Mill to start", func(a *appv1.Application) bool {
		return a.Status.Sync.Status == appv1.SyncStatusCodeSynced && a.Status.Health.Status == health.HealthStatusProgressing
	})
	require.NoError(t, err)
	shown := runOnApps(t, 1, "app", app.Name)
	assert.Contains(t, shown, " is Progressing\n")
	assert.Contains(t, shown, "the cog is Missing\n")

	require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKey{Namespace: app.Name, Name: "mill"}, line[0]))
	for i, obj := range line[1:] {
		obj.SetNamespace(app.Name)
		obj.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(line[i], line[i].GroupVersionKind())})
		require.NoError(t, argo.Kube.Create(t.Context(), obj))
	}
	_, err = app.Await(t.Context(), "the Mill to fail", func(a *appv1.Application) bool { return a.Status.Health.Status == health.HealthStatusDegraded })
	require.NoError(t, err)
	shown = runOnApps(t, 1, "app", app.Name)
	assert.Contains(t, shown, " is Degraded\n\n", "with no line on a status that differs")
	assert.Contains(t, shown, fmt.Sprintf("Cog %s/cog is Degraded: mills.example.com/Cog\n", app.Name))
	assert.Contains(t, shown, "the cog is Degraded\n")
	assert.Contains(t, runOnApps(t, 1, "app", app.Name, "--target", "stock"), " is Progressing\n")
}
