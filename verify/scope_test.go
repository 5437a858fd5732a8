package verify

import (
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/verify/report"
)

func rackedHall() *hall {
	h := smallRails()
	for device, rack := range map[string]string{"gpu1": "B1", "gpu2": "B1", "gpu3": "B12", "gpu4": "B12"} {
		h.device(device).Rack = rack
	}
	return h
}

func TestOnly(t *testing.T) {
	for selectors, want := range map[string]int{
		"rack=B1": 8, "rack=b1*": 16, "rack=B1 rack=B12": 16, "rack=B1 rail=0": 2, "rail=0 rail=3 role=host": 8,
		"device=spine*": 16, "device=leaf0": 8, "rack=B1 device=gpu2": 4,
		"rack=B2": -1, "rack=B1 rack=B2": -1, "rack=B1 device=gpu3": -1, "colour=red": -1, "rack": -1,
	} {
		h := rackedHall()
		r, err := Run(h.plan, h.snapshot(), Options{Only: strings.Fields(selectors)})
		if (err != nil) != (want < 0) || err == nil && r.Summary.Planned != want {
			t.Errorf("%s: got %+v, %v; want %d cables", selectors, r, err, want)
		}
	}
}

func TestScopeReadsBothEnds(t *testing.T) {
	names, err := Scope(rackedHall().plan, []string{"rack=B12", "rail=1"})
	if err != nil {
		t.Fatal(err)
	}
	wantLines(t, "devices", names, "leaf1", "gpu3", "gpu4")
}

func TestOnlyKeepsAJobWhole(t *testing.T) {
	h := rackedHall()
	h.swap("leaf0:swp1", "leaf0:swp3")
	h.swap("gpu4:rail1", "gpu4:rail2")
	r := h.run(t, Options{Only: []string{"rack=B1"}})
	wantLines(t, "cables", notOK(r), "gpu1:rail0 miswired")
	if wantLines(t, "jobs", jobLines(r), "swap: leaf0: swap the cables in swp1 and swp3."); len(r.Fixes[0].Moves) != 2 {
		t.Errorf("moves: %v", r.Fixes[0].Moves)
	}
}

func TestWaivers(t *testing.T) {
	const id = "down@gpu1:eth0~leaf1:swp1"
	for _, test := range []struct {
		waiver  report.Waiver
		state   string
		verdict report.Verdict
		jobs    int
	}{
		{report.Waiver{ID: id, Expires: hallTime.Add(time.Hour)}, "applied", report.Pass, 0},
		{report.Waiver{ID: id, Expires: hallTime.Add(-time.Hour)}, "expired", report.Fail, 1},
		{report.Waiver{ID: "down@gpu2:eth0~leaf1:swp2"}, "unused", report.Fail, 1},
	} {
		h := twoHosts()
		h.unplug("gpu1:eth0")
		r := h.run(t, Options{Now: hallTime, Waivers: []report.Waiver{test.waiver}})
		if r.Waivers[0].State != test.state || r.Verdict != test.verdict || len(r.Fixes) != test.jobs || r.Cables[0].Status != report.Down {
			t.Errorf("%s: got %s, %s, %q, %s", test.state, r.Waivers[0].State, r.Verdict, jobLines(r), r.Cables[0].Status)
		}
	}
}
