package cabling_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// unitHall has two units of two rails, with four hosts in each.
func unitHall() *testhall.Hall {
	h := testhall.New()
	for n := range 8 {
		for r := range 2 {
			link := h.Add(fmt.Sprintf("gpu%d:rail%d", n, r), fmt.Sprintf("leaf%d:swp%d", n/4*2+r, n%4+1))
			link.Rail, link.Unit = new(r), fmt.Sprint("su", n/4)
		}
	}
	return h
}

func TestRailAlignment(t *testing.T) {
	asBuilt := func(h *testhall.Hall) {
		for i := range h.Plan.Links {
			link := &h.Plan.Links[i]
			far := testhall.EndpointOf(h.Built[link.A.Device+":"+link.A.Port])
			link.Z.Device, link.Z.Port = far.Device, far.Port
		}
	}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "aligned", Hall: unitHall},
		{
			Name: "the right rail of another unit", Hall: unitHall, Arrange: func(h *testhall.Hall) {
				h.Swap("gpu0:rail1", "gpu4:rail1")
			},
			Cables:   []string{"gpu0:rail1 miswired", "gpu4:rail1 miswired"},
			Findings: []string{"wrong-unit gpu0", "wrong-unit gpu4"},
			Fixes:    []string{"swap: gpu0: swap the cables in gpu0 rail1 and gpu4 rail1."},
		},
		{
			Name: "built from a plan that crosses rails", Hall: func() *testhall.Hall { return testhall.RailHall(8, 2, 1) },
			Arrange: func(h *testhall.Hall) {
				h.Swap("gpu1:rail0", "gpu1:rail1")
				asBuilt(h)
			},
			Findings: []string{"cross-rail gpu1", "cross-rail gpu1"},
		},
	})
}

func TestAudit(t *testing.T) {
	for _, test := range []struct {
		name            string
		arrange         func(h *testhall.Hall)
		findings, fixes []string
	}{
		{name: "a right fabric", arrange: func(*testhall.Hall) {}},
		{
			name: "crossed rails", arrange: func(h *testhall.Hall) { h.Swap("gpu5:rail1", "gpu5:rail2") },
			findings: []string{"cross-rail gpu5", "cross-rail gpu5"},
			fixes:    []string{"swap: gpu5: swap the cables in rail1 and rail2."},
		},
		{
			name: "crossed rails seen from the leaves alone",
			arrange: func(h *testhall.Hall) {
				h.Swap("gpu5:rail1", "gpu5:rail2")
				h.Unread("gpu1", "gpu2", "gpu3", "gpu4", "gpu5", "gpu6", "gpu7", "gpu8")
			},
			findings: []string{"cross-rail gpu5", "cross-rail gpu5"},
			fixes:    []string{"swap: gpu5: swap the cables in rail1 and rail2."},
		},
		{name: "a management host that lacks the adapter", arrange: func(h *testhall.Hall) {
			h.Plug("ufm1:rail0", "leaf2:swp30")
			h.Plug("ufm1:rail1", "leaf3:swp30")
		}},
		{name: "hosts swapped on a leaf", arrange: func(h *testhall.Hall) { h.Swap("leaf0:swp1", "leaf0:swp2") }},
		{name: "a loopback", arrange: func(h *testhall.Hall) {
			h.Plug("leaf0:swp20", "leaf0:swp20")
		}, findings: []string{"loopback leaf0"}},
		{name: "an uplink out", arrange: func(h *testhall.Hall) {
			h.Unplug("leaf1:swp33")
		}, findings: []string{"uplink-asymmetry leaf1"}},
		{
			name: "an uplink on the wrong spine", arrange: func(h *testhall.Hall) { h.Move("spine0:swp3", "spine1:swp20") },
			findings: []string{"uplink-asymmetry leaf1"},
		},
		{
			name: "factory-named adapters are one line",
			arrange: func(h *testhall.Hall) {
				h.Unread("gpu7", "gpu8")
				h.Announce("", func(n *snapshot.Neighbor) {
					if n.SystemName == "gpu7" || n.SystemName == "gpu8" {
						n.ChassisID, n.PortID = testhall.MACOf(n.SystemName+n.PortID), "1"
						n.SystemName, n.FactoryName = "MT4129 ConnectX7", true
					}
				})
			},
			findings: []string{"unidentified"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			h := testhall.RailHall(8, 4, 2)
			test.arrange(h)
			r := h.Audit(t)
			testhall.WantLines(t, "findings", testhall.FindingLines(r), test.findings...)
			testhall.WantLines(t, "jobs", testhall.JobLines(r), test.fixes...)
		})
	}
}

func TestAuditLeavesATopOfRackSwitchAlone(t *testing.T) {
	h := testhall.New()
	for n := range 16 {
		h.Add(fmt.Sprintf("gpu%d:rail%d", n/2, n%2), fmt.Sprintf("leaf%d:swp%d", n/8, n%8+1))
	}
	testhall.WantLines(t, "findings", testhall.FindingLines(h.Audit(t)))
}

func TestAuditSaysWhatItCovers(t *testing.T) {
	h := testhall.RailHall(8, 4, 2)
	if covers := h.Audit(t).Covers.String(); !strings.HasPrefix(covers, "rail alignment, spread of uplinks") {
		t.Errorf("covers %s", covers)
	}
	h = testhall.TwoHosts()
	h.Unplug("gpu1:eth0", "gpu2:eth0")
	if got := h.Audit(t).Verdict; got != report.Incomplete {
		t.Errorf("with nothing to judge: %s", got)
	}
}

func TestAnAuditNumbersItsRails(t *testing.T) {
	h := testhall.RailHall(4, 2, 1)
	h.Swap("gpu1:rail0", "gpu1:rail1")
	r := h.Audit(t)
	var rails []string
	for _, d := range r.Devices {
		if d.Rail != nil {
			rails = append(rails, fmt.Sprint(d.Name, " ", *d.Rail))
		}
	}
	for _, c := range r.Cables {
		if c.Rail != nil && c.A.Device <= "gpu2" {
			rails = append(rails, fmt.Sprint(c.A.Device, " to ", c.Z.Device, " ", *c.Rail))
		}
	}
	testhall.WantLines(t, "rails", rails,
		"leaf0 0", "leaf1 1", "gpu1 to leaf1 0", "gpu1 to leaf0 1", "gpu2 to leaf0 0", "gpu2 to leaf1 1")
}
