package verify

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// standIns finds the devices whose cables are all, port for port, as another's should be.
func standIns(miswired []*cable) map[*device]*device {
	standsFor, asked := map[*device]*device{}, map[*device]bool{}
	for _, c := range miswired {
		for _, p := range c.ends() {
			if p.peer == nil || asked[p.peer.dev] {
				continue
			}
			d := p.peer.dev
			if asked[d] = true; !d.anonymous {
				if other := d.cabledAs(); other != nil {
					standsFor[d] = other
				}
			}
		}
	}
	return standsFor
}

// cabledAs needs two cables, since a device with one is as likely just plugged into the wrong port.
func (d *device) cabledAs() *device {
	var other *device
	count := 0
	for _, p := range d.ports {
		if p.peer == nil || p.peer.wanted() == nil {
			continue
		}
		meant := p.peer.wanted()
		if meant.dev == d || other != nil && meant.dev != other || portname.Key(meant.name) != portname.Key(p.name) && meant.ownName() != p.ownName() {
			return nil
		}
		other, count = meant.dev, count+1
	}
	if count < 2 || slices.ContainsFunc(other.ports, func(p *port) bool { return p.peer != nil && p.peer == p.wanted() }) {
		return nil
	}
	return other
}

// deviceFinding covers all the cables of boxes that are in each other's place.
func (j *job) deviceFinding() report.Finding {
	var names []string
	for _, d := range j.devices() {
		names = append(names, d.name)
	}
	first := j.steps[0]
	return report.Finding{
		ID: patternDeviceSwap + "@" + strings.Join(names, "~"), Kind: patternDeviceSwap, Severity: report.Error, Device: j.site().dev.name,
		Message: message.New("wiring.device-swap", "box", first.from.dev.name, "planned", first.to.dev.name, "count", len(j.cables)),
		Cables:  indexes(j.cables...),
	}
}

// swappedBoxes gives, for each box that is in another's place, the job that says so.
func (pl *planner) swappedBoxes() map[*device]*job {
	swapped := map[*device]*job{}
	for _, j := range pl.jobs {
		if j.pattern == patternDeviceSwap {
			id := j.id()
			for _, d := range j.devices() {
				swapped[d], d.swapJob = j, id
			}
		}
	}
	return swapped
}

// awaitSwaps holds back a job at a box that is in another's place. Once the names or the boxes have been exchanged,
// its moves would take right cables out.
func (j *job) awaitSwaps(fix *report.Fix, swapped map[*device]*job) {
	if len(swapped) == 0 || j.pattern == patternDeviceSwap {
		return
	}
	warned := false
	for _, c := range j.cables {
		for _, p := range c.ends() {
			swap := swapped[p.dev]
			if swap == nil {
				continue
			}
			if id := p.dev.swapJob; swap.inScope() && !slices.Contains(fix.After, id) {
				fix.After = append(fix.After, id)
			}
			if !warned {
				fix.Why, warned = words.Sentences(fix.Why, message.New("wiring.after-swap", "device", p.dev.name)), true
			}
		}
	}
}

// tieWrongBoxes leaves one job for boxes that bear each other's names, and so also seem to have each other's cables.
func (f *fabric) tieWrongBoxes(o *outcome) {
	if len(f.wrongBoxes) == 0 {
		return
	}
	jobs := make(map[string]*report.Fix, len(o.fixes))
	for i := range o.fixes {
		jobs[o.fixes[i].ID] = &o.fixes[i]
	}
	tied := map[string]bool{}
	for _, box := range f.wrongBoxes {
		id, swap := "wrong-box@"+box.asked.name+":"+box.answered.name, jobs[box.asked.swapJob]
		if own := jobs[id]; own != nil && swap != nil && box.asked.swapJob == box.answered.swapJob && !tied[id] {
			swap.Findings, swap.Why, tied[id] = append(swap.Findings, id), words.Sentences(swap.Why, own.Why), true
		}
	}
	o.fixes = slices.DeleteFunc(o.fixes, func(fix report.Fix) bool { return tied[fix.ID] })
}

// checkIdentity reports the boxes that gave another's name, and those that are known only by their cables.
func checkIdentity(f *fabric) outcome {
	var out outcome
	told := map[[2]*device]bool{}
	for _, box := range f.wrongBoxes {
		asked, answered := box.asked, box.answered
		if told[[2]*device{asked, answered}] || !asked.inScope && !asked.touched && !answered.inScope {
			continue
		}
		told[[2]*device{asked, answered}] = true
		asked.explained = asked.explained || !asked.isRead()
		why := message.New("wiring.wrong-box", "asked", asked.name, "answered", answered.name, "source", box.reading.Source.Location)
		finding := deviceFinding("wrong-box", report.Error, asked, answered.name, why)
		out.findings = append(out.findings, finding)
		what := message.New("job.wrong-box", "place", asked.place(), "answered", answered.name)
		out.fixes = append(out.fixes, fixFor("wrong-box", report.Network, asked, what, why, finding))
	}
	for _, d := range f.devices {
		if found := d.inferred; found != nil && (d.inScope || d.touched) {
			text := message.New("wiring.inferred", "box", found.box, "device", d.name, "cables", found.cables, "of", found.of)
			out.findings = append(out.findings, deviceFinding("inferred", report.Info, d, "", text))
			if other := found.goesBy; other != nil && other != d {
				text := message.New("wiring.goes-by", "device", d.name, "name", other.name)
				out.findings = append(out.findings, deviceFinding("wrong-box", report.Warning, d, other.name, text))
			}
		}
	}
	for _, c := range f.cables {
		for _, p := range c.ends() {
			if (p.doubt == contested || p.doubt == outvoted) && !c.inPlace() && !c.folded {
				finding := cableFinding(reasonDisagree, report.Warning, c, p, disagreement(p))
				out.findings, c.folded = append(out.findings, finding), c.status == report.Unverified
				break
			}
		}
	}
	return out
}
