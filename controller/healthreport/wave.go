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

// waveStarts is kept here since the Application has no such time. If it is lost, a sync only waits for longer.
var waveStarts = cache.NewExpiring()

// wave is how far a sync has come. A retry that brings no new revision comes to the same wave, and gets no new grace.
//
//nolint:unused // Its fields are read as a map key.
type wave struct {
	app       types.UID
	syncStart int64
	revisions string
	applied   int
}

// InSync is for the waves and hooks of the sync of app that has this state.
func InSync(app types.UID, state *appv1.OperationState) Option {
	return func(o *Observer) { o.checks = o.checks.InSync(waveStart(app, state, time.Now())) }
}

// waveStart returns when the sync was first seen to have come this far.
func waveStart(app types.UID, state *appv1.OperationState, now time.Time) time.Time {
	result := state.SyncResult
	key := wave{app, state.StartedAt.Unix(), result.Revision + strings.Join(result.Revisions, " "), len(result.Resources)}
	start := now
	if seen, ok := waveStarts.Get(key); ok {
		start = seen.(time.Time)
	}
	waveStarts.Set(key, start, waveMemory)
	return start
}
