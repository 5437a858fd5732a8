package verify

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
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
		h := railHall(8, 2, 2)
		for i := range h.plan.Links {
			h.plan.Links[i].SpeedMbps = 200000
		}
		h.unplug(unplugged...)
		for port := range h.built {
			h.port(port).SpeedMbps = readMbps
		}
		return h.run(t, Options{})
	}
	r := run(200000)
	want := report.Capacity{DownLinks: 8, UpLinks: 4, DownMbps: 1600000, UpMbps: 800000, Oversubscription: 2, PlannedOversubscription: 2}
	if got := capacityOf(r, "leaf0"); got != want || len(r.Findings) > 0 {
		t.Errorf("as planned: %+v, %q", got, findingLines(r))
	}
	r = run(200000, "leaf0:swp33")
	wantLines(t, "one uplink out", findingLines(r), "down spine0", "oversubscription leaf0", "uplink-asymmetry leaf0")
	wantLines(t, "its words", []string{findingOf(r, "oversubscription"), findingOf(r, "uplink-asymmetry")},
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
	h := smallRails()
	h.port("leaf0:swp33").SpeedMbps, h.port("spine0:swp1").SpeedMbps = 200000, 200000
	if r := h.run(t, Options{}); capacityOf(r, "leaf0").Oversubscription != 1.14 || findingOf(r, "oversubscription") == "" {
		t.Errorf("%+v, %q", capacityOf(r, "leaf0"), findingLines(r))
	}
}

// twoFabrics has a leaf and a spine in each of two zones, and a host in both.
func twoFabrics(assign func(link *plan.Link, name string)) func() *hall {
	return func() *hall {
		h := newHall()
		for n, name := range []string{"red", "blue"} {
			assign(h.add(fmt.Sprint("gpu1:eth", n), fmt.Sprintf("leaf%d:swp1", n)), name)
			assign(h.add(fmt.Sprintf("leaf%d:swp33", n), fmt.Sprintf("spine%d:swp1", n)), name)
		}
		return h
	}
}

func TestPartitions(t *testing.T) {
	networks := twoFabrics(func(link *plan.Link, name string) { link.Network = name })
	planes := twoFabrics(func(link *plan.Link, name string) { link.Network, link.Plane = "compute", name })
	join := func(h *hall) { h.plug("leaf0:swp34", "spine1:swp2") }
	takeOut := []string{"take-out: leaf0: take out the cable in swp34, which leads to spine1 swp2."}
	runScenarios(t, []scenario{
		{name: "apart as planned", hall: networks},
		{name: "networks joined", hall: networks, arrange: join, cables: []string{"leaf0:swp34 unplanned"}, findings: []string{"networks-joined leaf0"}, fixes: takeOut},
		{name: "planes joined", hall: planes, arrange: join, cables: []string{"leaf0:swp34 unplanned"}, findings: []string{"planes-joined leaf0"}, fixes: takeOut},
		{
			name: "a host on the wrong plane joins nothing", hall: planes, arrange: func(h *hall) { h.swap("gpu1:eth0", "gpu1:eth1") },
			cables: []string{"gpu1:eth0 miswired", "gpu1:eth1 miswired"}, findings: []string{"wrong-plane gpu1", "wrong-plane gpu1"},
			fixes: []string{"swap: gpu1: swap the cables in eth0 and eth1."},
		},
		{
			name: "an island", hall: func() *hall { return railHall(2, 3, 1) }, arrange: func(h *hall) { h.unplug("leaf2:swp33", "leaf2:swp34") },
			cables:   []string{"leaf2:swp33 down no-link", "leaf2:swp34 down no-link"},
			findings: []string{"island leaf2", "down spine0", "down spine0"},
			fixes:    []string{"plug-in: spine0 swp5: plug in the cable from leaf2 swp33.", "plug-in: spine0 swp6: plug in the cable from leaf2 swp34."},
		},
	})
}

// unitHall has two units of two rails, with four hosts in each.
func unitHall() *hall {
	h := newHall()
	for n := range 8 {
		for r := range 2 {
			link := h.add(fmt.Sprintf("gpu%d:rail%d", n, r), fmt.Sprintf("leaf%d:swp%d", n/4*2+r, n%4+1))
			link.Rail, link.Unit = new(r), fmt.Sprint("su", n/4)
		}
	}
	return h
}

func TestRailAlignment(t *testing.T) {
	asBuilt := func(h *hall) {
		for i := range h.plan.Links {
			link := &h.plan.Links[i]
			far := endpointOf(h.built[link.A.Device+":"+link.A.Port])
			link.Z.Device, link.Z.Port = far.Device, far.Port
		}
	}
	runScenarios(t, []scenario{
		{name: "aligned", hall: unitHall},
		{
			name: "the right rail of another unit", hall: unitHall, arrange: func(h *hall) { h.swap("gpu0:rail1", "gpu4:rail1") },
			cables: []string{"gpu0:rail1 miswired", "gpu4:rail1 miswired"}, findings: []string{"wrong-unit gpu0", "wrong-unit gpu4"},
			fixes: []string{"swap: gpu0: swap the cables in gpu0 rail1 and gpu4 rail1."},
		},
		{
			name: "built from a plan that crosses rails", hall: func() *hall { return railHall(8, 2, 1) },
			arrange: func(h *hall) {
				h.swap("gpu1:rail0", "gpu1:rail1")
				asBuilt(h)
			},
			findings: []string{"cross-rail gpu1", "cross-rail gpu1"},
		},
	})
}

func TestAudit(t *testing.T) {
	for _, test := range []struct {
		name            string
		arrange         func(h *hall)
		findings, fixes []string
	}{
		{name: "a right fabric", arrange: func(*hall) {}},
		{
			name: "crossed rails", arrange: func(h *hall) { h.swap("gpu5:rail1", "gpu5:rail2") },
			findings: []string{"cross-rail gpu5", "cross-rail gpu5"}, fixes: []string{"swap: gpu5: swap the cables in rail1 and rail2."},
		},
		{
			name: "crossed rails seen from the leaves alone",
			arrange: func(h *hall) {
				h.swap("gpu5:rail1", "gpu5:rail2")
				h.unread("gpu1", "gpu2", "gpu3", "gpu4", "gpu5", "gpu6", "gpu7", "gpu8")
			},
			findings: []string{"cross-rail gpu5", "cross-rail gpu5"}, fixes: []string{"swap: gpu5: swap the cables in rail1 and rail2."},
		},
		{name: "a management host that lacks the adapter", arrange: func(h *hall) {
			h.plug("ufm1:rail0", "leaf2:swp30")
			h.plug("ufm1:rail1", "leaf3:swp30")
		}},
		{name: "hosts swapped on a leaf", arrange: func(h *hall) { h.swap("leaf0:swp1", "leaf0:swp2") }},
		{name: "a loopback", arrange: func(h *hall) { h.plug("leaf0:swp20", "leaf0:swp20") }, findings: []string{"loopback leaf0"}},
		{name: "an uplink out", arrange: func(h *hall) { h.unplug("leaf1:swp33") }, findings: []string{"uplink-asymmetry leaf1"}},
		{
			name: "an uplink on the wrong spine", arrange: func(h *hall) { h.move("spine0:swp3", "spine1:swp20") },
			findings: []string{"uplink-asymmetry leaf1"},
		},
		{
			name: "factory-named adapters are one line",
			arrange: func(h *hall) {
				h.unread("gpu7", "gpu8")
				h.announce("", func(n *snapshot.Neighbor) {
					if n.SystemName == "gpu7" || n.SystemName == "gpu8" {
						n.ChassisID, n.PortID = macOf(n.SystemName+n.PortID), "1"
						n.SystemName, n.FactoryName = "MT4129 ConnectX7", true
					}
				})
			},
			findings: []string{"unidentified"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := railHall(8, 4, 2)
			test.arrange(h)
			r := h.audit(t)
			wantLines(t, "findings", findingLines(r), test.findings...)
			wantLines(t, "jobs", jobLines(r), test.fixes...)
		})
	}
}

func TestAuditLeavesATopOfRackSwitchAlone(t *testing.T) {
	h := newHall()
	for n := range 16 {
		h.add(fmt.Sprintf("gpu%d:rail%d", n/2, n%2), fmt.Sprintf("leaf%d:swp%d", n/8, n%8+1))
	}
	wantLines(t, "findings", findingLines(h.audit(t)))
}

func TestAuditSaysWhatItCovers(t *testing.T) {
	h := railHall(8, 4, 2)
	if covers := h.audit(t).Covers.String(); !strings.HasPrefix(covers, "rail alignment, spread of uplinks") {
		t.Errorf("covers %s", covers)
	}
	h = twoHosts()
	h.unplug("gpu1:eth0", "gpu2:eth0")
	if got := h.audit(t).Verdict; got != report.Incomplete {
		t.Errorf("with nothing to judge: %s", got)
	}
}
