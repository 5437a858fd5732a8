package verify

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// isTrunk reports whether a link between these ports would forward traffic from switch to switch.
func isTrunk(p, q *port) bool {
	return q != nil && p.dev.tier() > 0 && q.dev.tier() > 0 && !p.isManagement() && !q.isManagement()
}

// checkPartitions finds switches that are cut off from those they should reach, and networks or planes that are joined.
func checkPartitions(f *fabric) outcome {
	astray := func(c *cable) bool {
		return c.status == report.Down || c.status == report.Miswired || c.status == report.Unplanned
	}
	if f.plan == nil || !slices.ContainsFunc(f.cables, func(c *cable) bool { return astray(c) && (c.status != report.Down || isTrunk(c.a, c.z)) }) {
		return outcome{}
	}
	planned, built := groups{}, groups{}
	var strays []*port
	for _, d := range f.devices {
		if d.tier() == 0 {
			continue
		}
		// Parallel links come one after another, and only the first can join anything.
		var lastPlanned, lastBuilt *device
		for _, p := range d.ports {
			if q := p.wanted(); q != nil && q.dev != lastPlanned && q.dev.tier() >= d.tier() && isTrunk(p, q) {
				planned.join(q.dev, d)
				lastPlanned = q.dev
			}
			if q := p.excused(); q != nil && q.dev != lastBuilt && q.dev.tier() >= d.tier() && isTrunk(p, q) {
				if built.join(q.dev, d); q != p.wanted() {
					strays = append(strays, p)
				} else {
					lastBuilt = q.dev
				}
			}
		}
	}
	out := f.joins(strays, planned)
	out.findings = append(out.findings, f.islands(planned, built)...)
	return out
}

// joins reports each link between switches that the plan keeps in different networks or planes.
func (f *fabric) joins(strays []*port, planned groups) outcome {
	var out outcome
	for _, p := range strays {
		q := p.peer
		if q == nil || planned.find(p.dev) == planned.find(q.dev) || p.dev.tier() == q.dev.tier() && comparePorts(p, q) > 0 {
			continue
		}
		kind, own, other := "networks-joined", f.zoneOf(p.dev).network, f.zoneOf(q.dev).network
		if own == other {
			kind, own, other = "planes-joined", f.zoneOf(p.dev).plane, f.zoneOf(q.dev).plane
		}
		cables := slices.Compact(slices.DeleteFunc([]*cable{p.cable, q.cable}, func(c *cable) bool { return c == nil }))
		if own == other || own == "" || other == "" || len(indexes(cables...)) == 0 {
			continue
		}
		text := message.New("fabric.join-"+kind, "a", p.text(), "z", q.text(), "own", own, "other", other)
		finding := cableFinding(kind, report.Error, &cable{a: p, z: q, index: -1}, p, text)
		finding.Cables = indexes(cables...)
		out.findings = append(out.findings, finding)
		if c := cables[0]; c.status == report.Unplanned {
			c.folded = true
			j := job{pattern: patternTakeOut, steps: []step{{stays: q, from: p}}, cables: cables}
			fix := j.fix()
			fix.Why, fix.Findings = text, []string{finding.ID}
			out.fixes = append(out.fixes, fix)
		}
	}
	return out
}

// islands reports every piece of a planned fabric but the largest.
func (f *fabric) islands(planned, built groups) []report.Finding {
	type piece struct{ planned, built *device }
	var pieces []piece
	members, mainland := map[piece][]*device{}, map[*device]piece{}
	switches := slices.DeleteFunc(slices.Clone(f.devices), func(d *device) bool { return d.tier() == 0 || d.planned == nil })
	// An island's id names its first switch, which must not depend on the order of the plan's rows.
	slices.SortFunc(switches, func(a, b *device) int { return portname.Compare(a.name, b.name) })
	for _, d := range switches {
		own := piece{planned.find(d), built.find(d)}
		if members[own] == nil {
			pieces = append(pieces, own)
		}
		if members[own] = append(members[own], d); len(members[own]) > len(members[mainland[own.planned]]) {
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
		var cut []*cable
		for _, d := range members[own] {
			names = append(names, d.name)
			for _, p := range d.ports {
				if q := p.wanted(); isTrunk(p, q) && built.find(q.dev) != own.built {
					cut = append(cut, p.cable)
				}
			}
		}
		if covered := indexes(cut...); len(covered) > 0 {
			text := message.New("fabric.island", "count", len(names), "devices", words.SomeOf(names), "other", members[main][0].name)
			finding := deviceFinding("island", report.Error, members[own][0], "", text)
			finding.Cables = covered
			findings = append(findings, finding)
		}
	}
	return findings
}
