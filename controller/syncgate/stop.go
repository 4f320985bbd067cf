package syncgate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"argocd-health/controller/healthreport"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// Stop is what automated sync is to do about a sync that a failed check stopped. It is zero if there was none.
type Stop struct {
	// Error is set while the cause remains. Only a new revision is synced then.
	Error *appv1.ApplicationCondition
	// Owed is the Error, also once it is Over. It must stand if another operation gets in before the new sync.
	Owed *appv1.ApplicationCondition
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
		return Stop{Error: standing, Owed: standing}
	case Blocked(state) && isUnsuccessful(state.Phase):
		overrides, err := loadOverrides()
		standing, over = SyncError(app, state), err == nil && unblocked(state, overrides, resources)
	case standing != nil && !state.Operation.InitiatedBy.Automated && !isFullSync(state.Operation):
		// Someone synced a part of the Application, which erased the notes. Any change in the failures gives one more try.
		over = !slices.ContainsFunc(app.Status.Conditions, func(c appv1.ApplicationCondition) bool {
			return c.Type == appv1.ApplicationConditionComparisonError && !state.StartedAt.Before(c.LastTransitionTime) &&
				slices.ContainsFunc(checkName.FindAllString(standing.Message, -1), func(name string) bool { return strings.Contains(c.Message, name) })
		})
	default:
		return Stop{}
	}
	if !over || syncStatus.Status == appv1.SyncStatusCodeUnknown {
		return Stop{Error: standing, Owed: standing}
	}
	stop := Stop{Owed: standing, Over: true, Rerun: !strings.HasSuffix(standing.Message, ofPart)}
	if Blocked(state) && state.Operation.Sync != nil {
		stop.Unawaited = state.Operation.Sync.Resources
	}
	return stop
}

// ofPart ends a SyncError when no full sync is owed.
const ofPart = " (partial sync)"

// checkName finds how a message names a check.
var checkName = regexp.MustCompile(`(override|script|check) "[^"]*"`)

// SyncError is the condition of an automated Application whose sync was stopped. It outlives the operation's notes.
func SyncError(app *appv1.Application, state *appv1.OperationState) *appv1.ApplicationCondition {
	message := state.Message
	if !isFullSync(state.Operation) {
		if standing := standingError(app); standing != nil && !strings.HasSuffix(standing.Message, ofPart) {
			return standing
		}
		message += ofPart
	}
	var revisions []string
	if result := state.SyncResult; result != nil {
		if revisions = result.Revisions; len(revisions) == 0 {
			revisions = []string{result.Revision}
		}
	}
	return &appv1.ApplicationCondition{Type: appv1.ApplicationConditionSyncError, Message: fmt.Sprintf("Failed last sync attempt to %s: %s", revisions, message)}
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
