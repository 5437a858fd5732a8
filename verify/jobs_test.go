package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// breakoutHall has two cages of a leaf, each split to two hosts by one cable.
func breakoutHall() *hall {
	h := newHall()
	for n := range 4 {
		h.add(fmt.Sprintf("gpu%d:eth0", n+1), fmt.Sprintf("leaf1:swp%ds%d", 1+n/2, n%2)).Cable = fmt.Sprint("C", n/2)
	}
	return h
}

func TestEachMistakeIsOneJob(t *testing.T) {
	for _, test := range []struct {
		name    string
		hall    func() *hall
		arrange func(h *hall)
		want    string
	}{
		{"rails crossed", smallRails, func(h *hall) { h.swap("gpu2:rail1", "gpu2:rail3") }, "swap: gpu2: swap the cables in rail1 and rail3."},
		{"hosts swapped on a leaf", smallRails, func(h *hall) { h.swap("leaf2:swp1", "leaf2:swp4") }, "swap: leaf2: swap the cables in swp1 and swp4."},
		{"uplinks swapped", smallRails, func(h *hall) { h.swap("leaf2:swp33", "leaf2:swp36") }, "swap: leaf2: swap the cables in swp33 and swp36."},
		{"swapped at a spine", smallRails, func(h *hall) { h.swap("spine0:swp1", "spine0:swp8") }, "swap: spine0: swap the cables in swp1 and swp8."},
		{
			"a rotation", smallRails,
			func(h *hall) {
				h.move("gpu1:rail0", "gpu1:rail1", "gpu1:rail1", "gpu1:rail3", "gpu1:rail3", "gpu1:rail0")
			},
			"rotate: gpu1: pull these 3 plugs, then move them round: rail0 → rail3, rail3 → rail1, rail1 → rail0.",
		},
		{
			"a run shifted by one", smallRails,
			func(h *hall) {
				h.move("leaf0:swp2", "leaf0:swp3", "leaf0:swp3", "leaf0:swp4", "leaf0:swp4", "leaf0:swp5")
			},
			"shift: leaf0: shift 3 cables by one port, in this order: swp3 → swp2, swp4 → swp3, swp5 → swp4.",
		},
		{
			"rails in reverse", smallRails,
			func(h *hall) {
				h.swap("gpu3:rail0", "gpu3:rail3")
				h.swap("gpu3:rail1", "gpu3:rail2")
			},
			"reverse: gpu3: 4 cables are in reverse order; swap rail0 ↔ rail3, rail1 ↔ rail2.",
		},
		{"a spare port", smallRails, func(h *hall) { h.move("leaf1:swp2", "leaf1:swp20") }, "move: leaf1: move the cable in swp20 to swp2."},
		{
			"a spare port of another switch", smallRails, func(h *hall) { h.move("leaf1:swp2", "leaf2:swp20") },
			"move: leaf1: move the cable in leaf2 swp20 to leaf1 swp2.",
		},
		{
			"spare ports at both ends", smallRails, func(h *hall) { h.move("leaf1:swp2", "leaf1:swp20", "gpu2:rail1", "gpu2:rail9") },
			"rewire: gpu2: move the cable in gpu2 rail9 to gpu2 rail1; then move the cable in leaf1 swp20 to leaf1 swp2.",
		},
		{"unplugged", smallRails, func(h *hall) { h.unplug("gpu2:rail1") }, "plug-in: leaf1 swp2: plug in the cable from gpu2 rail1."},
		{
			"one cable where two should be", twoHosts,
			func(h *hall) {
				h.unplug("gpu1:eth0", "gpu2:eth0")
				h.plug("gpu1:eth0", "leaf1:swp2")
			},
			"rewire: leaf1: move the cable in swp2 to swp1; then run a cable from swp2 to gpu2 eth0.",
		},
		{"legs swapped", breakoutHall, func(h *hall) { h.swap("gpu1:eth0", "gpu2:eth0") }, "swap: gpu1: swap the cables in gpu1 eth0 and gpu2 eth0."},
		{
			"breakout plugs swapped", breakoutHall,
			func(h *hall) {
				h.swap("leaf1:swp1s0", "leaf1:swp2s0")
				h.swap("leaf1:swp1s1", "leaf1:swp2s1")
			},
			"swap: leaf1: swap the breakout plugs in swp1 and swp2, each with all its legs.",
		},
		{
			"a breakout plug in a spare cage", breakoutHall,
			func(h *hall) { h.move("leaf1:swp1s0", "leaf1:swp9s0", "leaf1:swp1s1", "leaf1:swp9s1") },
			"move: leaf1: move the breakout plug, with all its legs: swp9 → swp1.",
		},
		{
			"four legs in reverse",
			halls("gpu1:eth0 leaf1:swp1s0", "gpu2:eth0 leaf1:swp1s1", "gpu3:eth0 leaf1:swp1s2", "gpu4:eth0 leaf1:swp1s3"),
			func(h *hall) {
				h.swap("gpu1:eth0", "gpu4:eth0")
				h.swap("gpu2:eth0", "gpu3:eth0")
			},
			"legs: gpu1: the legs of the breakout from leaf1 swp1 are out of order; swap gpu1 eth0 ↔ gpu4 eth0, gpu2 eth0 ↔ gpu3 eth0.",
		},
		{
			"hosts in each other's place", smallRails,
			func(h *hall) {
				for r := range 4 {
					h.swap(fmt.Sprint("gpu1:rail", r), fmt.Sprint("gpu4:rail", r))
				}
			},
			"device-swap: gpu1 and gpu4 are racked or named in each other's place: exchange their names, or else the boxes.",
		},
		{
			"switches in each other's place", smallRails,
			func(h *hall) {
				for _, port := range h.ports["spine0"] {
					h.swap("spine0:"+port, "spine1:"+port)
				}
			},
			"device-swap: spine0 and spine1 are racked or named in each other's place: exchange their names, or else the boxes.",
		},
		{
			"leaves in each other's place", func() *hall { return railHall(8, 4, 2) },
			func(h *hall) {
				for _, port := range h.ports["leaf0"] {
					h.swap("leaf0:"+port, "leaf1:"+port)
				}
			},
			"device-swap: leaf0 and leaf1 are racked or named in each other's place: exchange their names, or else the boxes.",
		},
		{
			"a stranger in a host's place", smallRails,
			func(h *hall) {
				for r := range 4 {
					h.move(fmt.Sprint("gpu1:rail", r), fmt.Sprint("spare7:rail", r))
				}
				h.unread("gpu1")
			},
			"device-swap: gpu1: spare7 is racked or named in place of gpu1; rename it, or put the right box there.",
		},
		{
			"the end that is in one rack", halls("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf2:swp1"),
			func(h *hall) {
				for i, rack := range []string{"A1", "N1", "A2", "N1"} {
					h.plan.Devices[i].Rack, h.plan.Devices[i].U = rack, 10+i
				}
				h.swap("gpu1:eth0", "gpu2:eth0")
			},
			"swap: leaf2 (U13): swap the cables in leaf1 (U11) swp1 and leaf2 swp1.",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := test.hall()
			planned := maps.Clone(h.built)
			test.arrange(h)
			r := h.run(t, Options{})
			if wantLines(t, "jobs", jobLines(r), test.want); t.Failed() {
				return
			}
			if h.do(t, r.Fixes[0], planned); !maps.Equal(h.built, planned) {
				t.Errorf("the moves leave %v", h.built)
			}
			for _, f := range r.Findings {
				if f.Severity == report.Error && !slices.Contains(r.Fixes[0].Findings, f.ID) {
					t.Errorf("the job does not clear %s", f.ID)
				}
			}
		})
	}
}

func TestASwapSaysWhichCablesItFinds(t *testing.T) {
	h := twoHosts()
	h.swap("leaf1:swp1", "leaf1:swp2")
	wantLines(t, "why", []string{h.run(t, Options{}).Fixes[0].Why.String()}, "swp1 holds the cable from gpu2 eth0, and swp2 the one from gpu1 eth0.")
}

func TestOneLegIsNeverMovedAtASharedEnd(t *testing.T) {
	h := newHall()
	for n := range 4 {
		h.add(fmt.Sprintf("leaf1:swp%ds%d", 1+n/2, n%2), fmt.Sprintf("spine1:swp%ds%d", 1+n/2, n%2)).Cable = fmt.Sprint("C", n/2)
	}
	h.swap("leaf1:swp1s0", "leaf1:swp1s1")
	if r := h.run(t, Options{}); len(r.Fixes) != 1 || r.Fixes[0].Pattern != "trace" || len(r.Fixes[0].Moves) > 0 {
		t.Error(jobLines(r))
	}
}

func TestJobsAreInWalkingOrder(t *testing.T) {
	h := railHall(5, 2, 1)
	for n, place := range []plan.Device{{Rack: "B10", U: 5}, {}, {Rack: "B9", U: 5}, {Rack: "B9", U: 30}, {Rack: "B10", U: 20}} {
		name := fmt.Sprint("gpu", n+1)
		h.device(name).Rack, h.device(name).U = place.Rack, place.U
		if n < 2 {
			h.swap(name+":rail0", name+":rail1")
		} else {
			h.move(name+":rail0", fmt.Sprint(name, ":rail", 5+n))
		}
	}
	r := h.run(t, Options{})
	var walk []string
	for _, fix := range r.Fixes {
		walk = append(walk, fmt.Sprint(fix.Device, " ", fix.Rack, " U", fix.U, " row ", r.Cables[fix.Cables[0]].Link.Source.Row))
	}
	wantLines(t, "walk", walk, "gpu4 B9 U30 row 8", "gpu3 B9 U5 row 6", "gpu5 B10 U20 row 10", "gpu1 B10 U5 row 2", "gpu2  U0 row 4")
}

func TestFindingsAreRankedByHarm(t *testing.T) {
	h := railHall(4, 2, 1)
	for i := range h.plan.Links {
		h.plan.Links[i].Network = "compute"
	}
	h.add("gpu4:stor0", "leaf8:swp1").Network = "storage"
	h.swap("leaf0:swp1", "leaf0:swp2")
	h.swap("gpu3:rail0", "gpu3:rail1")
	h.swap("gpu4:rail0", "gpu4:stor0")
	wantLines(t, "findings", findingLines(h.run(t, Options{})),
		"wrong-network gpu4", "wrong-network gpu4", "cross-rail gpu3", "cross-rail gpu3", "miswired gpu1", "miswired gpu2")
}

func TestHarmlessSwaps(t *testing.T) {
	onInfiniBand := func(h *hall) { h.announce("", func(n *snapshot.Neighbor) { n.Learned = snapshot.ByInfiniBand }) }
	access := func(secondVLAN int, secondIP string) func(*hall) {
		return func(h *hall) {
			h.port("leaf0:swp1").Detail = &snapshot.PortDetail{AccessVLAN: 10}
			h.port("leaf0:swp2").Detail = &snapshot.PortDetail{AccessVLAN: secondVLAN}
			h.plan.Links[0].A.IP, h.plan.Links[4].A.IP = "10.0.0.1/24", secondIP
		}
	}
	for _, test := range []struct {
		name, a, b string
		arrange    func(*hall)
		want       bool
	}{
		{"InfiniBand", "leaf0:swp1", "leaf0:swp2", onInfiniBand, true},
		{"InfiniBand uplinks", "leaf0:swp33", "leaf0:swp36", onInfiniBand, true},
		{"InfiniBand rails", "gpu1:rail0", "gpu1:rail1", onInfiniBand, false},
		{"Ethernet, nothing known", "leaf0:swp1", "leaf0:swp2", func(*hall) {}, false},
		{"one VLAN and subnet", "leaf0:swp1", "leaf0:swp2", access(10, "10.0.0.2/24"), true},
		{"two VLANs", "leaf0:swp1", "leaf0:swp2", access(11, "10.0.0.2/24"), false},
		{"two subnets", "leaf0:swp1", "leaf0:swp2", access(10, "10.0.1.2/24"), false},
		{"no subnet", "leaf0:swp1", "leaf0:swp2", access(10, ""), false},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := smallRails()
			h.swap(test.a, test.b)
			test.arrange(h)
			r := h.run(t, Options{})
			amended, offered := r.AmendedPlan(), strings.Contains(r.Fixes[0].Why.String(), "amended-plan.csv")
			if r.Verdict != report.Fail || r.Fixes[0].Harmless != test.want || offered != test.want || (amended != nil) != test.want {
				t.Fatalf("%s, harmless %t: %s", r.Verdict, r.Fixes[0].Harmless, r.Fixes[0].Why)
			}
			if test.want {
				wantLines(t, "findings with the amended plan", findingLines(mustRun(t, amended, h.snapshot(), Options{})))
			}
		})
	}
}

func TestAmendedPlanKeepsHarmfulMistakesWrong(t *testing.T) {
	h := smallRails()
	h.swap("leaf0:swp1", "leaf0:swp2")
	h.move("leaf1:swp1", "leaf1:swp20")
	h.swap("gpu4:rail2", "gpu4:rail3")
	h.announce("", func(n *snapshot.Neighbor) { n.Learned = snapshot.ByInfiniBand })
	amended := h.run(t, Options{}).AmendedPlan()
	wantLines(t, "jobs", jobLines(mustRun(t, amended, h.snapshot(), Options{})), "swap: gpu4: swap the cables in rail2 and rail3.")
	if got := h.plan.Links[0].Z.Port; got != "swp1" {
		t.Errorf("the original plan now has %s", got)
	}
}

func TestAJobAtASwappedBoxWaitsForTheSwap(t *testing.T) {
	h := smallRails()
	for r := range 4 {
		h.swap(fmt.Sprint("gpu1:rail", r), fmt.Sprint("gpu4:rail", r))
	}
	h.unplug("gpu1:rail1")
	fixes := h.run(t, Options{}).Fixes
	if len(fixes) != 2 || !slices.Equal(fixes[1].After, []string{fixes[0].ID}) || !strings.Contains(fixes[1].Why.String(), "verify again") {
		t.Errorf("the second job must wait for the first, and say why: %+v", fixes)
	}
}
