package histories

import (
	"fmt"
	"net/http"
	"slices"
)

// step is what one move, or one change of the world, brought.
type step struct {
	stock, ours state
	// twin is stock too, with checks that return Unknown where the others fail. It shows what stock does when it does
	// not refuse a sync.
	twin state
	// refused is whether stock has refused a sync for a failed check, now or earlier in the history.
	refused bool
	// deletedWithFailedCheck is whether the Application has been deleted, and a check of ours fails for a resource.
	deletedWithFailedCheck bool
}

// A reason allows ours to differ from stock. The first that holds is counted.
type reason[Difference any] struct {
	text  string
	holds func(step, Difference) bool
}

var reasonsToWrite = []reason[write]{
	{"goes past a resource that is not ready, in a sync that stock refused; stock goes past it too if the check says Unknown", func(s step, w write) bool {
		return w.past != "" && s.refused && s.twin.wrote(w)
	}},
	{"runs or clears a hook of a sync that stock refused; so does stock if the check says Unknown", func(s step, w write) bool {
		return w.hook && s.refused && s.twin.wrote(w)
	}},
	{"writes a resource after stock refused a sync; so does stock if the check says Unknown", func(s step, w write) bool {
		return s.refused && s.twin.wrote(w)
	}},
	{"deletes an Application whose sync waits for a failed check, where stock's sync holds the deletion up", func(s step, w write) bool {
		return s.deletedWithFailedCheck && (w.method == http.MethodDelete || w.hook && w.method != http.MethodPost)
	}},
}

var reasonsToEndBehind = []reason[state]{
	{"waits until it is terminated, in the sync of a commit that suspends a resource, which stock refused or broke off; so does stock if the check says Unknown", func(s step, ours state) bool {
		return s.refused && ours.syncsSuspension && s.twin.syncsSuspension
	}},
	{"has no self-heal, and synced before a drift that stock's late sync undid; so does stock if the check says Unknown", func(s step, ours state) bool {
		return s.refused && ours.keepsDrift && s.twin.keepsDrift
	}},
}

// wrote is whether the player made that write, or one that goes further. How often does not count: on stock too, a
// self-heal repeats a write if the cache has yet to see it.
func (s state) wrote(w write) bool {
	return slices.ContainsFunc(s.writes, func(own write) bool {
		return own.name == w.name && (own.destroys || !w.destroys) && (own.past != "" || w.past == "")
	})
}

func explain[Difference any](reasons []reason[Difference], s step, d Difference) (text string, found bool) {
	for _, r := range reasons {
		if r.holds(s, d) {
			return r.text, true
		}
	}
	return "", false
}

// judgeWrites returns the reason for each write that stock did not make.
func (s step) judgeWrites() (reasons []string, fault error) {
	for _, w := range s.ours.writes {
		if s.stock.wrote(w) {
			continue
		}
		text, found := explain(reasonsToWrite, s, w)
		switch {
		case found:
			reasons = append(reasons, text)
		case w.past != "":
			return nil, fmt.Errorf("ours passed a wave that is not ready: %s", w)
		default:
			return nil, fmt.Errorf("ours wrote to a resource that stock left alone: %s", w)
		}
	}
	return reasons, nil
}

// judgeEnd is for the last step of a history.
func (s step) judgeEnd() (reasons []string, fault error) {
	if s.ours.outcome >= s.stock.outcome {
		return nil, nil
	}
	if text, found := explain(reasonsToEndBehind, s, s.ours); found {
		return []string{text}, nil
	}
	return nil, fmt.Errorf("ours did not finish what stock finished: it is %s, and its last sync is %s", s.ours.status, s.ours.phase)
}
