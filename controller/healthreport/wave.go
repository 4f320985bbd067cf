package healthreport

import (
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/cache"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// waveMemory is well above the time between two steps of a running sync, and between its retries.
const waveMemory = time.Hour

// syncTimes has the start of each wave, and of each attempt's last step, since the Application has no such times. If
// they are lost, a sync only waits for longer.
var syncTimes = cache.NewExpiring()

// attempt is a sync and its retries, until one brings a new revision. So a retry gives a wave no new grace.
//
//nolint:unused // Its fields are read as a map key.
type attempt struct {
	app       types.UID
	start     int64
	revisions string
}

//nolint:unused // Its fields are read as a map key.
type wave struct {
	attempt
	applied int
}

// InSync is for the waves and hooks in one step of the sync of app.
func InSync(app types.UID, state *appv1.OperationState) Option {
	return func(o *Observer) { o.checks = o.checks.InSync(waveStart(app, state, time.Now())) }
}

// waveStart returns when the step began that last applied something. It is not after the creation of what that made.
func waveStart(app types.UID, state *appv1.OperationState, now time.Time) time.Time {
	// Kubernetes keeps whole seconds.
	now = now.Truncate(time.Second)
	result := state.SyncResult
	current := wave{attempt{app, state.StartedAt.Unix(), result.Revision + strings.Join(result.Revisions, " ")}, len(result.Resources)}
	start := now
	if known, ok := syncTimes.Get(current); ok {
		start = known.(time.Time)
	} else if lastStep, ok := syncTimes.Get(current.attempt); ok {
		start = lastStep.(time.Time)
	}
	syncTimes.Set(current, start, waveMemory)
	syncTimes.Set(current.attempt, now, waveMemory)
	return start
}
