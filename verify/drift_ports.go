package verify

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// portChanges gives what differs on links that have stayed in place: one finding for each link and kind.
func (c *comparison) portChanges() []report.Finding {
	var findings []report.Finding
	for l := range c.f.eachLink {
		for _, p := range l.ends {
			if p.before != nil && p.before.facts != nil && !c.recabled[p] {
				l.compareSettings(p)
				l.compareOptic(p)
			}
		}
		findings = append(findings, l.findings()...)
	}
	return findings
}

func (l *link) compareSettings(p *port) {
	now, was := p.facts, p.before.facts
	changed := func(what, old, current string) plan.Text {
		return message.New("drift.setting", "port", p.text(), "what", what, "was", old, "now", current)
	}
	hasSpeed := slices.ContainsFunc(l.symptoms, func(s symptom) bool { return s.kind == "slowed" || s.kind == "faster" })
	if now.SpeedMbps > 0 && was.SpeedMbps > 0 && !p.before.isDown() && !hasSpeed {
		text := func() plan.Text {
			return message.New("link.speed-before", "port", p.text(), "speed", gigabits(now.SpeedMbps), "before", gigabits(was.SpeedMbps))
		}
		if isSlower(now.SpeedMbps, was.SpeedMbps) {
			l.note("slowed", report.Error, p, text(), remedy{})
		} else if isSlower(was.SpeedMbps, now.SpeedMbps) {
			l.note("faster", report.Warning, p, text(), remedy{})
		}
	}
	if unlikeFEC(now.FEC, was.FEC) && !p.before.isDown() {
		l.note("fec-changed", report.Warning, p, changed("FEC", fecName(was.FEC), fecName(now.FEC)), remedy{})
	}
	if now.MTU > 0 && was.MTU > 0 && now.MTU != was.MTU && p.payload() != p.before.payload() {
		l.note("mtu-changed", report.Warning, p, changed("MTU", strconv.Itoa(was.MTU), strconv.Itoa(now.MTU)), remedy{})
	}
}

func (l *link) compareOptic(p *port) {
	now, was := p.optic(), p.before.optic()
	if now == nil || was == nil {
		return
	}
	if p.hasNewModule() {
		l.note("optic-swapped", report.Warning, p, message.New("drift.optic", "port", p.text(), "was", was.Serial, "now", now.Serial), remedy{})
		return
	}
	if p.wasReplugged() {
		return
	}
	worst, at := 0.0, 0
	for i := range min(len(now.Lanes), len(was.Lanes)) {
		if hasLight(now.Lanes[i].RxMW) && hasLight(was.Lanes[i].RxMW) {
			if loss := dBm(*was.Lanes[i].RxMW) - dBm(*now.Lanes[i].RxMW); loss > worst {
				worst, at = loss, i
			}
		}
	}
	if worst >= l.limits.RxFadeDB {
		text := message.New("drift.fading", "port", p.text(), "loss", oneDecimal(worst), "lane", at+1, "power", oneDecimal(dBm(*now.Lanes[at].RxMW)))
		l.note("fading", report.Warning, p, text, remedy{action: clean, at: p})
	}
}

// travellingFaults finds a module or cable that has moved from a link in trouble to one that was sound and is now in trouble.
func (c *comparison) travellingFaults() []report.Finding {
	var moved []*port
	for p := range c.f.eachPort {
		if p.before != nil && p.serial() != "" && p.serial() != p.before.serial() && p.isWatched() {
			moved = append(moved, p)
		}
	}
	if len(moved) == 0 {
		return nil
	}
	homes := map[string]*port{}
	for was := range c.f.baseline.eachPort {
		homes[was.serial()] = was
	}
	var findings []report.Finding
	told, probe := map[string]bool{}, c.f.newLink()
	for _, p := range moved {
		home := homes[p.serial()]
		if home == nil || told[p.serial()] || !probe.isTroubled(home, false) || !probe.isTroubled(p, true) ||
			p.before.peer != home && probe.isTroubled(p.before, false) {
			continue
		}
		told[p.serial()] = true
		text := message.New("drift.faulty-part", "serial", p.serial(), "was", home.text(), "now", p.text())
		finding := portFinding("faulty-part", report.Error, p, text)
		if p.cable != nil {
			finding.Cables = indexes(p.cable)
		}
		findings = append(findings, finding)
	}
	return findings
}

// isTroubled reports whether either end of a port's link shows a poor signal. A bad transmitter shows at the far end.
func (l *link) isTroubled(p *port, byGrowth bool) bool {
	ends := []*port{p}
	if p.peer != nil {
		ends = append(ends, p.peer)
	}
	l.reset(p.cable, ends...)
	l.growthOnly = byGrowth
	l.judgeErrors()
	l.judgeBER()
	l.judgeOptics()
	return len(l.symptoms) > 0
}
