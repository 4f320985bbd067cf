package histories

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// slowBackoff is longer than any run.
const slowBackoff = 24 * time.Hour

// move is what a person or an operator does to an Application at rest.
type move struct {
	text string
	// do reports whether the move was possible.
	do func(context.Context, *player) (bool, error)
	// With whileIdle, nobody makes the move if any player has a sync: it would help only the others.
	whileIdle bool
	// repeats is how many more times the move is made, as long as it is possible for any player.
	repeats int
}

var statuses = []health.HealthStatusCode{
	health.HealthStatusProgressing, health.HealthStatusProgressing, health.HealthStatusProgressing,
	health.HealthStatusDegraded, health.HealthStatusSuspended, health.HealthStatusHealthy,
}

var (
	makeReady = move{text: "all that exists becomes Healthy", do: reportAllHealthy, repeats: 2}

	// finish has room for every wave of a sync that is under way, of its retry, and of the next commit's.
	finish = move{text: "all that exists becomes Healthy, or else the backoff ends", repeats: 15, do: func(ctx context.Context, p *player) (bool, error) {
		if moved, err := reportAllHealthy(ctx, p); moved || err != nil {
			return moved, err
		}
		return endBackoff.do(ctx, p)
	}}

	endBackoff = editApplication("the backoff ends", backsOff, func(a *appv1.Application) {
		a.Status.OperationState.FinishedAt = new(metav1.NewTime(time.Now().Add(-2 * slowBackoff)))
	})

	// The next two do as argocd-server does.
	terminate = editApplication("a person terminates the sync", isSyncing, func(a *appv1.Application) {
		a.Status.OperationState.Phase = synccommon.OperationTerminating
	})
	syncByHand = move{text: "a person syncs", whileIdle: true, do: func(ctx context.Context, p *player) (bool, error) {
		return p.edit(ctx, func(a *appv1.Application) bool { return !isSyncing(a) && a.DeletionTimestamp == nil }, func(a *appv1.Application) {
			a.Operation = &appv1.Operation{Sync: &appv1.SyncOperation{SyncOptions: a.Spec.SyncPolicy.SyncOptions}, Retry: *a.Spec.SyncPolicy.Retry}
			a.Status.OperationState = nil
		})
	}}

	deleteApplication = move{text: "a person deletes the Application", do: func(ctx context.Context, p *player) (bool, error) {
		p.deleted = true
		return true, p.app.Delete(ctx)
	}}
)

func isSyncing(a *appv1.Application) bool {
	return a.Operation != nil
}

func backsOff(a *appv1.Application) bool {
	return isSyncing(a) && a.Status.OperationState != nil && a.Status.OperationState.FinishedAt != nil
}

func editApplication(text string, possible func(*appv1.Application) bool, edit func(*appv1.Application)) move {
	return move{text: text, do: func(ctx context.Context, p *player) (bool, error) { return p.edit(ctx, possible, edit) }}
}

func checkOut(c *commit, text string) move {
	return move{text: text, do: func(ctx context.Context, p *player) (bool, error) {
		if p.deleted {
			return false, nil
		}
		return true, p.app.Edit(ctx, func(a *appv1.Application) { a.Spec.Source.TargetRevision = c.revisions[p.group] })
	}}
}

func drift(name, field string) move {
	return move{text: fmt.Sprintf("spec.%s of %s drifts", field, name), do: func(ctx context.Context, p *player) (bool, error) {
		return p.namespace.patch(ctx, name, fmt.Sprintf(`{"spec": {%q: -1}}`, field))
	}}
}

func deleteResource(name string) move {
	return move{text: "a person deletes " + name, do: func(ctx context.Context, p *player) (bool, error) {
		return p.namespace.delete(ctx, name)
	}}
}

func report(name string, status health.HealthStatusCode) move {
	return move{text: fmt.Sprintf("%s becomes %s", name, status), do: func(ctx context.Context, p *player) (bool, error) {
		if object := p.namespace.objects[name]; object == nil || object.GetKind() == plainKind {
			return false, nil
		}
		return p.namespace.patch(ctx, name, fmt.Sprintf(`{"status": {"health": %q}}`, status))
	}}
}

func reportAllHealthy(ctx context.Context, p *player) (moved bool, err error) {
	for _, r := range p.history.all() {
		patched, patchErr := report(r.name, health.HealthStatusHealthy).do(ctx, p)
		moved, err = moved || patched, errors.Join(err, patchErr)
	}
	return moved, err
}
