package e2e

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// move is what a person or an operator does to one Application. It does nothing where it is not possible.
type move func(context.Context, *game) error

// moves has the likelier ones several times.
var moves = slices.Concat(
	slices.Repeat([]move{toggleReady, pushCommit}, 5),
	slices.Repeat([]move{syncOne(unrelated), syncAll(0), deleteLaterWave}, 2),
	[]move{syncOne(judged), syncOne(laterWave), syncAll(1), deleteApplication},
)

func toggleReady(ctx context.Context, g *game) error {
	g.ready = !g.ready
	g.held = g.held && (g.broken || !g.ready)
	g.record("set ready to %t", g.ready)
	resource := &unstructured.Unstructured{}
	resource.SetAPIVersion("example.com/v1")
	resource.SetKind(g.kind)
	resource.SetNamespace(g.app.Name)
	resource.SetName(judged)
	patch := fmt.Appendf(nil, `{"status": {"ready": %t}}`, g.ready)
	return client.IgnoreNotFound(argo.Kube.Patch(ctx, resource, client.RawPatch(types.MergePatchType, patch)))
}

// pushCommit gives a failed check something new to hold back.
func pushCommit(ctx context.Context, g *game) error {
	if g.deleted {
		return nil
	}
	g.commit++
	g.record("commit")
	return g.app.SetManifests(ctx, g.manifests())
}

// deleteLaterWave gives self-heal something to do.
func deleteLaterWave(ctx context.Context, g *game) error {
	// A sync fails for good if what it waits for goes missing.
	if !g.isIdle() || g.applied[laterWave] == (instance{}) {
		return nil
	}
	if policy := g.rested.Spec.SyncPolicy; policy.IsAutomatedSyncEnabled() && !policy.Automated.GetSelfHeal() {
		return nil
	}
	g.record("delete %s", laterWave)
	return argo.Kube.Delete(ctx, &corev1.ConfigMap{Namespace: g.app.Name, Name: laterWave})
}

func deleteApplication(ctx context.Context, g *game) error {
	if g.deleted {
		return nil
	}
	g.deleted = true
	g.record("delete the Application")
	return g.app.Delete(ctx)
}

func syncOne(name string) move {
	return func(ctx context.Context, g *game) error {
		sync := only("", "ConfigMap", name)
		if name == judged {
			sync = only("example.com", g.kind, name)
		} else if name == laterWave && !slices.Contains(g.followers, name) {
			return nil
		}
		started, err := g.startSync(ctx, sync, 0)
		if started {
			g.selected = name
			g.record("sync only %s", name)
		}
		return err
	}
}

func syncAll(retries int64) move {
	return func(ctx context.Context, g *game) error {
		started, err := g.startSync(ctx, appv1.SyncOperation{}, retries)
		if started {
			g.record("sync, with a retry limit of %d", retries)
		}
		return err
	}
}

// isIdle also means that automated sync has had its turn at the last commit. On stock too, a selective sync that comes
// first takes that turn away.
func (g *game) isIdle() bool {
	return !g.deleted && g.rested.Operation == nil
}

// startSync does as argocd-server does: it takes the policy's options, and gives up if a sync is running.
func (g *game) startSync(ctx context.Context, sync appv1.SyncOperation, retries int64) (started bool, err error) {
	if !g.isIdle() {
		return false, nil
	}
	err = g.app.Edit(ctx, func(a *appv1.Application) {
		if started = a.Operation == nil; started {
			sync.SyncOptions = a.Spec.SyncPolicy.SyncOptions
			a.Operation = &appv1.Operation{Sync: &sync, Retry: appv1.RetryStrategy{Limit: retries, Backoff: &appv1.Backoff{Duration: "1s"}}}
			a.Status.OperationState = nil
		}
	})
	return started, err
}
