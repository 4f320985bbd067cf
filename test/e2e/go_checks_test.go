package e2e

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

func TestJobWithFalseConditionsHoldsItsWave(t *testing.T) {
	scenario(t)
	app := externalJob.deploy(t, "", earlyWave)
	job := externalJob.live(t, app, "dependency")
	for _, condition := range []string{"Failed", "Complete"} {
		writeStatus(t, job, fmt.Sprintf(`"active": 1, "conditions": [{"type": %q, "status": "False"}]`, condition))
		// The verdict stays the same, so only the version shows that the controller has seen this.
		require.NoError(t, fixture.Await(t.Context(), "the Job's new version", func() (bool, error) {
			if _, err := app.Refresh(t.Context()); err != nil {
				return false, err
			}
			tree, err := app.Tree()
			return err == nil && slices.ContainsFunc(tree.Nodes, func(n appv1.ResourceNode) bool { return n.ResourceVersion == job.GetResourceVersion() }), err
		}))
		requireWaveHeld(t, app)
		awaitShown(t, app, "dependency", progressing, "")
	}

	writeStatus(t, job, fmt.Sprintf(`"active": 0, "succeeded": 1, "startTime": %q, "completionTime": %[1]q, "conditions": [
		{"type": "SuccessCriteriaMet", "status": "True"}, {"type": "Complete", "status": "True"}, {"type": "Failed", "status": "False"}]`,
		time.Now().UTC().Format(time.RFC3339)))
	requireWavePasses(t, app)
	awaitShown(t, app, "dependency", healthy, "")
}

// No event comes when a Go check's ten minutes end.
func TestTreeFollowsAGoCheckThatHasWaited(t *testing.T) {
	scenario(t)
	app := plainPod.deploy(t, "", "")
	require.NoError(t, app.AwaitSynced(t.Context()))

	end := time.Now().Add(4 * time.Second)
	writeStatus(t, plainPod.live(t, app, "dependency"), podStatus(metav1.ConditionFalse, end.Add(-10*time.Minute), `"state": {"waiting": {"reason": "InvalidImageName"}}`))
	time.Sleep(time.Until(end))
	_, err := app.Refresh(t.Context())
	require.NoError(t, err)
	awaitShown(t, app, "dependency", degraded, "InvalidImageName")
}

func TestPodWhoseInitContainerCrashesFailsItsWave(t *testing.T) {
	scenario(t)
	pod := dependency{"v1", "Pod", "{initContainers: [{name: migrate, image: never-pulled}], " + unscheduled + "}"}
	app := pod.deploy(t, "", earlyWave)
	requireWaveHeld(t, app)

	writeStatus(t, pod.live(t, app, "dependency"), `"phase": "Pending", "initContainerStatuses": [{"name": "migrate", `+backingOff+`}],
		"containerStatuses": [{"name": "main", "state": {"waiting": {"reason": "PodInitializing"}}}]`)
	awaitShown(t, app, "dependency", degraded, crashMessage)
	requireWaveFails(t, app, crashMessage)
}
