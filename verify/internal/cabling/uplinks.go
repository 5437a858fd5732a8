package cabling

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// spread counts a switch's uplinks to each switch above it.
type spread map[*fabric.Device]int

func spreadBy(d *fabric.Device, far func(*fabric.Port) *fabric.Port) spread {
	var s spread
	for _, p := range d.Ports {
		if side, ok := sideOf(p, far(p)); ok && side == upward {
			if s == nil {
				s = spread{}
			}
			s[far(p).Device]++
		}
	}
	return s
}

// unevenness is the most uplinks to one of the usual switches less the fewest.
func (s spread) unevenness(usual spread) int {
	var counts []int
	for d := range usual {
		counts = append(counts, s[d])
	}
	if len(counts) == 0 {
		return 0
	}
	return slices.Max(counts) - slices.Min(counts)
}

// checkUplinks finds the switches whose uplinks are spread less evenly than planned or, with no plan, than their peers'.
func checkUplinks(f *fabric.Fabric, l *ledger) check.Outcome {
	if f.Plan == nil {
		return auditUplinks(f)
	}
	var out check.Outcome
	for _, d := range f.Devices {
		if d.Tier() == 0 || !d.InScope {
			continue
		}
		var faulty []*fabric.Cable
		for _, p := range d.Ports {
			if far := p.PlannedPeer(); far != nil && far.Device.Tier() > d.Tier() && l.presumedPeer(p) != far {
				faulty = append(faulty, p.Cable)
			}
		}
		if len(faulty) == 0 {
			continue
		}
		planned := spreadBy(d, (*fabric.Port).PlannedPeer)
		built := spreadBy(d, l.presumedPeer)
		if built.unevenness(planned) > planned.unevenness(planned) {
			text := message.New("fabric.asymmetry", "device", d.Name, "spines", words.SomeOf(built.shortOf(planned)))
			finding := check.DeviceFinding(report.KindUplinkAsymmetry, report.Warning, d, "", text)
			finding.Cables = fabric.Indexes(faulty...)
			out.Findings = append(out.Findings, finding)
		}
	}
	return out
}

// shortOf lists the switches that get fewer uplinks than usual, as "spine02 (1/2)".
func (s spread) shortOf(usual spread) []string {
	var short []string
	for d, count := range usual {
		if s[d] < count {
			short = append(short, d.Name+" ("+strconv.Itoa(s[d])+"/"+strconv.Itoa(count)+")")
		}
	}
	slices.SortFunc(short, portname.Compare)
	return short
}

// auditUplinks holds each switch against those that share a switch above with it. Only one that listed
// all its neighbours can be said to lack any.
func auditUplinks(f *fabric.Fabric) check.Outcome {
	var judged []*fabric.Device
	spreads, pods := map[*fabric.Device]spread{}, [4]groups{{}, {}, {}, {}}
	for _, d := range f.Devices {
		if d.Tier() == 0 || d.Tables.Neighbors.State != snapshot.Complete {
			continue
		}
		if s := spreadBy(d, workingPeer); len(s) > 0 {
			judged = append(judged, d)
			spreads[d] = s
			for above := range s {
				pods[d.Tier()].join(d, above)
			}
		}
	}
	type pod struct {
		tier int
		root *fabric.Device
	}
	peers, usuals := map[pod][]spread{}, map[pod]spread{}
	for _, d := range judged {
		own := pod{d.Tier(), pods[d.Tier()].find(d)}
		peers[own] = append(peers[own], spreads[d])
	}
	for own, all := range peers {
		usuals[own] = usualSpread(all)
	}
	var out check.Outcome
	coverage := report.Coverage{Check: "uplinks", Title: message.New("fabric.check-uplinks")}
	for _, d := range judged {
		built, usual := spreads[d], usuals[pod{d.Tier(), pods[d.Tier()].find(d)}]
		if d.InScope {
			coverage.Of++
			if len(usual) > 0 {
				coverage.Checked++
			}
		}
		if short := built.shortOf(usual); d.InScope && len(short) > 0 && built.unevenness(usual) > usual.unevenness(usual) {
			text := message.New("fabric.unlike-peers", "device", d.Name, "spines", words.SomeOf(short))
			out.Findings = append(out.Findings, check.DeviceFinding(report.KindUplinkAsymmetry, report.Warning, d, "", text))
		}
	}
	if coverage.Of > 0 {
		out.Coverage = []report.Coverage{coverage}
	}
	return out
}

// usualSpread keeps the counts that two in three of the switches agree on.
func usualSpread(all []spread) spread {
	type share struct {
		above *fabric.Device
		count int
	}
	votes, usual := map[share]int{}, spread{}
	for _, s := range all {
		for above, count := range s {
			votes[share{above, count}]++
		}
	}
	for s, n := range votes {
		if n >= 2 && tally.TwoThirds.Reached(n, len(all)) {
			usual[s.above] = s.count
		}
	}
	return usual
}

// groups is union-find over devices. One that was never joined is a group of its own.
type groups map[*fabric.Device]*fabric.Device

func (g groups) find(d *fabric.Device) *fabric.Device {
	for up := g[d]; up != nil; up = g[d] {
		if higher := g[up]; higher != nil {
			g[d], up = higher, higher
		}
		d = up
	}
	return d
}

func (g groups) join(a, b *fabric.Device) {
	a, b = g.find(a), g.find(b)
	if a != b {
		g[b] = a
	}
}
