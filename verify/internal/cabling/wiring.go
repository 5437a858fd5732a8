package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkWiring gives each miswired cable a finding, and each mistake a job. It looks at the cables that are
// out of scope too, because half a job would only move the fault.
func checkWiring(f *fabric.Fabric, l *ledger) check.Outcome {
	var out check.Outcome
	var miswired []*fabric.Cable
	for _, c := range f.AllCables {
		if c.Status == report.Miswired && c.Link != nil && !l.covered[c] {
			miswired = append(miswired, c)
		}
	}
	out.Findings = make([]report.Finding, 0, len(miswired))
	if f.Options.WithoutMoves {
		out.Findings = addWiringFindings(f, out.Findings, miswired, plan.Text{})
		return out
	}
	pl := &planner{Fabric: f, cages: cages{}, standsFor: standIns(miswired), shared: map[any]*job{}}
	trace := newTracer(miswired)
	for _, c := range miswired {
		if trace.followed[c] {
			continue
		}
		t := trace.follow(c)
		if p := t.settlingPort(); p != nil {
			out.Findings = addWiringFindings(f, out.Findings, t.cables(), message.New("cable.settling", "port", p.Text()))
		} else if c.A.Reused || c.Z.Reused {
			out.Findings = addWiringFindings(f, out.Findings, t.cables(), message.New("wiring.port-reused"))
		} else {
			pl.undo(t)
		}
	}
	pl.joinReversals()
	out.Fixes = make([]report.Fix, 0, len(pl.jobs))
	swapped := pl.swappedBoxes(l)
	for _, j := range pl.jobs {
		if !j.inScope() {
			continue
		}
		start := len(out.Findings)
		if j.pattern == patternDeviceSwap {
			out.Findings = append(out.Findings, j.deviceSwapFinding())
		} else {
			out.Findings = addWiringFindings(f, out.Findings, j.cables, plan.Text{})
		}
		fix := l.explainJob(j, out.Findings[start:])
		l.awaitSwaps(j, &fix, swapped)
		out.Fixes = append(out.Fixes, fix)
	}
	return out
}

func (j *job) inScope() bool {
	return slices.ContainsFunc(j.cables, func(c *fabric.Cable) bool { return c.Index >= 0 })
}

// explainJob makes the fix for a job that clears these findings.
func (l *ledger) explainJob(j *job, findings []report.Finding) report.Fix {
	fix := j.fix()
	fix.Findings = make([]string, len(findings))
	worst, alike := &findings[0], 0
	for i := range findings {
		fix.Findings[i] = findings[i].ID
		if findings[i].Kind == worst.Kind {
			alike++
		} else if findings[i].Rank() < worst.Rank() {
			worst, alike = &findings[i], 1
		}
	}
	slices.Sort(fix.Findings)
	fix.Why = worst.Message
	if alike > 1 && j.pattern != patternTrace && worst.Kind != report.KindLoopback {
		fix.Why = message.New("wiring.why-"+worst.Kind, "count", alike)
	}
	// The far ends are what the labels say, so the crew can check before it pulls.
	isPlainSwap := j.pattern == patternSwap && !j.wholePlugs && !j.presumed
	if isPlainSwap && (worst.Kind == report.KindMiswired || worst.Kind == report.KindWrongDevice) {
		name, a, b := j.naming(j.site().Device), j.steps[0], j.steps[1]
		fix.Why = message.New("wiring.holds", "a", name(a.from.Device, a.from.Label()), "first", a.stays.Text(),
			"b", name(b.from.Device, b.from.Label()), "second", b.stays.Text())
	}
	if j.presumed {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.presumed"))
	}
	if i := slices.IndexFunc(j.steps, func(s step) bool { return s.to != nil && s.to.Missing }); i >= 0 {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.no-target", "port", j.steps[i].to.Text()))
	}
	fix.Harmless = worst.Kind == report.KindMiswired && j.isHarmless()
	if fix.Harmless {
		fix.Why = words.Sentences(fix.Why, message.New("wiring.harmless"))
	}
	for _, c := range j.cables {
		if first := l.namingJobs[c.LowerEnd().Device]; first != "" && !slices.Contains(fix.After, first) {
			fix.After = append(fix.After, first)
		}
	}
	return fix
}

// wrongEnd is the end of a miswired cable that its finding names: the one nearer the hosts, if that was seen astray.
func wrongEnd(c *fabric.Cable) *fabric.Port {
	lower := c.FirstEnd()
	if c.Link == nil || c.FoundAt(lower) != nil {
		return lower
	}
	return c.Other(lower)
}

func addWiringFindings(f *fabric.Fabric, findings []report.Finding, cables []*fabric.Cable, note plan.Text) []report.Finding {
	for _, c := range cables {
		if c.Index < 0 {
			continue
		}
		p := wrongEnd(c)
		found := c.FoundAt(p)
		kind, text := worstKind(f, c, p, found)
		findings = append(findings, report.Finding{
			ID: kind + "@" + c.Subject() + "=" + found.Device.Name + ":" + found.Name, Kind: kind, Severity: report.Error,
			Device: p.Device.Name, Port: p.Name, Message: words.Sentences(text, note), Cables: fabric.Indexes(c),
		})
	}
	return findings
}

// worstKind says what is the worst about the end p of a cable being joined to found.
func worstKind(f *fabric.Fabric, c *fabric.Cable, p, found *fabric.Port) (kind string, text plan.Text) {
	far := c.Other(p)
	if found == p {
		return report.KindLoopback, message.New("wiring.loopback", "port", p.Text(), "planned", far.Text())
	}
	astray := func(kind string, own, other any) (string, plan.Text) {
		return kind, message.New("wiring.is-"+kind, "port", p.Text(),
			"found", found.Text(), "planned", far.Text(), "own", own, "other", other)
	}
	own, other := f.ZoneOfRow(c.Row), f.ZoneAt(found)

	switch {
	case fabric.Conflict(own.Network, other.Network):
		return astray(report.KindWrongNetwork, own.Network, other.Network)
	case fabric.Conflict(own.Plane, other.Plane):
		return astray(report.KindWrongPlane, own.Plane, other.Plane)
	}
	if rail, ok := f.Design.Rail(c.Row); ok && p.Device.Tier() == 0 && found.Device != far.Device {
		if rails := f.Design.Rails(found.Device.Name); len(rails) > 0 && !slices.Contains(rails, rail) {
			return astray(report.KindCrossRail, rail, rails[0])
		}
		if fabric.Conflict(own.Unit, other.Unit) {
			return astray(report.KindWrongUnit, own.Unit, other.Unit)
		}
	}
	kind = report.KindMiswired
	if found.Device != far.Device {
		if back := c.FoundAt(far); back == nil || back.Device != p.Device {
			kind = report.KindWrongDevice
		}
	}
	return kind, message.New("wiring.astray", "port", p.Text(), "found", found.Text(), "planned", far.Text())
}
