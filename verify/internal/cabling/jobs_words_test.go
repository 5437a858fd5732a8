package cabling_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// describedHall has these cables, each changed by describe.
func describedHall(describe func(n int, l *plan.Link), cables ...string) *testhall.Hall {
	h := testhall.New(cables...)
	for i := range h.Plan.Links {
		describe(i+1, &h.Plan.Links[i])
	}
	return h
}

func TestAJobCanBeDoneAsItIsWritten(t *testing.T) {
	printed := func(names ...string) *testhall.Hall {
		return describedHall(func(n int, l *plan.Link) {
			l.Label = fmt.Sprint("C", n)
			l.SetPanelLabel(0, names[n-1])
		}, "gpu1:ib0 leaf1:swp1", "gpu1:ib1 leaf2:swp1")
	}
	twoBreakouts := func(media string) *testhall.Hall {
		return describedHall(func(n int, l *plan.Link) { l.Label, l.Media = fmt.Sprint("L", n), media },
			"gpu1:eth0 leaf1:swp1s0", "gpu1:eth1 leaf1:swp1s1", "gpu1:eth2 leaf1:swp2s0", "gpu1:eth3 leaf1:swp2s1",
			"gpu1:eth4 leaf1:swp3")
	}
	oneCable := func(cables ...string) *testhall.Hall {
		return describedHall(func(_ int, l *plan.Link) { l.Cable = "B" }, cables...)
	}
	patched := describedHall(func(_ int, l *plan.Link) {
		near, far := plan.PanelPort{Panel: "ppA", Port: "3", Rack: "A1", U: 40}, plan.PanelPort{Panel: "ppB", Port: "9"}
		l.Label, l.Cords = "J1", []plan.Cord{{Z: near, Label: "J1"}, {A: near, Z: far, Label: "T1"}, {A: far, Label: "J2"}}
	}, "leaf1:swp1 spine1:swp1")
	swap := func(ports ...string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			for i := 0; i < len(ports); i += 2 {
				h.Swap(ports[i], ports[i+1])
			}
		}
	}
	unplug := func(ports ...string) func(*testhall.Hall) { return func(h *testhall.Hall) { h.Unplug(ports...) } }
	for name, test := range map[string]struct {
		hall    *testhall.Hall
		arrange func(*testhall.Hall)
		want    string
	}{
		"printed names": {printed("OSFP1P2", "OSFP2P1"), swap("gpu1:ib0", "gpu1:ib1"),
			"swap: gpu1: swap the cables in OSFP1P2 and OSFP2P1. By label: C1 → OSFP1P2, C2 → OSFP2P1."},
		"one printed name for two ports": {printed("Slot A", "Slot A"), swap("gpu1:ib0", "gpu1:ib1"),
			"swap: gpu1: swap the cables in Slot A (ib0) and Slot A (ib1). By label: C1 → Slot A (ib0), C2 → Slot A (ib1)."},
		"copper legs are one plug": {twoBreakouts("AEC"), swap("leaf1:swp1s0", "leaf1:swp2s0", "leaf1:swp1s1", "leaf1:swp2s1"),
			"swap: leaf1: swap the breakout plugs in swp1 and swp2, each with all its legs. " +
				"By label: L1 → swp1, L2 → swp1, L3 → swp2, L4 → swp2."},
		"one copper leg down": {twoBreakouts("DAC"), unplug("gpu1:eth1"),
			"plug-in: gpu1 eth1: plug in the cable from leaf1 swp1s1. By label: L2 → eth1."},
		"one fibre of a twin module down": {twoBreakouts("MMF"), unplug("gpu1:eth1"),
			"plug-in: leaf1 swp1s1: plug in the cable from gpu1 eth1. By label: L2 → swp1s1."},
		"all legs down": {twoBreakouts("DAC"), unplug("gpu1:eth0", "gpu1:eth1"),
			"plug-in: leaf1 swp1: plug in the breakout cable's shared plug, and then check each of its legs. " +
				"By label: L1 → swp1, L2 → swp1."},
		"a plug that is shared at the host": {
			oneCable("gpu1:rail0p1 leaf1:swp1", "gpu1:rail0p2 leaf2:swp1"), swap("leaf1:swp1", "leaf2:swp1"),
			"swap: leaf1: swap the cables in leaf1 swp1 and leaf2 swp1."},
		"two sockets of a card": {oneCable("gpu1:p1p1 leaf1:swp1s0", "gpu1:p1p2 leaf1:swp1s1"), swap("gpu1:p1p1", "gpu1:p1p2"),
			"swap: gpu1: swap the cables in p1p1 and p1p2."},
		"through panels": {patched, unplug("leaf1:swp1"),
			"plug-in: spine1 swp1: plug in the cable from leaf1 swp1. By label: J2 → swp1. " +
				"Check the plugs at the patch panels first, since the fault may be there. " +
				"Planned path: spine1 swp1 → J2 → ppB 9 → T1 → ppA 3 (A1 U40) → J1 → leaf1 swp1."},
	} {
		t.Run(name, func(t *testing.T) {
			test.arrange(test.hall)
			testhall.WantLines(t, "jobs", testhall.JobLines(test.hall.Run(t, verify.Options{})), test.want)
		})
	}
}

func TestALongJobListsEveryMove(t *testing.T) {
	const plugs = 40
	h := testhall.New()
	var moves []string
	for n := 1; n <= plugs; n++ {
		h.Add(fmt.Sprintf("gpu%d:eth0", n), fmt.Sprint("leaf1:swp", n)).Label = fmt.Sprint("C", n)
		moves = append(moves, fmt.Sprint("leaf1:swp", n), fmt.Sprint("leaf1:swp", n%plugs+1))
	}
	h.Move(moves...)
	fix := h.Run(t, verify.Options{}).Fixes[0]
	for n := 1; n <= plugs; n++ {
		for _, want := range []string{fmt.Sprintf(" swp%d → swp%d", n%plugs+1, n), fmt.Sprintf(" C%d → swp%d", n, n)} {
			if !strings.Contains(fix.Message.String(), want) {
				t.Errorf("%q is not in %s", want, fix.Message)
			}
		}
	}
	if move := fix.Moves[0]; "swp"+move.Label[1:] != move.To.Port {
		t.Errorf("%s goes to %s", move.Label, move.To.Port)
	}
}

func TestALinkThatWorkedIsNotPluggedInAsNew(t *testing.T) {
	h := testhall.SmallRails()
	h.Unplug("gpu2:rail1")
	r := h.Run(t, verify.Options{Baseline: testhall.SmallRails().Snapshot()})
	testhall.WantLines(t, "jobs", testhall.JobLines(r), "reseat: leaf1 swp2: reseat the cable from gpu2 rail1 at both ends. "+
		"Replace it if it is damaged or the link stays down.")
}
