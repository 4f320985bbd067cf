package histories

import (
	"fmt"
	"slices"
	"strings"
)

// tally sums up a run.
type tally struct {
	played, steps, faulty, raced, ahead int
	// differences has, by reason, the number of the history for each time that it was needed.
	differences map[string][]int
}

func (t *tally) add(m *match) {
	t.played++
	t.steps += len(m.transcript)
	if m.faulty {
		t.faulty++
		return
	}
	if m.last.ours.outcome > m.last.stock.outcome {
		t.ahead++
	}
	if t.differences == nil {
		t.differences = map[string][]int{}
	}
	for _, text := range m.reasons {
		t.differences[text] = append(t.differences[text], m.history.number)
	}
}

func (t tally) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%d histories of %d steps in all: %d failed, %d passed only when played again, and ours finished %d that stock did not\n",
		t.played, t.steps, t.faulty, t.raced, t.ahead)
	text.WriteString("Differences from stock, with a stated reason:")
	line := func(reason string) {
		histories := slices.Compact(slices.Clone(t.differences[reason]))
		fmt.Fprintf(&text, "\n%5d in %3d histories: ours %s", len(t.differences[reason]), len(histories), reason)
		if len(histories) > 0 {
			fmt.Fprintf(&text, " (as in HISTORY=%d)", histories[0])
		}
	}
	for _, r := range reasonsToWrite {
		line(r.text)
	}
	for _, r := range reasonsToEndBehind {
		line(r.text)
	}
	return text.String()
}
