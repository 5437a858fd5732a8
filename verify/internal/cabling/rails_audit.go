package cabling

import (
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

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
		q := p.Peer
		if q == nil || q.Cable == nil || q.Device.Tier() > 0 {
			continue
		}
		if !q.Device.Anonymous && !q.Vague && !q.IsManagement() {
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

// railOfLeaf finds the adapter that three hosts in four arrive with. It is nil at the top of a rack, where every adapter arrives.
func railOfLeaf(leaf *fabric.Device) *leafRail {
	ports := hostPortsOn(leaf)
	votes := map[string]int{}
	for _, p := range ports {
		for _, key := range adapterKeys(p) {
			votes[key]++
		}
	}
	// An adapter's names tie. The first in order stands for them all, so that every leaf of a rail picks the same.
	rail := &leafRail{hosts: len(ports)}
	for key, count := range votes {
		if count > rail.agree || count == rail.agree && key < rail.key {
			rail.key, rail.agree = key, count
		}
	}
	if rail.agree < fewestAlike || !tally.ThreeQuarters.Reached(rail.agree, rail.hosts) {
		return nil
	}
	links := make([]int, len(ports))
	for i, p := range ports {
		links[i] = linkCount(p.Device)
	}
	slices.Sort(links)
	rail.links = links[len(links)/2]
	return rail
}

// seenRails are the rails of a fabric that has no plan.
type seenRails struct {
	byLeaf map[*fabric.Device]*leafRail
	// numbers gives each rail's number by its key. They count in the order of the keys.
	numbers map[string]*int
}

func findRails(f *fabric.Fabric) seenRails {
	rails := seenRails{byLeaf: map[*fabric.Device]*leafRail{}, numbers: map[string]*int{}}
	for _, d := range f.Devices {
		if d.Tier() == 0 {
			continue
		}
		if rail := railOfLeaf(d); rail != nil {
			rails.byLeaf[d] = rail
			rails.numbers[rail.key] = nil
		}
	}
	for number, key := range slices.SortedFunc(maps.Keys(rails.numbers), portname.CompareAdapters) {
		rails.numbers[key] = new(number)
	}
	return rails
}

// numberOf is the number of the rail that a host's port belongs to, or nil.
func (rails seenRails) numberOf(p *fabric.Port) *int {
	for _, key := range adapterKeys(p) {
		if number := rails.numbers[key]; number != nil {
			return number
		}
	}
	return nil
}

// rightPort is the port of the same host that the cable in p belongs in. It is nil unless that is surely another.
func (rails seenRails) rightPort(p *fabric.Port) *fabric.Port {
	if p.Peer == nil || p.Cable == nil || rails.byLeaf[p.Peer.Device] == nil {
		return nil
	}
	host, leaf := p.Device, p.Peer.Device
	right := host.Port(rails.byLeaf[leaf].key)
	if right == nil || right == p || rails.numberOf(p) == nil {
		return nil
	}
	// A management host has few adapters, and takes whichever leaf has a port free.
	if 2*linkCount(host) <= rails.byLeaf[leaf].links {
		return nil
	}
	if right.Peer != nil && right.Peer.Device == leaf {
		return nil
	}
	return right
}

// auditRails finds each leaf's rail, and the hosts that arrive on a leaf with another leaf's adapter.
func auditRails(f *fabric.Fabric) check.Outcome {
	rails := findRails(f)
	out := check.Outcome{LeafRails: map[*fabric.Device]*int{}, CableRails: map[*fabric.Cable]*int{}}
	for leaf, rail := range rails.byLeaf {
		out.LeafRails[leaf] = rails.numbers[rail.key]
		for _, p := range hostPortsOn(leaf) {
			if slices.Contains(adapterKeys(p), rail.key) {
				out.CableRails[p.Cable] = rails.numbers[rail.key]
			}
		}
	}
	for _, d := range f.Devices {
		if d.Tier() > 0 || d.Anonymous {
			continue
		}
		var steps []step
		for _, p := range d.Ports {
			if right := rails.rightPort(p); right != nil {
				steps = append(steps, step{stays: p.Peer, from: p, to: right})
				out.Miswired = append(out.Miswired, p.Cable)
				out.CableRails[p.Cable] = rails.numberOf(p)
			}
		}
		out.Add(crossedRails(steps, rails.byLeaf))
	}
	if coverage := rails.coverage(f); coverage.Of > 0 {
		out.Coverage = []report.Coverage{coverage}
	}
	return out
}

func (rails seenRails) coverage(f *fabric.Fabric) report.Coverage {
	coverage := report.Coverage{Check: "rails", Title: message.New("fabric.check-rails")}
	for _, c := range f.Cables {
		lower := c.LowerEnd()
		if lower.Device.Tier() > 0 || rails.byLeaf[c.UpperEnd().Device] == nil {
			continue
		}
		coverage.Of++
		if !lower.Device.Anonymous && !lower.Vague {
			coverage.Checked++
		}
	}
	return coverage
}

// crossedRails reports one host. Its job has moves only if they leave no plug without a port.
func crossedRails(steps []step, rails map[*fabric.Device]*leafRail) check.Outcome {
	var out check.Outcome
	j := job{steps: steps}
	slices.SortFunc(steps, func(a, b step) int { return fabric.ComparePorts(a.from, b.from) })
	moved, taken := map[*fabric.Port]bool{}, map[*fabric.Port]bool{}
	for _, s := range steps {
		c, rail := s.from.Cable, rails[s.stays.Device]
		moved[s.from] = true
		j.cables = append(j.cables, c)
		if c.Index >= 0 {
			text := message.New("fabric.cross-rail", "port", s.from.Text(), "leaf", s.stays.Device.Name,
				"agree", rail.agree, "hosts", rail.hosts, "adapter", s.to.Label())
			out.Findings = append(out.Findings, check.CableFinding(report.KindCrossRail, report.Error, c, s.from, text))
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
		fix.Findings = append(fix.Findings, finding.ID)
		fix.Why = words.Sentences(fix.Why, finding.Message)
	}
	out.Fixes = []report.Fix{fix}
	return out
}
