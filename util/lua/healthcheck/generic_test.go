package healthcheck

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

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

func TestGenericCheck(t *testing.T) {
	const (
		waiting = "Progressing: Waiting for the controller to observe generation 3 (it has seen 2)"
		ready   = `{type: Ready, status: "True"}`
	)
	conditions := func(list string) string { return "status: {conditions: [" + list + "]}" }
	checks := For(overrides{healthmatch.GenericKey: {HealthLua: `- match: "*/*"`}})
	for _, tt := range [][2]string{
		{`metadata: {deletionTimestamp: "2026-01-01T00:00:00Z"}, spec: {paused: true}`, "Progressing: Pending deletion"},
		{`spec: {suspend: true}`, "Suspended: spec.suspend is true"},
		{conditions(`{type: Paused, status: true, observedGeneration: 2}`), "Suspended: Paused is True"},
		{`status: {}`, "no health"},
		{`status: Failed`, "no health"},

		{conditions(`{type: Stalled, status: "True", observedGeneration: 2}`), waiting},
		{`status: {observedGeneration: 2, conditions: [{type: Stalled, status: "TRUE", reason: Why}]}`, "Degraded: Stalled is True: Why"},
		{`status: {observedGeneration: 2, conditions: [` + ready + `]}`, waiting},

		{conditions(ready + `, {type: Failed, status: "True", message: b}, {type: Error, status: "True", message: c, reason: R}`), "Degraded: Error is True: c"},
		{conditions(`{type: Succeeded, status: "False"}`), "Degraded: Succeeded is False"},
		{conditions(`{type: Ready, status: false, severity: Error}`), "Degraded: Ready is False"},
		{conditions(ready + `, {type: Synced, status: "False", reason: ReconcileError}, {type: Reconciling, status: "True"}`), "Degraded: Synced is False: ReconcileError"},
		{conditions(`{type: Ready, status: "False", reason: FailoverStarted, message: error}`), "Progressing: Ready is False: error"},
		{conditions(`{type: Ready, status: Unknown, reason: Failed}`), "Progressing: Ready is Unknown: Failed"},
		{`status: {phase: Running, state: CREATE_FAILED}`, "Degraded: state is CREATE_FAILED"},
		{`status: {health: red}`, "Degraded: health is red"},
		{`status: {phase: Failed, conditions: [` + ready + `]}`, "Healthy: Ready is True"},
		{`status: {status: "0 errors"}`, "no health"},
		{`status: {phase: Fail-over}`, "no health"},

		{conditions(ready + `, {type: Reconciling, status: "True"}`), "Progressing: Reconciling is True"},
		{conditions(ready + `, {type: Ready, status: "False", message: b}, {type: Ready, status: "False", message: a}`), "Progressing: Ready is False: a"},
		{conditions(`{type: NotReady, status: "True"}`), "Progressing: NotReady is True"},
		{conditions(`{type: Available, status: "False"}`), "Progressing: Available is False"},
		{`status: {ready: false, phase: Running}`, "Progressing: ready is false"},
		{`status: {phase: In Progress, conditions: [` + ready + `]}`, "Progressing: phase is In Progress"},

		{conditions(ready + `, {type: Available, status: "False"}, {type: Progressing, status: "True"}`), "Healthy: Ready is True"},
		{`status: {ready: true}`, "Healthy: ready is true"},
		{`status: {phase: Bound, ready: [], conditions: {}}`, "Healthy: phase is Bound"},
		{conditions(`{type: ready, status: "False"}, {status: "False"}, 1`), "no health"},

		{`status: {parents: [{conditions: [{type: Accepted, status: "False", observedGeneration: 1}]}, {conditions: [{type: Accepted, status: "True", observedGeneration: 3}]}]}`, "Healthy: Accepted is True"},
		{`status: {ancestors: [{conditions: [{type: Accepted, status: "False", reason: Invalid}]}]}`, "Degraded: Accepted is False: Invalid"},
		{`status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 2}]}]}`, waiting},
	} {
		obj := atGeneration3(t, "example.com", "Widget", tt[0])
		before := obj.DeepCopy()
		assert.Equal(t, tt[1], summary(checks.Judge(obj)), tt[0])
		assert.Equal(t, before, obj)

		list, _ := fields(obj.Object).child("status")["conditions"].([]any)
		slices.Reverse(list)
		assert.Equal(t, tt[1], summary(checks.Judge(obj)), "reversed: %s", tt[0])
	}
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
