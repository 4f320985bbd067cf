package syncgate

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Stop is what automated sync is to do about a sync that a failed check stopped. It is zero if there was none.
type Stop struct {
	// Error is set while the cause remains. Only a new revision is synced then.
	Error *appv1.ApplicationCondition
	// Over means that the cause is gone, so the stopped sync does not count as an attempt.
	Over bool
	// Rerun means that it is Over, and that a full sync is owed, even if only hooks are left to run.
	Rerun bool
	// Unawaited are the resources that a stopped self-heal applied. They are in sync, but must still be waited for.
	Unawaited []appv1.SyncOperationResource
}

// FindStop decides from the new comparison of app, which gave syncStatus and resources.
func FindStop(app *appv1.Application, syncStatus *appv1.SyncStatus, resources []appv1.ResourceStatus, loadOverrides func() (map[string]appv1.ResourceOverride, error)) Stop {
	state, standing := app.Status.OperationState, standingError(app)
	var over bool
	switch {
	case app.Operation != nil || state == nil:
		return Stop{Error: standing}
	case Blocked(state) && isUnsuccessful(state.Phase):
		overrides, err := loadOverrides()
		standing, over = SyncError(state), err == nil && unblocked(state, overrides, resources)
	case standing != nil && !state.Operation.InitiatedBy.Automated && !isFullSync(state.Operation):
		// Someone synced a part of the Application, which erased the notes. Any change in the failures gives one more try.
		over = !slices.ContainsFunc(app.Status.Conditions, func(c appv1.ApplicationCondition) bool {
			return c.Type == appv1.ApplicationConditionComparisonError && !state.StartedAt.Before(c.LastTransitionTime)
		})
	default:
		return Stop{}
	}
	if !over || syncStatus.Status == appv1.SyncStatusCodeUnknown {
		return Stop{Error: standing}
	}
	stop := Stop{Over: true, Rerun: isFullSync(state.Operation) || !isDeployed(app, syncStatus)}
	if Blocked(state) && state.Operation.Sync != nil {
		stop.Unawaited = state.Operation.Sync.Resources
	}
	return stop
}

// SyncError is the condition of an automated Application whose sync was stopped. It outlives the operation's notes.
func SyncError(state *appv1.OperationState) *appv1.ApplicationCondition {
	var revisions []string
	if result := state.SyncResult; result != nil {
		if revisions = result.Revisions; len(revisions) == 0 {
			revisions = []string{result.Revision}
		}
	}
	return &appv1.ApplicationCondition{Type: appv1.ApplicationConditionSyncError, Message: fmt.Sprintf("Failed last sync attempt to %s: %s", revisions, state.Message)}
}

// stopPhrases tell a SyncError that is about a stopped sync from any other.
var stopPhrases = []string{healthreport.FailurePrefix, notHealthySince, "Failed to load settings: "}

func standingError(app *appv1.Application) *appv1.ApplicationCondition {
	for _, c := range app.Status.Conditions {
		if c.Type == appv1.ApplicationConditionSyncError && slices.ContainsFunc(stopPhrases, func(p string) bool { return strings.Contains(c.Message, p) }) {
			return &c
		}
	}
	return nil
}

func isFullSync(op appv1.Operation) bool {
	return op.Sync != nil && len(op.Sync.Resources) == 0 && !op.Sync.DryRun
}

// isDeployed reports whether the last full sync that succeeded was to the desired revisions, from the current sources.
func isDeployed(app *appv1.Application, desired *appv1.SyncStatus) bool {
	if len(app.Status.History) == 0 {
		return false
	}
	last := app.Status.History.LastRevisionHistory()
	if app.Spec.HasMultipleSources() {
		return slices.Equal(last.Revisions, desired.Revisions) && reflect.DeepEqual(last.Sources, app.Spec.Sources)
	}
	return last.Revision == desired.Revision && reflect.DeepEqual(last.Source, app.Spec.GetSource())
}

// HoldsUpDeletion reports whether the operation of app may never end: it is between the retries of a stopped sync, or
// waits for a held resource and for no hook.
func HoldsUpDeletion(app *appv1.Application) bool {
	state := app.Status.OperationState
	if state.FinishedAt != nil {
		return Blocked(state)
	}
	held := false
	for _, result := range results(state) {
		if result.HookPhase.Running() && result.HookType != "" {
			return false
		}
		held = held || result.HookPhase.Running() && isHeldIn(app.Status.Resources, resultKey(result))
	}
	return held
}
