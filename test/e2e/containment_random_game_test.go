package e2e

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/v3/pkg/health"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"argocd-health/test/e2e/fixture"
	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

// The names of a game's resources. The first has the check, and shares its wave with the second.
const (
	judged       = "judged"
	unrelated    = "unrelated"
	laterWave    = "later-wave"
	postSyncHook = "post-sync-hook"

	commitAnnotation = "example.com/commit"
)

// game is one Application, with what the two rules need to know of its past.
type game struct {
	app          *fixture.App
	policy, kind string
	// followers are the ConfigMaps that come after the judged resource.
	followers []string

	broken, ready, deleted bool
	commit                 int
	// held is whether the controller has seen the check fail, and the resource cannot have been Healthy since.
	held bool
	// selected is what a person synced in this step.
	selected string
	// These are the Application, its followers and ready as the last step left them.
	rested   *appv1.Application
	applied  map[string]instance
	wasReady bool

	sequence []string
	lost     bool
}

// instance differs each time that a follower is created or changed.
type instance struct{ uid, commit string }

// manifests differ with each commit, but for the judged resource, which ApplyOutOfSyncOnly would then skip.
func (g *game) manifests() string {
	commit := fmt.Sprintf(`%s: "%d"`, commitAnnotation, g.commit)
	manifests := manifest("example.com/v1", g.kind, judged, "") + configMap(unrelated, commit)
	for _, name := range g.followers {
		manifests += configMap(name, commit+", "+map[string]string{laterWave: lateWave, postSyncHook: hookOf("PostSync")}[name])
	}
	return manifests
}

func (g *game) record(format string, args ...any) {
	if !g.lost {
		g.sequence = append(g.sequence, fmt.Sprintf(format, args...))
	}
}

func (g *game) describe(ctx context.Context) string {
	text := fmt.Sprintf("Application %s (%s) with %s:\n  %s", g.app.Name, g.policy, strings.Join(g.followers, " and "), strings.Join(g.sequence, "\n  "))
	if a, err := g.app.Get(ctx); err == nil && a.Status.OperationState != nil {
		state := a.Status.OperationState
		text += fmt.Sprintf("\nIt is %s. Its last sync, of %v, is %s: %s", a.Status.Sync.Status, state.Operation.Sync.Resources, state.Phase, state.Message)
	}
	return text
}

// setBroken must be called before the check is edited.
func (g *game) setBroken(broken bool) {
	if broken != g.broken {
		g.record("%s the check", map[bool]string{true: "break", false: "fix"}[broken])
	}
	g.broken = broken
	// The controller may learn of a fix before it learns that this step made the resource unready.
	if !broken && (g.ready || g.wasReady) {
		g.held = false
	}
}

// mayWait is whether a sync has a reason to go on running.
func (g *game) mayWait() bool {
	return !g.broken && !g.ready
}

// requireNoSlip ends a step.
func (g *game) requireNoSlip(ctx context.Context) error {
	if err := g.awaitRest(ctx); err != nil {
		return err
	}
	applied, err := g.readFollowers(ctx)
	if err != nil {
		return err
	}
	for name, now := range applied {
		if g.held && name != g.selected && now != g.applied[name] {
			return fmt.Errorf("%s slipped", name)
		}
	}
	// Only now is it certain that no sync is under way that got past the resource before its check broke.
	g.held = g.held || g.broken
	g.applied, g.selected, g.wasReady = applied, "", g.ready
	return nil
}

func (g *game) awaitRest(ctx context.Context) error {
	if g.deleted {
		// As on stock, a deletion waits for a sync that waits for a Progressing resource.
		if g.mayWait() {
			return nil
		}
		return g.app.AwaitGone(ctx)
	}
	return fixture.Await(ctx, "the verdict", func() (_ bool, err error) {
		g.rested, err = g.app.AwaitRest(ctx, func(state *appv1.OperationState) bool {
			betweenRetries := state.FinishedAt != nil
			return betweenRetries || g.mayWait() && hasTakenStep(state)
		})
		return err == nil && slices.ContainsFunc(g.rested.Status.Resources, g.isCurrentVerdict), err
	})
}

func (g *game) isCurrentVerdict(resource appv1.ResourceStatus) bool {
	verdict := resource.Health
	return resource.Name == judged && verdict != nil && (verdict.Status == health.HealthStatusUnknown) == g.broken &&
		strings.HasSuffix(verdict.Message, map[bool]string{true: "Healthy", false: "Progressing"}[g.ready])
}

// readFollowers leaves out those that do not exist.
func (g *game) readFollowers(ctx context.Context) (map[string]instance, error) {
	var configMaps corev1.ConfigMapList
	err := argo.Kube.List(ctx, &configMaps, client.InNamespace(g.app.Name))
	applied := map[string]instance{}
	for _, item := range configMaps.Items {
		if slices.Contains(g.followers, item.Name) {
			applied[item.Name] = instance{string(item.UID), item.Annotations[commitAnnotation]}
		}
	}
	return applied, err
}

// requireNoStick ends the game. The check must be sound.
func (g *game) requireNoStick(ctx context.Context) error {
	if !g.ready {
		if err := toggleReady(ctx, g); err != nil {
			return err
		}
	}
	if err := g.awaitRest(ctx); err != nil || g.deleted {
		return err
	}
	if !g.rested.Spec.SyncPolicy.IsAutomatedSyncEnabled() {
		if err := syncAll(0)(ctx, g); err != nil {
			return err
		}
	}
	return fixture.Await(ctx, "the work that was stopped", func() (bool, error) {
		application, err := g.app.Refresh(ctx)
		if err != nil {
			return false, err
		}
		applied, err := g.readFollowers(ctx)
		behind := slices.ContainsFunc(g.followers, func(name string) bool { return applied[name].commit != strconv.Itoa(g.commit) })
		return !behind && application.Operation == nil && application.Status.Sync.Status == appv1.SyncStatusCodeSynced, err
	})
}
