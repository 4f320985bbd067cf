// Package histories plays the same random histories on stock Argo CD and on ours, and fails where ours does worse. Run
// it with `make e2e-histories`.
package histories

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"argocd-health/test/e2e/fixture"
)

const (
	envArgocd       = "E2E_ARGOCD"
	envStock        = "E2E_ARGOCD_STOCK"
	envControlPlane = "E2E_CONTROL_PLANE"

	rounds = 8
	// gameSize is how many histories share their worlds. With rounds, it is part of what a seed means.
	gameSize = 30
	// atOnce keeps the controllers' queues short, and so their caches close behind the cluster.
	atOnce = 6
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the histories")
	count = flag.Int("histories", 12, "how many histories to play")
	only  = flag.Int("history", 0, "play only the history with this number, and print it")
)

// table has the two sites, on which games are played one after another.
type table struct {
	stock, ours *site
	games       int
}

func TestHistories(t *testing.T) {
	if os.Getenv(envArgocd) == "" || os.Getenv(envStock) == "" {
		t.Skipf("%s or %s is not set; run `make e2e-histories`", envArgocd, envStock)
	}
	first, last := 1, *count
	if *only != 0 {
		first, last = *only, *only
	}
	require.True(t, 0 < first && first <= last, "histories are numbered from 1")

	ctx, stop := signal.NotifyContext(t.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// Ctrl-C also ends the go command that reads our output, and a write must not end us before we have cleaned up.
	signal.Ignore(syscall.SIGPIPE)
	// Or envtest prints a stack if the clusters are slow to start.
	ctrllog.SetLogger(logr.Discard())
	fixture.WaitTimeout = 5 * time.Minute
	// The API servers inherit it.
	t.Setenv("GOGC", "400")

	var tb table
	var starts errgroup.Group
	starts.Go(func() (err error) { tb.stock, err = startSite(ctx, t, os.Getenv(envStock)); return err })
	starts.Go(func() (err error) { tb.ours, err = startSite(ctx, t, os.Getenv(envArgocd)); return err })
	require.NoError(t, starts.Wait())

	var total tally
	for game := (first - 1) / gameSize; game*gameSize < last; game++ {
		var histories []*history
		for number := max(first, game*gameSize+1); number <= min(last, (game+1)*gameSize); number++ {
			histories = append(histories, drawHistory(rand.New(rand.NewPCG(*seed, uint64(number))), number))
		}
		worlds := drawWorlds(rand.New(rand.NewPCG(^*seed, uint64(game))))
		repoURL := publish(t, histories)
		matches, err := tb.play(ctx, worlds, histories, repoURL)
		require.NoError(t, err)

		// Stock races with its own cache, so two runs of it can differ too. A fault counts if it comes again.
		suspects := map[*history]*match{}
		for _, m := range matches {
			if m.faulty {
				suspects[m.history] = m
			} else if total.add(m); *only != 0 {
				t.Log(m)
			}
		}
		replays, err := tb.play(ctx, worlds, slices.DeleteFunc(histories, func(h *history) bool { return suspects[h] == nil }), repoURL)
		require.NoError(t, err)
		for _, m := range replays {
			if total.add(m); m.faulty {
				t.Errorf("SEED=%d HISTORY=%d: %s", *seed, m.history.number, m)
			} else {
				total.raced++
				t.Logf("SEED=%d HISTORY=%d passed only when played again. The first time: %s", *seed, m.history.number, suspects[m.history])
			}
		}
	}
	t.Log(total)
}

// play takes the histories through the worlds in lock-step, because they share argocd-cm and the controllers.
func (tb *table) play(ctx context.Context, worlds []world, histories []*history, repoURL string) ([]*match, error) {
	if len(histories) == 0 {
		return nil, nil
	}
	tb.games++
	matches := make([]*match, len(histories))
	for i, h := range histories {
		matches[i] = newMatch(h, tb.stock, tb.ours, fmt.Sprintf("game%d-history%d", tb.games, h.number))
	}
	for round, w := range worlds {
		var entries, turns errgroup.Group
		for _, s := range []*site{tb.stock, tb.ours} {
			entries.Go(func() error { return s.enter(ctx, w) })
		}
		if err := entries.Wait(); err != nil {
			return nil, err
		}
		turns.SetLimit(atOnce)
		for _, m := range matches {
			if m.stuck {
				continue
			}
			turns.Go(func() error {
				if round == 0 {
					m.open(ctx, w, repoURL)
				} else if m.follow(ctx, worlds[round-1], w); round <= rounds {
					m.play(ctx, m.history.moves[round-1])
				} else {
					m.close(ctx)
				}
				if m.stuck || round > rounds {
					return m.retire(ctx)
				}
				return nil
			})
		}
		if err := turns.Wait(); err != nil {
			return nil, err
		}
	}
	return matches, nil
}
