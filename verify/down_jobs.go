package verify

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// fewestInBundle is how many of a device's cables must be down in one way to count as one mistake.
const fewestInBundle = 3

// downJob is the down cables that one visit to a device deals with. Its ports are their ends at that device.
type downJob struct {
	cause *downCauseRule
	ports []*port
}

// needsPlugging reports whether the cause is what a missing cable looks like.
func (r *downCauseRule) needsPlugging() bool {
	return r.reason == "no-link" || r.reason == "no-light" || r.reason == "no-module"
}

// checkDown gives each down cable a finding with its cause, and a job for whoever can clear it.
func checkDown(f *fabric) outcome {
	var down []*cable
	count := map[*device]int{}
	for _, c := range f.cables {
		if c.status == report.Down && !c.folded {
			down = append(down, c)
			count[c.a.dev]++
			count[c.z.dev]++
		}
	}
	var out outcome
	if len(down) == 0 {
		return out
	}
	slices.SortFunc(down, func(a, b *cable) int { return comparePorts(a.firstEnd(), b.firstEnd()) })
	type visit struct {
		dev   *device
		cause *downCauseRule
		cable any
	}
	var jobs []*downJob
	byVisit, strays := map[visit]*downJob{}, f.strayCables()
	for _, c := range down {
		cause, p := causeOf(c)
		if pair := pairOf(c.a.dev, c.z.dev); cause.needsPlugging() && len(strays[pair]) > 0 {
			out.add(moveBothEnds(strays[pair][0], c))
			strays[pair] = strays[pair][1:]
			continue
		}
		if far := c.other(p); (cause.reason == "no-link" || cause.reason == "no-light") && count[far.dev] >= fewestInBundle && count[far.dev] > count[p.dev] {
			p = far
		}
		v := visit{dev: p.dev, cause: cause}
		if cause.owner == report.Crew && count[p.dev] < fewestInBundle {
			if v.cable = c; c.link.Cable != "" {
				v.cable = c.link.Cable
			}
		}
		if byVisit[v] == nil {
			byVisit[v] = &downJob{cause: cause}
			jobs = append(jobs, byVisit[v])
		}
		byVisit[v].ports = append(byVisit[v].ports, p)
	}
	for _, j := range jobs {
		out.add(j.outcome())
	}
	return out
}

func downFinding(c *cable, at *port) report.Finding {
	text := c.detail
	if was := at.before; was != nil && was.peer != nil && was.peer == was.wanted() && !was.isDown() {
		text = words.Sentences(text, message.New("down.broke"))
	}
	return cableFinding("down", report.Error, c, at, text)
}

func (j *downJob) outcome() outcome {
	slices.SortFunc(j.ports, comparePorts)
	first := j.ports[0]
	findings, labels := make([]report.Finding, len(j.ports)), make([]string, len(j.ports))
	var moves []report.Move
	for i, p := range j.ports {
		findings[i], labels[i] = downFinding(p.cable, p), p.label()
		if j.cause.needsPlugging() {
			moves = append(moves, report.Move{To: new(p.endpoint())})
		}
	}
	pattern, why := j.cause.reason, findings[0].Message
	if len(findings) > 1 {
		why = words.Sentences(why, message.New("down.likewise", "count", len(findings)-1))
	}
	var what plan.Text
	switch ports := words.NamesUpTo(labels, stepsListed); {
	case len(moves) == 0:
		what = message.New("down.do-"+j.cause.reason, "place", first.dev.place(), "ports", ports, "count", len(labels))
	case len(moves) == 1:
		pattern, what = patternPlugIn, message.New("down.plug-in", "place", first.dev.place(), "port", labels[0], "far", first.wanted().seenFrom(first.dev))
	default:
		pattern, what = patternPlugIn, message.New("down.plug-in-many", "place", first.dev.place(), "ports", ports, "count", len(labels))
	}
	fix := fixFor(pattern, j.cause.owner, first.dev, what, why, findings...)
	fix.Moves = moves
	return outcome{findings: findings, fixes: []report.Fix{fix}}
}

func pairOf(a, b *device) [2]*device {
	if a.name > b.name {
		a, b = b, a
	}
	return [2]*device{a, b}
}

// strayCables lists the unplanned cables between each two planned devices.
func (f *fabric) strayCables() map[[2]*device][]*cable {
	strays := map[[2]*device][]*cable{}
	for _, c := range f.cables {
		if c.status == report.Unplanned && !c.a.vague && !c.z.vague && !c.a.isManagement() && !c.z.isManagement() {
			pair := pairOf(c.a.dev, c.z.dev)
			strays[pair] = append(strays[pair], c)
		}
	}
	return strays
}

// moveBothEnds takes an unplanned cable between the right two devices for the planned one that is down.
func moveBothEnds(stray, c *cable) outcome {
	near, far := c.a, c.z
	if walksBefore(far, near) {
		near, far = far, near
	}
	a, z := stray.a, stray.z
	if a.dev != near.dev {
		a, z = z, a
	}
	stray.folded = true
	finding := downFinding(c, c.other(c.firstEnd()))
	j := job{pattern: patternRewire, steps: []step{{z, a, near}, {near, z, far}}, cables: []*cable{c, stray}}
	fix := j.fix()
	fix.Why, fix.Findings = message.New("down.both-ends"), []string{finding.ID}
	return outcome{findings: []report.Finding{finding}, fixes: []report.Fix{fix}}
}

// checkDisabled warns an audit of the ports that are down by a fault. With no plan, any other down port may be spare.
func checkDisabled(f *fabric) outcome {
	var out outcome
	if f.plan != nil || f.drifting {
		return out
	}
	for p := range f.eachPort {
		if reason := p.detail().DownReason; p.dev.inScope && p.isDown() && (reason == snapshot.ErrorDisabled || reason == snapshot.BadModule) {
			out.findings = append(out.findings, portFinding("down", report.Warning, p, message.New("down.why-"+string(reason), "port", p.text())))
		}
	}
	return out
}
