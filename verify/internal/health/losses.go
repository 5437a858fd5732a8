package health

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// lossCounters count packets that a port lost for another cause than a poor signal: congestion, a wrong MTU, a fault further up.
var lossCounters = []struct {
	namedCounter
	received bool
}{
	{namedCounter{"rx-discard", func(c *snapshot.Counters) snapshot.Counter { return c.RxDiscards }}, true},
	{namedCounter{"tx-discard", func(c *snapshot.Counters) snapshot.Counter { return c.TxDiscards }}, false},
	{namedCounter{"receive", otherRxErrors}, false},
	{namedCounter{"transmit", func(c *snapshot.Counters) snapshot.Counter { return c.TxErrors }}, false},
}

// otherRxErrors is the total of receive errors, where errorCounters leaves it out.
func otherRxErrors(c *snapshot.Counters) snapshot.Counter {
	if !c.CRCErrors.Known() {
		return snapshot.Counter{}
	}
	return c.RxErrors
}

// A healthy Ethernet port discards a few packets. It also counts as discards the frames that it receives and has
// no use for, such as spanning tree's.
const (
	strayDiscards         = 100
	unusedFramesPerSecond = 1
)

// judgeLosses is for a port whose physical errors explain nothing.
func (l *link) judgeLosses(p *fabric.Port, h history) {
	var (
		grown   []plan.Text
		longest growth
		limits  []plan.Text
	)
	for _, counter := range lossCounters {
		soak, since := h.growths(counter.of)
		// A link loses packets while it is replugged, or while one of its ends restarts.
		if wasReplugged(p) || l.restartedWithin(since.interval) {
			since = growth{}
		}
		for _, g := range [...]growth{since, soak} {
			allowed := l.lossesAllowed(g, counter.received)
			if g.surely() <= allowed {
				continue
			}
			limits = append(limits, countText(allowed, false))
			grown = append(grown, counter.newText(g.surely(), g.atLeast || !g.known))
			if g.interval >= longest.interval {
				longest = g
			}
			break
		}
	}
	if len(grown) > 0 {
		text := message.New("link.losses", "port", p.Text(),
			"errors", grown, "period", longest.period(), "limits", limits, "count", len(limits))
		l.note(report.KindDiscards, l.failsAcceptance(), p, text, remedy{action: findLoss, at: p})
	}
}

func (l *link) lossesAllowed(g growth, received bool) uint64 {
	switch {
	case l.isInfiniBand():
		return l.limits.NewErrors
	case received:
		return l.limits.NewErrors + strayDiscards + uint64(g.interval.Seconds())*unusedFramesPerSecond
	}
	return l.limits.NewErrors + strayDiscards
}

// judgeSaturation tells of the counters that have stopped at their maximum, and so can show no growth until they are cleared.
func (l *link) judgeSaturation(p *fabric.Port, h history) {
	var stopped []plan.Text
	add := func(counter namedCounter) {
		if now := h.highest(counter.of); hasStopped(now) {
			stopped = append(stopped, counter.totalText(now))
		}
	}
	for _, counter := range errorCounters {
		add(counter)
	}
	for _, counter := range lossCounters {
		add(counter.namedCounter)
	}
	add(namedCounter{"link-down", linkDowns})
	if len(stopped) > 0 {
		l.needsSoak = true
		l.note(report.KindSaturated, report.Warning, p, message.New("link.saturated", "port", p.Text(), "errors", stopped), remedy{})
	}
}

// hasStopped leaves out a count that is "at least" because it comes from a short list of events, which nobody can clear.
func hasStopped(c snapshot.Counter) bool { return c.Saturated && c.Bits < 64 }
