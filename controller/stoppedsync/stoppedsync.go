// Package stoppedsync finishes the syncs that earlier builds stopped at a failed health check, where a sync now waits.
// They left these in the Application, and nothing writes them any more:
//
//   - A note in status.operationState.operation.info, with a digest of the check.
//   - A SyncError condition, which outlived the notes when someone synced a part of the Application.
//   - A hold in status.resources, on each resource that had not been Healthy since its check failed.
package stoppedsync

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	"argocd-health/util/lua/healthmatch"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

const notePrefix = "Sync blocked by "

// Debt is what is left to do of a stopped sync.
type Debt int

// The debts.
const (
	Nothing Debt = iota
	SelfHeal
	FullSync
)

// Owed returns what automated sync owes app.
func Owed(app *appv1.Application) Debt {
	state := app.Status.OperationState
	if app.Operation != nil || state == nil || state.Operation.Sync == nil || state.SyncResult == nil {
		return Nothing
	}
	debt, isFull := Nothing, len(state.Operation.Sync.Resources) == 0 && !state.Operation.Sync.DryRun
	if IsNoted(state) && !state.Phase.Successful() {
		if strings.HasPrefix(state.Message, "Operation terminat") {
			return Nothing
		}
		if isFull {
			return FullSync
		}
		debt = SelfHeal
	}
	for _, c := range app.Status.GetConditions(map[appv1.ApplicationConditionType]bool{appv1.ApplicationConditionSyncError: true}) {
		isOfEarlierSync := !isFull && !strings.Contains(c.Message, state.Message)
		// A sync that unreadable settings refuse still has that message, but no longer a note.
		isOfStop := strings.Contains(c.Message, "; failed to get resource health for ") || strings.Contains(c.Message, " has not been Healthy since its health check failed: ") ||
			IsNoted(state) && strings.Contains(c.Message, "Failed to load settings: ")
		if isOfEarlierSync && isOfStop {
			if !strings.HasSuffix(c.Message, " (partial sync)") {
				return FullSync
			}
			debt = SelfHeal
		}
	}
	return debt
}

// IsNoted reports whether an earlier build stopped an attempt at the operation.
func IsNoted(state *appv1.OperationState) bool {
	return slices.ContainsFunc(state.Operation.Info, isNote)
}

func isNote(info *appv1.Info) bool {
	return info != nil && strings.HasPrefix(info.Name, notePrefix)
}

// DropNotes is for a retry that goes on from Awaited. If a hook failed they stay, since the retries may end before the fix.
func DropNotes(state *appv1.OperationState) {
	isFailedHook := func(r *appv1.ResourceResult) bool { return r.HookType != "" && r.HookPhase.Failed() }
	if state.SyncResult == nil || !slices.ContainsFunc(state.SyncResult.Resources, isFailedHook) {
		state.Operation.Info = slices.DeleteFunc(state.Operation.Info, isNote)
	}
}

// WouldFailAgain reports whether the check of a hook that stopped the sync is unchanged, or a resource that it waited for
// is Degraded. The notes stay until the next operation, so it can go on later.
func WouldFailAgain(state *appv1.OperationState, checks *healthcheck.Checks, live []*unstructured.Unstructured) bool {
	applied := map[kube.ResourceKey]bool{}
	for _, r := range state.SyncResult.Resources {
		if r.HookType == "" {
			applied[keyOf(r)], applied[kube.NewResourceKey(r.Group, r.Kind, "", r.Name)] = true, true
			continue
		}
		var text []byte
		for _, check := range checks.Reachable(r.GroupVersionKind().GroupKind()) {
			// The builds that wrote the note had no such check.
			if check.Source != healthmatch.SourceGenericDefault {
				text = fmt.Appendf(text, "%s %t %s", check, check.UseOpenLibs, check.Script)
			}
		}
		note := appv1.Info{Name: notePrefix + "the health check of " + path.Join(r.Group, r.Kind, r.Name), Value: fmt.Sprintf("sha256:%.8x", sha256.Sum256(text))}
		if slices.ContainsFunc(state.Operation.Info, func(info *appv1.Info) bool { return info != nil && *info == note }) {
			return true
		}
	}
	return IsNoted(state) && slices.ContainsFunc(live, func(obj *unstructured.Unstructured) bool {
		if obj == nil || !applied[kube.GetResourceKey(obj)] {
			return false
		}
		status := checks.Judge(obj).Status
		return status != nil && status.Status == health.HealthStatusDegraded
	})
}

// Awaited returns results by which gitops-engine waits for what the stopped sync applied, or what was held, and does
// not apply that again. resources is the current comparison, and live has their objects, if they are known.
func Awaited(app *appv1.Application, resources []appv1.ResourceStatus, live []*unstructured.Unstructured) (awaited appv1.ResourceResults) {
	resultOf := func(r appv1.ResourceStatus) *appv1.ResourceResult {
		// The result of a cluster-scoped resource has the Application's namespace.
		return &appv1.ResourceResult{
			Group: r.Group, Version: r.Version, Kind: r.Kind, Namespace: cmp.Or(r.Namespace, app.Spec.Destination.Namespace), Name: r.Name,
			Status: common.ResultCodeSynced, SyncPhase: common.SyncPhaseSync, HookPhase: common.OperationRunning,
		}
	}
	known := map[kube.ResourceKey]bool{}
	if state := app.Status.OperationState; IsNoted(state) && state.SyncResult != nil {
		for _, r := range state.SyncResult.Resources {
			known[keyOf(r)] = r.Status == common.ResultCodeSynced
		}
	}
	for _, r := range app.Status.Resources {
		//nolint:staticcheck // A hold is this deprecated field, or the check's error.
		if r.Health != nil && (r.Health.LastTransitionTime != nil || r.Health.Status == health.HealthStatusUnknown && strings.Contains(r.Health.Message, `": `)) {
			known[keyOf(resultOf(r))] = true
		}
	}
	// The engine waits before it applies anything, so it must not wait for what follows a resource that is still to come.
	lastWave := int64(math.MaxInt64)
	for i, r := range resources {
		isThere := known[keyOf(resultOf(r))] && (i >= len(live) || live[i] != nil)
		if !r.Hook && !r.RequiresPruning && r.Status != appv1.SyncStatusCodeSynced && !isThere {
			lastWave = min(lastWave, r.SyncWave)
		}
	}
	for _, r := range resources {
		if result := resultOf(r); !r.Hook && r.Status == appv1.SyncStatusCodeSynced && r.SyncWave <= lastWave && known[keyOf(result)] {
			awaited = append(awaited, result)
		}
	}
	return awaited
}

func keyOf(r *appv1.ResourceResult) kube.ResourceKey {
	return kube.NewResourceKey(r.Group, r.Kind, r.Namespace, r.Name)
}
