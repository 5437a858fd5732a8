package cabling_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func capacityOf(r *report.Report, device string) report.Capacity {
	return *r.Devices[slices.IndexFunc(r.Devices, func(d report.Device) bool { return d.Name == device })].Capacity
}

func findingOf(r *report.Report, kind string) string {
	if i := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Kind == kind }); i >= 0 {
		return r.Findings[i].Message.String()
	}
	return ""
}

func TestOversubscription(t *testing.T) {
	// Each leaf has 8 x 200G down and 4 x 200G up.
	run := func(readMbps int, unplugged ...string) *report.Report {
		h := testhall.RailHall(8, 2, 2)
		for i := range h.Plan.Links {
			h.Plan.Links[i].SpeedMbps = 200000
		}
		h.Unplug(unplugged...)
		for port := range h.Built {
			h.Port(port).SpeedMbps = readMbps
		}
		return h.Run(t, verify.Options{})
	}
	r := run(200000)
	want := report.Capacity{
		DownLinks: 8, UpLinks: 4, DownMbps: 1600000, UpMbps: 800000, Oversubscription: 2, PlannedOversubscription: 2,
	}
	if got := capacityOf(r, "leaf0"); got != want || len(r.Findings) > 0 {
		t.Errorf("as planned: %+v, %q", got, testhall.FindingLines(r))
	}
	r = run(200000, "leaf0:swp33")
	testhall.WantLines(t, "one uplink out", testhall.FindingLines(r),
		"down spine0", "oversubscription leaf0", "uplink-asymmetry leaf0")
	testhall.WantLines(t, "its words", []string{findingOf(r, "oversubscription"), findingOf(r, "uplink-asymmetry")},
		"leaf0 is oversubscribed 2.67:1, planned 2:1, with 3 of 4 uplinks working. That is 1600G down and 600G up.",
		"leaf0 has its uplinks spread unevenly, with fewer than planned to spine0 (1/2).")
	if said := findingOf(run(0, "leaf0:swp33"), "oversubscription"); !strings.Contains(said, "2.67:1") || !strings.Contains(said, "the plan's speed for 11 links") {
		t.Errorf("with no speed read: %s", said)
	}
	if said := findingOf(run(200000, "leaf0:swp33", "leaf0:swp35"), "uplink-asymmetry"); said != "" {
		t.Errorf("with one out to each spine: %s", said)
	}
}

func TestASlowUplinkCountsAtItsRealSpeed(t *testing.T) {
	h := testhall.SmallRails()
	h.Port("leaf0:swp33").SpeedMbps = 200000
	h.Port("spine0:swp1").SpeedMbps = 200000
	if r := h.Run(t, verify.Options{}); capacityOf(r, "leaf0").Oversubscription != 1.14 || findingOf(r, "oversubscription") == "" {
		t.Errorf("%+v, %q", capacityOf(r, "leaf0"), testhall.FindingLines(r))
	}
}

// twoFabrics has a leaf and a spine in each of two zones, and a host in both.
func twoFabrics(assign func(link *plan.Link, name string)) func() *testhall.Hall {
	return func() *testhall.Hall {
		h := testhall.New()
		for n, name := range []string{"red", "blue"} {
			assign(h.Add(fmt.Sprint("gpu1:eth", n), fmt.Sprintf("leaf%d:swp1", n)), name)
			assign(h.Add(fmt.Sprintf("leaf%d:swp33", n), fmt.Sprintf("spine%d:swp1", n)), name)
		}
		return h
	}
}

func TestPartitions(t *testing.T) {
	networks := twoFabrics(func(link *plan.Link, name string) { link.Network = name })
	planes := twoFabrics(func(link *plan.Link, name string) { link.Network, link.Plane = "compute", name })
	join := func(h *testhall.Hall) { h.Plug("leaf0:swp34", "spine1:swp2") }
	takeOut := []string{"take-out: leaf0: take out the cable in swp34, which leads to spine1 swp2."}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "apart as planned", Hall: networks},
		{
			Name: "networks joined", Hall: networks, Arrange: join,
			Cables: []string{"leaf0:swp34 unplanned"}, Findings: []string{"networks-joined leaf0"}, Fixes: takeOut,
		},
		{
			Name: "planes joined", Hall: planes, Arrange: join,
			Cables: []string{"leaf0:swp34 unplanned"}, Findings: []string{"planes-joined leaf0"}, Fixes: takeOut,
		},
		{
			Name: "a host on the wrong plane joins nothing", Hall: planes, Arrange: func(h *testhall.Hall) {
				h.Swap("gpu1:eth0", "gpu1:eth1")
			},
			Cables:   []string{"gpu1:eth0 miswired", "gpu1:eth1 miswired"},
			Findings: []string{"wrong-plane gpu1", "wrong-plane gpu1"},
			Fixes:    []string{"swap: gpu1: swap the cables in eth0 and eth1."},
		},
		{
			Name: "an island", Hall: func() *testhall.Hall {
				return testhall.RailHall(2, 3, 1)
			}, Arrange: func(h *testhall.Hall) { h.Unplug("leaf2:swp33", "leaf2:swp34") },
			Cables:   []string{"leaf2:swp33 down no-link", "leaf2:swp34 down no-link"},
			Findings: []string{"island leaf2", "down spine0", "down spine0"},
			Fixes: []string{
				"plug-in: spine0 swp5: plug in the cable from leaf2 swp33.",
				"plug-in: spine0 swp6: plug in the cable from leaf2 swp34.",
			},
		},
	})
}
