package cabling

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// standIns finds the devices whose cables are all, port for port, as another's should be.
func standIns(miswired []*fabric.Cable) map[*fabric.Device]*fabric.Device {
	standsFor := map[*fabric.Device]*fabric.Device{}
	asked := map[*fabric.Device]bool{}
	for _, c := range miswired {
		for _, p := range c.Ends() {
			if p.Peer == nil || asked[p.Peer.Device] {
				continue
			}
			d := p.Peer.Device
			asked[d] = true
			if !d.Anonymous {
				if other := cabledAs(d); other != nil {
					standsFor[d] = other
				}
			}
		}
	}
	return standsFor
}

// cabledAs needs two cables, since a device with one is as likely just plugged into the wrong port.
func cabledAs(d *fabric.Device) *fabric.Device {
	var other *fabric.Device
	count := 0
	for _, p := range d.Ports {
		if p.Peer == nil || p.Peer.PlannedPeer() == nil {
			continue
		}
		meant := p.Peer.PlannedPeer()
		samePort := portname.Key(meant.Name) == portname.Key(p.Name) || meant.OwnName() == p.OwnName()
		sameDevice := other == nil || meant.Device == other
		if meant.Device == d || !sameDevice || !samePort {
			return nil
		}
		other, count = meant.Device, count+1
	}
	isRight := func(p *fabric.Port) bool { return p.Peer != nil && p.Peer == p.PlannedPeer() }
	if count < 2 || slices.ContainsFunc(other.Ports, isRight) {
		return nil
	}
	return other
}

// deviceSwapFinding covers all the cables of boxes that are in each other's place.
func (j *job) deviceSwapFinding() report.Finding {
	var names []string
	for _, d := range j.devices() {
		names = append(names, d.Name)
	}
	first := j.steps[0]
	return report.Finding{
		ID:   report.KindDeviceSwap + "@" + strings.Join(names, "~"),
		Kind: report.KindDeviceSwap, Severity: report.Error, Device: j.site().Device.Name,
		Message: message.New("wiring.device-swap", "box", first.from.Device.Name,
			"planned", first.to.Device.Name, "count", len(j.cables)),
		Cables: fabric.Indexes(j.cables...),
	}
}

// swappedBoxes gives, for each box that is in another's place, the job that says so.
func (pl *planner) swappedBoxes(l *ledger) map[*fabric.Device]*job {
	swapped := map[*fabric.Device]*job{}
	for _, j := range pl.jobs {
		if j.pattern == patternDeviceSwap {
			id := j.id()
			for _, d := range j.devices() {
				swapped[d], l.swapJobs[d] = j, id
			}
		}
	}
	return swapped
}

// awaitSwaps holds back a job at a box that is in another's place. Once the names or the boxes have been exchanged,
// its moves would take right cables out.
func (l *ledger) awaitSwaps(j *job, fix *report.Fix, swapped map[*fabric.Device]*job) {
	if len(swapped) == 0 || j.pattern == patternDeviceSwap {
		return
	}
	warned := false
	for _, c := range j.cables {
		for _, p := range c.Ends() {
			swap := swapped[p.Device]
			if swap == nil {
				continue
			}
			if id := l.swapJobs[p.Device]; swap.inScope() && !slices.Contains(fix.After, id) {
				fix.After = append(fix.After, id)
			}
			if !warned {
				fix.Why = words.Sentences(fix.Why, message.New("wiring.after-swap", "device", p.Device.Name))
				warned = true
			}
		}
	}
}

// tieWrongBoxes leaves one job for boxes that bear each other's names, and so also seem to have each other's cables.
func (l *ledger) tieWrongBoxes(f *fabric.Fabric, o *check.Outcome) {
	if len(f.WrongBoxes) == 0 {
		return
	}
	jobs := make(map[string]*report.Fix, len(o.Fixes))
	for i := range o.Fixes {
		jobs[o.Fixes[i].ID] = &o.Fixes[i]
	}
	tied := map[string]bool{}
	for _, box := range f.WrongBoxes {
		id := "wrong-box@" + box.Asked.Name + ":" + box.Answered.Name
		swap := jobs[l.swapJobs[box.Asked]]
		if own := jobs[id]; own != nil && swap != nil && l.swapJobs[box.Asked] == l.swapJobs[box.Answered] && !tied[id] {
			swap.Findings = append(swap.Findings, id)
			swap.Why = words.Sentences(swap.Why, own.Why)
			tied[id] = true
		}
	}
	o.Fixes = slices.DeleteFunc(o.Fixes, func(fix report.Fix) bool { return tied[fix.ID] })
}

// checkIdentity reports the boxes that gave another's name, and those that are known only by their cables.
func checkIdentity(f *fabric.Fabric, l *ledger) check.Outcome {
	var out check.Outcome
	told := map[[2]*fabric.Device]bool{}
	for _, box := range f.WrongBoxes {
		asked, answered := box.Asked, box.Answered
		if told[[2]*fabric.Device{asked, answered}] || !asked.InScope && !asked.AtCableInScope && !answered.InScope {
			continue
		}
		told[[2]*fabric.Device{asked, answered}] = true
		l.explained[asked] = l.explained[asked] || !asked.IsRead()
		why := message.New("wiring.wrong-box", "asked", asked.Name,
			"answered", answered.Name, "source", box.Reading.Source.Location)
		finding := check.DeviceFinding(report.KindWrongBox, report.Error, asked, answered.Name, why)
		out.Findings = append(out.Findings, finding)
		what := message.New("job.wrong-box", "place", asked.Place(), "answered", answered.Name)
		out.Fixes = append(out.Fixes, check.Fix("wrong-box", report.Network, asked, what, why, finding))
	}
	for _, d := range f.Devices {
		if found := d.Inferred; found != nil && (d.InScope || d.AtCableInScope) {
			text := message.New("wiring.inferred", "box", found.Box, "device", d.Name, "cables", found.Cables, "of", found.Of)
			out.Findings = append(out.Findings, check.DeviceFinding(report.KindInferred, report.Info, d, "", text))
			if other := found.GoesBy; other != nil && other != d {
				text := message.New("wiring.goes-by", "device", d.Name, "name", other.Name)
				out.Findings = append(out.Findings, check.DeviceFinding(report.KindWrongBox, report.Warning, d, other.Name, text))
			}
		}
	}
	for _, c := range f.Cables {
		for _, p := range c.Ends() {
			if (p.Doubt == fabric.Contested || p.Doubt == fabric.Outvoted) && !c.InPlace() && !l.covered[c] {
				finding := check.CableFinding(report.KindEndsDisagree, report.Warning, c, p, fabric.Disagreement(p))
				out.Findings = append(out.Findings, finding)
				l.covered[c] = c.Status == report.Unverified
				break
			}
		}
	}
	return out
}
