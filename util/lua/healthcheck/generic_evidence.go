package healthcheck

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// role is the part that a condition plays. The list is closed, because a name does not tell whether True is good.
type role int

const (
	// minor conditions count only where nothing else speaks for the resource.
	minor role = iota
	// overall conditions speak for the whole resource.
	overall
	// standIn conditions do so if there is no overall one.
	standIn
	// required conditions must be True beside an overall one.
	required
)

func roleOf(conditionType string) role {
	switch conditionType {
	case "Ready", "ready", "Succeeded":
		return overall
	case "Available", "Healthy", "Accepted", "Programmed", "Established", "Reconciled", "Complete", "Completed":
		return standIn
	case "Synced", "ResolvedRefs":
		return required
	}
	return minor
}

type condition struct {
	fields
	name  string
	truth metav1.ConditionStatus
	// position is its index in the list.
	position int
	// isGate is whether it must be True.
	isGate bool
}

func (c condition) isTrue(names ...string) bool {
	return c.truth == metav1.ConditionTrue && slices.Contains(names, c.name)
}

func (c condition) isShut() bool {
	return c.isGate && c.truth != metav1.ConditionTrue
}

func (c condition) follows(other condition) bool {
	return cmp.Or(transitionOf(c.fields).Compare(transitionOf(other.fields)), cmp.Compare(c.position, other.position)) > 0
}

func (c condition) reason() tone {
	// Some resources rest with this bare reason until what they point to appears.
	if c.text("reason") == "NotFound" {
		return waiting
	}
	return toneOf(c.text("reason"))
}

func (c condition) detail() string {
	return cmp.Or(c.text("message"), c.text("reason"))
}

// clue is a condition, or a field of the status. The zero clue is none.
type clue struct {
	name, value string
	condition   fields
}

func (c clue) found() bool {
	return c.name != ""
}

func (c clue) String() string {
	if detail := (condition{fields: c.condition}).detail(); detail != "" {
		return c.name + " is " + c.value + ": " + detail
	}
	return c.name + " is " + c.value
}

// evidence is what an object says of itself.
type evidence struct {
	status     fields
	conditions []condition
	// state is the field such as phase that says most.
	state     clue
	stateTone tone
}

// evidenceOf keeps the conditions in room, so that the caller's stack can hold them.
func evidenceOf(status fields, room []condition) evidence {
	e := evidence{status: status, conditions: appendCurrent(room, status)}
	if len(e.conditions) == 0 {
		e.conditions = appendOfParents(room, status)
	}
	hasOverall := slices.ContainsFunc(e.conditions, func(c condition) bool { return roleOf(c.name) == overall })
	for i, c := range e.conditions {
		r := roleOf(c.name)
		e.conditions[i].isGate = r == overall || r == required || r == standIn && !hasOverall
	}
	e.state, e.stateTone = stateOf(status)
	return e
}

// appendCurrent keeps the newest condition of each type, since some operators only ever add to the list.
func appendCurrent(conditions []condition, status fields) []condition {
	indexOf := map[string]int{}
	items, _ := status["conditions"].([]any)
	for position, item := range items {
		f, _ := item.(map[string]any)
		c := condition{fields: f, name: fields(f).text("type"), truth: fields(f).truth(), position: position}
		if i, isRepeated := indexOf[c.name]; isRepeated {
			if supersedes(c, conditions[i]) {
				conditions[i] = c
			}
		} else if c.name != "" {
			indexOf[c.name] = len(conditions)
			conditions = append(conditions, c)
		}
	}
	return conditions
}

// supersedes believes the better news of two that are as old, since a history may be in either order.
func supersedes(c, other condition) bool {
	order := transitionOf(c.fields).Compare(transitionOf(other.fields))
	if order == 0 && c.truth != other.truth {
		return (c.truth == metav1.ConditionTrue) != endsInFault(c.name)
	}
	return cmp.Or(order, cmp.Compare(other.reason(), c.reason()), cmp.Compare(other.detail(), c.detail())) > 0
}

// appendOfParents reads the Gateway API's status, where the entries of former parents linger.
func appendOfParents(conditions []condition, status fields) []condition {
	for _, name := range []string{"parents", "ancestors"} {
		for _, parent := range status.children(name) {
			conditions = appendCurrent(conditions, parent)
		}
	}
	var newest int64
	for _, c := range conditions {
		newest = max(newest, c.wholeNumber("observedGeneration"))
	}
	return slices.DeleteFunc(conditions, func(c condition) bool {
		seen := c.wholeNumber("observedGeneration")
		return seen != 0 && seen < newest
	})
}

// stateOf returns the worst of the usual fields. Without those it returns the best of the likes of jobStatus, since
// each of them may be about one part only.
func stateOf(status fields) (state clue, said tone) {
	isGiven := false
	for _, name := range []string{"phase", "state", "status", "health"} {
		value := status.text(name)
		isGiven = isGiven || value != ""
		if t := toneOf(value); t > said {
			state, said = clue{name: name, value: value}, t
		}
	}
	if isGiven {
		return state, said
	}
	for name := range status {
		if !namesState(name) {
			continue
		}
		value := status.text(name)
		if t := toneOf(value); t != silent && (said == silent || t < said || t == said && name < state.name) {
			state, said = clue{name: name, value: value}, t
		}
	}
	return state, said
}

func namesState(field string) bool {
	return (strings.HasSuffix(field, "Status") || strings.HasSuffix(field, "State") || strings.HasSuffix(field, "Phase")) &&
		!slices.ContainsFunc([]string{"last", "prev", "desired", "target"}, func(prefix string) bool { return strings.HasPrefix(field, prefix) })
}

// condition returns the first that matches by type and then by text, so that their order in the object does not matter.
func (e evidence) condition(matches func(condition) bool) clue {
	var first condition
	for _, c := range e.conditions {
		if matches(c) && (first.name == "" || cmp.Or(cmp.Compare(c.name, first.name), cmp.Compare(c.detail(), first.detail())) < 0) {
			first = c
		}
	}
	return clue{name: first.name, value: string(first.truth), condition: first.fields}
}

func (e evidence) has(matches func(condition) bool) bool {
	return slices.ContainsFunc(e.conditions, matches)
}

// goodNews returns the newest True condition with a type such as Running, and the best tone of any such type.
func (e evidence) goodNews() (newest condition, best tone) {
	for _, c := range e.conditions {
		if t := toneOf(c.name); c.truth == metav1.ConditionTrue && t.isGood() && c.reason() != fault {
			if best == silent || c.follows(newest) {
				newest = c
			}
			best = max(best, t)
		}
	}
	return newest, best
}

func (e evidence) stateIf(matches bool) clue {
	if !matches {
		return clue{}
	}
	return e.state
}

// flag returns the field that says in a boolean whether the resource is ready, if it has that value.
func (e evidence) flag(value bool) clue {
	for _, name := range []string{"ready", "readyToUse"} {
		if e.status.is(name, value) {
			return clue{name: name, value: strconv.FormatBool(value)}
		}
	}
	return clue{}
}

func firstOf(clues ...clue) clue {
	if i := slices.IndexFunc(clues, clue.found); i >= 0 {
		return clues[i]
	}
	return clue{}
}
