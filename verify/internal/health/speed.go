package health

import (
	"cmp"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// isSlower leaves room for one rate being stated with and without its line coding, as FDR is 56G and 54.5G.
func isSlower(mbps, than int) bool { return mbps*100 < than*93 }

var speedFact = peerFact{"speed", func(p *fabric.Port) string {
	if speed := fabric.ReadSpeed(p.Cable.A, p.Cable.Z); speed > 0 {
		return strconv.Itoa(speed)
	}
	return ""
}}

func (l *link) judgeSpeed() applicability {
	var at *fabric.Port
	for _, p := range l.ends {
		if speed := p.Facts.SpeedMbps; speed > 0 && (at == nil || speed <= at.Facts.SpeedMbps) {
			at = p
		}
	}
	if l.cable == nil {
		return notApplicable
	}
	if at == nil {
		return lackedFacts
	}
	row, speed := l.row(), at.Facts.SpeedMbps
	a := cmp.Or(row.A.SpeedMbps, row.SpeedMbps, row.Z.SpeedMbps)
	z := cmp.Or(row.Z.SpeedMbps, row.SpeedMbps, row.A.SpeedMbps)
	switch planned := min(a, z); {
	case planned == 0:
		l.judgeSpeedByPeers(at)
	case isSlower(speed, planned):
		text := message.New("link.speed-plan", "port", at.Text(),
			"speed", words.Gigabits(speed), "planned", words.Gigabits(planned))
		l.note(report.KindSpeed, report.Error, at, text, l.speedRemedy(at, planned))
	case isSlower(max(a, z), speed):
		text := message.New("link.speed-plan", "port", at.Text(),
			"speed", words.Gigabits(speed), "planned", words.Gigabits(planned))
		l.note(report.KindSpeed, report.Warning, at, text, remedy{})
	}
	return judged
}

// judgeSpeedByPeers fails a link that was faster before, or is slower than its peers at both ends.
// Where only one end's peers are faster the other device may be an older one, which is no fault.
func (l *link) judgeSpeedByPeers(at *fabric.Port) {
	speed := at.Facts.SpeedMbps
	if was := at.Before; was != nil && was.IsUp() && isSlower(speed, was.Facts.SpeedMbps) && !wasReplugged(at) {
		text := message.New("link.speed-before", "port", at.Text(),
			"speed", words.Gigabits(speed), "before", words.Gigabits(was.Facts.SpeedMbps))
		l.note(report.KindSpeed, report.Error, at, text, l.speedRemedy(at, was.Facts.SpeedMbps))
		return
	}
	if !isSlower(speed, l.peers.fastest()) {
		return
	}
	wanted, witnesses := 0, 0
	for _, p := range l.cable.Ends() {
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
	text := message.New("link.speed-peers", "port", at.Text(), "far", l.cable.Other(at).Text(),
		"speed", words.Gigabits(speed), "usual", words.Gigabits(wanted))
	l.note(report.KindSpeed, severity, at, text, l.speedRemedy(at, wanted))
}

// speedRemedy goes by how links come to be slow: InfiniBand trains down over a poor cable, and Ethernet runs as it is set.
func (l *link) speedRemedy(at *fabric.Port, wanted int) remedy {
	for _, p := range l.ends {
		if rated := ratedMbps(p.Optic()); rated > 0 && isSlower(rated, wanted) {
			return remedy{action: replaceModule, at: p}
		}
	}
	if l.isInfiniBand() {
		return remedy{action: reseat, at: l.cable.UpperEnd()}
	}
	// A host whose links are all slow, on switches whose others are not, is one job at the host.
	usual := func(p *fabric.Port) int {
		mbps, _ := strconv.Atoi(l.peers.usual(p, speedFact))
		return mbps
	}
	lower := l.cable.LowerEnd()
	hostIsSlow := lower.Device.Tier() == 0 && usual(lower) > 0 && isSlower(usual(lower), wanted)
	if hostIsSlow && !isSlower(usual(l.cable.UpperEnd()), wanted) {
		at = lower
	}
	return remedy{setSpeed, at, words.Gigabits(wanted)}
}
