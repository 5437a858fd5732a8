package health

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// flapsOfAReboot is how often a link may go down while the device at one end restarts.
const flapsOfAReboot = 3

func (l *link) judgeFlaps() applicability {
	worst, at := mostFlaps(l.ends, l.histories)
	if at == nil {
		return lackedFacts
	}
	byReboot := worst.count <= flapsOfAReboot && l.restartedWithin(worst.interval)
	if worst.count == 0 || !worst.soak && (byReboot || wasReplugged(at)) {
		return judged
	}
	severity := report.Warning
	if days := max(worst.interval.Hours()/24, 1); worst.soak || float64(worst.count) >= l.limits.FlapsPerDay*days {
		severity = report.Error
	}
	limit := message.New("link.flaps-a-day", "limit", compact(l.limits.FlapsPerDay))
	if worst.soak {
		limit = message.New("link.flaps-in-soak")
	}
	text := message.New("link.flaps", "port", at.Text(),
		"amount", countText(worst.count, worst.atLeast), "count", worst.count, "period", worst.period(), "limit", limit)
	cure := remedy{action: reseat, at: at}
	if r := l.restart(); r != nil && r.explains(worst.count) {
		cure = remedy{action: findRestarts, at: l.cable.A}
		if l.cable.A.Device != r.device {
			cure.at = l.cable.Z
		}
	}
	l.note(report.KindFlapping, severity, at, text, cure)
	return judged
}

// mostFlaps is the count of the end of a link that counted most. The end is nil if neither counted.
func mostFlaps(ends []*fabric.Port, histories []history) (worst growth, at *fabric.Port) {
	for i, p := range ends {
		h := histories[i]
		if len(h.now) == 0 {
			continue
		}
		if g := flapsOf(p, h); g.known && (at == nil || g.count > worst.count) {
			worst, at = g, p
		}
	}
	return worst, at
}

func (l *link) restartedWithin(interval time.Duration) bool {
	if l.cable == nil {
		return false
	}
	return fabric.StartedWithin(l.cable.A.Device.System, interval) || fabric.StartedWithin(l.cable.Z.Device.System, interval)
}

func linkDowns(c *snapshot.Counters) snapshot.Counter { return c.LinkDowns }

// flapsOf is how often the link went down: in the soak if it did then, else since the baseline.
func flapsOf(p *fabric.Port, h history) growth {
	soak, since := h.growths(linkDowns)
	if !soak.known && !since.known && since.floor == 0 {
		soak, since = h.growths(func(c *snapshot.Counters) snapshot.Counter { return c.Transitions })
		// A lone transition is the link coming up.
		soak.count, since.count, since.floor = soak.count/2, since.count/2, since.floor/2
	}
	// A counter that was cleared still shows the flaps that came after.
	if !since.known && since.floor > flapsOfAReboot {
		since.known, since.count, since.atLeast = true, since.floor, true
	}
	if !soak.known && !since.known {
		soak = changeInSoak(p, h)
	}
	// Two readings that are days apart are no soak, even in one snapshot.
	soak.soak = soak.known && soak.interval <= 24*time.Hour
	if soak.count > 0 || !since.known {
		return soak
	}
	return since
}

// changeInSoak is for sources that count no flaps, such as SNMP, and tell only when the link last changed.
func changeInSoak(p *fabric.Port, h history) growth {
	age, last := p.Detail().LastChangeSeconds, h.now[len(h.now)-1]
	first := slices.IndexFunc(h.now, func(s fabric.Sample) bool { return s.Reading.Source.Kind == last.Reading.Source.Kind })
	if age == nil || !areApart(h.now[first].Reading, last.Reading) {
		return growth{}
	}
	g := growth{known: true, atLeast: true, interval: last.Reading.Time.Sub(h.now[first].Reading.Time)}
	if fabric.StartedWithin(last.Reading.System, g.interval) {
		return growth{}
	}
	// Agents round the time of the last change, and poll for it.
	const slackSeconds = 5
	if *age+slackSeconds < int64(g.interval.Seconds()) {
		g.count = 1
	}
	return g
}
