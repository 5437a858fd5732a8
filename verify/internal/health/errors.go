package health

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// namedCounter is a counter, and its name in the catalogue.
type namedCounter struct {
	name string
	of   counterOf
}

func (c namedCounter) newText(count uint64, atLeast bool) plan.Text {
	return message.New("link.new-"+c.name, "amount", countText(count, atLeast), "count", count)
}

func (c namedCounter) totalText(now snapshot.Counter) plan.Text {
	return message.New("link.total-"+c.name, "amount", countText(now.Value, now.Saturated), "count", now.Value)
}

// errorCounters are the physical errors. A port's total of receive errors stands in where it gives no CRC errors.
var errorCounters = []namedCounter{
	{"crc", func(c *snapshot.Counters) snapshot.Counter { return c.CRCErrors }},
	{"symbol", func(c *snapshot.Counters) snapshot.Counter { return c.SymbolErrors }},
	{"uncorrectable", func(c *snapshot.Counters) snapshot.Counter { return c.FECUncorrectable }},
	{"recovery", func(c *snapshot.Counters) snapshot.Counter { return c.Recoveries }},
	{"integrity", func(c *snapshot.Counters) snapshot.Counter { return c.IntegrityErrors }},
	{"receive", func(c *snapshot.Counters) snapshot.Counter {
		if c.CRCErrors.Known() {
			return snapshot.Counter{}
		}
		return c.RxErrors
	}},
}

// judgeErrors does not count a link as judged while one of its error counters has stopped, since that one cannot fail it.
func (l *link) judgeErrors() applicability {
	known, stopped := false, false
	for i, p := range l.ends {
		h := l.histories[i]
		if len(h.now) == 0 {
			continue
		}
		found := len(l.symptoms)
		known = l.judgeErrorsAt(p, h) || known
		stopped = stopped || h.hasStoppedErrors()
		if !slices.ContainsFunc(l.symptoms[found:], func(s symptom) bool { return s.severity == report.Error }) {
			l.judgeLosses(p, h)
		}
		l.judgeHistogram(p, h)
		l.judgeSaturation(p, h)
	}
	return judgedIf(known && !stopped)
}

func (h history) hasStoppedErrors() bool {
	return slices.ContainsFunc(errorCounters, func(c namedCounter) bool { return hasStopped(h.highest(c.of)) })
}

// errorsOfARestart is how many errors a link may count while it goes down and trains again.
const errorsOfARestart = 100

func (l *link) judgeErrorsAt(p *fabric.Port, h history) (known bool) {
	var (
		grown, reset, old []plan.Text
		longest, across   growth
		most              uint64
		hasCRC            bool
		inSoak            bool
	)
	for _, counter := range errorCounters {
		now := h.highest(counter.of)
		if !now.Known() || counter.name == "receive" && hasCRC {
			continue
		}
		known, hasCRC = true, hasCRC || counter.name == "crc"
		soak, since := h.growths(counter.of)
		if soak.floor > since.floor {
			since = soak
		}
		switch g := h.growth(counter.of); {
		case g.known && g.count > l.limits.NewErrors:
			grown = append(grown, counter.newText(g.count, g.atLeast))
			most = max(most, g.count)
			inSoak = inSoak || soak.count > l.limits.NewErrors
			if g.interval >= longest.interval {
				longest = g
			}
		case !g.known && since.floor > max(l.limits.NewErrors, errorsOfARestart):
			reset = append(reset, counter.newText(since.floor, true))
			across = since
		case !g.known && now.Value > l.limits.NewErrors && !l.growthOnly && !hasStopped(now):
			old = append(old, counter.totalText(now))
		}
	}
	if len(grown)+len(reset)+len(old) == 0 {
		return known
	}
	oneRestartExplains := !inSoak && most <= errorsOfARestart && l.restartedWithin(longest.interval)
	switch {
	case len(grown) > 0 && !inSoak && wasReplugged(p):
		text := message.New("link.errors-replugged", "port", p.Text(), "errors", grown, "period", longest.period())
		l.note(report.KindErrors, report.Warning, p, text, remedy{})
	case len(grown) > 0 && (oneRestartExplains || l.areErrorsOfRestarts(most)):
		if !l.growthOnly {
			text := message.New("link.errors-restarted", "port", p.Text(), "errors", grown, "period", longest.period())
			l.note(report.KindErrors, report.Warning, p, text, remedy{})
		}
	case len(grown) > 0:
		text := message.New("link.errors", "port", p.Text(), "errors", grown, "period", longest.period(), "limit", l.limits.NewErrors)
		l.note(report.KindErrors, report.Error, p, text, l.signalRemedy(p))
		return known
	case len(reset) > 0:
		text := message.New("link.errors-reset", "port", p.Text(), "errors", reset, "period", across.period())
		l.note(report.KindErrors, report.Warning, p, text, remedy{})
	default:
		l.note(report.KindErrors, report.Warning, p, message.New("link.errors-once", "port", p.Text(), "errors", old), remedy{})
	}
	l.needsSoak = true
	return known
}

// wasReplugged reports whether the baseline shows the port down, joined elsewhere, or with another module or box.
// Plugging makes errors and flaps of its own, and older ones were another cable's.
func wasReplugged(p *fabric.Port) bool {
	was := p.Before
	if was == nil {
		return false
	}
	if was.IsDown() || p.Peer != nil && was.Peer != nil && !p.Peer.MayHaveBeen(was.Peer) {
		return true
	}
	isNew := func(p *fabric.Port) bool { return hasNewModule(p) || hasNewSerial(p.Device) }
	return isNew(p) || p.Peer != nil && isNew(p.Peer)
}

func hasNewSerial(d *fabric.Device) bool {
	return d.Before != nil && d.System.Serial != "" && d.Before.System.Serial != "" && d.System.Serial != d.Before.System.Serial
}

func hasNewModule(p *fabric.Port) bool {
	return p.Before != nil && serialOf(p) != "" && serialOf(p.Before) != "" && serialOf(p) != serialOf(p.Before)
}

// signalRemedy is for errors whose cause nothing else shows. Copper has no connector to clean.
func (l *link) signalRemedy(p *fabric.Port) remedy {
	if media := l.media(); media == snapshot.DAC || media == snapshot.AOC || media == snapshot.Twisted {
		return remedy{action: replaceCable, at: p}
	}
	return remedy{action: cleanOrReplace, at: p}
}

// judgeHistogram warns of codewords that needed nearly all the correction that FEC can give.
func (l *link) judgeHistogram(p *fabric.Port, h history) {
	bin := l.limits.FECHistogramBin
	tail := func(c *snapshot.Counters) snapshot.Counter {
		if len(c.FECHistogram) <= bin {
			return snapshot.Counter{}
		}
		sum := snapshot.Counter{Bits: 64}
		for _, count := range c.FECHistogram[bin:] {
			sum.Value += count
		}
		return sum
	}
	g := h.growth(tail)
	if total := h.highest(tail).Value; !g.known && total > 0 && !l.growthOnly {
		text := message.New("link.histogram-once", "port", p.Text(), "count", total, "bin", bin)
		l.note(report.KindErrors, report.Warning, p, text, remedy{})
	}
	if g.count > 0 {
		text := message.New("link.histogram", "port", p.Text(), "count", g.count, "bin", bin, "period", g.period())
		l.note(report.KindErrors, report.Warning, p, text, l.signalRemedy(p))
	}
}

// judgeTraffic finds nothing. It says whether a lack of new errors means anything: an idle link shows none.
func (l *link) judgeTraffic() applicability {
	if l.needsSoak {
		return lackedFacts
	}
	for _, h := range l.histories {
		if len(h.now) == 0 {
			continue
		}
		rx, tx := h.growth(rxBytes), h.growth(txBytes)
		if !rx.known && !tx.known || rx.count+tx.count < l.limits.TrafficBytes {
			continue
		}
		for _, counter := range errorCounters {
			if h.growth(counter.of).known {
				return judged
			}
		}
	}
	return lackedFacts
}

// A count of bytes in 32 bits wraps in under a second on a fast link, so its growth tells nothing.
func wideOnly(c snapshot.Counter) snapshot.Counter {
	if c.Bits <= 32 && !c.Saturated {
		return snapshot.Counter{}
	}
	return c
}

func rxBytes(c *snapshot.Counters) snapshot.Counter { return wideOnly(c.RxBytes) }

func txBytes(c *snapshot.Counters) snapshot.Counter { return wideOnly(c.TxBytes) }
