package syncgate

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argocd-health/util/lua/healthcheck"
	"github.com/argoproj/argo-cd/v3/common"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// What blocked a sync is noted in status.operationState.operation.info, where it outlives the controller and needs no
// new field. A failed check is noted with one of its resources, and with a digest that changes when it is edited:
//
//	name: Sync blocked by the health check of example.com/Widget/my-widget
//	value: sha256:5d41402abc4b2a76
const (
	notePrefix = "Sync blocked by "
	maxNotes   = 10

	// untilHealthy is the value of a note about a held resource that was Degraded.
	untilHealthy    = "until it is Healthy"
	notHealthySince = " has not been Healthy since its health check failed: "
)

const settingsNoteName = notePrefix + "unreadable settings"

// NoteUnreadableSettings notes that the operation was refused because argocd-cm could not be read.
func NoteUnreadableSettings(state *appv1.OperationState) {
	addNote(state, settingsNoteName, common.ArgoCDConfigMapName)
}

// Reset drops the notes of an earlier attempt at the operation.
func Reset(state *appv1.OperationState) {
	if Blocked(state) {
		state.Operation.Info = slices.DeleteFunc(slices.Clone(state.Operation.Info), isNote)
	}
}

// Blocked reports whether the last attempt at the operation was stopped by something other than what it syncs.
func Blocked(state *appv1.OperationState) bool {
	return state != nil && slices.ContainsFunc(state.Operation.Info, isNote)
}

// unblocked reports whether something that blocked the operation has changed. That a check no longer fails is not
// enough: it may fail only for a new object, and the hooks would then run without end.
func unblocked(state *appv1.OperationState, overrides map[string]appv1.ResourceOverride, resources []appv1.ResourceStatus) bool {
	return slices.ContainsFunc(state.Operation.Info, func(note *appv1.Info) bool {
		if isNote(note) && note.Name == settingsNoteName {
			return true // The caller could read the overrides.
		}
		return slices.ContainsFunc(results(state), func(result *appv1.ResourceResult) bool {
			switch {
			case !isAbout(note, result):
				return false
			case note.Value == untilHealthy:
				return !isHeldIn(resources, resultKey(result))
			default:
				// A partial sync runs no hooks.
				return note.Value != digest(result.GroupVersionKind().GroupKind(), overrides) ||
					!isFullSync(state.Operation) && !isHeldIn(resources, resultKey(result))
			}
		})
	})
}

// explain adds the failure behind each note to the operation's message.
func explain(state *appv1.OperationState) {
	for _, note := range state.Operation.Info {
		if result := failedResult(state, note); result != nil {
			state.Message += "; " + result.Message
		}
	}
}

func isNote(info *appv1.Info) bool {
	return info != nil && strings.HasPrefix(info.Name, notePrefix)
}

// addNote keeps one note for each value.
func addNote(state *appv1.OperationState, name, value string) {
	notes := slices.DeleteFunc(slices.Clone(state.Operation.Info), func(info *appv1.Info) bool { return !isNote(info) })
	if len(notes) < maxNotes && !slices.ContainsFunc(notes, func(note *appv1.Info) bool { return note.Value == value }) {
		// The slice may share its array with the Application's own operation.
		state.Operation.Info = append(slices.Clip(state.Operation.Info), &appv1.Info{Name: name, Value: value})
	}
}

// failedCheckName leaves out the namespace, because the result of a cluster-scoped resource has one.
func failedCheckName(group, kind, name string) string {
	return notePrefix + "the health check of " + path.Join(group, kind, name)
}

func isAbout(note *appv1.Info, result *appv1.ResourceResult) bool {
	return isNote(note) && note.Name == failedCheckName(result.Group, result.Kind, result.Name)
}

func failedResult(state *appv1.OperationState, note *appv1.Info) *appv1.ResourceResult {
	for _, result := range results(state) {
		if result.HookPhase.Failed() && isAbout(note, result) {
			return result
		}
	}
	return nil
}

func results(state *appv1.OperationState) appv1.ResourceResults {
	if state.SyncResult == nil {
		return nil
	}
	return state.SyncResult.Resources
}

// digest goes by the kind alone, because a hook may be gone by the time that it is compared.
func digest(gk schema.GroupKind, overrides map[string]appv1.ResourceOverride) string {
	var text []byte
	for _, check := range healthcheck.For(overrides).Reachable(gk) {
		text = fmt.Appendf(text, "%s %t %s", check, check.UseOpenLibs, check.Script)
	}
	sum := sha256.Sum256(text)
	return fmt.Sprintf("sha256:%x", sum[:8])
}
