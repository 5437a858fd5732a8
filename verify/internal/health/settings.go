package health

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

func (l *link) judgeFEC() applicability {
	if l.cable == nil || l.media() == snapshot.Twisted {
		return notApplicable
	}
	planned, known, faulty := l.row().FEC, false, false
	for _, p := range l.ends {
		known = known || p.Facts.FEC != ""
		if fabric.UnlikeFEC(p.Facts.FEC, planned) {
			text := message.New("link.fec-plan", "port", p.Text(),
				"fec", words.FECName(p.Facts.FEC), "planned", words.FECName(planned))
			l.note(report.KindFEC, report.Error, p, text, remedy{setFEC, p, words.FECName(planned)})
			faulty = true
		}
	}
	if odd, far, ok := l.pair(); ok && !faulty && fabric.UnlikeFEC(odd.Facts.FEC, far.Facts.FEC) {
		if far.Facts.FEC == plan.FECOff {
			odd, far = far, odd
		}
		text := fabric.Differ(odd, far, "FEC "+words.FECName(odd.Facts.FEC), "FEC "+words.FECName(far.Facts.FEC))
		l.note(report.KindFEC, report.Error, odd, text, remedy{setFEC, odd, words.FECName(far.Facts.FEC)})
	}
	// Links of 10G and less use no FEC, and their ports state none.
	if speed := fabric.ReadSpeed(l.cable.A, l.cable.Z); !known && speed > 0 && speed <= 10_000 && planned == "" {
		return notApplicable
	}
	return judgedIf(known)
}

const (
	// mostHeaderBytes is an Ethernet header, two VLAN tags and the checksum.
	mostHeaderBytes = 26
	// jumboMTU is the least that counts as jumbo frames. Switches are commonly set above it, each to its own maximum.
	jumboMTU = 9000
)

// payloadOf is the port's MTU without the header that its platform counts. It is too large where that is unknown.
func payloadOf(p *fabric.Port) int {
	if p.Facts == nil || p.Facts.MTU == 0 {
		return 0
	}
	if p.Facts.MTUHeaderBytes == nil {
		return p.Facts.MTU
	}
	return p.Facts.MTU - *p.Facts.MTUHeaderBytes
}

// judgeMTU leaves InfiniBand out, where a host states the MTU of IP over the link and a switch that of the link.
func (l *link) judgeMTU() applicability {
	if l.cable == nil || l.isInfiniBand() {
		return notApplicable
	}
	planned, known, faulty := l.row().MTU, false, false
	for _, p := range l.ends {
		if planned == 0 || p.Facts.MTU == 0 {
			continue
		}
		known = true
		// People write a switch's own maximum in a plan, header and all, and those differ by a few bytes.
		short := planned - p.Facts.MTU
		if short > mostHeaderBytes || short > 0 && payloadOf(p) <= jumboMTU {
			text := message.New("link.mtu-plan", "port", p.Text(), "mtu", p.Facts.MTU, "planned", planned)
			l.note(report.KindMTU, report.Error, p, text, remedy{setMTU, p, strconv.Itoa(planned + p.Facts.MTU - payloadOf(p))})
			faulty = true
		} else if p.Device.Role == plan.Host && payloadOf(p) > planned+mostHeaderBytes {
			text := message.New("link.mtu-plan", "port", p.Text(), "mtu", p.Facts.MTU, "planned", planned)
			l.note(report.KindMTU, report.Warning, p, text, remedy{})
		}
	}
	lower, upper, ok := l.pair()
	ok = ok && payloadOf(lower) > 0 && payloadOf(upper) > 0
	if ok && !faulty {
		l.compareMTU(lower, upper)
	}
	return judgedIf(known || ok)
}

var farMTUFact = peerFact{"far-mtu", func(p *fabric.Port) string {
	if mtu := payloadOf(p.Cable.Other(p)); mtu > 0 {
		return strconv.Itoa(mtu)
	}
	return ""
}}

// compareMTU knows that a switch which takes larger frames than its host sends is as it should be.
func (l *link) compareMTU(lower, upper *fabric.Port) {
	small, large := lower, upper
	if payloadOf(small) > payloadOf(large) {
		small, large = large, small
	}
	gap, wanted := payloadOf(large)-payloadOf(small), payloadOf(large)
	toHost := lower.Device.Tier() == 0 && upper.Device.Tier() > 0
	severity := report.Error
	switch {
	case gap == 0 || gap <= mostHeaderBytes && (large.Facts.MTUHeaderBytes == nil || !toHost):
		return
	case toHost && small == lower:
		usual, _ := strconv.Atoi(l.peers.usual(upper, farMTUFact))
		switch {
		case l.row().MTU > 0: // the plan has judged the host already
			return
		case usual > 0 && usual <= payloadOf(small), usual == 0 && payloadOf(small) >= jumboMTU:
			return
		case usual == 0:
			severity = report.Warning
		default:
			wanted = usual
		}
	case !toHost && payloadOf(small) >= jumboMTU:
		severity = report.Warning
	}
	text := fabric.Differ(small, large, "MTU "+strconv.Itoa(small.Facts.MTU), "MTU "+strconv.Itoa(large.Facts.MTU))
	if small.Facts.MTU >= large.Facts.MTU {
		text = message.New("link.mtu-header", "port", small.Text(),
			"mtu", small.Facts.MTU, "payload", payloadOf(small), "far", large.Text(), "needed", wanted)
	}
	l.note(report.KindMTU, severity, small, text, remedy{
		setMTU, small, strconv.Itoa(wanted + small.Facts.MTU - payloadOf(small)),
	})
}

func (l *link) judgeLAG() applicability {
	result := notApplicable
	for _, p := range l.ends {
		now := p.Detail()
		switch {
		case now.LAG != "" && now.LAGActive == nil:
			result = min(result, lackedFacts)
		case now.LAG != "":
			result = min(result, judged)
			if !*now.LAGActive {
				text := message.New("link.lag-idle", "port", p.Text(), "lag", now.LAG)
				l.note(report.KindLAG, report.Warning, p, text, remedy{action: rejoinLAG, at: p})
			}
		case p.Before != nil && p.Before.Detail().LAG != "" && listsLAGs(p.Device):
			result = min(result, judged)
			l.note(report.KindLAG, report.Warning, p, message.New("link.lag-left",
				"port", p.Text(), "lag", p.Before.Detail().LAG), remedy{action: rejoinLAG, at: p})
		}
	}
	return result
}

// listsLAGs tells a port that is in no LAG from a source that does not give them.
func listsLAGs(d *fabric.Device) bool {
	return slices.ContainsFunc(d.Ports, func(p *fabric.Port) bool { return p.Detail().LAG != "" })
}
