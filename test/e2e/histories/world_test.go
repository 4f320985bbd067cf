package histories

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// The same kinds are in two groups. Where a check of the first fails, that of the second returns Unknown.
const (
	failingGroup = "failing.example.com"
	unknownGroup = "unknown.example.com"

	plainKind = "Plain"
)

var (
	groups = []string{failingGroup, unknownGroup}
	// Histories share these kinds, since each one costs a CRD and a list at each edit. plainKind has no check.
	checkedKinds = []string{"Breaker", "Fuse", "Relay", "Valve"}
)

type flaw string

const (
	sound       flaw = "sound"
	broken      flaw = "broken"
	needsStatus flaw = "broken until there is a status"
)

// check is a kind's script. An edit may change only its edition.
type check struct {
	flaw    flaw
	edition int
}

// world is what the histories of a game share during one round.
type world struct {
	checks          map[string]check
	outage, restart bool
}

func pick[T any](random *rand.Rand, choices ...T) T {
	return choices[random.IntN(len(choices))]
}

// drawWorlds returns a world to start in, one for each round, and a sound one to close in.
func drawWorlds(random *rand.Rand) []world {
	worlds := []world{{checks: map[string]check{}}}
	for i, kind := range checkedKinds {
		worlds[0].checks[kind] = check{flaw: sound}
		if i == 0 {
			worlds[0].checks[kind] = check{flaw: pick(random, broken, needsStatus)}
		}
	}
	outage, restart := 2+random.IntN(rounds-2), 1+random.IntN(rounds)
	for round := 1; round <= rounds+1; round++ {
		checks := maps.Clone(worlds[round-1].checks)
		for _, kind := range checkedKinds {
			switch was := checks[kind].flaw; {
			case round > rounds && was != sound:
				checks[kind] = check{sound, round}
			case round > rounds:
			case was == sound && random.IntN(3) == 0:
				checks[kind] = check{pick(random, broken, broken, needsStatus), round}
			case was == broken && random.IntN(3) > 0, was == needsStatus && random.IntN(3) == 0:
				checks[kind] = check{pick(random, sound, sound, sound, sound, broken), round}
			}
		}
		worlds = append(worlds, world{checks: checks, outage: round == outage, restart: round == restart})
	}
	return worlds
}

// news says what has changed since the world before, for a history with those kinds.
func (w world) news(before world, kinds []string) string {
	var news []string
	if w.outage != before.outage {
		news = append(news, map[bool]string{true: "the cluster goes down", false: "the cluster is back"}[w.outage])
	}
	for _, kind := range checkedKinds {
		if slices.Contains(kinds, kind) && w.checks[kind] != before.checks[kind] {
			news = append(news, fmt.Sprintf("the check of %s becomes %s", kind, w.checks[kind].flaw))
		}
	}
	if w.restart {
		news = append(news, "the controller restarts")
	}
	return strings.Join(news, ", ")
}

// overrides is resource.customizations.
func (w world) overrides() string {
	const script = `-- edition %d
if %s then %s end
if obj.spec.suspend then return {status = "Suspended"} end
return {status = obj.status and obj.status.health or "Progressing"}`
	conditions := map[flaw]string{sound: "false", broken: "true", needsStatus: "obj.status == nil"}
	failures := map[string]string{failingGroup: `error("boom")`, unknownGroup: `return {status = "Unknown"}`}
	var text strings.Builder
	for _, group := range groups {
		for _, kind := range checkedKinds {
			c := w.checks[kind]
			fmt.Fprintf(&text, "%s/%s:\n  health.lua: %q\n", group, kind, fmt.Sprintf(script, c.edition, conditions[c.flaw], failures[group]))
		}
	}
	return text.String()
}

func (w world) checkFails(object *unstructured.Unstructured) bool {
	flaw := w.checks[object.GetKind()].flaw
	return flaw == broken || flaw == needsStatus && reportedHealth(object) == ""
}

// isReady is whether a wave may go past the object.
func (w world) isReady(object *unstructured.Unstructured) bool {
	suspended, _, _ := unstructured.NestedBool(object.Object, "spec", "suspend")
	return object.GetKind() == plainKind || !w.checkFails(object) && !suspended && reportedHealth(object) == health.HealthStatusHealthy
}

// reportedHealth is empty until the object has a status.
func reportedHealth(object *unstructured.Unstructured) health.HealthStatusCode {
	status, _, _ := unstructured.NestedString(object.Object, "status", "health")
	return health.HealthStatusCode(status)
}
