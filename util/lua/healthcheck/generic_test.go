package healthcheck

import (
	"cmp"
	"strings"
	"testing"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"

	"argocd-health/util/lua/healthmatch"
)

func summary(result Result) string {
	switch {
	case result.Err != nil:
		return "error: " + result.Err.Error()
	case result.Status == nil:
		return "no health"
	}
	return string(result.Status.Status) + ": " + result.Status.Message
}

var genericEdit = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func withConditions(list string) string {
	return "status: {conditions: [" + list + "]}"
}

func genericWidget(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	obj := atGeneration3(t, "example.com", "Widget", text)
	obj.SetCreationTimestamp(metav1.NewTime(genericEdit))
	return obj
}

func withGeneric(setting string) *Checks {
	return For(overrides{healthmatch.GenericKey: {HealthLua: setting}})
}

// statusesOf gives the first letter of each status, or a dash for none.
func statusesOf(results ...Result) string {
	var letters []byte
	for _, result := range results {
		letters = append(letters, cmp.Or(result.Status, &health.HealthStatus{Status: "-"}).Status[0])
	}
	return string(letters)
}

func TestGenericCheck(t *testing.T) {
	// The statuses by default at first, and then a day later: by default, for a listed kind, and with waitForStatus.
	const (
		isNothing = "---P"
		isPaused  = "--SS"
		isSound   = "HHHH"
		isStale   = "PHPP"
		isUnsure  = "P-PP"
		isWorking = "PPPP"
		isFailed  = "PDDD"

		ready  = `{type: Ready, status: "True"}`
		behind = "Waiting for the controller to observe generation 3 (it has seen 2)"
	)
	notReady := func(reason string) string {
		return withConditions(`{type: Ready, status: "False", reason: ` + reason + `}`)
	}
	byDefault, listed, waiting := For(nil), withGeneric(`[{match: "*/*"}]`), withGeneric(`[{match: "*/*", waitForStatus: true}]`)
	for _, tt := range []struct{ text, want, says string }{
		{`metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {paused: true}`, isWorking, "Pending deletion"},
		{`metadata: {deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [argocd.argoproj.io/hook-finalizer]}, status: {ready: true}`, isSound, "ready is true"},
		{`spec: {suspend: true}, status: {phase: Failed}`, isPaused, "spec.suspend is true"},
		{withConditions(`{type: Paused, status: true, observedGeneration: 2}`), isPaused, "Paused is True"},

		{`status: {}`, isNothing, "Waiting for the status to be reported"},
		{`status: Failed`, isNothing, "Waiting for the status to be reported"},
		{`status: {phase: Frobbing, count: 1}`, isNothing, "Waiting for a status that says that it is ready"},
		{withConditions(`{status: "False"}, 1, {type: Other, status: "True"}`), isNothing, "Waiting for a status that says that it is ready"},
		{`status: {lastBackupStatus: Failed}`, isNothing, "Waiting for a status that says that it is ready"},
		{notReady("NoTargets"), isNothing, "Ready is False: NoTargets"},
		{notReady("WaitingForApproval"), isNothing, "Ready is False: WaitingForApproval"},
		{`spec: {replicas: 0}, ` + notReady("PodNotFound"), isNothing, "Ready is False: PodNotFound"},
		{`status: {printableStatus: Stopped, conditions: [{type: Ready, status: "False"}]}`, isNothing, "Ready is False"},
		{withConditions(`{type: Ready, status: "False", reason: Creating}, {type: Synced, status: "False", reason: ReconcilePaused}`), isNothing, "Synced is False: ReconcilePaused"},
		{withConditions(`{type: Ready, status: "False"}, {type: Stopped, status: "True"}`), isNothing, "Ready is False"},
		{withConditions(`{type: Ready, status: "False", reason: Waiting}, {type: Deployed, status: "False", reason: ZeroSize}`), isNothing, "Deployed is False: ZeroSize"},

		{withConditions(`{type: Ready, status: "False"}, {type: Pending, status: "True", reason: Error}`), isFailed, "Pending is True: Error"},
		{withConditions(`{type: Deployed, status: "True", reason: Failed}`), isFailed, "Deployed is True: Failed"},
		{withConditions(`{type: Degraded, status: "True", reason: PodsNotReady}, {type: Available, status: "True"}`), isFailed, "Degraded is True: PodsNotReady"},
		{withConditions(`{type: Succeeded, status: "False", reason: Cancelled}`), "P-DD", "Succeeded is False: Cancelled"},
		{withConditions(`{type: Ready, status: "False", reason: Failed, observedGeneration: 2}`), isWorking, behind},
		{`metadata: {generation: 3, managedFields: [{time: "2026-01-01T00:00:00Z"}]}, ` + withConditions(`{type: Stalled, status: "True", observedGeneration: 2}`), "PDPP", behind},
		{notReady("CrashLoopBackOff"), isFailed, "Ready is False: CrashLoopBackOff"},
		{notReady("ProgressDeadlineExceeded"), isFailed, "Ready is False: ProgressDeadlineExceeded"},
		{notReady("SecretNotFound"), isFailed, "Ready is False: SecretNotFound"},
		{withConditions(`{type: Ready, status: false, severity: Error}`), isFailed, "Ready is False"},
		{withConditions(`{type: Ready, status: "True", reason: Failed}`), isFailed, "Ready is True: Failed"},
		{withConditions(ready + `, {type: Completed, status: "True", reason: JobFailed}`), isFailed, "Completed is True: JobFailed"},
		{withConditions(ready + `, {type: Synced, status: "False", reason: ReconcileError}`), isFailed, "Synced is False: ReconcileError"},
		{`status: {observedGeneration: 2, conditions: [{type: Stalled, status: "TRUE", reason: Why}]}`, isFailed, "Stalled is True: Why"},
		{withConditions(`{type: Available, status: "True"}, {type: Progressing, status: "False", reason: TimedOut}`), isFailed, "Progressing is False: TimedOut"},
		{withConditions(`{type: Running, status: "True"}, {type: Failed, status: "True", message: b}`), isFailed, "Failed is True: b"},
		{withConditions(`{type: Error, status: "True", reason: ApplyFailed}`), isFailed, "Error is True: ApplyFailed"},
		{withConditions(`{type: Uploaded, status: "False", reason: Forbidden}`), isFailed, "Uploaded is False: Forbidden"},
		{`status: {phase: Running, state: CREATE_FAILED}`, isFailed, "state is CREATE_FAILED"},
		{`status: {jobStatus: FAILED, clusterState: Error}`, isFailed, "clusterState is Error"},
		{`status: {readyToUse: false, error: {message: no space}}`, isFailed, "error is no space"},
		{`status: {ancestors: [{conditions: [{type: Accepted, status: "True"}]}, {conditions: [{type: Accepted, status: "False", reason: NoMatchingParent}]}]}`, isFailed, "Accepted is False: NoMatchingParent"},

		{notReady("Creating"), isWorking, "Ready is False: Creating"},
		{notReady("WaitingForPods"), isWorking, "Ready is False: WaitingForPods"},
		{withConditions(`{type: Available, status: "False"}`), isWorking, "Available is False"},
		{withConditions(`{type: Ready, status: "False", reason: Starting}, {type: Migratable, status: "False", reason: NotSupported}`), isWorking, "Ready is False: Starting"},
		{notReady("NotFound"), isWorking, "Ready is False: NotFound"},
		{notReady("Ready"), isWorking, "Ready is False: Ready"},
		{withConditions(`{type: Ready, status: "False", reason: Unknown}, {type: Degraded, status: "True", reason: ResourceNotReady}`), isWorking, "Degraded is True: ResourceNotReady"},
		{`status: {health: red}`, isWorking, "health is red"},

		{withConditions(`{type: Ready, status: Unknown, reason: NoHealthyBackends}`), isUnsure, "Ready is Unknown: NoHealthyBackends"},
		{notReady("Requested"), isUnsure, "Ready is False: Requested"},
		{withConditions(`{type: Ready, status: "False", reason: FailoverStarted, message: error}`), isUnsure, "Ready is False: error"},
		{withConditions(`{type: Ready, status: "False", reason: PodNotFound, severity: Info}`), isUnsure, "Ready is False: PodNotFound"},
		{withConditions(`{type: Accepted, status: Unknown, reason: Pending}`), isUnsure, "Accepted is Unknown: Pending"},
		{withConditions(ready + `, {type: Reconciling, status: "True"}`), isUnsure, "Reconciling is True"},
		{withConditions(`{type: NotReady, status: "True"}`), isUnsure, "NotReady is True"},
		{`status: {phase: Pending}`, isUnsure, "phase is Pending"},
		{`status: {phase: Ready, state: Creating}`, isUnsure, "state is Creating"},
		{`status: {ready: false, phase: Running}`, isUnsure, "ready is false"},
		{`status: {phase: In Progress, conditions: [` + ready + `]}`, isUnsure, "phase is In Progress"},
		{`status: {state: ready, conditions: [{type: Ready, status: "False", reason: Error}]}`, isUnsure, "Ready is False: Error"},

		{`status: {observedGeneration: 2, conditions: [` + ready + `]}`, isStale, behind},
		{`status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}]}`, isStale, behind},
		{`metadata: {generation: 3, managedFields: [{time: "2026-01-01T00:00:00Z", fieldsV1: {"f:status": {"f:observedGeneration": {}}}}]}, status: {observedGeneration: 2, ready: true}`, isSound, "ready is true"},

		{withConditions(ready + `, {type: Available, status: "False"}, {type: Progressing, status: "True"}`), isSound, "Ready is True"},
		{withConditions(ready + `, {type: Failure, status: "True", reason: Failed}, {type: NotReady, status: "True"}`), isSound, "Ready is True"},
		{withConditions(`{type: Ready, status: "False", reason: Failed}, ` + ready + `, {type: Ready, status: "False"}`), isSound, "Ready is True"},
		{`status: {phase: Failed, conditions: [` + ready + `]}`, isSound, "Ready is True"},
		{`status: {phase: Running, conditions: [{type: Error, status: "True", reason: ErrorReconcile}]}`, isSound, "phase is Running"},
		{`status: {phase: Bound, ready: [], conditions: {}}`, isSound, "phase is Bound"},
		{`status: {backupStatus: Failed, conditions: [{type: Available, status: "True"}]}`, isSound, "Available is True"},
		{withConditions(ready + `, {type: Active, status: "False", reason: NoTraffic}`), isSound, "Ready is True"},
		{`status: {clusterStatus: Running, backupStatus: Failed}`, isSound, "clusterStatus is Running"},
		{`status: {parents: [{conditions: [{type: Accepted, status: "False", observedGeneration: 1}]}, {conditions: [{type: Accepted, status: "True", observedGeneration: 3}]}]}`, isSound, "Accepted is True"},
	} {
		obj := genericWidget(t, tt.text)
		before, nextDay := obj.DeepCopy(), genericEdit.Add(24*time.Hour)
		last := waiting.JudgeAt(obj, nextDay)
		assert.Equal(t, tt.want, statusesOf(byDefault.JudgeAt(obj, genericEdit), byDefault.JudgeAt(obj, nextDay), listed.JudgeAt(obj, nextDay), last), tt.text)
		assert.Equal(t, tt.says, last.Status.Message, tt.text)
		assert.Equal(t, before, obj)
	}
}

func TestGenericCheckTellsHistoryFromFailure(t *testing.T) {
	const early, late = `lastTransitionTime: "2026-01-01T00:00:00Z"`, `lastTransitionTime: "2026-01-01T01:00:00Z"`
	for list, want := range map[string]string{
		`{type: Error, status: "True"}`:                                                                                  "-",
		`{type: Degraded, status: "False", reason: LastRunFailed}`:                                                       "-",
		`{type: Degraded, status: "True"}, {type: Running, status: "True"}`:                                              "-",
		`{type: Running, status: "True"}, {type: Degraded, status: "True"}`:                                              "D",
		`{type: NoErrors, status: "True"}`:                                                                               "-",
		`{type: Running, status: "True"}, {type: Failure, status: "True", reason: Failed}`:                               "-",
		`{type: ReconcileSuccess, status: "True", ` + early + `}, {type: ReconcileFailed, status: "True", ` + late + `}`: "-",
		`{type: Running, status: "True", ` + late + `}, {type: Failed, status: "True", ` + early + `}`:                   "-",
		`{type: Failed, status: "True", ` + late + `}, {type: Running, status: "True", ` + early + `}`:                   "D",
		`{type: Failed, status: "True"}, {type: Failed, status: "False"}`:                                                "-",
		`{type: Ready, status: "False", reason: Failed, ` + late + `}, {type: Ready, status: "True", ` + early + `}`:     "D",
	} {
		assert.Equal(t, want, statusesOf(For(nil).JudgeAt(genericWidget(t, withConditions(list)), time.Time{})), list)
	}
}

func TestGenericGrace(t *testing.T) {
	const (
		failing  = `status: {conditions: [{type: Ready, status: "False", reason: Failed, lastTransitionTime: "2026-01-01T01:00:00Z"}]}`
		leftover = `status: {conditions: [{type: Failed, status: "True", lastTransitionTime: "2026-01-01T00:00:00Z"},
			{type: Ready, status: "False", lastTransitionTime: "2026-01-01T05:00:00Z"}]}`
		doubt = `status: {conditions: [{type: Ready, status: Unknown, lastTransitionTime: "2026-01-01T01:00:00Z"}]}`
	)
	for name, tt := range map[string]struct {
		text            string
		edited, written time.Duration
		want            time.Duration
	}{
		"a failure counts from its condition": {failing, 0, time.Hour, time.Hour},
		"an old error counts from a restart":  {leftover, 0, 5 * time.Hour, 5 * time.Hour},
		"an edit may be the fix":              {failing, 5 * time.Hour, time.Hour, 5 * time.Hour},
		"an error late in a slow start":       {failing, 0, 90 * time.Minute, 90 * time.Minute},
		"retries put it off for an hour only": {failing, 0, 5 * time.Hour, 2 * time.Hour},
		"a state counts from the last write":  {`status: {phase: Failed}`, 0, 5 * time.Hour, 5 * time.Hour},
		"new writes do not prolong doubt":     {doubt, 0, 5 * time.Hour, 0},
	} {
		obj := genericWidget(t, tt.text)
		obj.SetManagedFields([]metav1.ManagedFieldsEntry{
			{Time: &metav1.Time{Time: genericEdit.Add(tt.edited)}},
			{Time: &metav1.Time{Time: genericEdit.Add(tt.written)}, Subresource: "status"},
		})
		start := genericEdit.Add(tt.want)
		result := For(nil).JudgeAt(obj, start)
		assert.Equal(t, "P", statusesOf(result), name)
		assert.Equal(t, start.Add(defaultGrace), result.Expires.UTC(), name)
		assert.NotEqual(t, "P", statusesOf(For(nil).JudgeAt(obj, result.Expires)), name)
	}
}

func TestToneOf(t *testing.T) {
	for want, texts := range map[tone][]string{
		silent:  {"", "0 errors", "Fail-over", "FailingOver", "NoErrors", "NotPaused", "Ordered", "Terror", "é", strings.Repeat("Failed", 11)},
		alive:   {"RUNNING"},
		done:    {"ProvisioningSucceeded", "Cluster in healthy state", "ReadyWithoutErrors"},
		busy:    {"Not Ready", "NOT_READY", "notready", "NoPodReady", "ImportInProgress"},
		waiting: {"WaitingForPodsReady"},
		idle:    {"NoTargets", "ScaledToZero", "WaitForFirstConsumer"},
		absent:  {"TLSSecretNotFound"},
		fault:   {"ErrImagePull", "ImagePullBackOff", "createfailed", "ACK.Terminal", "Error: code 500", "NotReadyStalled", "EC2Error"},
	} {
		for _, text := range texts {
			assert.Equal(t, want, toneOf(text), text)
		}
	}
}

// It runs on every watch event of every custom resource.
func TestGenericCheckAllocatesOnlyItsVerdict(t *testing.T) {
	check := healthmatch.Check{Source: healthmatch.SourceGenericDefault}
	for text, most := range map[string]float64{
		`spec: {a: 1}`:                     0,
		`status: {count: 1, phase: Other}`: 0,
		`status: {phase: Running, conditions: [{type: Ready, status: "True", reason: AllIsWell}, {type: Other, status: "False"}]}`: 2,
	} {
		obj := genericWidget(t, text)
		assert.LessOrEqual(t, testing.AllocsPerRun(10, func() { new(Checks).judgeGenerically(obj, check, genericEdit) }), most, text)
	}
}

func TestGenericCheckIsTheDefaultForCustomResources(t *testing.T) {
	judged := func(checks *Checks, group, kind string) bool {
		return checks.CheckFor(object(group, kind)).IsGeneric()
	}
	for gvk, goType := range scheme.Scheme.AllKnownTypes() {
		if strings.HasPrefix(goType.PkgPath(), "k8s.io/api/") {
			assert.False(t, judged(For(nil), gvk.Group, gvk.Kind), gvk)
		}
	}
	for name, want := range map[string]bool{
		"a.io/Widget": true, "gateway.networking.k8s.io/TCPRoute": true, "snapshot.storage.k8s.io/Other": true, "argoproj.io/Sensor": true,
		"metrics.k8s.io/PodMetrics": false, "argoproj.io/Application": false, "argoproj.io/AppProject": false,
	} {
		group, kind, _ := strings.Cut(name, "/")
		assert.Equal(t, want, judged(For(nil), group, kind), name)
		assert.Equal(t, want, judged(withGeneric(`[{match: "b.io/*", enabled: false}]`), group, kind), name)
		assert.False(t, judged(withGeneric(`[{match: "*/*", enabled: false}]`), group, kind), name)
	}

	obj := genericWidget(t, "status: {ready: true}")
	assert.Equal(t, "no health", summary(For(overrides{"*/*": {HealthLua: "return nil"}}).Judge(obj)))
	assert.Equal(t, "Healthy: ready is true", summary(For(overrides{"*/*": {HealthLua: "return nextHealth()"}}).Judge(obj)))
}

func TestGenericCheckIsTheLastTier(t *testing.T) {
	checks := For(overrides{
		"a.example.com/Silent": {HealthLua: "return nil"},
		healthmatch.GenericKey: {HealthLua: `[{match: "*/*"}, {match: "*.example.com/*", waitForStatus: true}, {match: "*/Polic?", enabled: false},
			{match: "a.example.com/Policy"}, {match: "*a.example.com/Policy", enabled: false}]`},
	})
	for _, tt := range []struct{ group, kind, fields, check, summary string }{
		{"a.io", "Widget", "", `generic check "*/*"`, "no health"},
		{"a.example.com", "Widget", "", `generic check with waitForStatus "*.example.com/*"`, "Progressing: Waiting for the status to be reported"},
		{"b.example.com", "Policy", "status: {ready: true}", "no check", "no health"},
		{"a.example.com", "Policy", "status: {ready: true}", `generic check "a.example.com/Policy"`, "Healthy: ready is true"},
		{"a.example.com", "Silent", "status: {ready: true}", `override "a.example.com/Silent"`, "no health"},
		{"", "Namespace", "status: {phase: Active}", "no check", "no health"},
		{"batch", "Job", "", `Go check "batch/Job"`, ""},
		{"cert-manager.io", "Certificate", "", `built-in script "cert-manager.io/Certificate"`, ""},
		{"a.io", "Widget", "spec: {compositionRef: {}}", `Crossplane composite script "_.crossplane.io/_"`, ""},
	} {
		obj := atGeneration3(t, tt.group, tt.kind, tt.fields)
		result := checks.Judge(obj)
		assert.Equal(t, tt.check, result.Check.String(), tt)
		assert.Equal(t, result.Check, checks.Explain(obj).Winner, tt)
		assert.Contains(t, summary(result), tt.summary, tt)
	}
	assert.Equal(t, []healthmatch.Loser{{Check: healthmatch.Check{Source: healthmatch.SourceGeneric, Key: "*/Polic?"}, Reason: healthmatch.ReasonDisabled}},
		checks.Explain(object("b.example.com", "Policy")).Losers)
}
