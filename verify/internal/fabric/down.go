package fabric

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// DarkMW is -30 dBm. A receiver with no light reads at or below it.
const DarkMW = 0.001

// DownCause is one cause of a down cable. applies is asked of each end in turn, with the far end beside it.
type DownCause struct {
	Reason  string
	Owner   report.Owner
	applies func(p, far *Port) bool
}

// downCauses is in order: a cause that would explain the later ones comes before them.
var downCauses = []DownCause{
	{"not-split", report.Network, func(p, _ *Port) bool { return p.Missing && p.wholeCage() != nil }},
	{"split", report.Network, func(p, _ *Port) bool { return p.Missing && p.isSplit() }},
	{"no-such-port", report.Network, func(p, _ *Port) bool { return p.Missing && p.Device.Tier() > 0 }},
	{"no-such-interface", report.Crew, func(p, _ *Port) bool { return p.Missing }},
	{"error-disabled", report.Network, func(p, _ *Port) bool { return p.Detail().DownReason == snapshot.ErrorDisabled }},
	{"shut", report.Network, func(p, _ *Port) bool { return p.Facts != nil && p.Facts.Admin == snapshot.Down }},
	{"no-module", report.Crew, func(p, _ *Port) bool { return p.isEmpty() }},
	{"bad-module", report.Crew, func(p, _ *Port) bool { return p.Detail().DownReason == snapshot.BadModule }},
	{"module-mismatch", report.Crew, func(p, far *Port) bool { return UnlikeModules(p.Optic(), far.Optic()) }},
	{"no-light-one-way", report.Crew, func(p, far *Port) bool { return p.isDark() && far.isLit() }},
	{"no-light", report.Crew, func(p, _ *Port) bool { return p.isDark() }},
	{"speed-mismatch", report.Network, func(p, far *Port) bool {
		return p.hasSignal(far) && p.Facts.SpeedMbps > 0 && p.Facts.SpeedMbps < far.Facts.SpeedMbps
	}},
	{"fec-mismatch", report.Network, func(p, far *Port) bool {
		return p.hasSignal(far) && UnlikeFEC(p.Facts.FEC, far.Facts.FEC)
	}},
	{"negotiation", report.Network, func(p, _ *Port) bool { return p.Detail().DownReason == snapshot.Negotiation }},
	{"light-no-link", report.Network, func(p, far *Port) bool { return p.isLit() && far.isLit() }},
	{"seated-no-link", report.Crew, func(p, _ *Port) bool { return p.Learned == snapshot.BySerial }},
	{"no-link", report.Crew, func(p, _ *Port) bool { return p.IsDown() }},
}

// CauseOf finds the first cause that either end of a down cable shows, and that end.
func CauseOf(c *Cable) (*DownCause, *Port) {
	upper := c.Other(c.FirstEnd())
	for i := range downCauses {
		for _, p := range [...]*Port{upper, c.Other(upper)} {
			if downCauses[i].applies(p, c.Other(p)) {
				return &downCauses[i], p
			}
		}
	}
	return &downCauses[len(downCauses)-1], upper
}

func explainDown(c *Cable) (string, plan.Text) {
	cause, p := CauseOf(c)
	far := c.Other(p)
	switch cause.Reason {
	case "speed-mismatch":
		return cause.Reason, Differ(p, far, words.Gigabits(p.Facts.SpeedMbps), words.Gigabits(far.Facts.SpeedMbps))
	case "fec-mismatch":
		return cause.Reason, Differ(p, far, "FEC "+words.FECName(p.Facts.FEC), "FEC "+words.FECName(far.Facts.FEC))
	case "module-mismatch":
		return cause.Reason, Differ(p, far, ModuleName(p.Optic()), ModuleName(far.Optic()))
	}
	return cause.Reason, message.New("down.why-"+cause.Reason, "port", p.Text())
}

// Differ says that two ends of a cable have different values.
func Differ(p, far *Port, own, other string) plan.Text {
	return message.New("down.unlike", "port", p.Text(), "own", own, "far", far.Text(), "other", other)
}

// wholeCage is the unsplit port whose leg the plan expects.
func (p *Port) wholeCage() *Port {
	if cage, _, ok := portname.Parent(p.Name); ok {
		if whole := p.Device.Port(cage); whole != nil && whole.Facts != nil {
			return whole
		}
		if _, _, isLeg := portname.Leg(p.Name, p.Device.Platform()); isLeg {
			return p.Device.soleLane(cage)
		}
	}
	return nil
}

// isSplit reports whether the device has legs where the plan expects a whole port.
func (p *Port) isSplit() bool {
	return slices.ContainsFunc(portname.FirstLegs(p.Name), func(leg string) bool {
		q := p.Device.Port(leg)
		return q != nil && q.Facts != nil
	})
}

func (p *Port) isEmpty() bool {
	o := p.Optic()
	return p.Detail().DownReason == snapshot.NoModule || o != nil && o.Present != nil && !*o.Present
}

// Light counts the lanes whose received power was read, and those of them that have light.
func (p *Port) Light() (read, lit int) {
	if o := p.Optic(); o != nil && o.Media != snapshot.DAC {
		for _, lane := range o.Lanes {
			if lane.RxMW != nil {
				read++
				if *lane.RxMW > DarkMW {
					lit++
				}
			}
		}
	}
	return read, lit
}

func (p *Port) isLit() bool {
	_, lit := p.Light()
	return lit > 0
}

func (p *Port) isDark() bool {
	read, lit := p.Light()
	return lit == 0 && (read > 0 || p.Detail().DownReason == snapshot.NoSignal)
}

// hasSignal reports whether both ends were read and something shows a cable between them.
// Without that, the settings that a down port reports explain nothing.
func (p *Port) hasSignal(far *Port) bool {
	if p.Facts == nil || far.Facts == nil {
		return false
	}
	hearsFarEnd := func(end *Port) bool { return end.isLit() || end.Detail().DownReason == snapshot.Negotiation }
	return hearsFarEnd(p) || hearsFarEnd(far) || p.Learned == snapshot.BySerial
}

// UnlikeFEC reports whether two modes are known and differ. A general name, such as RS, fits its variants.
func UnlikeFEC(a, b plan.FEC) bool {
	return a != "" && b != "" && !strings.HasPrefix(string(a), string(b)) && !strings.HasPrefix(string(b), string(a))
}

// UnlikeModules reports whether two modules differ in media or in wavelength band.
func UnlikeModules(a, b *snapshot.Optic) bool {
	if a == nil || b == nil {
		return false
	}
	areOneCable := a.Serial != "" && a.Serial == b.Serial
	if Conflict(a.Media, b.Media) && !areOneCable {
		return true
	}
	// Above 1000 nm, the two ends of a bidirectional link differ by design.
	const oneBandNM = 100
	shorter, longer := min(a.WavelengthNM, b.WavelengthNM), max(a.WavelengthNM, b.WavelengthNM)
	return shorter > 0 && shorter < 1000 && longer-shorter > oneBandNM
}

// Conflict reports whether two values are both known, and differ.
func Conflict[T ~string](a, b T) bool {
	return a != "" && b != "" && a != b
}

// ModuleName describes a module for people.
func ModuleName(o *snapshot.Optic) string {
	return strings.Join(strings.Fields(o.Type+" "+strings.ToUpper(string(o.Media))+" "+o.Part), " ")
}
