package health

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Changes gives what differs on links that have stayed in place: one finding for each link and kind.
func Changes(f *fabric.Fabric, recabled map[*fabric.Port]bool) []report.Finding {
	var findings []report.Finding
	for l := range linksOf(f) {
		for _, p := range l.ends {
			if p.Before != nil && p.Before.Facts != nil && !recabled[p] {
				l.compareSettings(p)
				l.compareOptic(p)
			}
		}
		findings = append(findings, l.findings()...)
	}
	return findings
}

func (l *link) compareSettings(p *fabric.Port) {
	now, was := p.Facts, p.Before.Facts
	changed := func(what, old, current string) plan.Text {
		return message.New("drift.setting", "port", p.Text(), "what", what, "was", old, "now", current)
	}
	hasSpeed := slices.ContainsFunc(l.symptoms, func(s symptom) bool {
		return s.kind == report.KindSlowed || s.kind == report.KindFaster
	})
	if now.SpeedMbps > 0 && was.SpeedMbps > 0 && !p.Before.IsDown() && !hasSpeed {
		text := func() plan.Text {
			return message.New("link.speed-before", "port", p.Text(),
				"speed", words.Gigabits(now.SpeedMbps), "before", words.Gigabits(was.SpeedMbps))
		}
		if isSlower(now.SpeedMbps, was.SpeedMbps) {
			l.note(report.KindSlowed, report.Error, p, text(), remedy{})
		} else if isSlower(was.SpeedMbps, now.SpeedMbps) {
			l.note(report.KindFaster, report.Warning, p, text(), remedy{})
		}
	}
	if fabric.UnlikeFEC(now.FEC, was.FEC) && !p.Before.IsDown() {
		l.note(report.KindFECChanged, report.Warning, p, changed("FEC", words.FECName(was.FEC), words.FECName(now.FEC)), remedy{})
	}
	if now.MTU > 0 && was.MTU > 0 && now.MTU != was.MTU && payloadOf(p) != payloadOf(p.Before) {
		l.note(report.KindMTUChanged, report.Warning, p, changed("MTU", strconv.Itoa(was.MTU), strconv.Itoa(now.MTU)), remedy{})
	}
}

func (l *link) compareOptic(p *fabric.Port) {
	if hasNewModule(p) {
		text := message.New("drift.optic", "port", p.Text(), "was", serialOf(p.Before), "now", serialOf(p))
		l.note(report.KindOpticSwapped, report.Warning, p, text, remedy{})
	}
}

// TravellingFaults finds a module or cable that has moved from a link in trouble to one that was sound and is now in trouble.
func TravellingFaults(f *fabric.Fabric) []report.Finding {
	var moved []*fabric.Port
	for p := range f.EachPort {
		if p.Before != nil && serialOf(p) != "" && serialOf(p) != serialOf(p.Before) && p.InScope() {
			moved = append(moved, p)
		}
	}
	if len(moved) == 0 {
		return nil
	}
	homes := map[string]*fabric.Port{}
	for was := range f.Baseline.EachPort {
		homes[serialOf(was)] = was
	}
	var findings []report.Finding
	told, probe := map[string]bool{}, newLink(f)
	for _, p := range moved {
		home := homes[serialOf(p)]
		if home == nil || told[serialOf(p)] {
			continue
		}
		troubleMoved := probe.isTroubled(home, false) && probe.isTroubled(p, true)
		// A link that was in trouble before the part came proves nothing about the part.
		if !troubleMoved || p.Before.Peer != home && probe.isTroubled(p.Before, false) {
			continue
		}
		told[serialOf(p)] = true
		text := message.New("drift.faulty-part", "serial", serialOf(p), "was", home.Text(), "now", p.Text())
		finding := check.PortFinding(report.KindFaultyPart, report.Error, p, text)
		if p.Cable != nil {
			finding.Cables = fabric.Indexes(p.Cable)
		}
		findings = append(findings, finding)
	}
	return findings
}

// isTroubled reports whether either end of a port's link shows a poor signal. A bad transmitter shows at the far end.
func (l *link) isTroubled(p *fabric.Port, byGrowth bool) bool {
	ends := []*fabric.Port{p}
	if p.Peer != nil {
		ends = append(ends, p.Peer)
	}
	l.reset(p.Cable, ends...)
	l.growthOnly = byGrowth
	l.judgeErrors()
	l.judgeBER()
	l.judgeOptics()
	isOfSignal := func(s symptom) bool { return s.kind != report.KindDiscards && s.kind != report.KindSaturated }
	return slices.ContainsFunc(l.symptoms, isOfSignal)
}
