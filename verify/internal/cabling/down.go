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
	// worked is set where the links were up in the baseline, so that their cables have been plugged in.
	worked bool
	// plug is set where the ports are the legs of one breakout plug.
	plug *cage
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
		dev    *fabric.Device
		cause  *fabric.DownCause
		cable  any
		worked bool
	}
	var jobs []*downJob
	byVisit, strays, breakouts := map[visit]*downJob{}, strayCables(f), cages{}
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
		var plug *cage
		if loose, shared := breakouts.loosePlug(c); loose != nil && (eitherEnd || loose == p) {
			p, plug = loose, shared
		}
		if plug != nil && count[p.Device] > len(plug.legs) && count[p.Device] >= fewestInBundle {
			plug = nil // it is one of a bundle
		}
		v := visit{dev: p.Device, cause: cause, worked: needsPlugging(cause) && workedBefore(p)}
		switch {
		case cause.Owner != report.Crew:
		case plug != nil:
			v.cable = plug
		case count[p.Device] >= fewestInBundle:
		case c.Link.Cable != "":
			v.cable = c.Link.Cable
		default:
			v.cable = c
		}
		if byVisit[v] == nil {
			byVisit[v] = &downJob{cause: cause, worked: v.worked, plug: plug}
			jobs = append(jobs, byVisit[v])
		}
		byVisit[v].ports = append(byVisit[v].ports, p)
	}
	for _, j := range jobs {
		out.Add(j.outcome())
	}
	return out
}

// workedBefore reports whether the baseline shows the port up, and joined as planned.
func workedBefore(p *fabric.Port) bool {
	was := p.Before
	return was != nil && was.Peer != nil && was.Peer == was.PlannedPeer() && !was.IsDown()
}

func downFinding(c *fabric.Cable, at *fabric.Port) report.Finding {
	text := c.Detail
	if workedBefore(at) {
		text = words.Sentences(text, message.New("down.broke"))
	}
	return check.CableFinding(report.KindDown, report.Error, c, at, text)
}

func (j *downJob) outcome() check.Outcome {
	slices.SortFunc(j.ports, fabric.ComparePorts)
	findings := make([]report.Finding, len(j.ports))
	var moves []report.Move
	for i, p := range j.ports {
		findings[i] = downFinding(p.Cable, p)
		if needsPlugging(j.cause) {
			moves = append(moves, report.Move{To: new(p.Endpoint()), Label: p.PlugLabel()})
		}
	}
	pattern, what := j.task()
	fix := check.Fix(pattern, j.cause.Owner, j.ports[0].Device, what, check.Reasons(findings), findings...)
	fix.Moves = moves
	return check.Outcome{Findings: findings, Fixes: []report.Fix{fix}}
}

func (j *downJob) task() (pattern string, what plan.Text) {
	first := j.ports[0]
	place, name := first.Device.Place(), (*fabric.Port).Label
	switch {
	case j.cause.Owner == report.Network && first.Device.Tier() == 0:
		name = (*fabric.Port).OwnName // a host's commands do not know the names on its metal
	case j.plug != nil && needsPlugging(j.cause):
		name = func(*fabric.Port) string { return j.plug.name }
	}
	ports := make([]string, len(j.ports))
	for i, p := range j.ports {
		ports[i] = name(p)
	}
	if !needsPlugging(j.cause) {
		return j.cause.Reason, message.New("down.do-"+j.cause.Reason, "place", place, "ports", ports, "count", len(ports))
	}
	pattern = patternPlugIn
	if j.worked {
		pattern = patternReseat
	}
	switch {
	case j.plug != nil:
		what = message.New("down.breakout-"+pattern, "place", place, "cage", j.plug.name)
	case len(ports) == 1:
		what = message.New("down.one-"+pattern, "place", place, "port", ports[0], "far", seenFrom(first.PlannedPeer(), first.Device))
	default:
		what = message.New("down.many-"+pattern, "place", place, "ports", ports, "count", len(ports))
	}
	return pattern, words.Sentences(what, labelsTo(j.ports, j.plug != nil, name))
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
