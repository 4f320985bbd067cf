package histories

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// refusal is in the message of a sync that stock ends because a check fails.
const refusal = "error setting app health"

// match is one history, as its three players go through it in lock-step.
type match struct {
	history           *history
	stock, twin, ours *player

	last step
	// lastObjects are ours, at the end of that step.
	lastObjects []*unstructured.Unstructured
	transcript  []string
	// reasons has one for each difference from stock.
	reasons []string
	faulty  bool
	// stuck is whether a player did not come to rest, which ends the match.
	stuck bool
}

// newMatch names its Applications after id.
func newMatch(h *history, stock, ours *site, id string) *match {
	return &match{
		history: h,
		stock:   newPlayer(h, stock, failingGroup, id+"-stock"),
		twin:    newPlayer(h, stock, unknownGroup, id+"-twin"),
		ours:    newPlayer(h, ours, failingGroup, id+"-ours"),
	}
}

func (m *match) players() []*player {
	return []*player{m.stock, m.twin, m.ours}
}

func (m *match) open(ctx context.Context, w world, repoURL string) {
	text := "the Application is created"
	for _, kind := range checkedKinds {
		if flaw := w.checks[kind].flaw; flaw != sound && slices.Contains(m.history.kinds(), kind) {
			text += fmt.Sprintf(", while the check of %s is %s", kind, flaw)
		}
	}
	m.play(ctx, move{text: text, do: func(ctx context.Context, p *player) (bool, error) { return true, p.create(ctx, repoURL) }})
	m.play(ctx, m.history.opening...)
}

// follow lets the players come to rest in a world that has changed.
func (m *match) follow(ctx context.Context, before, now world) {
	if news := now.news(before, m.history.kinds()); news != "" {
		m.play(ctx, move{text: news, do: func(context.Context, *player) (bool, error) { return true, nil }})
	}
}

func (m *match) close(ctx context.Context) {
	if m.play(ctx, m.history.closing...); !m.stuck {
		m.take(m.last.judgeEnd())
	}
}

func (m *match) play(ctx context.Context, moves ...move) {
	for _, move := range moves {
		for range 1 + move.repeats {
			if m.stuck || !m.step(ctx, move) {
				break
			}
		}
	}
}

// step reports whether the move was possible for any player.
func (m *match) step(ctx context.Context, move move) bool {
	players := m.players()
	if move.whileIdle && slices.ContainsFunc(players, func(p *player) bool { return p.rested != nil && isSyncing(p.rested) }) {
		return false
	}
	moved, errs := make([]bool, len(players)), make([]error, len(players))
	var group sync.WaitGroup
	for i, p := range players {
		group.Go(func() { moved[i], errs[i] = p.play(ctx, move) })
	}
	group.Wait()
	err := errors.Join(errs...)
	if err == nil && !slices.Contains(moved, true) {
		return false
	}

	s := step{stock: m.stock.endStep(), twin: m.twin.endStep(), ours: m.ours.endStep()}
	s.refused = m.last.refused || strings.Contains(s.stock.message, refusal)
	// The world changes before the step begins, and ours may be gone by then.
	objects := m.ours.namespace.list()
	checkFails := slices.ContainsFunc(slices.Concat(m.lastObjects, objects), m.ours.namespace.site.world.Load().checkFails)
	s.deletedWithFailedCheck = m.ours.deleted && (m.last.deletedWithFailedCheck || checkFails)
	m.last, m.lastObjects = s, objects
	m.transcript = append(m.transcript, fmt.Sprintf("%s\n    stock %s\n    twin  %s\n    ours  %s", move.text, s.stock, s.twin, s.ours))
	if m.stuck = err != nil; m.stuck {
		m.take(nil, err)
	} else {
		m.take(s.judgeWrites())
	}
	return true
}

func (m *match) take(reasons []string, fault error) {
	m.reasons = append(m.reasons, reasons...)
	if fault != nil {
		m.faulty = true
		m.transcript[len(m.transcript)-1] += "\n    FAULT " + fault.Error()
	}
}

func (m *match) retire(ctx context.Context) (err error) {
	for _, p := range m.players() {
		err = errors.Join(err, p.retire(ctx))
	}
	return err
}

func (m *match) String() string {
	return fmt.Sprintf("%s\n- %s", m.history, strings.Join(m.transcript, "\n- "))
}
