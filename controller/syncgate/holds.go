package syncgate

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/diff"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/utils/kube"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argocd-health/util/lua/healthcheck"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// IsHeld reports whether the check of a resource fails, or failed and the resource has not been Healthy since.
//
// Each new operation erases the last one's state, so this is kept in status.resources. Unless a held resource's health
// shows the failure itself, it has a lastTransitionTime, which nothing else sets.
func IsHeld(resource appv1.ResourceStatus) bool {
	return showsFailure(resource.Health) || heldSince(resource) != nil
}

// failureMessage matches the message of a healthcheck.Error.
var failureMessage = regexp.MustCompile(`^[\w -]*(override|script|check) ".*": `)

func showsFailure(shown *appv1.HealthStatus) bool {
	return shown != nil && shown.Status == health.HealthStatusUnknown && failureMessage.MatchString(shown.Message)
}

func heldSince(resource appv1.ResourceStatus) *metav1.Time {
	if resource.Health == nil {
		return nil
	}
	return resource.Health.LastTransitionTime //nolint:staticcheck // A new field would need a new CRD.
}

func isHeldIn(resources []appv1.ResourceStatus, key kube.ResourceKey) bool {
	return slices.ContainsFunc(resources, func(r appv1.ResourceStatus) bool { return IsHeld(r) && isResultOf(keyOf(r), key) })
}

// Holds carries the held resources of an Application from one comparison to the next.
type Holds struct {
	state  *appv1.OperationState
	before map[kube.ResourceKey]*metav1.Time
	after  map[int]appv1.HealthStatus
}

// NewHolds starts from the last comparison of app.
func NewHolds(app *appv1.Application) *Holds {
	h := &Holds{state: app.Status.OperationState, before: map[kube.ResourceKey]*metav1.Time{}, after: map[int]appv1.HealthStatus{}}
	for _, resource := range app.Status.Resources {
		if IsHeld(resource) {
			h.before[keyOf(resource)] = cmp.Or(heldSince(resource), new(metav1.Now()))
		}
	}
	return h
}

// Update takes the result for the resource at an index of the new comparison.
func (h *Holds) Update(index int, obj *unstructured.Unstructured, result healthcheck.Result) {
	key, status := kube.GetResourceKey(obj), health.HealthStatusUnknown
	if result.Err == nil {
		if result.Status == nil || result.Status.Status == health.HealthStatusHealthy {
			delete(h.before, key)
			return
		}
		status = result.Status.Status
	}
	if result.Err != nil || h.before[key] != nil || h.stoppedByKindOf(key) {
		since := cmp.Or(h.before[key], new(metav1.Now()))
		h.after[index] = appv1.HealthStatus{Status: status, LastTransitionTime: since} //nolint:staticcheck // See IsHeld.
	}
}

// stoppedByKindOf covers a failure that a sync met, and no refresh did. A note stands for all resources of its kind.
func (h *Holds) stoppedByKindOf(key kube.ResourceKey) bool {
	return Blocked(h.state) && slices.ContainsFunc(h.state.Operation.Info, func(note *appv1.Info) bool {
		return isNote(note) && strings.HasPrefix(note.Name, failedCheckName(key.Group, key.Kind, "")+"/")
	})
}

// Mark records the holds in the new comparison, and keeps any health that is already there.
func (h *Holds) Mark(resources []appv1.ResourceStatus) {
	for i, resource := range resources {
		if showsFailure(resource.Health) {
			continue
		}
		held, judged := h.after[i]
		if !judged {
			since := h.before[keyOf(resource)]
			if since == nil || resource.Hook {
				continue
			}
			// It is gone, or its cluster could not be read. Either way it has not been Healthy.
			held = appv1.HealthStatus{Status: health.HealthStatusMissing, LastTransitionTime: since} //nolint:staticcheck // See IsHeld.
		}
		if shown := resource.Health; shown != nil {
			held.Status, held.Message = shown.Status, shown.Message
		}
		resources[i].Health = &held
	}
}

// AddHeldAhead makes a self-heal, which takes only what is out of sync, wait for the held resources that come before that.
func AddHeldAhead(op *appv1.Operation, resources []appv1.ResourceStatus) {
	if !op.InitiatedBy.Automated || len(op.Sync.Resources) == 0 {
		return
	}
	op.Sync = op.Sync.DeepCopy()
	for _, held := range resources {
		follows := func(r appv1.ResourceStatus) bool {
			if r.Hook || r.Status == appv1.SyncStatusCodeSynced {
				return false
			}
			// A prune does not go by its own wave: prunes are run in reverse, or last of all.
			return r.RequiresPruning && op.Sync.Prune || !r.RequiresPruning && r.SyncWave > held.SyncWave
		}
		selects := func(r appv1.SyncOperationResource) bool {
			return r.HasIdentity(held.Name, held.Namespace, held.GroupVersionKind())
		}
		if IsHeld(held) && slices.ContainsFunc(resources, follows) && !slices.ContainsFunc(op.Sync.Resources, selects) {
			op.Sync.Resources = append(op.Sync.Resources, appv1.SyncOperationResource{Group: held.Group, Kind: held.Kind, Namespace: held.Namespace, Name: held.Name})
		}
	}
}

// AwaitHeld keeps gitops-engine from passing a held resource: because it is in sync and ApplyOutOfSyncOnly is set, or
// because it was Healthy earlier in this sync. diffs go with the resources, and results are those of earlier steps.
func AwaitHeld(resources []appv1.ResourceStatus, diffs *diff.DiffResultList, results []synccommon.ResourceSyncResult) {
	for i, resource := range resources {
		if !IsHeld(resource) {
			continue
		}
		if diffs != nil && i < len(diffs.Diffs) {
			diffs.Diffs[i].Modified = true
		}
		for j, result := range results {
			if result.Status == synccommon.ResultCodeSynced && result.HookPhase.Successful() && isResultOf(keyOf(resource), result.ResourceKey) {
				results[j].HookPhase = synccommon.OperationRunning
			}
		}
	}
}

func keyOf(resource appv1.ResourceStatus) kube.ResourceKey {
	return kube.NewResourceKey(resource.Group, resource.Kind, resource.Namespace, resource.Name)
}

// isResultOf allows for the namespace that gitops-engine gives the result of a cluster-scoped resource.
func isResultOf(resource, result kube.ResourceKey) bool {
	if resource.Namespace == "" {
		result.Namespace = ""
	}
	return resource == result
}
