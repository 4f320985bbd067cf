package e2e

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/controller-runtime/pkg/client"

	appv1 "github.com/argoproj/argo-cd/v3/pkg/apis/application/v1alpha1"
)

var (
	seeds = flag.String("seeds", "1", "the seeds of TestRandomSequencesNeitherSlipNorStick, separated by commas")
	steps = flag.Int("steps", 10, "the length of each of its sequences")
)

type policy struct {
	name  string
	edits []func(*appv1.Application)
}

var (
	policies = []policy{
		{"manual", []func(*appv1.Application){manual}},
		{"manual, ApplyOutOfSyncOnly", []func(*appv1.Application){manual, outOfSyncOnly}},
		{"automated", []func(*appv1.Application){automated(0), withoutSelfHeal}},
		{"self-heal", []func(*appv1.Application){automated(0)}},
		{"a retry", []func(*appv1.Application){automated(1), withoutSelfHeal}},
		{"ApplyOutOfSyncOnly", []func(*appv1.Application){automated(0), withoutSelfHeal, outOfSyncOnly}},
		{"self-heal, endless retries, ApplyOutOfSyncOnly", []func(*appv1.Application){automated(noLimit), steadyRetries, outOfSyncOnly}},
	}
	shapes = [][]string{{laterWave}, {postSyncHook}, {laterWave, postSyncHook}}
	// Games of one kind share a check. A kind for each would cost a CRD for each.
	gameKinds = []string{"Breaker", "Relay", "Valve"}
)

func manual(a *appv1.Application) {
	a.Spec.SyncPolicy = &appv1.SyncPolicy{SyncOptions: inBackground}
	a.Operation.Sync.SyncOptions = inBackground
}

func steadyRetries(a *appv1.Application) {
	a.Spec.SyncPolicy.Retry.Backoff = &appv1.Backoff{Duration: "3s", Factor: new(int64(1))}
}

// The games are played side by side and in lock-step, because they share argocd-cm and the controller.
func TestRandomSequencesNeitherSlipNorStick(t *testing.T) {
	for text := range strings.SplitSeq(*seeds, ",") {
		t.Run("seed "+text, func(t *testing.T) {
			scenario(t)
			seed, err := strconv.ParseUint(text, 10, 64)
			require.NoError(t, err)
			playGames(t, seed)
		})
	}
}

func playGames(t *testing.T, seed uint64) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	// All but one start broken, where the first sync has the most to release.
	broken := map[string]bool{}
	for i, kind := range gameKinds {
		broken[kind] = i > 0
	}
	var games []*game
	for _, policy := range policies {
		for _, followers := range shapes {
			kind := gameKinds[random.IntN(len(gameKinds))]
			g := &game{policy: policy.name, kind: kind, followers: followers, broken: broken[kind], held: broken[kind]}
			g.app = deploy(t, gameChecks(broken), g.manifests(), append(slices.Clone(policy.edits), cascading)...)
			g.record("start with a %s check", map[bool]string{true: "broken", false: "sound"}[g.broken])
			games = append(games, g)
		}
	}
	each := func(do func(*game) error) {
		var group sync.WaitGroup
		for _, g := range games {
			if !g.lost {
				group.Go(func() {
					if err := do(g); err != nil {
						g.lost = true
						t.Errorf("-seeds=%d -steps=%d: %v\n%s", seed, *steps, err, g.describe(t.Context()))
					}
				})
			}
		}
		group.Wait()
	}
	setChecks := func() {
		for _, g := range games {
			g.setBroken(broken[g.kind])
		}
		require.NoError(t, argo.SetOverrides(t.Context(), gameChecks(broken)))
	}
	check := func(g *game) error { return g.requireNoSlip(t.Context()) }

	each(check)
	for step := range *steps {
		// Every game draws, so that a seed gives the same sequences whatever the controller does.
		drawn := map[*game]move{}
		for _, g := range games {
			drawn[g] = moves[random.IntN(len(moves))]
		}
		each(func(g *game) error { return drawn[g](t.Context(), g) })

		// These meet whatever syncs the moves have started.
		for _, kind := range gameKinds {
			if random.IntN(3) == 0 {
				broken[kind] = !broken[kind]
			}
		}
		setChecks()
		if random.IntN(5) == 0 {
			require.NoError(t, argo.RestartController(t.Context()))
			for _, g := range games {
				g.record("restart the controller")
				// As on stock, a new controller resumes a sync only at the Application's next change, or after two minutes.
				require.NoError(t, client.IgnoreNotFound(g.app.Touch(t.Context(), "example.com/restarted", strconv.Itoa(step))))
			}
		}
		each(check)
	}

	clear(broken)
	setChecks()
	each(check)
	each(func(g *game) error { return g.requireNoStick(t.Context()) })
}

// gameChecks tell a resource's readiness even where they fail, so that a game can see what the controller has seen.
func gameChecks(broken map[string]bool) string {
	var overrides strings.Builder
	for _, kind := range gameKinds {
		ending := "return {status = status, message = status}"
		if broken[kind] {
			ending = "error(status)"
		}
		overrides.WriteString(override("example.com/"+kind, `local status = obj.status and obj.status.ready and "Healthy" or "Progressing"; `+ending))
	}
	return overrides.String()
}
