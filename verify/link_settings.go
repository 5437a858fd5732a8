package verify

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

func (l *link) judgeFEC() applicability {
	if l.cable == nil || l.media() == snapshot.Twisted {
		return notApplicable
	}
	planned, known, faulty := l.row().FEC, false, false
	for _, p := range l.ends {
		known = known || p.facts.FEC != ""
		if unlikeFEC(p.facts.FEC, planned) {
			text := message.New("link.fec-plan", "port", p.text(), "fec", fecName(p.facts.FEC), "planned", fecName(planned))
			l.note("fec", report.Error, p, text, remedy{setFEC, p, fecName(planned)})
			faulty = true
		}
	}
	if odd, far, ok := l.pair(); ok && !faulty && unlikeFEC(odd.facts.FEC, far.facts.FEC) {
		if far.facts.FEC == plan.FECOff {
			odd, far = far, odd
		}
		text := unlike(odd, far, "FEC "+fecName(odd.facts.FEC), "FEC "+fecName(far.facts.FEC))
		l.note("fec", report.Error, odd, text, remedy{setFEC, odd, fecName(far.facts.FEC)})
	}
	// Links of 10G and less use no FEC, and their ports state none.
	if speed := readSpeed(l.cable.a, l.cable.z); !known && speed > 0 && speed <= 10_000 && planned == "" {
		return notApplicable
	}
	return judgedIf(known)
}

func fecName(fec plan.FEC) string {
	if fec == plan.FECOff {
		return string(fec)
	}
	return strings.ToUpper(string(fec))
}

const (
	// mostHeaderBytes is an Ethernet header, two VLAN tags and the checksum.
	mostHeaderBytes = 26
	// jumboMTU is the least that counts as jumbo frames. Switches are commonly set above it, each to its own maximum.
	jumboMTU = 9000
)

// payload is the port's MTU without the header that its platform counts. It is too large where that is unknown.
func (p *port) payload() int {
	if p.facts == nil || p.facts.MTU == 0 {
		return 0
	}
	if p.facts.MTUHeaderBytes == nil {
		return p.facts.MTU
	}
	return p.facts.MTU - *p.facts.MTUHeaderBytes
}

// judgeMTU leaves InfiniBand out, where a host states the MTU of IP over the link and a switch that of the link.
func (l *link) judgeMTU() applicability {
	if l.cable == nil || l.isInfiniBand() {
		return notApplicable
	}
	planned, known, faulty := l.row().MTU, false, false
	for _, p := range l.ends {
		if planned == 0 || p.facts.MTU == 0 {
			continue
		}
		known = true
		// People write a switch's own maximum in a plan, header and all, and those differ by a few bytes.
		short := planned - p.facts.MTU
		if short > mostHeaderBytes || short > 0 && p.payload() <= jumboMTU {
			text := message.New("link.mtu-plan", "port", p.text(), "mtu", p.facts.MTU, "planned", planned)
			l.note("mtu", report.Error, p, text, remedy{setMTU, p, strconv.Itoa(planned + p.facts.MTU - p.payload())})
			faulty = true
		} else if p.dev.role == plan.Host && p.payload() > planned+mostHeaderBytes {
			text := message.New("link.mtu-plan", "port", p.text(), "mtu", p.facts.MTU, "planned", planned)
			l.note("mtu", report.Warning, p, text, remedy{})
		}
	}
	lower, upper, ok := l.pair()
	if ok = ok && lower.payload() > 0 && upper.payload() > 0; ok && !faulty {
		l.compareMTU(lower, upper)
	}
	return judgedIf(known || ok)
}

var farMTUFact = peerFact{"far-mtu", func(p *port) string {
	if mtu := p.cable.other(p).payload(); mtu > 0 {
		return strconv.Itoa(mtu)
	}
	return ""
}}

// compareMTU knows that a switch which takes larger frames than its host sends is as it should be.
func (l *link) compareMTU(lower, upper *port) {
	small, large := lower, upper
	if small.payload() > large.payload() {
		small, large = large, small
	}
	gap, wanted := large.payload()-small.payload(), large.payload()
	toHost := lower.dev.tier() == 0 && upper.dev.tier() > 0
	severity := report.Error
	switch {
	case gap == 0 || gap <= mostHeaderBytes && (large.facts.MTUHeaderBytes == nil || !toHost):
		return
	case toHost && small == lower:
		usual, _ := strconv.Atoi(l.peers.usual(upper, farMTUFact))
		switch {
		case l.row().MTU > 0 || usual > 0 && usual <= small.payload() || usual == 0 && small.payload() >= jumboMTU:
			return
		case usual == 0:
			severity = report.Warning
		default:
			wanted = usual
		}
	case !toHost && small.payload() >= jumboMTU:
		severity = report.Warning
	}
	text := unlike(small, large, "MTU "+strconv.Itoa(small.facts.MTU), "MTU "+strconv.Itoa(large.facts.MTU))
	if small.facts.MTU >= large.facts.MTU {
		text = message.New("link.mtu-header", "port", small.text(), "mtu", small.facts.MTU, "payload", small.payload(), "far", large.text(), "needed", wanted)
	}
	l.note("mtu", severity, small, text, remedy{setMTU, small, strconv.Itoa(wanted + small.facts.MTU - small.payload())})
}

func (l *link) judgeLAG() applicability {
	result := notApplicable
	for _, p := range l.ends {
		now := p.detail()
		switch {
		case now.LAG != "" && now.LAGActive == nil:
			result = min(result, lackedFacts)
		case now.LAG != "":
			if result = min(result, judged); !*now.LAGActive {
				l.note("lag", report.Warning, p, message.New("link.lag-idle", "port", p.text(), "lag", now.LAG), remedy{action: rejoinLAG, at: p})
			}
		case p.before != nil && p.before.detail().LAG != "" && p.dev.listsLAGs():
			result = min(result, judged)
			l.note("lag", report.Warning, p, message.New("link.lag-left", "port", p.text(), "lag", p.before.detail().LAG), remedy{action: rejoinLAG, at: p})
		}
	}
	return result
}

// listsLAGs tells a port that is in no LAG from a source that does not give them.
func (d *device) listsLAGs() bool {
	return slices.ContainsFunc(d.ports, func(p *port) bool { return p.detail().LAG != "" })
}

// losslessFeatures are the settings that RoCE needs alike on every port of a path.
var losslessFeatures = []struct {
	peerFact
	action action
}{
	{peerFact{"pfc", func(p *port) string { return featureText(p.detail().PFC) }}, setPFC},
	{peerFact{"ecn", func(p *port) string { return featureText(p.detail().ECN) }}, setECN},
}

func featureText(f *snapshot.Feature) string {
	switch {
	case f == nil:
		return ""
	case !f.On:
		return "off"
	case len(f.Priorities) == 0:
		return "on"
	}
	return "on " + fmt.Sprint(slices.Sorted(slices.Values(f.Priorities)))
}

// unlikeFeatures takes "on" to agree with "on" for certain priorities, since some sources list none.
func unlikeFeatures(a, b string) bool {
	return a != "" && b != "" && !strings.HasPrefix(a, b) && !strings.HasPrefix(b, a)
}

func (l *link) judgeLossless() applicability {
	if l.cable == nil || l.isInfiniBand() {
		return notApplicable
	}
	known := false
	for _, feature := range losslessFeatures {
		found := len(l.symptoms)
		for _, p := range l.ends {
			own := feature.read(p)
			if own == "" {
				continue
			}
			known = true
			if usual := l.peers.usual(p, feature.peerFact); unlikeFeatures(own, usual) {
				text := message.New("link.feature-peers", "port", p.text(), "feature", strings.ToUpper(feature.name), "own", own, "usual", usual)
				l.note(feature.name, report.Warning, p, text, remedy{action: feature.action, at: p})
			}
		}
		// A NIC commonly has ECN on for every priority, and its switch for the lossless one alone.
		if odd, far, ok := l.pair(); ok && len(l.symptoms) == found {
			if feature.read(far) == "off" {
				odd, far = far, odd
			}
			own, other := feature.read(odd), feature.read(far)
			if unlikeFeatures(own, other) && (feature.action == setPFC || own == "off" || other == "off") {
				name := strings.ToUpper(feature.name) + " "
				l.note(feature.name, report.Warning, odd, unlike(odd, far, name+own, name+other), remedy{action: feature.action, at: odd})
			}
		}
	}
	return judgedIf(known)
}
