package health

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// errorCounters are the physical errors. A port's total of receive errors stands in where it gives none of the others.
var errorCounters = []struct {
	name string
	of   counterOf
}{
	{"crc", func(c *snapshot.Counters) snapshot.Counter { return c.CRCErrors }},
	{"symbol", func(c *snapshot.Counters) snapshot.Counter { return c.SymbolErrors }},
	{"uncorrectable", func(c *snapshot.Counters) snapshot.Counter { return c.FECUncorrectable }},
	{"recovery", func(c *snapshot.Counters) snapshot.Counter { return c.Recoveries }},
	{"receive", func(c *snapshot.Counters) snapshot.Counter {
		if c.CRCErrors.Known() {
			return snapshot.Counter{}
		}
		return c.RxErrors
	}},
}

func (l *link) judgeErrors() applicability {
	known := false
	for i, p := range l.ends {
		if len(l.histories[i].now) > 0 {
			known = l.judgeErrorsAt(p, l.histories[i]) || known
			l.judgeHistogram(p, l.histories[i])
		}
	}
	return judgedIf(known)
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
		last, ok := h.latest(counter.of)
		if !ok || counter.name == "receive" && hasCRC {
			continue
		}
		known, hasCRC = true, hasCRC || counter.name == "crc"
		soak, since := h.growths(counter.of)
		if soak.floor > since.floor {
			since = soak
		}
		switch g, now := h.growth(counter.of), counter.of(last.Counters); {
		case g.known && g.count > l.limits.NewErrors:
			grown = append(grown, message.New("link.new-"+counter.name,
				"amount", countText(g.count, g.atLeast), "count", g.count))
			most = max(most, g.count)
			inSoak = inSoak || soak.count > l.limits.NewErrors
			if g.interval >= longest.interval {
				longest = g
			}
		case !g.known && since.floor > max(l.limits.NewErrors, errorsOfARestart):
			reset = append(reset, message.New("link.new-"+counter.name,
				"amount", countText(since.floor, true), "count", since.floor))
			across = since
		case !g.known && now.Value > l.limits.NewErrors && !l.growthOnly:
			old = append(old, message.New("link.total-"+counter.name,
				"amount", countText(now.Value, now.Saturated), "count", now.Value))
		}
	}
	switch {
	case len(grown) > 0 && !inSoak && wasReplugged(p):
		text := message.New("link.errors-replugged", "port", p.Text(), "errors", grown, "period", longest.period())
		l.note(report.KindErrors, report.Warning, p, text, remedy{})
	case len(grown) > 0 && !inSoak && most <= errorsOfARestart && l.restartedWithin(longest.interval):
		if !l.growthOnly {
			text := message.New("link.errors-restarted", "port", p.Text(), "errors", grown, "period", longest.period())
			l.note(report.KindErrors, report.Warning, p, text, remedy{})
		}
	case len(grown) > 0:
		text := message.New("link.errors", "port", p.Text(), "errors", grown, "period", longest.period())
		l.note(report.KindErrors, report.Error, p, text, l.signalRemedy(p))
	case len(reset) > 0:
		text := message.New("link.errors-reset", "port", p.Text(), "errors", reset, "period", across.period())
		l.note(report.KindErrors, report.Warning, p, text, remedy{})
	case len(old) > 0:
		l.note(report.KindErrors, report.Warning, p, message.New("link.errors-once", "port", p.Text(), "errors", old), remedy{})
	}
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
	g := h.growth(func(c *snapshot.Counters) snapshot.Counter {
		if len(c.FECHistogram) <= bin {
			return snapshot.Counter{}
		}
		sum := snapshot.Counter{Bits: 64}
		for _, count := range c.FECHistogram[bin:] {
			sum.Value += count
		}
		return sum
	})
	if g.count > 0 {
		text := message.New("link.histogram", "port", p.Text(), "count", g.count, "bin", bin, "period", g.period())
		l.note(report.KindErrors, report.Warning, p, text, l.signalRemedy(p))
	}
}

func (l *link) judgeBER() applicability {
	known := false
	for _, p := range l.ends {
		ber, ok := worstBER(p)
		known = known || ok
		if ber < l.limits.PreFECBERWarn && ber < l.limits.PreFECBERFail {
			continue
		}
		severity, limit := report.Warning, l.limits.PreFECBERWarn
		if ber >= l.limits.PreFECBERFail {
			severity, limit = report.Error, l.limits.PreFECBERFail
		}
		text := message.New("link.ber", "port", p.Text(), "ber", compact(ber), "limit", compact(limit))
		cure := l.signalRemedy(p)
		if lane := l.dirtyLane(p); lane > 0 {
			text = words.Sentences(text, message.New("link.dirty-lane", "lane", lane))
			cure = remedy{action: clean, at: p}
		}
		l.note(report.KindBER, severity, p, text, cure)
	}
	return judgedIf(known)
}

// worstBER leaves out ratios that no link which is up can have. Idle and unused lanes report those.
func worstBER(p *fabric.Port) (worst float64, known bool) {
	const noLink = 0.1
	take := func(ber *float64) {
		if ber != nil && *ber < noLink {
			worst, known = max(worst, *ber), true
		}
	}
	if p.Facts.Counters != nil {
		take(p.Facts.Counters.PreFECBER)
	}
	if o := p.Optic(); o != nil {
		for _, lane := range o.Lanes {
			take(lane.PreFECBER)
		}
	}
	return worst, known
}

// dirtyLane is the one lane, counted from 1, that has a high BER and is also weaker than all the others.
// It is 0 where there is none.
func (l *link) dirtyLane(p *fabric.Port) int {
	o := p.Optic()
	if o == nil {
		return 0
	}
	isNoisy := func(lane snapshot.Lane) bool {
		return lane.PreFECBER != nil && *lane.PreFECBER >= l.limits.PreFECBERWarn
	}
	at := slices.IndexFunc(o.Lanes, isNoisy)
	if at < 0 || len(o.Lanes) < 2 || !hasLight(o.Lanes[at].RxMW) {
		return 0
	}
	for i, lane := range o.Lanes {
		if i != at && (isNoisy(lane) || hasLight(lane.RxMW) && dBm(*lane.RxMW)-dBm(*o.Lanes[at].RxMW) <= l.limits.LaneSpreadDB) {
			return 0
		}
	}
	return at + 1
}

// judgeTraffic finds nothing. It says whether a lack of new errors means anything: an idle link shows none.
func (l *link) judgeTraffic() applicability {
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
