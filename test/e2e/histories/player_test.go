package histories

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	synccommon "github.com/argoproj/argo-cd/gitops-engine/v3/pkg/sync/common"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/cluster"
	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
	cacheutil "github.com/argoproj/argo-cd/v3/util/cache"
)

const (
	// maxWrites is far more than the syncs of one step make.
	maxWrites = 200
	// nudgeInterval is for a controller that misses a request, and would wait for the Application's next change.
	nudgeInterval = 5 * time.Second
)

// player is one Application that goes through a history.
type player struct {
	history   *history
	site      *site
	group     string
	app       *fixture.App
	namespace *namespace

	deleted bool
	// rested is the Application as the last step left it, or nil if it has gone.
	rested *appv1.Application
}

func newPlayer(h *history, s *site, group, name string) *player {
	n := &namespace{site: s, resources: h.all(), objects: map[string]*unstructured.Unstructured{}}
	s.gateway.namespaces.Store(name, n)
	return &player{history: h, site: s, group: group, app: s.App(name), namespace: n}
}

func (p *player) create(ctx context.Context, repoURL string) error {
	if err := p.site.Kube.Create(ctx, &corev1.Namespace{Name: p.app.Name}); err != nil {
		return err
	}
	err := p.site.Kube.Create(ctx, &appv1.Application{
		Name: p.app.Name, Namespace: cluster.Namespace, Finalizers: []string{appv1.BackgroundPropagationPolicyFinalizer},
		Spec: appv1.ApplicationSpec{
			Project:           appv1.DefaultAppProjectName,
			Source:            &appv1.ApplicationSource{RepoURL: repoURL, Path: ".", TargetRevision: p.history.commits[0].revisions[p.group]},
			Destination:       appv1.ApplicationDestination{Server: p.site.gateway.URL, Namespace: p.app.Name},
			SyncPolicy:        p.history.syncPolicy(),
			IgnoreDifferences: []appv1.ResourceIgnoreDifferences{{Group: p.group, Kind: "*", JSONPointers: []string{"/spec/ignored"}}},
		},
	})
	if err == nil {
		// This stops the API server from tracking field managers, which is much of the cost of a write.
		_, err = p.patch(ctx, `{"metadata": {"managedFields": [{}]}}`)
	}
	return err
}

// retire removes the Application, whatever it is doing, and leaves its resources.
func (p *player) retire(ctx context.Context) error {
	_, err := p.patch(ctx, `{"metadata": {"finalizers": null}}`)
	return errors.Join(client.IgnoreNotFound(err), p.app.Delete(ctx))
}

func (p *player) patch(ctx context.Context, patch string) (*appv1.Application, error) {
	a := &appv1.Application{Name: p.app.Name, Namespace: cluster.Namespace}
	return a, p.site.Kube.Patch(ctx, a, client.RawPatch(types.MergePatchType, []byte(patch)))
}

// edit changes the Application, and reports whether that was possible.
func (p *player) edit(ctx context.Context, possible func(*appv1.Application) bool, edit func(*appv1.Application)) (edited bool, err error) {
	if p.rested == nil || !possible(p.rested) {
		return false, nil
	}
	err = p.app.Edit(ctx, func(a *appv1.Application) {
		if edited = possible(a); edited {
			edit(a)
		}
	})
	return edited, client.IgnoreNotFound(err)
}

// play makes the move, and waits for all that follows from it.
func (p *player) play(ctx context.Context, m move) (bool, error) {
	p.namespace.Lock()
	moved, err := m.do(ctx, p)
	p.namespace.Unlock()
	if err != nil || !moved {
		return false, err
	}
	lines := -1
	return true, fixture.Await(ctx, p.app.Name+" to come to rest", func() (bool, error) {
		now, err := p.namespace.snapshot()
		if err != nil {
			return false, err
		}
		if now.writes > maxWrites {
			return false, errors.New("it writes without end")
		}
		// To ask a controller that is still at work would only slow it.
		before := lines
		if lines = p.site.log.activity(p.app.Name).lines; lines != before {
			return false, nil
		}
		rests, err := p.rests(ctx, now)
		if apierrors.IsNotFound(err) && p.deleted {
			p.rested = nil
			return true, nil
		}
		return rests, err
	})
}

// rests is whether the controller, having seen every resource as it is now, refreshes the Application and takes a step
// of its sync to no effect.
func (p *player) rests(ctx context.Context, start snapshot) (bool, error) {
	outage := p.site.world.Load().outage
	seen, err := p.seenVersions()
	if err != nil {
		return false, err
	}
	before, after, err := p.prod(ctx)
	if err != nil {
		return false, err
	}
	p.rested = after
	end, err := p.namespace.snapshot()
	switch {
	case end.writes != start.writes, !sameSync(before, after):
		return false, err
	case !outage && !maps.Equal(seen, start.versions), outage != (after.Status.Sync.Status == appv1.SyncStatusCodeUnknown):
		return false, err
	case isSyncing(after):
		return p.history.slowRetries || !backsOff(after), err
	default:
		return !p.deleted || outage || end.finalizing, err
	}
}

// seenVersions reads the resource tree, which the controller makes from its cache.
func (p *player) seenVersions() (map[string]string, error) {
	tree, err := p.app.Tree()
	if errors.Is(err, cacheutil.ErrCacheMiss) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	versions := map[string]string{}
	for _, node := range tree.Nodes {
		if node.UID != "" {
			versions[node.Name] = node.ResourceVersion
		}
	}
	return versions, nil
}

// prod waits for a refresh, and for a step of any sync, that begin after the call.
func (p *player) prod(ctx context.Context) (before, after *appv1.Application, err error) {
	start := p.site.log.activity(p.app.Name)
	// The timestamp keeps an earlier refresh from taking this request for its own.
	request := fmt.Sprintf(`{"metadata": {"annotations": {%q: %q, %q: %q}}}`,
		appv1.AnnotationKeyRefresh, appv1.RefreshTypeNormal, appv1.AnnotationKeyRefreshTimestamp, time.Now().Format(time.RFC3339Nano))
	if before, err = p.patch(ctx, request); err != nil {
		return nil, nil, err
	}
	lines, lastHeard := start.lines, time.Now()
	err = fixture.Await(ctx, "a refresh and a step", func() (bool, error) {
		now := p.site.log.activity(p.app.Name)
		if now.lines == lines {
			if time.Since(lastHeard) > nudgeInterval {
				lastHeard = time.Now()
				return false, p.app.Touch(ctx, "example.com/nudged", lastHeard.String())
			}
			return false, nil
		}
		lines, lastHeard = now.lines, time.Now()
		if after, err = p.app.Get(ctx); err != nil {
			return false, err
		}
		_, pending := after.IsRefreshRequested()
		return !pending && (!isSyncing(after) || now.finished > start.begun || !sameSync(before, after)), nil
	})
	return before, after, err
}

func sameSync(a, b *appv1.Application) bool {
	return isSyncing(a) == isSyncing(b) && reflect.DeepEqual(a.Status.OperationState, b.Status.OperationState)
}

// outcome is how far a history got. A higher one is better.
type outcome int

const (
	unsynced outcome = iota
	// syncedAfterFailure has its resources in place, but its last sync did not succeed.
	syncedAfterFailure
	// done is synced, or gone if it was deleted.
	done
)

// state is a player at the end of a step.
type state struct {
	writes  []write
	outcome outcome
	// syncsSuspension is whether a sync runs of a commit that suspends a resource.
	syncsSuspension bool
	// keepsDrift is whether the last sync succeeded, and there is no self-heal to undo what drifted since.
	keepsDrift bool
	// status is the sync status, and the phase and the message are those of the last sync.
	status  appv1.SyncStatusCode
	phase   synccommon.OperationPhase
	message string
}

func (p *player) endStep() state {
	s := state{writes: p.namespace.takeWrites(), outcome: done, status: "gone"}
	if p.rested == nil {
		return s
	}
	s.status = p.rested.Status.Sync.Status
	if operation := p.rested.Status.OperationState; operation != nil {
		s.phase, s.message = operation.Phase, operation.Message
		s.keepsDrift = !p.history.selfHeal && !p.deleted && s.phase.Successful() && s.status == appv1.SyncStatusCodeOutOfSync &&
			operation.SyncResult.Revision == p.rested.Status.Sync.Revision
		s.syncsSuspension = isSyncing(p.rested) && operation.SyncResult != nil && slices.ContainsFunc(p.history.commits, func(c *commit) bool {
			return c.suspended != "" && c.revisions[p.group] == operation.SyncResult.Revision
		})
	}
	if p.deleted || isSyncing(p.rested) || s.status != appv1.SyncStatusCodeSynced {
		s.outcome = unsynced
	} else if !s.phase.Successful() {
		s.outcome = syncedAfterFailure
	}
	return s
}

func (s state) String() string {
	return fmt.Sprintf("%v %s, %s: %.110s", s.writes, s.status, s.phase, strings.ReplaceAll(s.message, "\n", " "))
}
