package e2e

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// lampOverrides make a Lamp Healthy when the resource that its spec names is.
var lampOverrides = slowFuses + override("example.com/Lamp", `
local other = healthOf({apiVersion = "example.com/v1", kind = obj.spec.kind, name = obj.spec.name})
local status = other and other.status or "out of sight"
return {status = status == "Healthy" and "Healthy" or "Progressing", message = obj.spec.name .. " is " .. status}`)

var lamp = dependency{"example.com/v1", "Lamp", "{kind: Fuse, name: fuse}"}

func installKind(t *testing.T, manifest string) {
	t.Helper()
	require.NoError(t, argo.InstallKinds([]*unstructured.Unstructured{parse(t, manifest)}))
}

func TestScriptWaitsForAResourceOutsideTheApplication(t *testing.T) {
	cliScenario(t)
	installKind(t, fuse("fuse", ""))
	app := lamp.deploy(t, lampOverrides, earlyWave)
	lamp.requireHoldsWave(t, app, "fuse is Missing")
	outsider := createIn(t, app, fuse("fuse", ""))
	lamp.requireHoldsWave(t, app, "fuse is Progressing")
	assert.Contains(t, runOnApps(t, 1, "app", app.Name), "fuse is Progressing\n")
	makeReady(t, app, "fuse")
	requireWavePasses(t, app)

	// From here on no sync runs, and nothing asks for a refresh.
	patchResource(t, app, "example.com/v1", "Fuse", "fuse", `{"status": {"ready": false}}`)
	application, _ := awaitShown(t, app, "dependency", progressing, "fuse is Progressing")
	assert.Equal(t, progressing, application.Status.Health.Status)
	require.NoError(t, argo.Kube.Delete(t.Context(), outsider))
	awaitShown(t, app, "dependency", progressing, "fuse is Missing")
	createIn(t, app, fuse("fuse", "")+"status: {ready: true}\n")
	application, _ = awaitShown(t, app, "dependency", healthy, "fuse is Healthy")
	assert.Equal(t, healthy, application.Status.Health.Status)
}

func TestScriptLearnsNothingOfAHiddenResource(t *testing.T) {
	for name, hide := range map[string]func(*testing.T, *fixture.App){
		"denied by the project": func(t *testing.T, app *fixture.App) {
			t.Helper()
			denyKind(t, app, "example.com", "Fuse")
		},
		"excluded from the cache": func(t *testing.T, _ *fixture.App) {
			t.Helper()
			exclude := func(ctx context.Context, value string) {
				require.NoError(t, argo.SetSetting(ctx, "resource.exclusions", value, fixture.CacheDropped))
			}
			t.Cleanup(func() { exclude(context.WithoutCancel(t.Context()), "") })
			exclude(t.Context(), "[{apiGroups: [example.com], kinds: [Fuse]}]")
		},
	} {
		t.Run(name, func(t *testing.T) {
			cliScenario(t)
			app := lamp.deploy(t, lampOverrides, "")
			require.NoError(t, app.AwaitSynced(t.Context()))
			createIn(t, app, fuse("fuse", "")+"status: {ready: true}\n")
			awaitShown(t, app, "dependency", healthy, "fuse is Healthy")

			hide(t, app)
			awaitShown(t, app, "dependency", progressing, "fuse is out of sight")
			assert.Contains(t, runOnApps(t, 1, "app", app.Name), "fuse is out of sight\n")
		})
	}
}

func TestScriptsThatAskAboutEachOtherFail(t *testing.T) {
	scenario(t)
	asking := func(name, other string) string {
		return manifest(lamp.apiVersion, lamp.kind, name, "") + "spec: {kind: Lamp, name: " + other + "}\n"
	}
	app := deploy(t, lampOverrides, asking("left", "right")+asking("right", "left"))
	require.NoError(t, app.AwaitSynced(t.Context()))

	left, right := "Lamp "+app.Name+"/left", "Lamp "+app.Name+"/right"
	awaitShown(t, app, "right", health.HealthStatusUnknown, "cycle: "+right+" -> "+left+" -> "+right)
	application, _ := awaitShown(t, app, "left", health.HealthStatusUnknown, "cycle: "+left+" -> "+right+" -> "+left)
	assert.Equal(t, health.HealthStatusUnknown, application.Status.Health.Status)
	assert.Contains(t, awaitCondition(t, app, appv1.ApplicationConditionComparisonError), "healthOf() goes round in a cycle")

	patchResource(t, app, lamp.apiVersion, lamp.kind, "right", `{"spec": {"name": "absent"}}`)
	application, _ = awaitShown(t, app, "left", progressing, "right is Progressing")
	assert.Empty(t, application.Status.Conditions)
}

func operatorVersion(phase string) string {
	return manifest(subscription.apiVersion, "ClusterServiceVersion", "etcd.v1", "") +
		fmt.Sprintf("status: {phase: %s, lastTransitionTime: %q}\n", phase, time.Now().UTC().Format(time.RFC3339))
}

func TestSubscriptionWaitsForItsClusterServiceVersion(t *testing.T) {
	scenario(t)
	app := subscription.deploy(t, "", earlyWave)
	// Until the cache watches the kind, the script cannot tell, and takes the operator for installed. The owner puts
	// the CSV in the tree, which shows when it does.
	createIn(t, app, operatorVersion("Installing"), subscription.live(t, app, "dependency"))
	awaitShown(t, app, "etcd.v1", progressing, "")
	subscription.setStatus(t, app, `"state": "AtLatestKnown", "currentCSV": "etcd.v1", "installedCSV": "etcd.v1"`)
	subscription.requireHoldsWave(t, app, "ClusterServiceVersion etcd.v1: Installing")

	// OLM's own has no owner.
	patchResource(t, app, subscription.apiVersion, "ClusterServiceVersion", "etcd.v1", `{"metadata": {"ownerReferences": null}, "status": {"phase": "Succeeded"}}`)
	requireWavePasses(t, app)
	awaitShown(t, app, "dependency", healthy, "etcd.v1 is installed")
}
