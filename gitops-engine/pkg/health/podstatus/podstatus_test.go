package podstatus

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"
)

const (
	crashed   = "lastState: {terminated: {exitCode: 1, reason: Error}}, "
	backOff   = crashed + "state: {waiting: {reason: CrashLoopBackOff}}, "
	running   = crashed + "state: {running: {}}, "
	completed = crashed + "state: {terminated: {exitCode: 0}}, "
)

var start = time.Date(2026, time.March, 2, 10, 0, 0, 0, time.UTC)

// podWith has not been ready since start. Its init containers are "setup" and the sidecar "proxy".
func podWith(t *testing.T, status string) *corev1.Pod {
	t.Helper()
	pod := &corev1.Pod{}
	require.NoError(t, yaml.UnmarshalStrict([]byte(`{
		spec: {initContainers: [{name: setup}, {name: proxy, restartPolicy: Always}]},
		status: {phase: Pending, `+status+`}}`), pod))
	pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionFalse, LastTransitionTime: metav1.NewTime(start)}}
	return pod
}

func TestStatesOfAnInitContainer(t *testing.T) {
	for status, want := range map[string]string{
		backOff + "name: setup":                               `init container "setup" last exited with code 1 (Error): CrashLoopBackOff`,
		running + "name: setup, restartCount: 7":              `init container "setup" last exited with code 1 (Error)`,
		running + "name: setup, restartCount: 6":              "",
		running + "name: proxy, restartCount: 7, ready: true": "",
		completed + "name: setup, restartCount: 9":            "",
		completed + "name: proxy, restartCount: 9":            `init container "proxy" last exited with code 0`,

		"name: setup, state: {terminated: {exitCode: 2}}":                           "",
		"name: setup, state: {terminated: {exitCode: 2}}, restartCount: 1":          `init container "setup" last exited with code 2`,
		"name: setup, state: {running: {}}":                                         "",
		"name: setup, state: {waiting: {reason: PodInitializing}}":                  "",
		"name: setup, state: {waiting: {reason: ErrImagePull, message: not found}}": `init container "setup": not found`,
		"name: setup, state: {waiting: {reason: ImagePullBackOff}}":                 `init container "setup": ImagePullBackOff`,
		"name: setup, state: {waiting: {reason: InvalidImageName}}":                 `init container "setup": InvalidImageName`,
		"name: proxy, state: {waiting: {reason: CreateContainerConfigError}}":       `init container "proxy": CreateContainerConfigError`,
	} {
		pod := podWith(t, "initContainerStatuses: [{"+status+"}]")
		assert.Equal(t, want, StartFailure(pod, start.Add(gracePeriod)), status)
		assert.Empty(t, StartFailure(pod, start.Add(gracePeriod-time.Second)), status)

		pod.OwnerReferences = []metav1.OwnerReference{{Controller: new(true)}}
		assert.Equal(t, want, StartFailure(pod, start), status)

		pod.Status.Phase = corev1.PodSucceeded
		assert.Empty(t, StartFailure(pod, start), status)
	}
}

func TestSidecarThatIsReadyBetweenCrashes(t *testing.T) {
	assert.NotEmpty(t, StartFailure(podWith(t, "initContainerStatuses: [{"+backOff+"name: proxy, restartCount: 7}]"), start))
	assert.Empty(t, StartFailure(podWith(t, "initContainerStatuses: [{"+backOff+"name: proxy, restartCount: 6}]"), start))
}

func TestInvalidImageName(t *testing.T) {
	pod := podWith(t, "containerStatuses: [{name: api, state: {waiting: {reason: InvalidImageName}}}]")
	assert.Empty(t, StartFailure(pod, start))
	assert.Equal(t, `container "api": InvalidImageName`, StartFailure(pod, start.Add(gracePeriod)))
}

func TestLastExits(t *testing.T) {
	pod := podWith(t, "containerStatuses: [{name: logs}, {"+running+"name: api}]")
	assert.Equal(t, `container "api" last exited with code 1 (Error)`, LastExits(pod))
}

func TestEditRenewsTheGracePeriod(t *testing.T) {
	pod := podWith(t, "initContainerStatuses: [{"+backOff+"name: setup, restartCount: 99}]")
	edit := start.Add(time.Hour)
	pod.ManagedFields = []metav1.ManagedFieldsEntry{{Time: &metav1.Time{Time: edit}}}
	assert.Empty(t, StartFailure(pod, edit))
	assert.NotEmpty(t, StartFailure(pod, edit.Add(gracePeriod)))
}
