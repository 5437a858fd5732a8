package verify

import (
	"cmp"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// isSlower leaves room for one rate being stated with and without its line coding, as FDR is 56G and 54.5G.
func isSlower(mbps, than int) bool { return mbps*100 < than*93 }

var speedFact = peerFact{"speed", func(p *port) string {
	if speed := readSpeed(p.cable.a, p.cable.z); speed > 0 {
		return strconv.Itoa(speed)
	}
	return ""
}}

func (l *link) judgeSpeed() applicability {
	var at *port
	for _, p := range l.ends {
		if speed := p.facts.SpeedMbps; speed > 0 && (at == nil || speed <= at.facts.SpeedMbps) {
			at = p
		}
	}
	if l.cable == nil {
		return notApplicable
	}
	if at == nil {
		return lackedFacts
	}
	row, speed := l.row(), at.facts.SpeedMbps
	a, z := cmp.Or(row.A.SpeedMbps, row.SpeedMbps, row.Z.SpeedMbps), cmp.Or(row.Z.SpeedMbps, row.SpeedMbps, row.A.SpeedMbps)
	switch planned := min(a, z); {
	case planned == 0:
		l.judgeSpeedByPeers(at)
	case isSlower(speed, planned):
		text := message.New("link.speed-plan", "port", at.text(), "speed", gigabits(speed), "planned", gigabits(planned))
		l.note("speed", report.Error, at, text, l.speedRemedy(at, planned))
	case isSlower(max(a, z), speed):
		text := message.New("link.speed-plan", "port", at.text(), "speed", gigabits(speed), "planned", gigabits(planned))
		l.note("speed", report.Warning, at, text, remedy{})
	}
	return judged
}

// judgeSpeedByPeers fails a link that was faster before, or is slower than its peers at both ends.
// Where only one end's peers are faster the other device may be an older one, which is no fault.
func (l *link) judgeSpeedByPeers(at *port) {
	speed := at.facts.SpeedMbps
	if was := at.before; was != nil && was.isUp() && isSlower(speed, was.facts.SpeedMbps) && !at.wasReplugged() {
		text := message.New("link.speed-before", "port", at.text(), "speed", gigabits(speed), "before", gigabits(was.facts.SpeedMbps))
		l.note("speed", report.Error, at, text, l.speedRemedy(at, was.facts.SpeedMbps))
		return
	}
	if !isSlower(speed, l.peers.fastest()) {
		return
	}
	wanted, witnesses := 0, 0
	for _, p := range l.cable.ends() {
		if usual, _ := strconv.Atoi(l.peers.usual(p, speedFact)); isSlower(speed, usual) {
			wanted, witnesses = min(cmp.Or(wanted, usual), usual), witnesses+1
		}
	}
	if witnesses == 0 {
		return
	}
	severity := report.Warning
	if witnesses == 2 {
		severity = report.Error
	}
	text := message.New("link.speed-peers", "port", at.text(), "far", l.cable.other(at).text(), "speed", gigabits(speed), "usual", gigabits(wanted))
	l.note("speed", severity, at, text, l.speedRemedy(at, wanted))
}

// speedRemedy goes by how links come to be slow: InfiniBand trains down over a poor cable, and Ethernet runs as it is set.
func (l *link) speedRemedy(at *port, wanted int) remedy {
	for _, p := range l.ends {
		if rated := ratedMbps(p.optic()); rated > 0 && isSlower(rated, wanted) {
			return remedy{action: replaceModule, at: p}
		}
	}
	if l.isInfiniBand() {
		return remedy{action: reseat, at: l.cable.upperEnd()}
	}
	// A host whose links are all slow, on switches whose others are not, is one job at the host.
	usual := func(p *port) int {
		mbps, _ := strconv.Atoi(l.peers.usual(p, speedFact))
		return mbps
	}
	if lower := l.cable.lowerEnd(); lower.dev.tier() == 0 && usual(lower) > 0 && isSlower(usual(lower), wanted) && !isSlower(usual(l.cable.upperEnd()), wanted) {
		at = lower
	}
	return remedy{setSpeed, at, gigabits(wanted)}
}
