package cabling_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// breakoutHall has two cages of a leaf, each split to two hosts by one cable.
func breakoutHall() *testhall.Hall {
	h := testhall.New()
	for n := range 4 {
		h.Add(fmt.Sprintf("gpu%d:eth0", n+1), fmt.Sprintf("leaf1:swp%ds%d", 1+n/2, n%2)).Cable = fmt.Sprint("C", n/2)
	}
	return h
}

func TestEachMistakeIsOneJob(t *testing.T) {
	for _, test := range []struct {
		name    string
		hall    func() *testhall.Hall
		arrange func(h *testhall.Hall)
		want    string
	}{
		{"rails crossed", testhall.SmallRails, func(h *testhall.Hall) {
			h.Swap("gpu2:rail1", "gpu2:rail3")
		}, "swap: gpu2: swap the cables in rail1 and rail3."},
		{"hosts swapped on a leaf", testhall.SmallRails, func(h *testhall.Hall) {
			h.Swap("leaf2:swp1", "leaf2:swp4")
		}, "swap: leaf2: swap the cables in swp1 and swp4."},
		{"uplinks swapped", testhall.SmallRails, func(h *testhall.Hall) {
			h.Swap("leaf2:swp33", "leaf2:swp36")
		}, "swap: leaf2: swap the cables in swp33 and swp36."},
		{"swapped at a spine", testhall.SmallRails, func(h *testhall.Hall) {
			h.Swap("spine0:swp1", "spine0:swp8")
		}, "swap: spine0: swap the cables in swp1 and swp8."},
		{
			"a rotation", testhall.SmallRails,
			func(h *testhall.Hall) {
				h.Move("gpu1:rail0", "gpu1:rail1", "gpu1:rail1", "gpu1:rail3", "gpu1:rail3", "gpu1:rail0")
			},
			"rotate: gpu1: unplug these 3 cables, then plug them in again like this: rail0 → rail3, rail3 → rail1, rail1 → rail0.",
		},
		{
			"a run shifted by one", testhall.SmallRails,
			func(h *testhall.Hall) {
				h.Move("leaf0:swp2", "leaf0:swp3", "leaf0:swp3", "leaf0:swp4", "leaf0:swp4", "leaf0:swp5")
			},
			"shift: leaf0: shift 3 cables by one port, in this order: swp3 → swp2, swp4 → swp3, swp5 → swp4.",
		},
		{
			"rails in reverse", testhall.SmallRails,
			func(h *testhall.Hall) {
				h.Swap("gpu3:rail0", "gpu3:rail3")
				h.Swap("gpu3:rail1", "gpu3:rail2")
			},
			"reverse: gpu3: 4 cables are in reverse order; swap rail0 ↔ rail3, rail1 ↔ rail2.",
		},
		{"a spare port", testhall.SmallRails, func(h *testhall.Hall) {
			h.Move("leaf1:swp2", "leaf1:swp20")
		}, "move: leaf1: move the cable in swp20 to swp2."},
		{
			"a spare port of another switch", testhall.SmallRails, func(h *testhall.Hall) { h.Move("leaf1:swp2", "leaf2:swp20") },
			"move: leaf1: move the cable in leaf2 swp20 to leaf1 swp2.",
		},
		{
			"spare ports at both ends", testhall.SmallRails, func(h *testhall.Hall) {
				h.Move("leaf1:swp2", "leaf1:swp20", "gpu2:rail1", "gpu2:rail9")
			},
			"rewire: gpu2: move the cable in gpu2 rail9 to gpu2 rail1; then move the cable in leaf1 swp20 to leaf1 swp2.",
		},
		{"unplugged", testhall.SmallRails, func(h *testhall.Hall) {
			h.Unplug("gpu2:rail1")
		}, "plug-in: leaf1 swp2: plug in the cable from gpu2 rail1."},
		{
			"one cable where two should be", testhall.TwoHosts,
			func(h *testhall.Hall) {
				h.Unplug("gpu1:eth0", "gpu2:eth0")
				h.Plug("gpu1:eth0", "leaf1:swp2")
			},
			"rewire: leaf1: move the cable in swp2 to swp1; then run a cable from swp2 to gpu2 eth0.",
		},
		{"legs swapped", breakoutHall, func(h *testhall.Hall) {
			h.Swap("gpu1:eth0", "gpu2:eth0")
		}, "swap: gpu1: swap the cables in gpu1 eth0 and gpu2 eth0."},
		{
			"breakout plugs swapped", breakoutHall,
			func(h *testhall.Hall) {
				h.Swap("leaf1:swp1s0", "leaf1:swp2s0")
				h.Swap("leaf1:swp1s1", "leaf1:swp2s1")
			},
			"swap: leaf1: swap the breakout plugs in swp1 and swp2, each with all its legs. By label: C0 → swp1, C1 → swp2.",
		},
		{
			"a breakout plug in a spare cage", breakoutHall,
			func(h *testhall.Hall) { h.Move("leaf1:swp1s0", "leaf1:swp9s0", "leaf1:swp1s1", "leaf1:swp9s1") },
			"move: leaf1: move the breakout plug, with all its legs: swp9 → swp1. By label: C0 → swp1.",
		},
		{
			"four legs in reverse",
			testhall.Halls("gpu1:eth0 leaf1:swp1s0",
				"gpu2:eth0 leaf1:swp1s1", "gpu3:eth0 leaf1:swp1s2", "gpu4:eth0 leaf1:swp1s3"),
			func(h *testhall.Hall) {
				h.Swap("gpu1:eth0", "gpu4:eth0")
				h.Swap("gpu2:eth0", "gpu3:eth0")
			},
			"legs: gpu1: the legs of the breakout from leaf1 swp1 are out of order; swap gpu1 eth0 ↔ gpu4 eth0, gpu2 eth0 ↔ gpu3 eth0.",
		},
		{
			"hosts in each other's place", testhall.SmallRails,
			func(h *testhall.Hall) {
				for r := range 4 {
					h.Swap(fmt.Sprint("gpu1:rail", r), fmt.Sprint("gpu4:rail", r))
				}
			},
			"device-swap: gpu1 and gpu4 are in each other's place, or have each other's names: exchange the names or the devices.",
		},
		{
			"switches in each other's place", testhall.SmallRails,
			func(h *testhall.Hall) {
				for _, port := range h.Ports["spine0"] {
					h.Swap("spine0:"+port, "spine1:"+port)
				}
			},
			"device-swap: spine0 and spine1 are in each other's place, or have each other's names: exchange the names or the devices.",
		},
		{
			"leaves in each other's place", func() *testhall.Hall { return testhall.RailHall(8, 4, 2) },
			func(h *testhall.Hall) {
				for _, port := range h.Ports["leaf0"] {
					h.Swap("leaf0:"+port, "leaf1:"+port)
				}
			},
			"device-swap: leaf0 and leaf1 are in each other's place, or have each other's names: exchange the names or the devices.",
		},
		{
			"a stranger in a host's place", testhall.SmallRails,
			func(h *testhall.Hall) {
				for r := range 4 {
					h.Move(fmt.Sprint("gpu1:rail", r), fmt.Sprint("spare7:rail", r))
				}
				h.Unread("gpu1")
			},
			"device-swap: gpu1: spare7 is where gpu1 should be, or has the wrong name. Rename it, or put the right device there.",
		},
		{
			"the end that is in one rack", testhall.Halls("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf2:swp1"),
			func(h *testhall.Hall) {
				for i, rack := range []string{"A1", "N1", "A2", "N1"} {
					h.Plan.Devices[i].Rack, h.Plan.Devices[i].U = rack, 10+i
				}
				h.Swap("gpu1:eth0", "gpu2:eth0")
			},
			"swap: leaf2 (U13): swap the cables in leaf1 (U11) swp1 and leaf2 swp1.",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := test.hall()
			planned := maps.Clone(h.Built)
			test.arrange(h)
			r := h.Run(t, verify.Options{})
			testhall.WantLines(t, "jobs", testhall.JobLines(r), test.want)
			if t.Failed() {
				return
			}
			h.Do(t, r.Fixes[0], planned)
			if !maps.Equal(h.Built, planned) {
				t.Errorf("the moves leave %v", h.Built)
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
	h := testhall.TwoHosts()
	h.Swap("leaf1:swp1", "leaf1:swp2")
	testhall.WantLines(t, "why", []string{h.Run(t, verify.Options{}).Fixes[0].Why.String()},
		"swp1 holds the cable from gpu2 eth0, and swp2 the one from gpu1 eth0.")
}

func TestOneLegIsNeverMovedAtASharedEnd(t *testing.T) {
	h := testhall.New()
	for n := range 4 {
		h.Add(fmt.Sprintf("leaf1:swp%ds%d", 1+n/2, n%2), fmt.Sprintf("spine1:swp%ds%d", 1+n/2, n%2)).Cable = fmt.Sprint("C", n/2)
	}
	h.Swap("leaf1:swp1s0", "leaf1:swp1s1")
	if r := h.Run(t, verify.Options{}); len(r.Fixes) != 1 || r.Fixes[0].Pattern != "trace" || len(r.Fixes[0].Moves) > 0 {
		t.Error(testhall.JobLines(r))
	}
}

func TestJobsAreInWalkingOrder(t *testing.T) {
	h := testhall.RailHall(5, 2, 1)
	for n, place := range []plan.Device{{Rack: "B10", U: 5}, {}, {Rack: "B9", U: 5}, {Rack: "B9", U: 30}, {Rack: "B10", U: 20}} {
		name := fmt.Sprint("gpu", n+1)
		h.Device(name).Rack, h.Device(name).U = place.Rack, place.U
		if n < 2 {
			h.Swap(name+":rail0", name+":rail1")
		} else {
			h.Move(name+":rail0", fmt.Sprint(name, ":rail", 5+n))
		}
	}
	r := h.Run(t, verify.Options{})
	var walk []string
	for _, fix := range r.Fixes {
		walk = append(walk, fmt.Sprint(fix.Device, " ", fix.Rack, " U", fix.U, " row ", r.Cables[fix.Cables[0]].Link.Source.Row))
	}
	testhall.WantLines(t, "walk", walk, "gpu4 B9 U30 row 8",
		"gpu3 B9 U5 row 6", "gpu5 B10 U20 row 10", "gpu1 B10 U5 row 2", "gpu2  U0 row 4")
}

func TestFindingsAreRankedByHarm(t *testing.T) {
	h := testhall.RailHall(4, 2, 1)
	for i := range h.Plan.Links {
		h.Plan.Links[i].Network = "compute"
	}
	h.Add("gpu4:stor0", "leaf8:swp1").Network = "storage"
	h.Swap("leaf0:swp1", "leaf0:swp2")
	h.Swap("gpu3:rail0", "gpu3:rail1")
	h.Swap("gpu4:rail0", "gpu4:stor0")
	testhall.WantLines(t, "findings", testhall.FindingLines(h.Run(t, verify.Options{})),
		"wrong-network gpu4", "wrong-network gpu4", "cross-rail gpu3", "cross-rail gpu3", "miswired gpu1", "miswired gpu2")
}

func TestHarmlessSwaps(t *testing.T) {
	onInfiniBand := func(h *testhall.Hall) {
		h.Announce("", func(n *snapshot.Neighbor) { n.Learned = snapshot.ByInfiniBand })
	}
	access := func(secondVLAN int, secondIP string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Port("leaf0:swp1").Detail = &snapshot.PortDetail{AccessVLAN: 10}
			h.Port("leaf0:swp2").Detail = &snapshot.PortDetail{AccessVLAN: secondVLAN}
			h.Plan.Links[0].A.IP, h.Plan.Links[4].A.IP = "10.0.0.1/24", secondIP
		}
	}
	for _, test := range []struct {
		name, a, b string
		arrange    func(*testhall.Hall)
		want       bool
	}{
		{"InfiniBand", "leaf0:swp1", "leaf0:swp2", onInfiniBand, true},
		{"InfiniBand uplinks", "leaf0:swp33", "leaf0:swp36", onInfiniBand, true},
		{"InfiniBand rails", "gpu1:rail0", "gpu1:rail1", onInfiniBand, false},
		{"Ethernet, nothing known", "leaf0:swp1", "leaf0:swp2", func(*testhall.Hall) {}, false},
		{"one VLAN and subnet", "leaf0:swp1", "leaf0:swp2", access(10, "10.0.0.2/24"), true},
		{"two VLANs", "leaf0:swp1", "leaf0:swp2", access(11, "10.0.0.2/24"), false},
		{"two subnets", "leaf0:swp1", "leaf0:swp2", access(10, "10.0.1.2/24"), false},
		{"no subnet", "leaf0:swp1", "leaf0:swp2", access(10, ""), false},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := testhall.SmallRails()
			h.Swap(test.a, test.b)
			test.arrange(h)
			r := h.Run(t, verify.Options{})
			amended, offered := r.AmendedPlan(), strings.Contains(r.Fixes[0].Why.String(), "amended-plan.csv")
			if r.Verdict != report.Fail || r.Fixes[0].Harmless != test.want || offered != test.want || (amended != nil) != test.want {
				t.Fatalf("%s, harmless %t: %s", r.Verdict, r.Fixes[0].Harmless, r.Fixes[0].Why)
			}
			if test.want {
				testhall.WantLines(t, "findings with the amended plan",
					testhall.FindingLines(testhall.MustRun(t, amended, h.Snapshot(), verify.Options{})))
			}
		})
	}
}

func TestAmendedPlanKeepsHarmfulMistakesWrong(t *testing.T) {
	h := testhall.SmallRails()
	h.Swap("leaf0:swp1", "leaf0:swp2")
	h.Move("leaf1:swp1", "leaf1:swp20")
	h.Swap("gpu4:rail2", "gpu4:rail3")
	h.Announce("", func(n *snapshot.Neighbor) { n.Learned = snapshot.ByInfiniBand })
	amended := h.Run(t, verify.Options{}).AmendedPlan()
	testhall.WantLines(t, "jobs", testhall.JobLines(testhall.MustRun(t, amended, h.Snapshot(), verify.Options{})),
		"swap: gpu4: swap the cables in rail2 and rail3.")
	if got := h.Plan.Links[0].Z.Port; got != "swp1" {
		t.Errorf("the original plan now has %s", got)
	}
}

func TestAJobAtASwappedBoxWaitsForTheSwap(t *testing.T) {
	h := testhall.SmallRails()
	for r := range 4 {
		h.Swap(fmt.Sprint("gpu1:rail", r), fmt.Sprint("gpu4:rail", r))
	}
	h.Unplug("gpu1:rail1")
	fixes := h.Run(t, verify.Options{}).Fixes
	if len(fixes) != 2 || !slices.Equal(fixes[1].After, []string{fixes[0].ID}) || !strings.Contains(fixes[1].Why.String(), "verify again") {
		t.Errorf("the second job must wait for the first, and say why: %+v", fixes)
	}
}
