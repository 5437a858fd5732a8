package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// fewestInBundle is how many of a device's cables must be down in one way to count as one mistake.
const fewestInBundle = 3

// downJob is the down cables that one visit to a device deals with. Its ports are their ends at that device.
type downJob struct {
	cause *fabric.DownCause
	ports []*fabric.Port
}

// needsPlugging reports whether the cause is what a missing cable looks like.
func needsPlugging(r *fabric.DownCause) bool {
	return r.Reason == "no-link" || r.Reason == "no-light" || r.Reason == "no-module"
}

// checkDown gives each down cable a finding with its cause, and a job for whoever can clear it.
func checkDown(f *fabric.Fabric, l *ledger) check.Outcome {
	var down []*fabric.Cable
	count := map[*fabric.Device]int{}
	for _, c := range f.Cables {
		if c.Status == report.Down && !l.covered[c] {
			down = append(down, c)
			count[c.A.Device]++
			count[c.Z.Device]++
		}
	}
	var out check.Outcome
	if len(down) == 0 {
		return out
	}
	slices.SortFunc(down, func(a, b *fabric.Cable) int { return fabric.ComparePorts(a.FirstEnd(), b.FirstEnd()) })
	type visit struct {
		dev   *fabric.Device
		cause *fabric.DownCause
		cable any
	}
	var jobs []*downJob
	byVisit, strays := map[visit]*downJob{}, strayCables(f)
	for _, c := range down {
		cause, p := fabric.CauseOf(c)
		if pair := pairOf(c.A.Device, c.Z.Device); needsPlugging(cause) && len(strays[pair]) > 0 {
			out.Add(l.moveBothEnds(strays[pair][0], c))
			strays[pair] = strays[pair][1:]
			continue
		}
		// Where neither end shows a cause of its own, the job is at the device that has more cables down.
		far := c.Other(p)
		eitherEnd := cause.Reason == "no-link" || cause.Reason == "no-light"
		if eitherEnd && count[far.Device] >= fewestInBundle && count[far.Device] > count[p.Device] {
			p = far
		}
		v := visit{dev: p.Device, cause: cause}
		if cause.Owner == report.Crew && count[p.Device] < fewestInBundle {
			v.cable = c
			if c.Link.Cable != "" {
				v.cable = c.Link.Cable
			}
		}
		if byVisit[v] == nil {
			byVisit[v] = &downJob{cause: cause}
			jobs = append(jobs, byVisit[v])
		}
		byVisit[v].ports = append(byVisit[v].ports, p)
	}
	for _, j := range jobs {
		out.Add(j.outcome())
	}
	return out
}

func downFinding(c *fabric.Cable, at *fabric.Port) report.Finding {
	text := c.Detail
	if was := at.Before; was != nil && was.Peer != nil && was.Peer == was.PlannedPeer() && !was.IsDown() {
		text = words.Sentences(text, message.New("down.broke"))
	}
	return check.CableFinding(report.KindDown, report.Error, c, at, text)
}

func (j *downJob) outcome() check.Outcome {
	slices.SortFunc(j.ports, fabric.ComparePorts)
	first := j.ports[0]
	findings := make([]report.Finding, len(j.ports))
	labels := make([]string, len(j.ports))
	var moves []report.Move
	for i, p := range j.ports {
		findings[i], labels[i] = downFinding(p.Cable, p), p.Label()
		if needsPlugging(j.cause) {
			moves = append(moves, report.Move{To: new(p.Endpoint())})
		}
	}
	pattern, why := j.cause.Reason, findings[0].Message
	if len(findings) > 1 {
		why = words.Sentences(why, message.New("down.likewise", "count", len(findings)-1))
	}
	var what plan.Text
	switch ports := words.NamesUpTo(labels, stepsListed); {
	case len(moves) == 0:
		what = message.New("down.do-"+j.cause.Reason, "place", first.Device.Place(), "ports", ports, "count", len(labels))
	case len(moves) == 1:
		pattern = patternPlugIn
		what = message.New("down.plug-in", "place", first.Device.Place(),
			"port", labels[0], "far", seenFrom(first.PlannedPeer(), first.Device))
	default:
		pattern = patternPlugIn
		what = message.New("down.plug-in-many", "place", first.Device.Place(), "ports", ports, "count", len(labels))
	}
	fix := check.Fix(pattern, j.cause.Owner, first.Device, what, why, findings...)
	fix.Moves = moves
	return check.Outcome{Findings: findings, Fixes: []report.Fix{fix}}
}

func pairOf(a, b *fabric.Device) [2]*fabric.Device {
	if a.Name > b.Name {
		a, b = b, a
	}
	return [2]*fabric.Device{a, b}
}

// strayCables lists the unplanned cables between each two planned devices.
func strayCables(f *fabric.Fabric) map[[2]*fabric.Device][]*fabric.Cable {
	strays := map[[2]*fabric.Device][]*fabric.Cable{}
	if f.Plan != nil && !f.Plan.IsWhole() {
		return strays // each may be the cable of a refused row
	}
	isFabricPort := func(p *fabric.Port) bool { return !p.Vague && !p.IsManagement() }
	for _, c := range f.Cables {
		if c.Status == report.Unplanned && isFabricPort(c.A) && isFabricPort(c.Z) {
			pair := pairOf(c.A.Device, c.Z.Device)
			strays[pair] = append(strays[pair], c)
		}
	}
	return strays
}

// moveBothEnds takes an unplanned cable between the right two devices for the planned one that is down.
func (l *ledger) moveBothEnds(stray, c *fabric.Cable) check.Outcome {
	near, far := c.A, c.Z
	if walksBefore(far, near) {
		near, far = far, near
	}
	a, z := stray.A, stray.Z
	if a.Device != near.Device {
		a, z = z, a
	}
	l.covered[stray] = true
	finding := downFinding(c, c.Other(c.FirstEnd()))
	j := job{pattern: patternRewire, steps: []step{{z, a, near}, {near, z, far}}, cables: []*fabric.Cable{c, stray}}
	fix := j.fix()
	fix.Why = message.New("down.both-ends")
	fix.Findings = []string{finding.ID}
	return check.Outcome{Findings: []report.Finding{finding}, Fixes: []report.Fix{fix}}
}

// checkDisabled warns an audit of the ports that are down by a fault. With no plan, any other down port may be spare.
func checkDisabled(f *fabric.Fabric, _ *ledger) check.Outcome {
	var out check.Outcome
	if f.Plan != nil || f.Drifting {
		return out
	}
	for p := range f.EachPort {
		reason := p.Detail().DownReason
		isFault := reason == snapshot.ErrorDisabled || reason == snapshot.BadModule
		if isFault && p.Device.InScope && p.IsDown() {
			text := message.New("down.why-"+string(reason), "port", p.Text())
			out.Findings = append(out.Findings, check.PortFinding(report.KindDown, report.Warning, p, text))
		}
	}
	return out
}
