package health

import (
	"iter"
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
	// timed is set when the interval does not rest on the times of files, which copying changes.
	timed bool
	// floor is, where a restart or a clearing has made the growth unknown, what it was at least.
	floor uint64
}

// surely is how much the counter is certain to have risen.
func (g growth) surely() uint64 { return max(g.count, g.floor) }

// worse picks the growth that shows more errors. Of two that show none, one that is known says more.
func worse(a, b growth) growth {
	if b.surely() > a.surely() || b.surely() == a.surely() && !a.known {
		return b
	}
	return a
}

// newest yields the newest sample that has the counter from each kind of source, with its place in now.
func (h history) newest(of counterOf) iter.Seq2[int, fabric.Sample] {
	return func(yield func(int, fabric.Sample) bool) {
		for i, s := range slices.Backward(h.now) {
			if _, isOutdated := counterpart(h.now[i+1:], s, of); !isOutdated && of(s.Counters).Known() && !yield(i, s) {
				return
			}
		}
	}
}

// oneVisit is how far apart the outputs of one visit to a device may lie.
const oneVisit = 10 * time.Minute

// highest is the counter's present value. One command may leave at zero what another counts, so the highest
// of the last visit is taken.
func (h history) highest(of counterOf) snapshot.Counter {
	var (
		most snapshot.Counter
		last time.Time
	)
	for _, s := range h.newest(of) {
		if !most.Known() {
			most, last = of(s.Counters), s.Reading.Time
		} else if of(s.Counters).Value > most.Value && last.Sub(s.Reading.Time) <= oneVisit {
			most = of(s.Counters)
		}
	}
	return most
}

// growth is the greater of the counter's rise within the snapshot and its rise since the baseline.
func (h history) growth(of counterOf) growth {
	soak, since := h.growths(of)
	if since.known && (!soak.known || since.count > soak.count) {
		return since
	}
	return soak
}

// growths compares a reading only with one from its own kind of source, and gives the worst that any kind shows.
func (h history) growths(of counterOf) (soak, since growth) {
	if len(h.now) < 2 && len(h.before) == 0 {
		return soak, since
	}
	for i, last := range h.newest(of) {
		if first, ok := counterpart(h.now[:i], last, of); ok && areApart(first.Reading, last.Reading) {
			soak = worse(soak, rise(first, last, of))
			soak.soak = true
		}
		// The baseline's newest counts, or a soak in it would be judged twice.
		for j := len(h.before) - 1; j >= 0; j-- {
			if first, ok := counterpart(h.before[j:j+1], last, of); ok {
				since = worse(since, rise(first, last, of))
				break
			}
		}
	}
	return soak, since
}

// counterpart is the oldest sample that counts the same thing as last.
func counterpart(samples []fabric.Sample, last fabric.Sample, of counterOf) (fabric.Sample, bool) {
	for _, s := range samples {
		isGiven := of(s.Counters).Known() || of(s.Counters).AtMost
		if countAlike(s.Reading, last.Reading) && isGiven {
			return s, true
		}
	}
	return fabric.Sample{}, false
}

// countAlike is false for the readings of two commands, which may count differently.
func countAlike(a, b *snapshot.Reading) bool {
	return a.Source.Kind == b.Source.Kind && a.Source.Format == b.Source.Format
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
	// InfiniBand's tools show that a counter is an extended one only once it has passed the narrow one's maximum.
	sameCounter := from.Bits == to.Bits || min(from.Bits, to.Bits) < 32
	if interval < -fabric.Tie || !sameCounter || from.Saturated && to.Saturated {
		return growth{}
	}
	if from.AtMost {
		from.Value = min(from.Value, to.Value)
	}
	// An agent may restart and leave the counters as they were, so only one that fell has surely started again.
	reset := growth{interval: max(interval, 0), floor: to.Value}
	if to.Value >= from.Value {
		reset.floor -= from.Value
	}
	if first.Counters.Epoch != last.Counters.Epoch || fabric.StartedWithin(last.Reading.System, interval) {
		return reset
	}
	g := growth{known: true, interval: max(interval, 0), atLeast: to.Saturated || from.AtMost}
	g.timed = first.Reading.Clock != snapshot.FileClock && last.Reading.Clock != snapshot.FileClock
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
