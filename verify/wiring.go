package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// The kinds of miswired cable.
const (
	kindLoopback     = "loopback"
	kindWrongNetwork = "wrong-network"
	kindWrongPlane   = "wrong-plane"
	kindCrossRail    = "cross-rail"
	kindWrongUnit    = "wrong-unit"
	kindWrongDevice  = "wrong-device"
	kindMiswired     = "miswired"
)

// checkWiring gives each miswired cable a finding, and each mistake a job. It looks at the cables that are
// out of scope too, because half a job would only move the fault.
func checkWiring(f *fabric) outcome {
	var out outcome
	var miswired []*cable
	for _, c := range f.all {
		if c.status == report.Miswired && c.link != nil && !c.folded {
			miswired = append(miswired, c)
		}
	}
	out.findings = make([]report.Finding, 0, len(miswired))
	pl := &planner{fabric: f, cages: cages{}, standsFor: standIns(miswired), shared: map[any]*job{}}
	trace := newTracer(miswired)
	for _, c := range miswired {
		if c.traced {
			continue
		}
		t := trace.follow(c)
		if p := t.settlingPort(); p != nil {
			out.findings = f.addWiringFindings(out.findings, t.cables(), message.New("cable.settling", "port", p.text()))
		} else if c.a.reused || c.z.reused {
			out.findings = f.addWiringFindings(out.findings, t.cables(), message.New("wiring.port-reused"))
		} else {
			pl.undo(t)
		}
	}
	pl.joinReversals()
	out.fixes = make([]report.Fix, 0, len(pl.jobs))
	swapped := pl.swappedBoxes()
	for _, j := range pl.jobs {
		if !j.inScope() {
			continue
		}
		start := len(out.findings)
		if j.pattern == patternDeviceSwap {
			out.findings = append(out.findings, j.deviceFinding())
		} else {
			out.findings = f.addWiringFindings(out.findings, j.cables, plan.Text{})
		}
		fix := f.explain(j, out.findings[start:])
		j.awaitSwaps(&fix, swapped)
		out.fixes = append(out.fixes, fix)
	}
	return out
}

func (j *job) inScope() bool {
	return slices.ContainsFunc(j.cables, func(c *cable) bool { return c.index >= 0 })
}

// explain makes the fix for a job that clears these findings.
func (f *fabric) explain(j *job, findings []report.Finding) report.Fix {
	fix := j.fix()
	fix.Findings = make([]string, len(findings))
	worst, alike := &findings[0], 0
	for i := range findings {
		if fix.Findings[i] = findings[i].ID; findings[i].Kind == worst.Kind {
			alike++
		} else if findingRank(&findings[i]) < findingRank(worst) {
			worst, alike = &findings[i], 1
		}
	}
	slices.Sort(fix.Findings)
	if fix.Why = worst.Message; alike > 1 && j.pattern != patternTrace && worst.Kind != kindLoopback {
		fix.Why = message.New("wiring.why-"+worst.Kind, "count", alike)
	}
	// The far ends are what the labels say, so the crew can check before it pulls.
	if j.pattern == patternSwap && !j.wholePlugs && !j.presumed && (worst.Kind == kindMiswired || worst.Kind == kindWrongDevice) {
		name, a, b := j.naming(j.site().dev), j.steps[0], j.steps[1]
		fix.Why = message.New("wiring.holds", "a", name(a.from.dev, a.from.label()), "first", a.stays.text(),
			"b", name(b.from.dev, b.from.label()), "second", b.stays.text())
	}
	if j.presumed {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.presumed"))
	}
	if i := slices.IndexFunc(j.steps, func(s step) bool { return s.to != nil && s.to.missing }); i >= 0 {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.no-target", "port", j.steps[i].to.text()))
	}
	if fix.Harmless = worst.Kind == kindMiswired && j.isHarmless(); fix.Harmless {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.harmless"))
	}
	for _, c := range j.cables {
		if first := c.lowerEnd().dev.namingJob; first != "" && !slices.Contains(fix.After, first) {
			fix.After = append(fix.After, first)
		}
	}
	return fix
}

// firstEnd is the end nearer the hosts. Unlike lowerEnd, it never depends on which end the plan calls A.
func (c *cable) firstEnd() *port {
	if compareEnds(c.z, c.a) < 0 {
		return c.z
	}
	return c.a
}

// wrongEnd is the end of a miswired cable that its finding names: the one nearer the hosts, if that was seen astray.
func (c *cable) wrongEnd() *port {
	lower := c.firstEnd()
	if c.link == nil || c.foundAt(lower) != nil {
		return lower
	}
	return c.other(lower)
}

func (f *fabric) addWiringFindings(findings []report.Finding, cables []*cable, note plan.Text) []report.Finding {
	for _, c := range cables {
		if c.index < 0 {
			continue
		}
		p := c.wrongEnd()
		found := c.foundAt(p)
		kind, text := f.harm(c, p, found)
		findings = append(findings, report.Finding{
			ID: kind + "@" + c.subject() + "=" + found.dev.name + ":" + found.name, Kind: kind, Severity: report.Error,
			Device: p.dev.name, Port: p.name, Message: words.Sentences(text, note), Cables: indexes(c),
		})
	}
	return findings
}

// harm says what is the worst about the end p of a cable being joined to found.
func (f *fabric) harm(c *cable, p, found *port) (kind string, text plan.Text) {
	far := c.other(p)
	if found == p {
		return kindLoopback, message.New("wiring.loopback", "port", p.text(), "planned", far.text())
	}
	astray := func(kind string, own, other any) (string, plan.Text) {
		return kind, message.New("wiring.is-"+kind, "port", p.text(), "found", found.text(), "planned", far.text(), "own", own, "other", other)
	}
	own, other := f.zoneOfRow(c.row), f.zoneAt(found)
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	switch {
	case differ(own.network, other.network):
		return astray(kindWrongNetwork, own.network, other.network)
	case differ(own.plane, other.plane):
		return astray(kindWrongPlane, own.plane, other.plane)
	}
	if rail, ok := f.design.Rail(c.row); ok && p.dev.tier() == 0 && found.dev != far.dev {
		if rails := f.design.Rails(found.dev.name); len(rails) > 0 && !slices.Contains(rails, rail) {
			return astray(kindCrossRail, rail, rails[0])
		}
		if differ(own.unit, other.unit) {
			return astray(kindWrongUnit, own.unit, other.unit)
		}
	}
	if kind = kindMiswired; found.dev != far.dev {
		if back := c.foundAt(far); back == nil || back.dev != p.dev {
			kind = kindWrongDevice
		}
	}
	return kind, message.New("wiring.astray", "port", p.text(), "found", found.text(), "planned", far.text())
}

// zone is the part of the design that a cable or a device belongs to. What is unknown or mixed is empty.
type zone struct{ network, plane, unit string }

func (f *fabric) zoneOfRow(row int) zone {
	return zone{f.design.Network(row), f.design.Plane(row), f.design.Unit(row)}
}

// zoneAt is the zone of a port's planned cable, else that of its device.
func (f *fabric) zoneAt(p *port) zone {
	if p.wanted() != nil {
		return f.zoneOfRow(p.cable.row)
	}
	return f.zoneOf(p.dev)
}

// zoneOf is what all of a device's planned cables share, but for that of its management port.
func (f *fabric) zoneOf(d *device) zone {
	if d.zone != nil {
		return *d.zone
	}
	agreed := func(a, b string) string {
		if a != b {
			return ""
		}
		return a
	}
	for _, p := range d.ports {
		if p.wanted() == nil || p.isManagement() {
			continue
		}
		z := f.zoneOfRow(p.cable.row)
		if d.zone != nil {
			z = zone{agreed(z.network, d.zone.network), agreed(z.plane, d.zone.plane), agreed(z.unit, d.zone.unit)}
			*d.zone = z
		} else {
			d.zone = new(z)
		}
	}
	d.zone = cmp.Or(d.zone, &zone{})
	return *d.zone
}
