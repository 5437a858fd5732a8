package health

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

func (l *link) judgeBER() applicability {
	known := false
	for i, p := range l.ends {
		l.judgeDiagnosis(p)
		key := "read"
		ber, ok := worstBER(p)
		known = known || ok
		if !ok {
			key, ber = "at-least", leastBER(p, l.histories[i])
		}
		if ber < l.limits.PreFECBERWarn && ber < l.limits.PreFECBERFail {
			continue
		}
		severity, limit := report.Warning, l.limits.PreFECBERWarn
		if ber >= l.limits.PreFECBERFail {
			severity, limit = report.Error, l.limits.PreFECBERFail
		}
		text := message.New("link.ber-"+key, "port", p.Text(), "ber", compact(ber), "limit", compact(limit))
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
	// A leg counts its lanes' BER from its own first lane, and their light from the cage's.
	if o == nil || len(l.cages.lanesOf(p).lanes) != len(o.Lanes) {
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

// leastBER is for a port that gives no BER. Each codeword that FEC corrected held at least one wrong bit.
func leastBER(p *fabric.Port, h history) float64 {
	g := h.growth(func(c *snapshot.Counters) snapshot.Counter { return c.FECCorrected })
	if !g.timed || g.interval < time.Minute || p.Facts.SpeedMbps == 0 {
		return 0
	}
	return g.perSecond() / (float64(p.Facts.SpeedMbps) * 1e6)
}

// judgeDiagnosis passes on what the firmware finds wrong with a link that is up, such as "Bad signal integrity".
func (l *link) judgeDiagnosis(p *fabric.Port) {
	if diagnosis := p.Detail().Diagnosis; diagnosis != nil && *diagnosis != "" {
		text := message.New("link.diagnosis", "port", p.Text(), "diagnosis", *diagnosis)
		l.note(report.KindSignal, l.failsAcceptance(), p, text, l.signalRemedy(p))
	}
}
