package healthcheck

import (
	"cmp"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// finding is what the generic check makes of a status.
type finding int

const (
	// nothing is for a status that is not understood, and for a resource that is at rest on purpose.
	nothing finding = iota
	sound
	// unsure may be work under way, or how the resource rests.
	unsure
	working
	failed
)

// find is the table. Its first row that applies decides.
func (e evidence) find(spec fields) (finding, clue) {
	isReady := e.has(func(c condition) bool { return roleOf(c.name) == overall && c.truth == metav1.ConditionTrue })
	shut := e.condition(condition.isShut)
	if !isReady && (e.stateTone == idle || shut.found() && e.isStopped(spec)) {
		return nothing, firstOf(shut, e.state)
	}
	if why := e.ofFailure(isReady, shut.found()); why.found() {
		return failed, why
	}
	if why := e.condition(isIdle); shut.found() && why.found() {
		return nothing, why
	}
	if !isReady && e.stateTone != done {
		if why := e.ofWork(); why.found() {
			return working, why
		}
	}
	if why := firstOf(shut, e.ofDoubt(isReady)); why.found() {
		return unsure, why
	}
	if why := e.ofHealth(); why.found() {
		return sound, why
	}
	return nothing, e.state
}

func (e evidence) isStopped(spec fields) bool {
	return spec["replicas"] != nil && spec.wholeNumber("replicas") == 0 ||
		e.has(func(c condition) bool { return c.isTrue("Stopped", "Halted", "Hibernated", "Hibernating") })
}

// isIdle also reads the likes of Deployed, since Ready may only sum up the others.
func isIdle(c condition) bool {
	return c.truth != metav1.ConditionTrue && (c.isGate || toneOf(c.name) == alive) && c.reason() == idle
}

// ofFailure asks less of the evidence, the less speaks for the resource: operators often leave an error behind when they recover.
func (e evidence) ofFailure(isReady, isShut bool) clue {
	if why := e.condition(endedBadly); why.found() {
		return why
	}
	if isShut && e.stateTone != done {
		if why := e.condition(isBrokenGate); why.found() {
			return why
		}
	}
	if isReady || e.stateTone == done {
		return clue{}
	}
	newest, best := e.goodNews()
	// Without gates, the list may be a history.
	isHistory := best != silent && !e.has(func(c condition) bool { return c.isGate })
	isPast := func(c condition) bool { return isHistory && newest.follows(c) }
	isSlow := func(c condition) bool { return isShut && isWarmingUp(c) }
	why := e.condition(func(c condition) bool { return gaveUp(c) && !isPast(c) && !isSlow(c) })
	isOfPart := namesState(e.state.name) && !isShut && best != silent
	if why = firstOf(why, e.stateIf(e.stateTone == fault && !isOfPart)); why.found() || !isShut && e.ofHealth().found() {
		return why
	}
	why = e.condition(func(c condition) bool {
		if !isFailedPart(c) || isSlow(c) {
			return false
		}
		// With a gate that is shut, the parts that work do not outweigh it.
		if isShut || c.truth == metav1.ConditionFalse {
			return true
		}
		if c.name == "Error" || c.name == "Failure" {
			return best == silent && c.reason() >= absent
		}
		return best != done && !isPast(c)
	})
	return firstOf(why, e.ofError())
}

// endedBadly is for a condition that is True because the work is over, however it went.
func endedBadly(c condition) bool {
	return c.isTrue("Complete", "Completed", "Finished") && c.reason() == fault ||
		c.isGate && c.truth == metav1.ConditionTrue && strings.HasSuffix(c.text("reason"), "Failed") && c.reason() == fault
}

func isBrokenGate(c condition) bool {
	if !c.isGate || c.truth != metav1.ConditionFalse || c.text("severity") == "Info" {
		return false
	}
	// The Gateway API's two reasons would read as idle.
	reason := c.text("reason")
	return c.text("severity") == "Error" || c.reason() >= absent || reason == "NoMatchingParent" || reason == "NoMatchingListenerHostname"
}

func gaveUp(c condition) bool {
	return c.isTrue("Stalled", "Degraded") || c.name == "Progressing" && c.truth == metav1.ConditionFalse && c.reason() >= absent
}

// isWarmingUp is for operators that report Degraded until the Pods are up.
func isWarmingUp(c condition) bool {
	return c.isTrue("Degraded") && (c.reason() == busy || c.reason() == waiting)
}

func isFailedPart(c condition) bool {
	if c.truth == metav1.ConditionFalse {
		// Where False is the good news, the reason may name the last failure. Upgradeable and its like only offer something.
		return c.reason() == fault && toneOf(c.name) < idle && c.text("severity") != "Info" &&
			(!strings.HasSuffix(c.name, "able") || toneOf(c.name) == done)
	}
	reason := c.text("reason")
	return c.truth == metav1.ConditionTrue && (endsInFault(c.name) && !c.reason().isGood() || reason == "Failed" || reason == "Error")
}

// ofError reads the fields that give a failure in prose, if the resource also says that it is not ready.
func (e evidence) ofError() clue {
	if !e.flag(false).found() {
		return clue{}
	}
	for _, name := range []string{"failureMessage", "error"} {
		if text := cmp.Or(e.status.text(name), e.status.child(name).text("message")); text != "" {
			return clue{name: name, value: text}
		}
	}
	return clue{}
}

// ofWork finds a plain statement that the resource is not up yet.
func (e evidence) ofWork() clue {
	why := e.condition(func(c condition) bool {
		if c.isGate && c.truth == metav1.ConditionFalse && (c.name == "Ready" || c.name == "Available") {
			return c.text("reason") == "" || c.text("reason") == c.name || c.reason() == busy || c.reason() == waiting
		}
		return c.isGate && c.truth == metav1.ConditionFalse && c.reason() == busy || isWarmingUp(c)
	})
	return firstOf(why, e.stateIf(e.stateTone == busy && !e.isDisputed()))
}

// isDisputed reports whether the state may be about a part, or left over.
func (e evidence) isDisputed() bool {
	return namesState(e.state.name) || toneOf(e.status.text("phase")) == done || toneOf(e.status.text("state")) == done ||
		e.flag(true).found() || e.has(func(c condition) bool { return c.isGate && c.truth == metav1.ConditionTrue })
}

func (e evidence) ofDoubt(isReady bool) clue {
	isBusy := e.stateTone == busy && (!isReady || !namesState(e.state.name))
	why := firstOf(e.condition(func(c condition) bool { return c.isTrue("Reconciling") }), e.stateIf(isBusy))
	if why.found() || isReady || e.stateTone == done {
		return why
	}
	return firstOf(e.condition(func(c condition) bool { return c.isTrue("NotReady") }), e.flag(false), e.stateIf(e.stateTone == waiting))
}

func (e evidence) ofHealth() clue {
	if why := e.condition(func(c condition) bool { return c.isGate }); why.found() {
		return why
	}
	if e.flag(false).found() && e.stateTone != done {
		return clue{}
	}
	return firstOf(e.flag(true), e.stateIf(e.stateTone.isGood()))
}
