package healthcheck

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// The words that the generic check knows. The lists are closed, because a name does not tell whether True is good.
var (
	summaryTypes  = []string{"Ready", "Succeeded"}
	fallbackTypes = []string{"Available", "Healthy", "Accepted", "Programmed", "Established", "Reconciled", "Complete", "Completed"}
	alwaysGates   = []string{"Synced", "ResolvedRefs"}
	failureTypes  = []string{"Stalled", "Degraded", "Failed", "Failure", "Error", "Invalid", "InvalidSpec"}

	stateFields  = []string{"phase", "state", "status", "health"}
	failedStates = []string{"degraded", "unhealthy", "rejected", "red"}
	busyStates   = []string{
		"pending", "progressing", "inprogress", "creating", "provisioning", "initializing", "starting", "deploying",
		"installing", "updating", "upgrading", "reconciling", "waiting", "notready",
	}
	goodStates = []string{
		"ready", "healthy", "available", "active", "running", "bound", "succeeded", "success", "successful", "complete",
		"completed", "green",
	}

	// stateShape tells a state from prose.
	stateShape = regexp.MustCompile(`^[A-Za-z _-]{1,32}$`)
	separators = strings.NewReplacer(" ", "", "_", "", "-", "")
)

// judgeGenerically reads the conventions that most operators follow, and returns nil if it finds none. Degraded fails a
// sync where Progressing only holds it, so Degraded needs a plain word of failure.
func judgeGenerically(obj *unstructured.Unstructured, waitForStatus bool) *health.HealthStatus {
	e := evidenceOf(obj)
	wait := awaitedGeneration(obj, e.conditions)
	verdict := func(status health.HealthStatusCode, message string) *health.HealthStatus {
		return &health.HealthStatus{Status: status, Message: message}
	}

	if obj.GetDeletionTimestamp() != nil {
		return verdict(health.HealthStatusProgressing, "Pending deletion")
	}
	// A paused controller stops writing the status.
	if field := pausedBy(obj); field != "" {
		return verdict(health.HealthStatusSuspended, field+" is true")
	}
	if why := e.condition(isPausedCondition); why != "" {
		return verdict(health.HealthStatusSuspended, why)
	}
	// A new object looks like one that never gets a status. Only the user knows which it is.
	if len(e.status) == 0 && waitForStatus {
		return verdict(health.HealthStatusProgressing, "Waiting for the status to be reported")
	}
	if wait != nil && areDated(e.conditions) {
		return wait
	}
	if why := e.ofFailure(); why != "" {
		return verdict(health.HealthStatusDegraded, why)
	}
	if wait != nil {
		return wait
	}
	if why := e.ofWork(); why != "" {
		return verdict(health.HealthStatusProgressing, why)
	}
	if why := cmp.Or(e.condition(e.isGate), e.ready(true), e.state(isOneOf(goodStates))); why != "" {
		return verdict(health.HealthStatusHealthy, why)
	}
	return nil
}

// evidence is what an object says of itself. Its methods word what they find, and return "" if they find nothing.
type evidence struct {
	status fields
	// conditions are sorted, so that their order in the object does not matter.
	conditions []fields
	// gates are the types of the conditions that must be True.
	gates []string
}

func evidenceOf(obj *unstructured.Unstructured) evidence {
	status := fields(obj.Object).child("status")
	e := evidence{status: status, conditions: status.conditions(), gates: fallbackTypes}
	if len(e.conditions) == 0 {
		e.conditions = parentConditions(status)
	}
	slices.SortFunc(e.conditions, func(a, b fields) int {
		return cmp.Or(cmp.Compare(a.text("type"), b.text("type")), cmp.Compare(detail(a), detail(b)), cmp.Compare(a.truth(), b.truth()))
	})
	if slices.ContainsFunc(e.conditions, func(c fields) bool { return slices.Contains(summaryTypes, c.text("type")) }) {
		e.gates = summaryTypes
	}
	return e
}

// parentConditions reads the Gateway API's status, where the entries of former parents linger.
func parentConditions(status fields) []fields {
	var conditions []fields
	for _, parent := range slices.Concat(status.children("parents"), status.children("ancestors")) {
		conditions = append(conditions, parent.conditions()...)
	}
	newest := newestObserved(0, conditions)
	return slices.DeleteFunc(conditions, func(c fields) bool {
		seen := c.wholeNumber("observedGeneration")
		return seen != 0 && seen < newest
	})
}

func (e evidence) ofFailure() string {
	// Ready=False alone is also how things start. Messages are prose, and are never searched.
	why := cmp.Or(e.condition(isTrue(failureTypes...)), e.condition(func(c fields) bool {
		return e.isGate(c) && c.truth() == metav1.ConditionFalse &&
			(c.text("type") == "Succeeded" || c.text("severity") == "Error" || isFaultWord(c.text("reason")))
	}))
	if why != "" || slices.ContainsFunc(e.conditions, isTrue(summaryTypes...)) {
		return why
	}
	return e.state(func(state string) bool { return isFaultWord(state) || slices.Contains(failedStates, state) })
}

func (e evidence) ofWork() string {
	return cmp.Or(
		e.condition(isTrue("Reconciling")),
		e.condition(func(c fields) bool { return e.isGate(c) && c.truth() != metav1.ConditionTrue || isTrue("NotReady")(c) }),
		e.ready(false),
		e.state(isOneOf(busyStates)),
	)
}

func (e evidence) isGate(c fields) bool {
	return slices.Contains(e.gates, c.text("type")) || slices.Contains(alwaysGates, c.text("type"))
}

func (e evidence) condition(matches func(fields) bool) string {
	i := slices.IndexFunc(e.conditions, matches)
	if i < 0 {
		return ""
	}
	c := e.conditions[i]
	why := c.text("type") + " is " + string(c.truth())
	if detail(c) != "" {
		why += ": " + detail(c)
	}
	return why
}

func (e evidence) ready(want bool) string {
	if !e.status.is("ready", want) {
		return ""
	}
	return "ready is " + strconv.FormatBool(want)
}

// state gives matches the letters of each state, in lower case.
func (e evidence) state(matches func(string) bool) string {
	for _, name := range stateFields {
		if text := e.status.text(name); stateShape.MatchString(text) && matches(strings.ToLower(separators.Replace(text))) {
			return name + " is " + text
		}
	}
	return ""
}

func detail(condition fields) string {
	return cmp.Or(condition.text("message"), condition.text("reason"))
}

func isOneOf(words []string) func(string) bool {
	return func(word string) bool { return slices.Contains(words, word) }
}

func isFaultWord(text string) bool {
	text = strings.ReplaceAll(strings.ToLower(text), "failover", "")
	return strings.Contains(text, "fail") || strings.Contains(text, "error") || strings.Contains(text, "invalid")
}
