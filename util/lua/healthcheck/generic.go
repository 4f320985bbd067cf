package healthcheck

import (
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthmatch"
	"argocd-health/util/lua/healthvm"
)

const (
	// usualConditions is how many conditions are read without allocating.
	usualConditions = 16
	// slowStart is how long new writes may put off the grace of a failed condition. Its time tells when it turned
	// False, which may be long before a passing error.
	slowStart = time.Hour
)

// judgeGenerically reads the conventions that most operators follow. By default, doubt holds a wave only for the grace.
// For a kind that the user has listed it holds until it ends, and with waitForStatus so does all that is not understood.
func (c *Checks) judgeGenerically(obj *unstructured.Unstructured, check healthmatch.Check, now time.Time) Result {
	verdict := func(status health.HealthStatusCode, message string) Result {
		return Result{Check: check, Status: &health.HealthStatus{Status: status, Message: message}}
	}
	isListed, waitForStatus := check.Source != healthmatch.SourceGenericDefault, check.Source == healthmatch.SourceGenericWaiting
	// A hook keeps its finalizer until it has ended.
	if fields(obj.Object).child("metadata").text("deletionTimestamp") != "" && !hook.HasHookFinalizer(obj) {
		return verdict(health.HealthStatusProgressing, "Pending deletion")
	}
	var room [usualConditions]condition
	e := evidenceOf(fields(obj.Object).child("status"), room[:0])

	// A paused controller stops writing the status.
	if pause := e.ofPause(obj); pause.found() && isListed {
		return verdict(health.HealthStatusSuspended, pause.String())
	} else if pause.found() {
		return Result{Check: check}
	}

	found, why := e.find(fields(obj.Object).child("spec"))
	// It would wait for ever on a run that has ended.
	if isListed && found == unsure && why.name == "Succeeded" && why.value == "False" {
		found = failed
	}
	var message string
	switch stale, isDated := e.awaitedGeneration(obj); {
	// The failure is that of an older spec. By default the grace covers that, if the edit has a time.
	case found == failed && stale != nil && isDated && (isListed || lastWrite(obj, isEdit).IsZero()):
		return verdict(health.HealthStatusProgressing, stale.Message)
	case found == failed:
		return applyGrace(obj, verdict(health.HealthStatusDegraded, why.String()), e.failingSince(obj, why, c.waveStart), now)
	case found == working || found == unsure:
		message = why.String()
	case stale != nil:
		message = stale.Message
	case found == sound:
		return verdict(health.HealthStatusHealthy, why.String())
	case !waitForStatus:
		return Result{Check: check}
	case why.found():
		message = why.String()
	case len(e.status) == 0:
		message = "Waiting for the status to be reported"
	default:
		message = "Waiting for a status that says that it is ready"
	}
	if found == working || isListed {
		return verdict(health.HealthStatusProgressing, message)
	}

	result := applyGrace(obj, verdict(health.HealthStatusHealthy, why.String()), e.waitingSince(obj, message), now)
	if found != sound && result.Status.Status == health.HealthStatusHealthy {
		result.Status, result.inDoubt = nil, found == unsure
	}
	return result
}

func (e evidence) ofPause(obj *unstructured.Unstructured) clue {
	if field := pausedBy(obj); field != "" {
		return clue{name: field, value: "true"}
	}
	return e.condition(func(c condition) bool { return isPausedCondition(c.fields) })
}

func (e evidence) awaitedGeneration(obj *unstructured.Unstructured) (stale *health.HealthStatus, isDated bool) {
	conditions := make([]fields, 0, usualConditions)
	for _, c := range e.conditions {
		conditions = append(conditions, c.fields)
	}
	if stale = awaitedGeneration(obj, conditions); stale == nil || countsStatusWrites(obj) {
		return nil, false
	}
	return stale, areDated(conditions)
}

// failingSince is never before the last edit or the sync, so that the sync that brings a fix does not fail on what it fixes.
func (e evidence) failingSince(obj *unstructured.Unstructured, why clue, waveStart time.Time) healthvm.Since {
	written, start := lastWrite(obj, anyEntry), transitionOf(why.condition)
	if start.IsZero() {
		start = later(written, e.lastTransition())
	} else {
		// An error that was left behind counts only from when a gate shut.
		start = later(later(start, transitionOf(e.condition(condition.isShut).condition)), lastWrite(obj, isEdit))
		start = sooner(start.Add(slowStart), later(start, written))
	}
	start = later(start, waveStart)
	return healthvm.Since{Time: start, LastWrite: start.IsZero()}
}

// waitingSince prefers the last edit, since an operator that keeps writing would make the wait endless.
func (e evidence) waitingSince(obj *unstructured.Unstructured, message string) healthvm.Since {
	start := lastWrite(obj, isEdit)
	if start.IsZero() {
		start = later(e.lastTransition(), obj.GetCreationTimestamp().Time)
	}
	return healthvm.Since{Time: start, WaitingFor: message}
}

func (e evidence) lastTransition() (last time.Time) {
	for _, c := range e.conditions {
		last = later(last, transitionOf(c.fields))
	}
	return last
}

// isEdit leaves out an operator that writes the status without a subresource.
func isEdit(entry fields) bool {
	return entry.text("subresource") != "status" && entry.child("fieldsV1")["f:status"] == nil
}

// countsStatusWrites reports whether the kind has no status subresource. Each write of observedGeneration then outdates it.
func countsStatusWrites(obj *unstructured.Unstructured) bool {
	return !lastWrite(obj, func(entry fields) bool {
		return entry.text("subresource") == "" && entry.child("fieldsV1").child("f:status")["f:observedGeneration"] != nil
	}).IsZero()
}
