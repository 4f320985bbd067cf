package judge

import (
	"maps"
	"math"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/hook"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/resource"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/syncwaves"

	"argocd-health/internal/live"
)

// This file follows gitops-engine's Sync, for a full sync that leaves each resource as it is now.

// Outcome is what a sync does at the end of a wave.
type Outcome string

// The outcomes.
const (
	Passes Outcome = "passes"
	Waits  Outcome = "waits"
	Fails  Outcome = "fails"
)

var outcomes = []Outcome{Passes, Waits, Fails}

// WaveChange is a wave at which a sync does, or can do, something else after than before.
type WaveChange struct {
	Wave   int64     `json:"wave"`
	Before []Outcome `json:"before"`
	After  Outcome   `json:"after"`
	// Alternatives are what else stock may do afterwards, by chance.
	Alternatives []Outcome `json:"alternatives,omitempty"`
	// Resources are those that make it wait or fail afterwards.
	Resources []Resource `json:"resources"`
}

// waves returns the changes in order, among the waves that a sync waits for. The verdicts are those of app's resources.
func (d Diff) waves(app *live.Application, before, after []Verdict) []WaveChange {
	membersBefore, members := map[int64][]Verdict{}, map[int64][]Verdict{}
	for i, r := range app.Resources {
		if v := after[i]; !r.Hook && !r.RequiresPruning && v.NotCounted != skipped && v.NotCounted != isHook {
			membersBefore[r.SyncWave] = append(membersBefore[r.SyncWave], before[i])
			members[r.SyncWave] = append(members[r.SyncWave], v)
		}
	}
	numbers := slices.Sorted(maps.Keys(members))
	if len(numbers) > 0 && !awaitsLast(app, numbers) {
		numbers = numbers[:len(numbers)-1]
	}
	changes := []WaveChange{}
	for _, number := range numbers {
		was, _ := d.Before.wave(membersBefore[number])
		if will, obstacles := d.After.wave(members[number]); !slices.Equal(was, will) {
			changes = append(changes, WaveChange{number, was, will[0], will[1:], obstacles})
		}
	}
	return changes
}

// wave returns what a sync can do at the end of a wave, the worst first, and the members that can make it wait or fail.
func (j *Judge) wave(members []Verdict) ([]Outcome, []Resource) {
	choices, obstacles := [][]Outcome{{Passes}}, []Resource{}
	for _, v := range members {
		// Nothing is known of a resource that was not read, or that the sync will create.
		if v.NotRead || v.NotCounted == missing {
			continue
		}
		var possible []Outcome
		for _, h := range v.Possible() {
			possible = append(possible, j.outcomeOf(h))
		}
		if choices = append(choices, possible); slices.Contains(possible, Waits) || slices.Contains(possible, Fails) {
			obstacles = append(obstacles, v.Resource)
		}
	}
	return possibleWorst(choices, func(a, b Outcome) int { return slices.Index(outcomes, a) - slices.Index(outcomes, b) }), obstacles
}

func (j *Judge) outcomeOf(h Health) Outcome {
	switch {
	// Stock ends a sync on the ComparisonError of a failed check, which only a resource that counts can cause.
	case h.Failed && j.stock != nil && h.NotCounted == "", h.Status == health.HealthStatusDegraded:
		return Fails
	case h.Status == health.HealthStatusHealthy, h.Status == "" && !h.Blank:
		return Passes
	}
	return Waits
}

// awaitsLast reports whether a sync waits for the last of the waves. It does if a hook or a prune comes after that wave,
// or if a hook is in it and the sync has other steps.
func awaitsLast(app *live.Application, waves []int64) bool {
	last := waves[len(waves)-1]
	phases := map[synccommon.HookType]bool{}
	// A hook that was deleted is known only from the last sync, which does not record its wave.
	if state := app.Status.OperationState; state != nil && state.SyncResult != nil {
		for _, result := range state.SyncResult.Resources {
			phases[result.HookType] = true
		}
	}
	prunesLast := app.Spec.SyncPolicy != nil && app.Spec.SyncPolicy.SyncOptions.HasOption(synccommon.SyncOptionPruneLast)
	firstStep, lastHook := waves[0], int64(math.MinInt64)
	for _, r := range app.Resources {
		switch {
		case r.Live == nil:
		case r.Hook:
			for _, phase := range hook.Types(r.Live) {
				if phases[phase] = true; phase == synccommon.HookTypeSync {
					wave := int64(syncwaves.Wave(r.Live))
					firstStep, lastHook = min(firstStep, wave), max(lastHook, wave)
				}
			}
		case r.RequiresPruning:
			if prunesLast || int64(syncwaves.Wave(r.Live)) > last || resource.HasAnnotationOption(r.Live, synccommon.AnnotationSyncOptions, synccommon.SyncOptionPruneLast) {
				return true
			}
		}
	}
	hasOtherSteps := firstStep < last || phases[synccommon.HookTypePreSync] || phases[synccommon.HookTypeSyncFail]
	return phases[synccommon.HookTypePostSync] || lastHook > last || lastHook == last && hasOtherSteps
}
