package health

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// compareQoS warns of ends that disagree, in a network for which the site states nothing.
func (l *link) compareQoS(lower, upper *portQoS) {
	if !l.isJoined() {
		l.compareWithPeers(pfcOfPeers, setPFC)
		l.compareWithPeers(ecnOfPeers, setECN)
		return
	}
	// Ends that both have a feature on are right for each other, whatever the other ports have.
	settled := func(a, b *snapshot.Feature) bool { return a != nil && b != nil && (a.On || b.On) }
	if settled(lower.pfc, upper.pfc) {
		l.lossless.comparePFC(lower, upper)
	} else {
		l.compareWithPeers(pfcOfPeers, setPFC)
	}
	if settled(lower.ecn, upper.ecn) {
		l.lossless.compareECN(l.cable, lower, upper)
	} else {
		l.compareWithPeers(ecnOfPeers, setECN)
	}
}

func (c *lossless) comparePFC(lower, upper *portQoS) {
	// A switch may have more lossless priorities than a NIC uses.
	lowerLacks := !lower.pfc.On || !lower.isNIC() && lacks(lower.pfc, upper.pfc)
	odd, far := lower, upper
	switch {
	case lowerLacks && upper.pfc.On:
	case lacks(upper.pfc, lower.pfc):
		odd, far = upper, lower
	default:
		c.compareSorting(lower, upper)
		return
	}
	own, other := featureText(odd.pfc), featureText(far.pfc)
	c.breaks.addDisagreement(odd, "pfc-"+asName.Replace(own), fabric.Differ(odd.Port, far.Port, "PFC "+own, "PFC "+other))
}

// asName makes "on [3 4]" fit for a finding's id.
var asName = strings.NewReplacer(" ", "-", "[", "", "]", "")

// lacks reports whether a feature is off for a priority that the other has it on for.
func lacks(f, other *snapshot.Feature) bool {
	return other.On && !f.On || slices.ContainsFunc(other.Priorities, func(priority int) bool { return !covers(f, priority) })
}

// compareSorting is for ends that agree on PFC. That helps only if some DSCP has the same lossless priority at both.
func (c *lossless) compareSorting(lower, upper *portQoS) {
	if lower.Trust != "" && upper.Trust != "" && lower.Trust != upper.Trust {
		odd, far := lower, upper
		if lower.Trust == snapshot.TrustDSCP {
			odd, far = upper, lower
		}
		text := fabric.Differ(odd.Port, far.Port, "trust "+string(odd.Trust), "trust "+string(far.Trust))
		c.breaks.addDisagreement(odd, "trust-"+string(odd.Trust), text)
		return
	}
	if cmp.Or(lower.Trust, upper.Trust, snapshot.TrustDSCP) != snapshot.TrustDSCP {
		return
	}
	var example plan.Text
	for dscp := range snapshot.DSCPs {
		sent, known := lower.Priorities.Of(dscp)
		if !known || !covers(lower.pfc, sent) {
			continue
		}
		taken, known := upper.Priorities.Of(dscp)
		if !known || taken == sent {
			return
		}
		// NVIDIA's NICs make eight DSCPs lossless, of which RoCE commonly uses this one.
		const commonDSCP = 26
		if example.IsZero() || dscp == commonDSCP {
			example = message.New("lossless.maps-differ", "port", upper.Text(), "far", lower.Text(),
				"dscp", dscp, "taken", taken, "sent", sent)
		}
	}
	if !example.IsZero() {
		c.breaks.addDisagreement(upper, "map", example)
	}
}

// compareECN asks only whether it is on: a NIC commonly has it for every priority, and its switch for one queue.
func (c *lossless) compareECN(cable *fabric.Cable, lower, upper *portQoS) {
	odd, far := lower, upper
	if lower.ecn.On {
		odd, far = upper, lower
	}
	// A NIC has it on from the factory, which says nothing of a network that carries no RoCE.
	if odd.ecn.On || far.isNIC() && !c.computeNetworks()[c.f.NetworkOf(cable)] {
		return
	}
	c.breaks.addDisagreement(odd, "ecn-off", fabric.Differ(odd.Port, far.Port, "ECN off", "ECN "+featureText(far.ecn)))
}

var (
	pfcOfPeers = peerFact{report.KindPFC, func(p *fabric.Port) string { return featureText(p.Detail().PFC) }}
	ecnOfPeers = peerFact{report.KindECN, func(p *fabric.Port) string { return featureText(p.Detail().ECN) }}
)

// compareWithPeers holds each end against the ports like it, where its far end cannot tell whether it is right.
func (l *link) compareWithPeers(feature peerFact, cure action) {
	for _, p := range l.ends {
		own := feature.read(p)
		if own == "" {
			continue
		}
		// "on" agrees with "on" for certain priorities, since some sources list none.
		usual := l.peers.usual(p, feature)
		if !strings.HasPrefix(own, usual) && !strings.HasPrefix(usual, own) {
			text := message.New("link.feature-peers", "port", p.Text(),
				"feature", strings.ToUpper(feature.name), "own", own, "usual", usual)
			l.note(feature.name, report.Warning, p, text, remedy{action: cure, at: p})
		}
	}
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
