package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argocd-health/internal/patched"
	"argocd-health/internal/settings"
	"argocd-health/test/builtins"
)

const (
	treeDir     = "../../build/argo-cd"
	goChecksDir = treeDir + "/gitops-engine/pkg/health"
)

// The command wraps stock's Go checks, where the topics edit them.
func TestGoChecksAreThoseOfTheTree(t *testing.T) {
	t.Parallel()
	command(t)
	objects := slices.Concat(fixturesOfGoChecks(t), statesOfCorrectedKinds(t))
	input, err := json.Marshal(objects)
	require.NoError(t, err)
	program, err := filepath.Abs("testdata/judge/main.go")
	require.NoError(t, err)
	judge := exec.CommandContext(t.Context(), "go", "run", "-C", treeDir, program)
	judge.Stdin, judge.Stderr = bytes.NewReader(input), os.Stderr
	printed, err := judge.Output()
	require.NoError(t, err)
	var inTree []*health.HealthStatus
	require.NoError(t, json.Unmarshal(printed, &inTree))

	// Overriding every script leaves the Go checks.
	checks := patched.For(settings.Overrides{"*": {HealthLua: "return nil"}})
	for i, obj := range objects {
		got, _ := health.GetResourceHealth(obj, checks.Judge(obj))
		require.Equal(t, inTree[i], got, "%v", obj.Object)
	}
}

// The comparison above has few states of any other kind.
func TestTopicsChangeOnlyTheGoChecksThatAreCompared(t *testing.T) {
	t.Parallel()
	topics, _ := filepath.Glob("../../patches/*/*.patch") // The pattern is valid.
	diffOfCheck := regexp.MustCompile(`(?m)^diff --git a/gitops-engine/pkg/health/(\w+)\.go`)
	var changed []string
	for _, topic := range topics {
		for _, match := range diffOfCheck.FindAllStringSubmatch(readFile(t, topic), -1) {
			changed = append(changed, strings.TrimSuffix(match[1], "_test"))
		}
	}
	slices.Sort(changed)
	assert.Equal(t, []string{"health_daemonset", "health_hpa", "health_job", "health_pod"}, slices.Compact(changed))
}

func fixturesOfGoChecks(t *testing.T) (objects []*unstructured.Unstructured) {
	t.Helper()
	files, _ := filepath.Glob(goChecksDir + "/testdata/*.yaml") // The pattern is valid.
	require.NotEmpty(t, files, "run `make tree`")
	for _, file := range files {
		objects = append(objects, decode(t, readFile(t, file)))
	}
	return objects
}

func statesOfCorrectedKinds(t *testing.T) (objects []*unstructured.Unstructured) {
	t.Helper()
	// add fills the format with every combination of the choices.
	var add func(format string, choices ...[]string)
	add = func(format string, choices ...[]string) {
		if len(choices) == 0 {
			objects = append(objects, decode(t, format))
			return
		}
		for _, choice := range choices[0] {
			add(strings.Replace(format, "%s", choice, 1), choices[1:]...)
		}
	}
	// The graces are two minutes and ten, and none ends while the test runs.
	times := []string{"null"}
	for _, minutes := range []time.Duration{-60, 2, 10} {
		times = append(times, fmt.Sprintf("%q", time.Now().Add(-minutes*time.Minute).Format(time.RFC3339)))
	}
	counts, truths := []string{"0", "1", "2"}, []string{"'True'", "'False'", "Unknown"}

	add(`{apiVersion: apps/v1, kind: DaemonSet, metadata: {name: d, generation: %s}, spec: {updateStrategy: {type: %s}},
		status: {observedGeneration: 1, desiredNumberScheduled: %s, updatedNumberScheduled: %s, numberAvailable: %s, numberReady: %s}}`,
		counts, []string{"OnDelete", "RollingUpdate"}, counts, counts, counts, counts)
	add(`{apiVersion: apps/v1, kind: DaemonSet, metadata: {managedFields: [{time: %s}]}, spec: {updateStrategy: {type: OnDelete}},
		status: {desiredNumberScheduled: 20, currentNumberScheduled: %s, updatedNumberScheduled: %s, numberAvailable: %s}}`,
		times, []string{"0", "20"}, []string{"0", "20"}, []string{"0", "18", "19", "20"})

	types := []string{"Complete", "Failed", "Suspended", "FailureTarget", "SuccessCriteriaMet"}
	add(`{apiVersion: batch/v1, kind: Job, status: {conditions: [{type: %s, status: %s, message: a}, {type: %s, status: %s, message: b}]}}`,
		types, truths, types, truths)

	// Any word that the check quotes may be a reason.
	reasons := regexp.MustCompile(`"[A-Z]\w+"`).FindAllString(readFile(t, goChecksDir+"/health_hpa.go"), -1)
	const conditions = `[{"type": "AbleToScale", "status": "True", "reason": "%s", "message": "a"},
		{"type": "ScalingActive", "status": "False", "reason": %s, "message": "b", "lastTransitionTime": %s}]`
	for _, format := range []string{
		`{apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {managedFields: [{time: %s}], annotations: {autoscaling.alpha.kubernetes.io/conditions: '` + conditions + `'}}}`,
		`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {managedFields: [{time: %s}]}, status: {conditions: ` + conditions + `}}`,
	} {
		add(format, times, []string{"SucceededGetScale", "FailedGetScale"}, append(reasons, `"ScalingDisabled"`), times)
	}

	const unlimited = "argocd.argoproj.io/ignore-restart-policy: 'true'"
	containers := []string{
		"ready: true, state: {running: {}}",
		"restartCount: 9, state: {running: {}}, lastState: {terminated: {exitCode: 1}}",
		"restartCount: 1, state: {terminated: {exitCode: 1}}",
		"state: {waiting: {reason: CrashLoopBackOff, message: m}}",
		"state: {waiting: {reason: InvalidImageName}}",
	}
	add(`{apiVersion: v1, kind: Pod, metadata: {%s}, spec: {restartPolicy: %s}, status: {phase: %s,
		conditions: [{type: Ready, status: 'False', lastTransitionTime: %s}], initContainerStatuses: [{name: a, %s}], containerStatuses: [{name: b, %s}]}}`,
		[]string{"", "ownerReferences: [{controller: true}]", "annotations: {" + unlimited + "}", "annotations: {argocd.argoproj.io/hook: Sync, " + unlimited + "}"},
		[]string{"Always", "OnFailure", "Never"}, []string{"Pending", "Running", "Succeeded", "Failed"}, times[2:4], containers, containers)
	return objects
}

func decode(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	require.NoError(t, yaml.Unmarshal([]byte(text), obj), text)
	return obj
}

func TestCasesOfKubernetesOnBothBuilds(t *testing.T) {
	t.Parallel()
	// Stock is right about the rest.
	wrongOnStock := map[string]health.HealthStatusCode{
		"cloneset-partition-deadline-exceeded.yaml": health.HealthStatusSuspended,
		"daemonset-ondelete-none-available.yaml":    health.HealthStatusHealthy,
		"hpa-container-metric-failing.yaml":         health.HealthStatusHealthy,
		"hpa-shares-pods-with-another.yaml":         health.HealthStatusHealthy,
		"job-running-with-complete-false.yaml":      health.HealthStatusHealthy,
		"job-running-with-failed-false.yaml":        health.HealthStatusDegraded,
		"pdb-sync-failed-just-now.yaml":             health.HealthStatusDegraded,
		"pod-init-container-crash-loop.yaml":        health.HealthStatusProgressing,
		"pod-sidecar-crash-loop.yaml":               health.HealthStatusProgressing,
	}
	cases, err := builtins.Load("testdata/core/*.yaml")
	require.NoError(t, err)
	for _, c := range cases {
		object, err := json.Marshal(c.Object)
		require.NoError(t, err)
		statusOn := func(target string) health.HealthStatusCode {
			return health.HealthStatusCode(run(t, string(object), "check", "-", "-o", "json", "--target", target).resources(t)[0].Status)
		}
		assert.Equal(t, c.Want, statusOn("patched"), c.File)
		assert.Equal(t, cmp.Or(wrongOnStock[filepath.Base(c.File)], c.Want), statusOn("stock"), c.File)
	}
}
