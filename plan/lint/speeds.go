package lint

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// checkEndSpeeds finds a link whose two ends are planned at different speeds.
func (l *linter) checkEndSpeeds() {
	for i := range l.links {
		link := &l.links[i]
		a, z := cmp.Or(link.A.SpeedMbps, link.SpeedMbps), cmp.Or(link.Z.SpeedMbps, link.SpeedMbps)
		if a == z || a == 0 || z == 0 {
			continue
		}
		text := message.New("lint.speeds",
			"a", end{End: &link.A}.name(), "a_speed", value.FormatSpeed(a),
			"z", end{End: &link.Z}.name(), "z_speed", value.FormatSpeed(z))
		l.report("speed-mismatch", asError, link.A.Device, text, link)
	}
}

// checkRailSpeeds finds a host's link that is planned at another speed than most on its leaf.
func (l *linter) checkRailSpeeds() {
	var links []*link
	for _, leaf := range l.devices {
		links = links[:0]
		for _, link := range leaf.links {
			if link.onRail && link.upper.device == leaf {
				links = append(links, link)
			}
		}
		usual, _ := tally.Of(links, func(link *link) int { return link.SpeedMbps }).Usual(tally.FourFifths, 1)
		if usual == 0 {
			continue
		}
		for _, link := range links {
			if link.SpeedMbps > 0 && link.SpeedMbps != usual {
				text := message.New("lint.odd-speed", "port", link.lower.name(), "speed", value.FormatSpeed(link.SpeedMbps),
					"leaf", leaf.Name, "usual", value.FormatSpeed(usual))
				l.report("odd-speed", asWarning, link.lower.Device, text, link)
			}
		}
	}
}
