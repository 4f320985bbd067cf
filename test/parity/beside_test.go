package parity

import (
	"testing"
	"time"
)

// beside times stock and ours in turns, so that both meet the same load, and reports them with their ratio.
func beside(b *testing.B, stock, ours func()) {
	b.Helper()
	besidePer(b, 1, stock, ours)
}

// besidePer is for work that is made of several checks, and reports the mean of one.
func besidePer(b *testing.B, checks int, stock, ours func()) {
	b.Helper()
	stockTimer, ourTimer := newTimer(stock), newTimer(ours)
	for b.Loop() {
		stockTimer.turn()
		ourTimer.turn()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(stockTimer.nanoseconds()/ourTimer.nanoseconds(), "×faster")
	b.ReportMetric(stockTimer.nanoseconds()/float64(checks), "stock-ns")
	b.ReportMetric(ourTimer.nanoseconds()/float64(checks), "our-ns")
	b.ReportMetric(testing.AllocsPerRun(10, stock)/float64(checks), "stock-allocs")
	b.ReportMetric(testing.AllocsPerRun(10, ours)/float64(checks), "our-allocs")
}

type timer struct {
	work         func()
	callsPerTurn int
	calls        int
	elapsed      time.Duration
	// fastestTurn is the least disturbed by the rest of the machine.
	fastestTurn time.Duration
}

// newTimer warms work up, and makes a turn long enough that reading the clock does not count.
func newTimer(work func()) *timer {
	work()
	for calls := 1; ; calls *= 2 {
		trial := timer{work: work, callsPerTurn: calls}
		if trial.turn(); trial.elapsed > 2*time.Millisecond {
			return &timer{work: work, callsPerTurn: calls}
		}
	}
}

func (t *timer) turn() {
	start := time.Now()
	for range t.callsPerTurn {
		t.work()
	}
	took := time.Since(start)
	if t.calls == 0 || took < t.fastestTurn {
		t.fastestTurn = took
	}
	t.elapsed += took
	t.calls += t.callsPerTurn
}

func (t *timer) nanoseconds() float64 {
	return float64(t.elapsed.Nanoseconds()) / float64(t.calls)
}

func (t *timer) fastestNanoseconds() float64 {
	return float64(t.fastestTurn.Nanoseconds()) / float64(t.callsPerTurn)
}
