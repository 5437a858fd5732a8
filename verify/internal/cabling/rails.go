package cabling

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// checkRails finds the crossed rails that checkWiring cannot: those of a fabric with no plan, and those that
// were built faithfully from a plan that has them.
func checkRails(f *fabric.Fabric) check.Outcome {
	if f.Plan == nil {
		return auditRails(f)
	}
	var out check.Outcome
	rails := map[*fabric.Device][]int{}
	for _, d := range f.Devices {
		if d.Tier() > 0 {
			continue
		}
		var first *fabric.Port
		for _, p := range d.Ports {
			c := p.Cable
			if p.PlannedPeer() == nil || c.Link.Rail == nil || !c.InPlace() || c.Index < 0 {
				continue
			}
			leaf := p.PlannedPeer().Device
			served, known := rails[leaf]
			if !known {
				served = f.Design.Rails(leaf.Name)
				rails[leaf] = served
			}
			if len(served) > 0 && !slices.Contains(served, *c.Link.Rail) {
				text := message.New("fabric.planned-cross-rail", "port", p.Text(), "rail", *c.Link.Rail, "leaf", leaf.Name, "other", served[0])
				out.Findings = append(out.Findings, check.CableFinding(kindCrossRail, report.Warning, c, p, text))
				continue
			}
			first = cmp.Or(first, p)
			if own, other := f.Design.Unit(c.Row), f.Design.Unit(first.Cable.Row); own != other && own != "" && other != "" {
				if a, b := f.ZoneOfRow(c.Row), f.ZoneOfRow(first.Cable.Row); a.Network == b.Network && a.Plane == b.Plane {
					text := message.New("fabric.planned-units", "port", p.Text(), "own", own, "first", first.Label(), "other", other)
					out.Findings = append(out.Findings, check.CableFinding(kindWrongUnit, report.Warning, c, p, text))
				}
			}
		}
	}
	return out
}

// leafRail is the adapter that nearly every host arrives with on one leaf.
type leafRail struct {
	// key is the adapter's name as portname.Key spells it.
	key          string
	hosts, agree int
	// links is how many cables the middle one of those hosts has.
	links int
}

// adapterKeys are all the names of a host's port, since hosts differ in which they announce.
func adapterKeys(p *fabric.Port) []string {
	keys := []string{portname.Key(p.Name)}
	if p.Facts != nil {
		for name := range fabric.OtherNames(p.Facts) {
			if key := portname.Key(name); !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// hostPortsOn lists the ports of named hosts that are joined to a switch.
func hostPortsOn(d *fabric.Device) []*fabric.Port {
	var ports []*fabric.Port
	for _, p := range d.Ports {
		if q := p.Peer; q != nil && q.Cable != nil && q.Device.Tier() == 0 && !q.Device.Anonymous && !q.Vague && !q.IsManagement() {
			ports = append(ports, q)
		}
	}
	return ports
}

func linkCount(d *fabric.Device) int {
	count := 0
	for _, p := range d.Ports {
		if p.Peer != nil {
			count++
		}
	}
	return count
}

// railOfLeaf needs three hosts in four. It is nil at the top of a rack, where every adapter arrives.
func railOfLeaf(leaf *fabric.Device) *leafRail {
	arrivals := hostPortsOn(leaf)
	best, votes := &leafRail{hosts: len(arrivals)}, map[string]int{}
	for _, p := range arrivals {
		for _, key := range adapterKeys(p) {
			if votes[key]++; votes[key] > best.agree {
				best.key, best.agree = key, votes[key]
			}
		}
	}
	if best.agree < fewestAlike || 4*best.agree < 3*best.hosts {
		return nil
	}
	links := make([]int, len(arrivals))
	for i, p := range arrivals {
		links[i] = linkCount(p.Device)
	}
	slices.Sort(links)
	best.links = links[len(links)/2]
	return best
}

// auditRails finds the hosts that arrive on a leaf with another leaf's adapter.
func auditRails(f *fabric.Fabric) check.Outcome {
	habits, isRail := map[*fabric.Device]*leafRail{}, map[string]bool{}
	for _, d := range f.Devices {
		if d.Tier() > 0 {
			if h := railOfLeaf(d); h != nil {
				habits[d], isRail[h.key] = h, true
			}
		}
	}
	var out check.Outcome
	coverage := report.Coverage{Check: "rails", Title: message.New("fabric.check-rails")}
	for _, c := range f.Cables {
		if c.LowerEnd().Device.Tier() == 0 && habits[c.UpperEnd().Device] != nil {
			if coverage.Of++; !c.LowerEnd().Device.Anonymous && !c.LowerEnd().Vague {
				coverage.Checked++
			}
		}
	}
	if coverage.Of > 0 {
		out.Coverage = []report.Coverage{coverage}
	}
	for _, d := range f.Devices {
		if d.Tier() > 0 || d.Anonymous {
			continue
		}
		var steps []step
		for _, p := range d.Ports {
			if p.Peer == nil || p.Cable == nil || habits[p.Peer.Device] == nil {
				continue
			}
			h := habits[p.Peer.Device]
			// A management host has few adapters, and takes whichever leaf has a port free.
			if meant := d.Port(h.key); meant != nil && meant != p && 2*linkCount(d) > h.links &&
				(meant.Peer == nil || meant.Peer.Device != p.Peer.Device) && slices.ContainsFunc(adapterKeys(p), func(key string) bool { return isRail[key] }) {
				steps = append(steps, step{p.Peer, p, meant})
			}
		}
		out.Add(crossedRails(steps, habits))
	}
	return out
}

// crossedRails reports one host. Its job has moves only if they leave no plug without a port.
func crossedRails(steps []step, habits map[*fabric.Device]*leafRail) check.Outcome {
	var out check.Outcome
	j := job{steps: steps}
	slices.SortFunc(steps, func(a, b step) int { return fabric.ComparePorts(a.from, b.from) })
	moved, taken := map[*fabric.Port]bool{}, map[*fabric.Port]bool{}
	for _, s := range steps {
		c, h := s.from.Cable, habits[s.stays.Device]
		c.Status, moved[s.from], j.cables = report.Miswired, true, append(j.cables, c)
		if c.Index >= 0 {
			text := message.New("fabric.cross-rail", "port", s.from.Text(), "leaf", s.stays.Device.Name, "agree", h.agree, "hosts", h.hosts, "adapter", s.to.Label())
			out.Findings = append(out.Findings, check.CableFinding(kindCrossRail, report.Error, c, s.from, text))
		}
	}
	if len(out.Findings) == 0 {
		return out
	}
	closed := true
	for _, s := range steps {
		if taken[s.to] || s.to.Peer != nil && !moved[s.to] {
			return out
		}
		taken[s.to], closed = true, closed && moved[s.to]
	}
	j.pattern = patternOf(steps, closed)
	fix := j.fix()
	for _, finding := range out.Findings {
		fix.Findings, fix.Why = append(fix.Findings, finding.ID), words.Sentences(fix.Why, finding.Message)
	}
	out.Fixes = []report.Fix{fix}
	return out
}
