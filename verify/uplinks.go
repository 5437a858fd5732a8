package verify

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// spread counts a switch's uplinks to each switch above it.
type spread map[*device]int

func (d *device) spreadBy(far func(*port) *port) spread {
	var s spread
	for _, p := range d.ports {
		if side, ok := sideOf(p, far(p)); ok && side == upward {
			if s == nil {
				s = spread{}
			}
			s[far(p).dev]++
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
func checkUplinks(f *fabric) outcome {
	if f.plan == nil {
		return f.auditUplinks()
	}
	var out outcome
	for _, d := range f.devices {
		if d.tier() == 0 || !d.inScope {
			continue
		}
		var faulty []*cable
		for _, p := range d.ports {
			if far := p.wanted(); far != nil && far.dev.tier() > d.tier() && p.excused() != far {
				faulty = append(faulty, p.cable)
			}
		}
		if len(faulty) == 0 {
			continue
		}
		planned, built := d.spreadBy((*port).wanted), d.spreadBy((*port).excused)
		if built.unevenness(planned) > planned.unevenness(planned) {
			text := message.New("fabric.asymmetry", "device", d.name, "spines", words.SomeOf(built.shortOf(planned)))
			finding := deviceFinding("uplink-asymmetry", report.Warning, d, "", text)
			finding.Cables = indexes(faulty...)
			out.findings = append(out.findings, finding)
		}
	}
	return out
}

// shortOf lists the switches that get fewer uplinks than usual, as "spine02 (1/2)".
func (s spread) shortOf(usual spread) []string {
	var short []string
	for d, count := range usual {
		if s[d] < count {
			short = append(short, d.name+" ("+strconv.Itoa(s[d])+"/"+strconv.Itoa(count)+")")
		}
	}
	slices.SortFunc(short, portname.Compare)
	return short
}

// auditUplinks holds each switch against those that share a switch above with it. Only one that listed
// all its neighbours can be said to lack any.
func (f *fabric) auditUplinks() outcome {
	var judged []*device
	spreads, pods := map[*device]spread{}, [4]groups{{}, {}, {}, {}}
	for _, d := range f.devices {
		if d.tier() == 0 || d.tables.Neighbors.State != snapshot.Complete {
			continue
		}
		if s := d.spreadBy((*port).carries); len(s) > 0 {
			judged, spreads[d] = append(judged, d), s
			for above := range s {
				pods[d.tier()].join(d, above)
			}
		}
	}
	type pod struct {
		tier int
		root *device
	}
	peers, usuals := map[pod][]spread{}, map[pod]spread{}
	for _, d := range judged {
		own := pod{d.tier(), pods[d.tier()].find(d)}
		peers[own] = append(peers[own], spreads[d])
	}
	for own, all := range peers {
		usuals[own] = usualSpread(all)
	}
	var out outcome
	coverage := report.Coverage{Check: "uplinks", Title: message.New("fabric.check-uplinks")}
	for _, d := range judged {
		built, usual := spreads[d], usuals[pod{d.tier(), pods[d.tier()].find(d)}]
		if d.inScope {
			if coverage.Of++; len(usual) > 0 {
				coverage.Checked++
			}
		}
		if short := built.shortOf(usual); d.inScope && len(short) > 0 && built.unevenness(usual) > usual.unevenness(usual) {
			text := message.New("fabric.unlike-peers", "device", d.name, "spines", words.SomeOf(short))
			out.findings = append(out.findings, deviceFinding("uplink-asymmetry", report.Warning, d, "", text))
		}
	}
	if coverage.Of > 0 {
		out.coverage = []report.Coverage{coverage}
	}
	return out
}

// usualSpread keeps the counts that two in three of the switches agree on.
func usualSpread(all []spread) spread {
	type share struct {
		above *device
		count int
	}
	votes, usual := map[share]int{}, spread{}
	for _, s := range all {
		for above, count := range s {
			votes[share{above, count}]++
		}
	}
	for s, n := range votes {
		if n >= 2 && 3*n >= 2*len(all) {
			usual[s.above] = s.count
		}
	}
	return usual
}

// groups is union-find over devices. One that was never joined is a group of its own.
type groups map[*device]*device

func (g groups) find(d *device) *device {
	for up := g[d]; up != nil; up = g[d] {
		if higher := g[up]; higher != nil {
			g[d], up = higher, higher
		}
		d = up
	}
	return d
}

func (g groups) join(a, b *device) {
	if a, b = g.find(a), g.find(b); a != b {
		g[b] = a
	}
}
