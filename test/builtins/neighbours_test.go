package builtins

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/internal/neighbours"
	"argocd-health/util/lua/healthcheck"
)

const clusterScopedKind = "XSite"

// wholeCluster knows that what it does not hold is missing, and counts the questions.
type wholeCluster struct {
	healthcheck.Neighbours
	asked int
}

func (c *wholeCluster) Get(key kube.ResourceKey) *healthcheck.Neighbour {
	c.asked++
	if key.Kind == clusterScopedKind && key.Namespace != "" {
		return nil
	}
	if found := c.Neighbours.Get(key); found != nil {
		return found
	}
	return healthcheck.Missing(key)
}

var timeAgo = regexp.MustCompile(`<\w+ ago>`)

// objectsAt reads objects in which <90s ago> stands for that long before now.
func objectsAt(t *testing.T, now time.Time, texts ...string) (objs []*unstructured.Unstructured) {
	t.Helper()
	for _, text := range texts {
		objs = append(objs, object(t, timeAgo.ReplaceAllStringFunc(text, func(match string) string {
			age, err := time.ParseDuration(strings.TrimSuffix(match[1:], " ago>"))
			require.NoError(t, err)
			return `"` + now.Add(-age).Format(time.RFC3339) + `"`
		})))
	}
	return objs
}

// neighbourCase is a verdict on the first object, in a cluster that holds all of them.
type neighbourCase struct {
	name    string
	objects []string
	want    health.HealthStatusCode
	says    string
}

// runNeighbourCases also sees that the first object is Healthy on stock, and when its neighbours are unknown.
func runNeighbourCases(t *testing.T, cases []neighbourCase) {
	t.Helper()
	stock := pasteIntoStock(t)
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			// The Crossplane script subtracts timestamps, so these straddle the end of a year and a leap day.
			for _, now := range []time.Time{time.Date(2027, time.January, 1, 0, 0, 3, 0, time.UTC), time.Date(2028, time.March, 1, 0, 8, 0, 0, time.UTC)} {
				objs := objectsAt(t, now, c.objects...)
				result := healthcheck.For(stock).Among(&wholeCluster{Neighbours: neighbours.In(objs)}).JudgeAt(objs[0], now)
				require.NoError(t, result.Err)
				assert.Equal(t, health.HealthStatus{Status: c.want, Message: c.says}, *result.Status, now)

				onStock := runScript(t, stock, objs[0])
				assert.Equal(t, health.HealthStatusHealthy, onStock.Status)
				assert.Equal(t, &onStock, healthcheck.For(stock).Among(neighbours.In(objs[:1])).JudgeAt(objs[0], now).Status)
			}
		})
	}
}

// editedBy is a field of metadata.
func editedBy(manager, age string) string {
	return fmt.Sprintf(`managedFields: [{manager: %s, time: <%s ago>, fieldsV1: {"f:spec": {}}}]`, manager, age)
}

func TestSubscriptionFollowsItsCSV(t *testing.T) {
	subscription := func(edited, status string) string {
		return fmt.Sprintf(`{apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: op, namespace: ns, %s},
			status: {installedCSV: op.v1, lastUpdated: <24h ago>, %s}}`, editedBy("argocd-controller", edited), status)
	}
	csv := func(name, phase, reason, age string) string {
		return fmt.Sprintf(`{apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: %s, namespace: ns},
			status: {phase: %s, reason: %s, lastTransitionTime: <%s ago>}}`, name, phase, reason, age)
	}
	const atLatest = "state: AtLatestKnown, currentCSV: op.v1"
	installed := subscription("24h", atLatest)
	pinned := subscription("24h", `state: UpgradePending, currentCSV: op.v2, installPlanRef: {name: plan},
		conditions: [{type: InstallPlanPending, status: "True", reason: RequiresApproval}]`)
	succeeded, failed := csv("op.v1", "Succeeded", "InstallSucceeded", "1h"), csv("op.v1", "Failed", "UnsupportedOperatorGroup", "1h")
	const (
		failure    = "ClusterServiceVersion op.v1: Failed (UnsupportedOperatorGroup)"
		deployment = `{apiVersion: apps/v1, kind: Deployment, spec: {replicas: 1},
			metadata: {name: op, namespace: ns, ownerReferences: [{apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, name: op.v1}]}}`
		crashingPod = `{apiVersion: v1, kind: Pod, spec: {restartPolicy: Always},
			metadata: {name: op, namespace: ns, ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: op}]},
			status: {phase: Running, conditions: [{type: Ready, status: "False", lastTransitionTime: <11m ago>}],
				containerStatuses: [{state: {waiting: {reason: CrashLoopBackOff, message: back-off}}}]}}`
	)

	runNeighbourCases(t, []neighbourCase{
		{"succeeded", []string{installed, succeeded}, "Healthy", "op.v1 is installed"},
		{"another version's failure", []string{installed, succeeded, csv("op.v0", "Failed", "OwnerConflict", "1h")}, "Healthy", "op.v1 is installed"},
		{
			"installing, long after the last edit",
			[]string{installed, csv("op.v1", "Installing", "InstallWaiting", "9m")},
			"Progressing", "ClusterServiceVersion op.v1: Installing (InstallWaiting)",
		},
		{
			"pending for the whole grace",
			[]string{installed, csv("op.v1", "Pending", "RequirementsNotMet", "11m")},
			"Degraded", "ClusterServiceVersion op.v1: Pending (RequirementsNotMet)",
		},
		{
			"its pod restarts",
			[]string{installed, csv("op.v1", "Failed", "ComponentUnhealthy", "1s")},
			"Progressing", "ClusterServiceVersion op.v1: Failed (ComponentUnhealthy)",
		},
		{
			"a slow pull has just timed out",
			[]string{subscription("6m", atLatest), csv("op.v1", "Failed", "InstallCheckFailed", "1s")},
			"Progressing", "ClusterServiceVersion op.v1: Failed (InstallCheckFailed)",
		},
		{
			"each reinstall renews its grace, but its pod keeps crashing",
			[]string{installed, csv("op.v1", "Installing", "InstallWaiting", "1m"), deployment, crashingPod},
			"Degraded", "ClusterServiceVersion op.v1: Pod ns/op is Degraded: back-off",
		},
		{"failed", []string{installed, failed}, "Degraded", failure},
		{"failed before the edit that may repair it", []string{subscription("1s", atLatest), failed}, "Progressing", failure},
		{"missing", []string{installed}, "Progressing", "Waiting for op.v1 to exist"},
		{"an upgrade awaits approval", []string{pinned, succeeded}, "Healthy", "op.v1 is installed; install plan plan for op.v2 awaits approval"},
		{"failed, and an upgrade awaits approval", []string{pinned, failed}, "Degraded", failure},
		{
			"replaced after an approval that the status does not show yet",
			[]string{pinned, csv("op.v1", "Replacing", "BeingReplaced", "1s")},
			"Progressing", "ClusterServiceVersion op.v1: Replacing (BeingReplaced)",
		},
		{"deleted, and another version awaits approval", []string{pinned}, "Progressing", "Install plan plan for op.v2 awaits approval"},
	})
}

const (
	upToDate  = "Resource is up-to-date."
	bucketRef = "{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket, name: logs}"
	v2Spec    = "crossplane: {resourceRefs: [" + bucketRef + "]}"
)

// readyComposite is Ready, and has been Synced since its last edit.
func readyComposite(kind, metadata, spec, synced, ready string) string {
	return fmt.Sprintf(`{apiVersion: example.org/v1, kind: %s, metadata: {name: shop, %s}, spec: {%s}, status: {conditions: [
		{type: Synced, status: "True", lastTransitionTime: <%s ago>}, {type: Ready, status: "True", lastTransitionTime: <%s ago>}]}}`,
		kind, metadata, spec, synced, ready)
}

// oldAndEdited is metadata without a namespace.
func oldAndEdited(age string) string {
	return "creationTimestamp: <999h ago>, " + editedBy("argocd-controller", age)
}

func editedApp(age, spec string) string {
	return readyComposite("App", "namespace: ns, "+oldAndEdited(age), spec, age, age)
}

// bucket is at generation 2, and has one more condition, which overrides Ready if it is False.
func bucket(condition, age string) string {
	return fmt.Sprintf(`{apiVersion: s3.aws.m.upbound.io/v1beta1, kind: Bucket,
		metadata: {name: logs, namespace: ns, generation: 2, ownerReferences: [{apiVersion: example.org/v1, kind: App, name: shop}], %s},
		status: {conditions: [{type: Ready, status: "True"}, {%s, lastTransitionTime: <%s ago>}]}}`, editedBy("crossplane", age), condition, age)
}

const (
	caughtUp   = `type: Synced, status: "True", observedGeneration: 2`
	behind     = `type: Synced, status: "True", observedGeneration: 1`
	unready    = `type: Ready, status: "False", reason: Unavailable`
	rejected   = `type: Synced, status: "False", message: "update failed"`
	unresolved = `type: Synced, status: "False", message: "cannot resolve references"`
	paused     = `type: Synced, status: "False", reason: ReconcilePaused`

	waitsForSpec = "Waiting for Bucket logs: Waiting for the latest spec to be reconciled."
	isRejected   = "Bucket logs: update failed"
)

func TestEditedCompositeFollowsItsResources(t *testing.T) {
	app := func(age string) string { return editedApp(age, v2Spec) }
	withGrace := func(grace, age string) string {
		return readyComposite("App", `namespace: ns, annotations: {argocd.argoproj.io/health-grace: `+grace+`}, `+oldAndEdited(age), v2Spec, age, age)
	}
	byCrossplane := func(created, changed, ready string) string {
		return readyComposite("App", "namespace: ns, creationTimestamp: <"+created+" ago>, "+editedBy("crossplane", changed), v2Spec, changed, ready)
	}
	const (
		unreadyJob    = "{apiVersion: batch/v1, kind: Job, metadata: {name: seed, namespace: ns}}"
		unreadableJob = "{apiVersion: batch/v1, kind: Job, metadata: {name: seed, namespace: ns}, status: text}"
		configMap     = "{apiVersion: v1, kind: ConfigMap, metadata: {name: env, namespace: ns}}"
		configMapRef  = "{apiVersion: v1, kind: ConfigMap, name: env}"
	)

	runNeighbourCases(t, []neighbourCase{
		{"caught up", []string{app("5s"), bucket(caughtUp, "4s")}, "Healthy", upToDate},
		{"behind", []string{app("5s"), bucket(behind, "5s")}, "Progressing", waitsForSpec},
		{"unready", []string{app("9m"), bucket(unready, "9m")}, "Progressing", "Waiting for Bucket logs: Unavailable"},
		{"not in the cache yet", []string{app("5s")}, "Progressing", "Waiting for Bucket logs: Missing"},
		{"rejected, which a retry may clear", []string{app("5s"), bucket(rejected, "5s")}, "Progressing", isRejected},
		{"rejected for the whole grace", []string{app("11m"), bucket(rejected, "11m")}, "Degraded", isRejected},
		{"rejected in new words at each retry", []string{app("11m"), bucket(rejected, "1s")}, "Degraded", isRejected},
		{"a grace that outlasts the wait", []string{app("11m"), bucket(unresolved, "9m")}, "Progressing", "Waiting for Bucket logs: cannot resolve references"},
		{"that grace ends", []string{app("13m"), bucket(unresolved, "11m")}, "Degraded", "Bucket logs: cannot resolve references"},
		{
			"a failure outranks a wait",
			[]string{editedApp("11m", "crossplane: {resourceRefs: [{apiVersion: batch/v1, kind: Job, name: seed}, "+bucketRef+"]}"), unreadyJob, bucket(rejected, "11m")},
			"Degraded", isRejected,
		},
		{
			"Ready again, since another resource has recovered",
			[]string{readyComposite("App", "namespace: ns, "+oldAndEdited("11m"), v2Spec, "11m", "10m"), bucket(rejected, "11m")},
			"Degraded", isRejected,
		},
		{"without managedFields", []string{readyComposite("App", "namespace: ns", v2Spec, "5s", "5s"), bucket(behind, "5s")}, "Progressing", waitsForSpec},
		{"a new revision of its Composition", []string{byCrossplane("999h", "11m", "11m"), bucket(rejected, "11m")}, "Degraded", isRejected},
		{
			"the last of a thousand resources",
			[]string{
				editedApp("5s", "crossplane: {resourceRefs: ["+strings.Repeat(configMapRef+", ", 999)+bucketRef+"]}"), configMap, bucket(behind, "5s"),
			},
			"Progressing", waitsForSpec,
		},

		{"never ready", []string{app("11m"), bucket(unready, "11m")}, "Healthy", upToDate},
		{"never created", []string{app("11m")}, "Healthy", upToDate},
		{"paused", []string{app("5s"), bucket(paused, "1h")}, "Healthy", upToDate},
		{"failing before the edit, which may repair it", []string{app("5s"), bucket(rejected, "1h")}, "Progressing", "Waiting for " + isRejected},
		{"failing before and after the edit", []string{app("11m"), bucket(rejected, "1h")}, "Healthy", upToDate},
		{"failing long after the edit", []string{app("1h"), bucket(rejected, "44m")}, "Healthy", upToDate},
		{"ignored and failing since the creation", []string{byCrossplane("61m", "1h", "1h"), bucket(rejected, "1h")}, "Healthy", upToDate},
		{"a longer grace", []string{withGrace("30m", "29m"), bucket(unready, "29m")}, "Progressing", "Waiting for Bucket logs: Unavailable"},
		{"turned off", []string{withGrace("never", "11m"), bucket(rejected, "11m")}, "Healthy", upToDate},
		{
			"references that name nothing",
			[]string{editedApp("5s", `crossplane: {resourceRefs: [{}, {kind: Bucket, name: ""}, {name: logs}, text, 7]}`)},
			"Healthy", upToDate,
		},
		{"no check", []string{editedApp("5s", "crossplane: {resourceRefs: ["+configMapRef+"]}"), configMap}, "Healthy", upToDate},
		{"its check fails", []string{editedApp("5s", "crossplane: {resourceRefs: [{apiVersion: batch/v1, kind: Job, name: seed}]}"), unreadableJob}, "Healthy", upToDate},
	})
}

func TestEditedClaimFollowsNestedComposites(t *testing.T) {
	chain := func(age, condition string) []string {
		const composite = "compositionRef: {name: shop}, "
		return []string{
			readyComposite("Site", "namespace: team, "+oldAndEdited(age), composite+"resourceRef: {apiVersion: example.org/v1, kind: XSite, name: shop}", age, age),
			readyComposite(clusterScopedKind, oldAndEdited(age), composite+"resourceRefs: [{apiVersion: example.org/v1, kind: App, name: shop, namespace: ns}]", age, age),
			editedApp(age, v2Spec), bucket(condition, age),
		}
	}
	runNeighbourCases(t, []neighbourCase{
		{"caught up", chain("5s", caughtUp), "Healthy", upToDate},
		{"behind", chain("5s", behind), "Progressing", "Waiting for XSite shop: Waiting for App shop: " + waitsForSpec},
		{"rejected just now", chain("5s", rejected), "Progressing", "Waiting for XSite shop: Waiting for App shop: " + isRejected},
		{"rejected for the whole grace", chain("11m", rejected), "Degraded", "XSite shop: App shop: " + isRejected},
		{"never ready", chain("11m", unready), "Healthy", upToDate},
	})
}

// The controller keeps the manifest of each resource that asks, and judges it again for every tree.
func TestOnlyWhatMayBeEarlyAsks(t *testing.T) {
	stock := pasteIntoStock(t)
	questions := func(text string) int {
		objs := objectsAt(t, fixtureTime, text)
		cluster := &wholeCluster{Neighbours: neighbours.In(objs)}
		require.NoError(t, healthcheck.For(stock).Among(cluster).JudgeAt(objs[0], fixtureTime).Err)
		return cluster.asked
	}
	assert.Positive(t, questions(editedApp("5s", v2Spec)))
	for name, text := range map[string]string{
		"Ready after its creation": readyComposite("App", "creationTimestamp: <1m ago>, "+editedBy("argocd-controller", "1m"), v2Spec, "1m", "5s"),
		"not Ready":                strings.ReplaceAll(editedApp("5s", v2Spec), `Ready, status: "True"`, `Ready, status: "False"`),
		"no composite":             editedApp("5s", "forProvider: {}, resourceRef: "+bucketRef),
	} {
		assert.Zero(t, questions(text), name)
	}
}
