package cabling

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// isTrunk reports whether a link between these ports would forward traffic from switch to switch.
func isTrunk(p, q *fabric.Port) bool {
	forwards := func(end *fabric.Port) bool { return end.Device.Tier() > 0 && !end.IsManagement() }
	return q != nil && forwards(p) && forwards(q)
}

// checkPartitions finds switches that are cut off from those they should reach, and networks or planes that are joined.
func checkPartitions(f *fabric.Fabric, l *ledger) check.Outcome {
	mayCutOrJoin := func(c *fabric.Cable) bool {
		if c.Status == report.Down {
			return isTrunk(c.A, c.Z)
		}
		return c.Status == report.Miswired || c.Status == report.Unplanned
	}
	if f.Plan == nil || !slices.ContainsFunc(f.Cables, mayCutOrJoin) {
		return check.Outcome{}
	}
	planned, built := groups{}, groups{}
	var strays []*fabric.Port
	for _, d := range f.Devices {
		if d.Tier() == 0 {
			continue
		}
		// Parallel links come one after another, and only the first can join anything.
		var lastPlanned, lastBuilt *fabric.Device
		for _, p := range d.Ports {
			if q := p.PlannedPeer(); q != nil && q.Device != lastPlanned && q.Device.Tier() >= d.Tier() && isTrunk(p, q) {
				planned.join(q.Device, d)
				lastPlanned = q.Device
			}
			if q := l.presumedPeer(p); q != nil && q.Device != lastBuilt && q.Device.Tier() >= d.Tier() && isTrunk(p, q) {
				built.join(q.Device, d)
				if q != p.PlannedPeer() {
					strays = append(strays, p)
				} else {
					lastBuilt = q.Device
				}
			}
		}
	}
	out := l.joinedNetworks(f, strays, planned)
	out.Findings = append(out.Findings, findIslands(f, planned, built)...)
	return out
}

// joinedNetworks reports each link between switches that the plan keeps in different networks or planes.
func (l *ledger) joinedNetworks(f *fabric.Fabric, strays []*fabric.Port, planned groups) check.Outcome {
	var out check.Outcome
	for _, p := range strays {
		q := p.Peer
		if q == nil || planned.find(p.Device) == planned.find(q.Device) {
			continue
		}
		// A link within one tier is listed from both ends, and reported from the first.
		if p.Device.Tier() == q.Device.Tier() && fabric.ComparePorts(p, q) > 0 {
			continue
		}
		kind := report.KindNetworksJoined
		own := f.ZoneOf(p.Device).Network
		other := f.ZoneOf(q.Device).Network
		if own == other {
			kind = report.KindPlanesJoined
			own = f.ZoneOf(p.Device).Plane
			other = f.ZoneOf(q.Device).Plane
		}
		cables := slices.Compact(slices.DeleteFunc([]*fabric.Cable{p.Cable, q.Cable}, func(c *fabric.Cable) bool {
			return c == nil
		}))
		if own == other || own == "" || other == "" || len(fabric.Indexes(cables...)) == 0 {
			continue
		}
		if cables[0].Status == report.Unplanned && !f.Plan.IsWhole() {
			continue // a refused row may join the two
		}
		text := message.New("fabric.join-"+kind, "a", p.Text(), "z", q.Text(), "own", own, "other", other)
		finding := check.CableFinding(kind, report.Error, &fabric.Cable{A: p, Z: q, Index: -1}, p, text)
		finding.Cables = fabric.Indexes(cables...)
		out.Findings = append(out.Findings, finding)
		if c := cables[0]; c.Status == report.Unplanned {
			l.covered[c] = true
			j := job{pattern: patternTakeOut, steps: []step{{stays: q, from: p}}, cables: cables}
			fix := j.fix()
			fix.Why, fix.Findings = text, []string{finding.ID}
			out.Fixes = append(out.Fixes, fix)
		}
	}
	return out
}

// findIslands reports every piece of a planned fabric but the largest.
func findIslands(f *fabric.Fabric, planned, built groups) []report.Finding {
	type piece struct{ planned, built *fabric.Device }
	var pieces []piece
	members := map[piece][]*fabric.Device{}
	mainland := map[*fabric.Device]piece{}
	switches := slices.DeleteFunc(slices.Clone(f.Devices), func(d *fabric.Device) bool {
		return d.Tier() == 0 || d.Planned == nil
	})
	// An island's id names its first switch, which must not depend on the order of the plan's rows.
	slices.SortFunc(switches, func(a, b *fabric.Device) int { return portname.Compare(a.Name, b.Name) })
	for _, d := range switches {
		own := piece{planned.find(d), built.find(d)}
		if members[own] == nil {
			pieces = append(pieces, own)
		}
		members[own] = append(members[own], d)
		if len(members[own]) > len(members[mainland[own.planned]]) {
			mainland[own.planned] = own
		}
	}
	var findings []report.Finding
	for _, own := range pieces {
		main := mainland[own.planned]
		if own == main {
			continue
		}
		var names []string
		var cut []*fabric.Cable
		for _, d := range members[own] {
			names = append(names, d.Name)
			for _, p := range d.Ports {
				if q := p.PlannedPeer(); isTrunk(p, q) && built.find(q.Device) != own.built {
					cut = append(cut, p.Cable)
				}
			}
		}
		if covered := fabric.Indexes(cut...); len(covered) > 0 {
			text := message.New("fabric.island", "count", len(names),
				"devices", words.SomeOf(names), "other", members[main][0].Name)
			finding := check.DeviceFinding(report.KindIsland, report.Error, members[own][0], "", text)
			finding.Cables = covered
			findings = append(findings, finding)
		}
	}
	return findings
}
