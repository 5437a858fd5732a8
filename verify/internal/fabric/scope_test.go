package fabric_test

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func rackedHall() *testhall.Hall {
	h := testhall.SmallRails()
	for device, rack := range map[string]string{"gpu1": "B1", "gpu2": "B1", "gpu3": "B12", "gpu4": "B12"} {
		h.Device(device).Rack = rack
	}
	return h
}

func TestOnly(t *testing.T) {
	for selectors, want := range map[string]int{
		"rack=B1": 8, "rack=b1*": 16, "rack=B1 rack=B12": 16, "rack=B1 rail=0": 2, "rail=0 rail=3 role=host": 8,
		"device=spine*": 16, "device=leaf0": 8, "rack=B1 device=gpu2": 4,
		"device=gpu[1-2]": 8, "device=gpu[1,4],spine0": 16, "机柜=B1": 8, "role=服务器": 16, "rack=B1,B2": -1, "device=gpu[12]": -1,
		"rack!=B1": 24, "device!=gpu[1-3] rail!=0": 19, "rack=B1 device!=gpu2": 4, "device!=gone": 32, "device!=leaf*": -1,
		"rack=B2": -1, "rack=B1 rack=B2": -1, "rack=B1 device=gpu3": -1, "colour=red": -1, "rack": -1,
	} {
		h := rackedHall()
		r, err := verify.Run(h.Plan, h.Snapshot(), verify.Options{Only: strings.Fields(selectors)})
		if (err != nil) != (want < 0) || err == nil && r.Summary.Planned != want {
			t.Errorf("%s: got %+v, %v; want %d cables", selectors, r, err, want)
		}
	}
}

func TestScopeReadsBothEnds(t *testing.T) {
	names, err := verify.Scope(rackedHall().Plan, []string{"rack=B12", "rail=1"})
	if err != nil {
		t.Fatal(err)
	}
	testhall.WantLines(t, "devices", names, "leaf1", "gpu3", "gpu4")
}

func TestOnlyKeepsAJobWhole(t *testing.T) {
	h := rackedHall()
	h.Swap("leaf0:swp1", "leaf0:swp3")
	h.Swap("gpu4:rail1", "gpu4:rail2")
	r := h.Run(t, verify.Options{Only: []string{"rack=B1"}})
	testhall.WantLines(t, "cables", testhall.NotOK(r), "gpu1:rail0 miswired")
	testhall.WantLines(t, "jobs", testhall.JobLines(r), "swap: leaf0: swap the cables in swp1 and swp3.")
	if len(r.Fixes[0].Moves) != 2 {
		t.Errorf("moves: %v", r.Fixes[0].Moves)
	}
}

func TestOnlyTakesWhatACutSheetSays(t *testing.T) {
	h := testhall.TwoHosts()
	h.Device("leaf1").Role = "参数面Leaf"
	first := &h.Plan.Links[0]
	first.Source.Sheet, first.Media, first.Extra = "参数面", "多模光纤", map[string]string{"对端光模块": "OSFP-SR8"}
	for selector, want := range map[string]int{
		"role=leaf": 2, "role=参数面leaf": 2, "sheet=参数面": 1, "network=参数面": 1, "media=多模*": 1, "module=OSFP*": 1,
	} {
		if got := h.Run(t, verify.Options{Only: []string{selector}}).Summary.Planned; got != want {
			t.Errorf("%s: %d cables, want %d", selector, got, want)
		}
	}
}

func TestAnExceptedHostIsNoFault(t *testing.T) {
	h := rackedHall()
	h.PowerOff("gpu3")
	r := h.Run(t, verify.Options{Only: []string{"device!=gpu3"}})
	testhall.WantLines(t, "findings", testhall.FindingLines(r))
	testhall.WantLines(t, "cables", testhall.NotOK(r))
}
