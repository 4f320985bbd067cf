package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const graceAnnotation = "argocd.argoproj.io/health-grace"

// database is an operator's resource. With slowFuses it is Progressing until its status says that it is ready.
var database = dependency{"example.com/v1", "Fuse", "{version: 1}"}

func withGrace(grace string) string {
	return graceAnnotation + ": " + grace
}

func (d dependency) setGrace(t *testing.T, app *fixture.App, grace string) {
	t.Helper()
	patchResource(t, app, d.apiVersion, d.kind, "dependency", fmt.Sprintf(`{"metadata": {"annotations": {%q: %q}}}`, graceAnnotation, grace))
}

// blamed is what an owner says of a Pod that crashes.
func blamed(pod *unstructured.Unstructured) string {
	return fmt.Sprintf("Pod %s/%s is Degraded: %s", pod.GetNamespace(), pod.GetName(), crashMessage)
}

// crashForADay gives the parent a Pod that has been crashing for a day, and dates the parent's last edit as early. A
// scenario can then keep the default grace, and depends on no timing.
func crashForADay(t *testing.T, app *fixture.App, parent *unstructured.Unstructured) (pod *unstructured.Unstructured) {
	t.Helper()
	yesterday := metav1.NewTime(time.Now().Add(-24 * time.Hour))
	require.NoError(t, retry.RetryOnConflict(retry.DefaultRetry, func() error {
		require.NoError(t, argo.Kube.Get(t.Context(), client.ObjectKeyFromObject(parent), parent))
		writes := parent.GetManagedFields()
		for i := range writes {
			writes[i].Time = &yesterday
		}
		parent.SetManagedFields(writes)
		// The API server drops an update that changes nothing but those times.
		parent.SetLabels(map[string]string{"backdated": "yes"})
		return argo.Kube.Update(t.Context(), parent)
	}))
	pod = createIn(t, app, plainPod.named(parent.GetName()+"-0", ""), parent)
	writeStatus(t, pod, crashingSince(yesterday.Time))
	return pod
}

func TestCrashingPodFailsItsParent(t *testing.T) {
	for _, parent := range []dependency{statefulSet, database} {
		t.Run(parent.kind, func(t *testing.T) {
			cliScenario(t)
			app := parent.deploy(t, slowFuses, earlyWave)
			workload := parent.live(t, app, "dependency")
			if parent == database {
				workload = createIn(t, app, statefulSet.named("nodes", ""), workload)
			}
			pod := podOf(t, app, workload)
			writeStatus(t, pod, crashingSince(time.Now()))
			awaitShown(t, app, pod.GetName(), degraded, crashMessage)
			requireWaveHeld(t, app)
			awaitShown(t, app, "dependency", progressing, "")

			parent.setGrace(t, app, "1s")
			application, _ := awaitShown(t, app, "dependency", degraded, blamed(pod))
			assert.Equal(t, degraded, application.Status.Health.Status)
			requireWaveFails(t, app, blamed(pod))
			shown := runOnApps(t, 1, "app", app.Name)
			assert.Contains(t, shown, app.Name+" is Degraded\n")
			assert.Contains(t, shown, blamed(pod))

			// It is not ready yet, so on kind too its owners stay as they are.
			writeStatus(t, pod, podStatus(metav1.ConditionFalse, time.Now(), running))
			application, _ = awaitShown(t, app, "dependency", progressing, "")
			assert.Equal(t, progressing, application.Status.Health.Status)
			assert.Contains(t, runOnApps(t, 1, "app", app.Name), app.Name+" is Progressing\n")
		})
	}
}

// No sync runs here, and nothing asks for a refresh.
func TestParentFollowsItsPodByItself(t *testing.T) {
	scenario(t)
	app := database.deploy(t, slowFuses, withGrace("5s"))
	require.NoError(t, app.AwaitSynced(t.Context()))
	pod := createIn(t, app, plainPod.named("pod", ""), database.live(t, app, "dependency"))

	writeStatus(t, pod, crashingSince(time.Now()))
	application, _ := awaitShown(t, app, "dependency", degraded, blamed(pod))
	assert.Equal(t, degraded, application.Status.Health.Status)

	writeStatus(t, pod, podStatus(metav1.ConditionTrue, time.Now(), running))
	application, _ = awaitShown(t, app, "dependency", progressing, "")
	assert.Equal(t, progressing, application.Status.Health.Status)
}

func TestOldPodDoesNotFailTheSyncOfItsFix(t *testing.T) {
	manifests := func(specVersion, settingsVersion int) string {
		return manifest(database.apiVersion, database.kind, "dependency", earlyWave) + fmt.Sprintf("spec: {version: %d}\n", specVersion) +
			configMap("settings", earlyWave) + fmt.Sprintf("data: {version: v%d}\n", settingsVersion)
	}
	for _, tt := range []struct {
		name, fixed string
		// Outside the sync, only a change of its spec gives the parent a new grace.
		meanwhile health.HealthStatusCode
	}{
		{"in the spec", manifests(2, 1), progressing},
		{"in a ConfigMap", manifests(1, 2), degraded},
	} {
		t.Run(tt.name, func(t *testing.T) {
			scenario(t)
			app := deploy(t, slowFuses, manifests(1, 1))
			require.NoError(t, app.AwaitSynced(t.Context()))
			pod := crashForADay(t, app, database.live(t, app, "dependency"))
			awaitShown(t, app, "dependency", degraded, blamed(pod))

			require.NoError(t, app.SetManifests(t.Context(), tt.fixed+configMap("dependent", "")))
			require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{}))
			awaitRunning(t, app, "waiting for healthy state")
			requireWaveHeld(t, app)
			awaitShown(t, app, "dependency", tt.meanwhile, "")

			require.NoError(t, argo.Kube.Delete(t.Context(), pod))
			makeReady(t, app, "dependency")
			requireWavePasses(t, app)
		})
	}
}

// The wave before may have brought the fix, and taken longer than the grace.
func TestLateWaveGetsTheWholeGrace(t *testing.T) {
	scenario(t)
	app := deploy(t, slowFuses, database.named("dependency", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))
	pod := crashForADay(t, app, database.live(t, app, "dependency"))
	awaitShown(t, app, "dependency", degraded, blamed(pod))

	require.NoError(t, app.SetManifests(t.Context(), database.named("restore", earlyWave)+database.named("dependency", "")+
		configMap("dependent", `argocd.argoproj.io/sync-wave: "1"`)))
	require.NoError(t, app.StartSync(t.Context(), appv1.SyncOperation{}))
	awaitRunning(t, app, "Fuse/restore")
	application, err := app.Refresh(t.Context())
	require.NoError(t, err)
	backdate := fmt.Sprintf(`{"status": {"operationState": {"startedAt": %q}}}`, time.Now().Add(-time.Hour).UTC().Format(time.RFC3339))
	require.NoError(t, argo.Kube.Patch(t.Context(), application, client.RawPatch(types.MergePatchType, []byte(backdate))))

	makeReady(t, app, "restore")
	awaitRunning(t, app, "Fuse/dependency")
	requireWaveHeld(t, app)
	makeReady(t, app, "dependency")
	requireWavePasses(t, app)
}

func TestParentsThatAreBelieved(t *testing.T) {
	scenario(t)
	noGrace := withGrace("0s")
	app := deploy(t, slowFuses, deployment.named("deployment", noGrace)+externalJob.named("job", noGrace)+
		database.named("ready", "")+"status: {ready: true}\n"+database.named("never", withGrace("never"))+database.named("doubted", ""))
	require.NoError(t, app.AwaitSynced(t.Context()))

	pods := []*unstructured.Unstructured{
		podOf(t, app, deployment.live(t, app, "deployment")),
		createIn(t, app, plainPod.named("job-0", ""), externalJob.live(t, app, "job")),
	}
	for _, pod := range pods {
		writeStatus(t, pod, crashingSince(time.Now()))
	}
	for _, name := range []string{"ready", "never", "doubted"} {
		pods = append(pods, crashForADay(t, app, database.live(t, app, name)))
	}
	for _, pod := range pods {
		awaitShown(t, app, pod.GetName(), degraded, crashMessage)
	}

	// This one shows that the others have been judged with their Pods.
	awaitShown(t, app, "doubted", degraded, crashMessage)
	for name, status := range map[string]health.HealthStatusCode{"deployment": progressing, "job": progressing, "never": progressing, "ready": healthy} {
		awaitShown(t, app, name, status, "")
	}
}

func TestFailedPodOfAnEarlierRunCountsForNothing(t *testing.T) {
	scenario(t)
	app := database.deploy(t, slowFuses, withGrace("0s"))
	require.NoError(t, app.AwaitSynced(t.Context()))
	parent := database.live(t, app, "dependency")
	run := dependency{"v1", "Pod", "{restartPolicy: Never, " + unscheduled + "}"}

	writeStatus(t, createIn(t, app, run.named("first", ""), parent), `"phase": "Failed", "message": "out of disk"`)
	awaitShown(t, app, "dependency", degraded, "/first is Degraded: out of disk")

	createIn(t, app, run.named("second", ""), parent)
	awaitShown(t, app, "dependency", progressing, "")
	awaitShown(t, app, "first", degraded, "out of disk")
}

func TestPodThatTheProjectDeniesIsNeitherCountedNorNamed(t *testing.T) {
	cliScenario(t)
	app := database.deploy(t, slowFuses, "")
	require.NoError(t, app.AwaitSynced(t.Context()))
	pod := crashForADay(t, app, database.live(t, app, "dependency"))
	awaitShown(t, app, "dependency", degraded, blamed(pod))

	denyKind(t, app, "", "Pod")
	application, message := awaitShown(t, app, "dependency", progressing, "")
	assert.Equal(t, progressing, application.Status.Health.Status)
	shown := runOnApps(t, 1, "app", app.Name)
	assert.Contains(t, shown, app.Name+" is Progressing\n")
	assert.NotContains(t, message+shown, pod.GetName())
}
