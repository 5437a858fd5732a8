package traffic_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

type network = generate.NetworkSpec

var designs = map[string]generate.Spec{
	"rails":           {Hosts: 32, Rails: 4, Radix: 16, Compute: network{Tiers: 2}},
	"odd units":       {Hosts: 21, Rails: 2, Radix: 16, Compute: network{HostsPerUnit: 7}},
	"three tiers":     {Hosts: 64, Rails: 2, Radix: 16, Compute: network{Tiers: 3, UnitsPerPod: 4}},
	"top of rack":     {Hosts: 24, Rails: 4, Radix: 32, Compute: network{Design: "top-of-rack"}},
	"two planes":      {Hosts: 24, Rails: 2, Radix: 16, Compute: network{Planes: 2}},
	"dragonfly+":      {Hosts: 48, Rails: 2, Radix: 16, Compute: network{Design: "dragonfly+", UnitsPerPod: 2}},
	"oversubscribed":  {Hosts: 48, Rails: 2, Radix: 16, Compute: network{Oversubscription: 3}},
	"with management": {Hosts: 16, Rails: 2, Radix: 16, Storage: &network{NICs: 1}, Management: &network{}},
}

func eachDesign(t *testing.T, test func(*testing.T, *hall)) {
	for _, name := range slices.Sorted(maps.Keys(designs)) {
		t.Run(name, func(t *testing.T) { test(t, generated(t, designs[name])) })
	}
}

var spell = testhall.Spell

func TestAHealthyHallIsCoveredAndBlamesNothing(t *testing.T) {
	eachDesign(t, func(t *testing.T, h *hall) {
		h.campaign(report.CoverAll)
		r := h.wantBlamed()
		c := r.Traffic.Coverage
		if c.HostCablesTested != c.HostCables || c.UplinksTested+c.UplinksLikely != c.Uplinks || len(r.Traffic.Untested) > 0 {
			t.Errorf("coverage is %+v", c)
		}
		if slices.ContainsFunc(r.NotChecked, func(gap report.NotChecked) bool { return gap.Required }) {
			t.Errorf("not checked: %v", r.NotChecked)
		}
		t.Log(h.rounds, "rounds")
	})
}

func TestHostsAreCoveredInFourRoundsThatShareNoLink(t *testing.T) {
	eachDesign(t, func(t *testing.T, h *hall) {
		s := h.pairs(report.CoverHosts)
		if len(s.Rounds) > 4 || s.Coverage.HostCablesTested != s.Coverage.HostCables {
			t.Errorf("%d rounds cover %+v", len(s.Rounds), s.Coverage)
		}
		h.play(s)
		for _, test := range h.verify().Traffic.Tests {
			if test.Judgement != report.TestFast || test.A.Device == test.Z.Device {
				t.Fatalf("%v to %v is %s", test.A, test.Z, test.Judgement)
			}
		}
		if again := h.pairs(report.CoverHosts); len(again.Rounds) > 0 {
			t.Errorf("asks for %d more tests", again.Tests())
		}
	})
}

func TestSlowNICsAndHostsAreNamed(t *testing.T) {
	eachDesign(t, func(t *testing.T, h *hall) {
		ofHost := func(n int) end {
			name := h.plan.Devices[n].Name
			return h.nics[slices.IndexFunc(h.nics, func(nic end) bool { return nic.Device == name })]
		}
		sends, receives, dead, host := ofHost(0), ofHost(1), ofHost(9), ofHost(13).Device
		h.slow[sends], h.slow[h.peer[receives]] = 0.5, 0.8
		h.slowCable(dead, 0)
		h.slowDevice(host, 0.6)
		h.campaign(report.CoverHosts)
		r := h.wantBlamed(spell(sends), spell(receives), spell(dead), host)
		if len(r.Fixes) != 4 || r.Verdict != report.Fail {
			t.Errorf("%s with the jobs %q", r.Verdict, testhall.JobLines(r))
		}
	})
}

func TestASlowLeafIsOneFinding(t *testing.T) {
	eachDesign(t, func(_ *testing.T, h *hall) {
		leaf := h.leafOf(h.nics[0])
		h.slowDevice(leaf, 0.5)
		h.campaign(report.CoverAll)
		h.wantBlamed(leaf)
	})
}

func TestASlowUplinkIsNamedAsFarAsPathsAreKnown(t *testing.T) {
	eachDesign(t, func(t *testing.T, h *hall) {
		leaf := h.leafOf(h.nics[0])
		h.slowCable(h.exits[leaf][1], 0.5)
		h.campaign(report.CoverAll)
		if r := h.wantBlamed(leaf); len(r.Fixes) > 0 || r.Summary.Degraded > 0 {
			t.Errorf("an unknown uplink has the jobs %q", testhall.JobLines(r))
		}
	})
	for _, name := range []string{"three tiers", "dragonfly+"} {
		t.Run(name+" traced", func(t *testing.T) {
			h := generated(t, designs[name])
			h.traced = true
			uplink := h.exits[h.leafOf(h.nics[0])][1]
			h.slowCable(uplink, 0.5)
			h.campaign(report.CoverAll)
			want := spell(uplink)
			if name == "dragonfly+" {
				want = uplink.Device // it has two cables to each spine, and a trace names only the spine
			}
			h.wantBlamed(want)
		})
	}
}

func TestAHostThatIsSlowInOneNetworkIsOneFinding(t *testing.T) {
	h := generated(t, designs["with management"])
	host := h.nics[0].Device
	for _, link := range h.plan.Links {
		if link.A.Device == host && link.Network == "compute" {
			h.slowCable(end{Device: host, Port: link.A.Port}, 0.5)
		}
	}
	h.campaign(report.CoverHosts)
	h.wantBlamed(host)
}

func TestForwardingTablesCrossEveryUplinkAndNameTheCable(t *testing.T) {
	for _, name := range []string{"rails", "top of rack", "oversubscribed"} {
		t.Run(name, func(t *testing.T) {
			h := generated(t, designs[name])
			h.routeByTables()
			first, last := h.exits[h.leafOf(h.nics[0])][1], h.exits[h.leafOf(h.nics[len(h.nics)-1])][2]
			h.slowCable(first, 0.5)
			h.slow[h.peer[last]] = 0.7
			h.campaign(report.CoverAll)
			r := h.wantBlamed(spell(first), spell(last))
			if len(h.crossed) != len(h.peer) || h.rounds > 16 || r.Traffic.Coverage.UplinksLikely > 0 {
				t.Errorf("%d rounds crossed %d of %d ports: %+v", h.rounds, len(h.crossed), len(h.peer), r.Traffic.Coverage)
			}
			if slices.ContainsFunc(r.Traffic.Tests, func(test report.Test) bool { return test.Judgement == report.TestShared }) {
				t.Error("tests shared a link")
			}
		})
	}
}

func TestAllUplinksOfALeafAndAWholeSpineAreOneFindingEach(t *testing.T) {
	h := generated(t, designs["rails"])
	h.routeByTables()
	leaf := h.leafOf(h.nics[0])
	for _, port := range h.exits[leaf] {
		h.slowCable(port, 0.5)
	}
	h.campaign(report.CoverAll)
	h.wantBlamed(leaf)

	h = generated(t, designs["rails"])
	h.routeByTables()
	spine := h.peer[h.exits[leaf][0]].Device
	h.slowDevice(spine, 0.5)
	h.campaign(report.CoverAll)
	h.wantBlamed(spine)
}

func TestAHallThatIsSlowEverywhereFailsOnce(t *testing.T) {
	for _, name := range []string{"rails", "three tiers"} {
		t.Run(name, func(t *testing.T) {
			h := generated(t, designs[name])
			for port := range h.peer {
				h.slow[port] = 0.6
			}
			h.slowCable(h.nics[5], 0.2)
			h.campaign(report.CoverAll)
			h.wantBlamed("throughput@everywhere:compute", spell(h.nics[5]))
		})
		t.Run(name+" across the spines", func(t *testing.T) {
			h := generated(t, designs[name])
			for _, ports := range h.exits {
				for _, port := range ports {
					h.slow[port] = 0.5
				}
			}
			h.campaign(report.CoverAll)
			h.wantBlamed("throughput@everywhere:compute")
		})
	}
}

func TestLoadRunsEveryNICAtOnceAndBlamesNothing(t *testing.T) {
	eachDesign(t, func(t *testing.T, h *hall) {
		s := h.pairs(report.CoverLoad)
		if len(s.Rounds) != 1 || s.Tests() != s.Coverage.HostCables || s.Coverage.HostCablesTested != s.Tests() {
			t.Fatalf("%d tests in %d rounds cover %+v", s.Tests(), len(s.Rounds), s.Coverage)
		}
		h.play(s)
		r := h.wantBlamed()
		if !slices.ContainsFunc(r.Traffic.Paths, func(p report.PathSummary) bool { return p.UnderLoad && p.Shared > 0 && p.Gbps != nil }) {
			t.Errorf("no row under load in %+v", r.Traffic.Paths)
		}
	})
}

func TestScopeAndTheLimitOnConcurrentTestsApply(t *testing.T) {
	h := generated(t, designs["rails"])
	hosts := []string{h.plan.Devices[0].Name, h.plan.Devices[1].Name, h.plan.Devices[20].Name}
	for _, name := range hosts {
		h.opts.Only = append(h.opts.Only, "device="+name)
	}
	s, err := verify.Pairs(h.plan, nil, h.opts, verify.PairOptions{MaxTests: 3})
	if err != nil {
		t.Fatal(err)
	}
	if s.Coverage.HostCablesTested != 12 {
		t.Errorf("coverage is %+v", s.Coverage)
	}
	for _, round := range s.Rounds {
		for _, pair := range round {
			if len(round) > 3 || !slices.Contains(hosts, pair.A.Device) || !slices.Contains(hosts, pair.Z.Device) {
				t.Fatalf("%v to %v, in a round of %d", pair.A, pair.Z, len(round))
			}
		}
	}
	h.opts.Only = h.opts.Only[:1]
	if s := h.pairs(report.CoverAll); len(s.Rounds) > 0 || len(s.Notes) != 1 {
		t.Errorf("one host has %d tests and the notes %v", s.Tests(), s.Notes)
	}
}

func TestSprayedPacketsProveNoUplink(t *testing.T) {
	h := generated(t, designs["rails"])
	h.opts.Profile.Sprayed = true
	h.campaign(report.CoverAll)
	if c := h.wantBlamed().Traffic.Coverage; c.UplinksTested+c.UplinksLikely > 0 || h.rounds > 8 {
		t.Errorf("%d rounds cover %+v", h.rounds, c)
	}
}

func TestSeveralFaultsAtRandomAreNamedAndNothingElse(t *testing.T) {
	seeds := uint64(5)
	if testing.Short() {
		seeds = 1
	}
	for seed := range seeds {
		for _, paths := range []string{"unknown", "traced", "tables"} {
			t.Run(fmt.Sprint(paths, " ", seed), func(t *testing.T) {
				h := generated(t, generate.Spec{Hosts: 32, Rails: 4, Radix: 16, Compute: network{Tiers: 2}})
				h.random, h.traced = rand.New(rand.NewPCG(seed, 1)), paths == "traced"
				if paths == "tables" {
					h.routeByTables()
				}
				share := func() float64 { return []float64{0, 0.25, 0.5, 0.8}[h.random.IntN(4)] }
				// Each fault is on a leaf of its own.
				var want []string
				taken := map[string]bool{}
				for len(want) < 5 {
					port := h.nics[h.random.IntN(len(h.nics))]
					leaf := h.leafOf(port)
					if taken[leaf] {
						continue
					}
					taken[leaf] = true
					name := spell(port)
					if len(want) >= 3 {
						port = h.exits[leaf][h.random.IntN(len(h.exits[leaf]))]
						name = map[bool]string{true: leaf, false: spell(port)}[paths == "unknown"]
					}
					h.slowCable(port, share())
					want = append(want, name)
				}
				h.campaign(report.CoverAll)
				h.wantBlamed(want...)
			})
		}
	}
}
