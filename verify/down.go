package verify

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// darkMW is -30 dBm. A receiver with no light reads at or below it.
const darkMW = 0.001

// downCauseRule is one cause of a down cable. applies is asked of each end in turn, with the far end beside it.
type downCauseRule struct {
	reason  string
	owner   report.Owner
	applies func(p, far *port) bool
}

// downCauses is in order: a cause that would explain the later ones comes before them.
var downCauses = []downCauseRule{
	{"not-split", report.Network, func(p, _ *port) bool { return p.missing && p.wholeCage() != nil }},
	{"split", report.Network, func(p, _ *port) bool { return p.missing && p.isSplit() }},
	{"no-such-port", report.Network, func(p, _ *port) bool { return p.missing && p.dev.tier() > 0 }},
	{"no-such-interface", report.Crew, func(p, _ *port) bool { return p.missing }},
	{"error-disabled", report.Network, func(p, _ *port) bool { return p.detail().DownReason == snapshot.ErrorDisabled }},
	{"shut", report.Network, func(p, _ *port) bool { return p.facts != nil && p.facts.Admin == snapshot.Down }},
	{"no-module", report.Crew, func(p, _ *port) bool { return p.isEmpty() }},
	{"bad-module", report.Crew, func(p, _ *port) bool { return p.detail().DownReason == snapshot.BadModule }},
	{"module-mismatch", report.Crew, func(p, far *port) bool { return unlikeModules(p.optic(), far.optic()) }},
	{"no-light-one-way", report.Crew, func(p, far *port) bool { return p.isDark() && far.isLit() }},
	{"no-light", report.Crew, func(p, _ *port) bool { return p.isDark() }},
	{"speed-mismatch", report.Network, func(p, far *port) bool {
		return p.hasSignal(far) && p.facts.SpeedMbps > 0 && p.facts.SpeedMbps < far.facts.SpeedMbps
	}},
	{"fec-mismatch", report.Network, func(p, far *port) bool { return p.hasSignal(far) && unlikeFEC(p.facts.FEC, far.facts.FEC) }},
	{"negotiation", report.Network, func(p, _ *port) bool { return p.detail().DownReason == snapshot.Negotiation }},
	{"light-no-link", report.Network, func(p, far *port) bool { return p.isLit() && far.isLit() }},
	{"seated-no-link", report.Crew, func(p, _ *port) bool { return p.learned == snapshot.BySerial }},
	{"no-link", report.Crew, func(p, _ *port) bool { return p.isDown() }},
}

// causeOf finds the first cause that either end of a down cable shows, and that end.
func causeOf(c *cable) (*downCauseRule, *port) {
	upper := c.other(c.firstEnd())
	for i := range downCauses {
		for _, p := range [...]*port{upper, c.other(upper)} {
			if downCauses[i].applies(p, c.other(p)) {
				return &downCauses[i], p
			}
		}
	}
	return &downCauses[len(downCauses)-1], upper
}

func downCause(c *cable) (string, plan.Text) {
	cause, p := causeOf(c)
	far := c.other(p)
	switch cause.reason {
	case "speed-mismatch":
		return cause.reason, unlike(p, far, gigabits(p.facts.SpeedMbps), gigabits(far.facts.SpeedMbps))
	case "fec-mismatch":
		return cause.reason, unlike(p, far, "FEC "+fecName(p.facts.FEC), "FEC "+fecName(far.facts.FEC))
	case "module-mismatch":
		return cause.reason, unlike(p, far, moduleName(p.optic()), moduleName(far.optic()))
	}
	return cause.reason, message.New("down.why-"+cause.reason, "port", p.text())
}

func unlike(p, far *port, own, other string) plan.Text {
	return message.New("down.unlike", "port", p.text(), "own", own, "far", far.text(), "other", other)
}

// wholeCage is the unsplit port whose leg the plan expects.
func (p *port) wholeCage() *port {
	if cage, _, ok := portname.Parent(p.name); ok {
		if whole := p.dev.port(cage); whole != nil && whole.facts != nil {
			return whole
		}
		if _, _, isLeg := portname.Leg(p.name, p.dev.platform()); isLeg {
			return p.dev.soleLane(cage)
		}
	}
	return nil
}

// isSplit reports whether the device has legs where the plan expects a whole port.
func (p *port) isSplit() bool {
	return slices.ContainsFunc([]string{"s0", "s1", "/1", ":0", ":1", "a"}, func(leg string) bool {
		q := p.dev.port(p.name + leg)
		return q != nil && q.facts != nil
	})
}

func (p *port) optic() *snapshot.Optic {
	if p.facts == nil {
		return nil
	}
	return p.facts.Optic
}

func (p *port) isEmpty() bool {
	o := p.optic()
	return p.detail().DownReason == snapshot.NoModule || o != nil && o.Present != nil && !*o.Present
}

// light counts the lanes whose received power was read, and those of them that have light.
func (p *port) light() (read, lit int) {
	if o := p.optic(); o != nil && o.Media != snapshot.DAC {
		for _, lane := range o.Lanes {
			if lane.RxMW != nil {
				if read++; *lane.RxMW > darkMW {
					lit++
				}
			}
		}
	}
	return read, lit
}

func (p *port) isLit() bool {
	_, lit := p.light()
	return lit > 0
}

func (p *port) isDark() bool {
	read, lit := p.light()
	return lit == 0 && (read > 0 || p.detail().DownReason == snapshot.NoSignal)
}

// hasSignal reports whether both ends were read and something shows a cable between them.
// Without that, the settings that a down port reports explain nothing.
func (p *port) hasSignal(far *port) bool {
	return p.facts != nil && far.facts != nil && (p.isLit() || far.isLit() || p.learned == snapshot.BySerial ||
		p.detail().DownReason == snapshot.Negotiation || far.detail().DownReason == snapshot.Negotiation)
}

func unlikeFEC(a, b plan.FEC) bool {
	return a != "" && b != "" && !strings.HasPrefix(string(a), string(b)) && !strings.HasPrefix(string(b), string(a))
}

func unlikeModules(a, b *snapshot.Optic) bool {
	if a == nil || b == nil {
		return false
	}
	const oneBandNM = 100
	apart := a.WavelengthNM - b.WavelengthNM
	return a.Media != "" && b.Media != "" && a.Media != b.Media && (a.Serial == "" || a.Serial != b.Serial) ||
		a.WavelengthNM > 0 && b.WavelengthNM > 0 && min(a.WavelengthNM, b.WavelengthNM) < 1000 && max(apart, -apart) > oneBandNM
}

func moduleName(o *snapshot.Optic) string {
	return strings.Join(strings.Fields(o.Type+" "+strings.ToUpper(string(o.Media))+" "+o.Part), " ")
}
