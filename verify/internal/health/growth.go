package health

import (
	"math"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// history is a port's counters over time, oldest first: those of the baseline and those of this snapshot.
type history struct{ before, now []fabric.Sample }

func historyOf(p *fabric.Port) history {
	h := history{now: p.Samples()}
	if len(h.now) > 0 {
		h.before = p.Before.Samples()
	}
	return h
}

// counterOf picks one counter out of a port's.
type counterOf func(*snapshot.Counters) snapshot.Counter

// growth is how much a counter rose between two readings. It means nothing unless it is known.
type growth struct {
	known    bool
	count    uint64
	interval time.Duration
	// atLeast is set when the counter stopped at its maximum on the way.
	atLeast bool
	// soak is set when both readings are in the snapshot that is being judged.
	soak bool
	// floor is, where a restart or a clearing has made the growth unknown, what it was at least.
	floor uint64
}

// latest is the newest sample that has the counter.
func (h history) latest(of counterOf) (fabric.Sample, bool) {
	for _, s := range slices.Backward(h.now) {
		if of(s.Counters).Known() {
			return s, true
		}
	}
	return fabric.Sample{}, false
}

// growth is the greater of the counter's rise within the snapshot and its rise since the baseline.
func (h history) growth(of counterOf) growth {
	soak, since := h.growths(of)
	if since.known && (!soak.known || since.count > soak.count) {
		return since
	}
	return soak
}

// growths starts from the newest reading of each kind of source, since a reading is compared only with one of its own kind.
func (h history) growths(of counterOf) (soak, since growth) {
	if len(h.now) < 2 && len(h.before) == 0 {
		return soak, since
	}
	for i, last := range slices.Backward(h.now) {
		if !of(last.Counters).Known() {
			continue
		}
		if first, ok := counterpart(h.now[:i], last, of); ok && !soak.known && areApart(first.Reading, last.Reading) {
			soak = rise(first, last, of)
			soak.soak = true
		}
		// The baseline's newest counts, or a soak in it would be judged twice.
		for j := len(h.before) - 1; j >= 0 && !since.known; j-- {
			if first, ok := counterpart(h.before[j:j+1], last, of); ok {
				since = rise(first, last, of)
				return soak, since
			}
		}
	}
	return soak, since
}

// counterpart is the oldest sample that counts the same thing as last. Two commands may count differently.
func counterpart(samples []fabric.Sample, last fabric.Sample, of counterOf) (fabric.Sample, bool) {
	for _, s := range samples {
		source, want := s.Reading.Source, last.Reading.Source
		if source.Kind == want.Kind && source.Format == want.Format && of(s.Counters).Known() {
			return s, true
		}
	}
	return fabric.Sample{}, false
}

func areApart(first, last *snapshot.Reading) bool {
	if first.Clock == snapshot.FileClock || last.Clock == snapshot.FileClock {
		return last.Time.Sub(first.Time) > fabric.Tie
	}
	return last.Time.After(first.Time)
}

// rise is unknown across a reboot or a cleared counter, and where the counter was already stuck at its maximum.
func rise(first, last fabric.Sample, of counterOf) growth {
	from, to := of(first.Counters), of(last.Counters)
	interval := last.Reading.Time.Sub(first.Reading.Time)
	if interval < -fabric.Tie || from.Saturated || from.Bits != to.Bits {
		return growth{}
	}
	// An agent may restart and leave the counters as they were, so only one that fell has surely started again.
	reset := growth{interval: max(interval, 0), floor: to.Value}
	if to.Value >= from.Value {
		reset.floor -= from.Value
	}
	if first.Counters.Epoch != last.Counters.Epoch || fabric.StartedWithin(last.Reading.System, interval) {
		return reset
	}
	g := growth{known: true, interval: max(interval, 0), atLeast: to.Saturated}
	// A counter that fell was cleared, unless it went from the very top of 32 bits to the very bottom.
	const edge = 1 << 28
	switch {
	case to.Value >= from.Value:
		g.count = to.Value - from.Value
	case to.Bits == 32 && from.Value <= math.MaxUint32 && from.Value > math.MaxUint32-edge && to.Value < edge:
		g.count = to.Value + (math.MaxUint32 - from.Value) + 1
	default:
		return reset
	}
	return g
}

func (g growth) perSecond() float64 { return float64(g.count) / max(g.interval.Seconds(), 1) }

// period states the interval. Saved files that were copied together have lost theirs.
func (g growth) period() plan.Text {
	if g.interval < time.Second {
		return message.New("link.since-earlier")
	}
	return message.New("link.within", "interval", g.interval)
}

func countText(count uint64, atLeast bool) plan.Text {
	if atLeast {
		return message.New("link.at-least", "count", count)
	}
	return message.New("link.count", "count", count)
}
