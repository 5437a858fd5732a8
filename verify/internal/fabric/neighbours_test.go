package fabric_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// respell makes the plan call a port something else than its device does.
func respell(h *testhall.Hall, port, planned string) {
	for i := range h.Plan.Links {
		link := &h.Plan.Links[i]
		if e := testhall.EndpointOf(port); link.A.Device == e.Device && link.A.Port == e.Port {
			link.A.Port = planned
		} else if link.Z.Device == e.Device && link.Z.Port == e.Port {
			link.Z.Port = planned
		}
	}
}

// Each spelling must pass a right cable, and must still catch a swap.
func TestPortSpellings(t *testing.T) {
	for _, test := range []struct {
		name string
		// The names have %d for 1 and 2. own is the device's, and sent what it tells its neighbours.
		planned, own, sent, shown string
		kind                      snapshot.IDKind
		detail                    func(n int) *snapshot.PortDetail
		// alsoUnread is set where the names are enough, with no reading of the device itself.
		alsoUnread bool
	}{
		{name: "EOS", planned: "Et%d/1", own: "Ethernet%d/1", alsoUnread: true},
		{name: "EOS cage for its only lane", planned: "Ethernet%d", own: "Ethernet%d/1", alsoUnread: true},
		{name: "NX-OS", planned: "eth1/%d", own: "Ethernet1/%d", sent: "Eth1/%d", alsoUnread: true},
		{name: "Comware", planned: "HGE1/0/%d", own: "HundredGigE1/0/%d", alsoUnread: true},
		{name: "SR Linux", planned: "e1-%d", own: "ethernet-1/%d", alsoUnread: true},
		{name: "breakout legs", planned: "SWP%dS0", own: "swp%ds0", alsoUnread: true},
		{name: "a bare number", planned: "%d", own: "swp%d", shown: "#%d", alsoUnread: true},
		{name: "the device's name before it", planned: "LEAF1 swp%d", own: "swp%d", shown: "swp%d", alsoUnread: true},
		{name: "a Junos unit", planned: "et-0/0/%d", own: "et-0/0/%d", sent: "et-0/0/%d.0", alsoUnread: true},
		{name: "a Junos index", planned: "et-0/0/%d", own: "et-0/0/%d", sent: "60%d", kind: snapshot.Local},
		{name: "a MAC", planned: "swp%d", own: "swp%d", sent: "02:00:00:00:00:0%d", kind: snapshot.MAC},
		{name: "a SONiC alias sent", planned: "Ethernet1%d", own: "Ethernet1%d", sent: "etp%d", detail: aliased("etp%d")},
		{name: "a SONiC alias planned", planned: "etp%d", own: "Ethernet1%d", detail: aliased("etp%d")},
		{name: "an RDMA name", planned: "mlx5_%d", own: "ibp6%ds0", detail: func(n int) *snapshot.PortDetail {
			return &snapshot.PortDetail{RDMAName: fmt.Sprintf("mlx5_%d", n)}
		}},
		{name: "an alias that is another port's name", planned: "Ethernet%d",
			own: "Ethernet%d", detail: func(n int) *snapshot.PortDetail {
				return &snapshot.PortDetail{Aliases: []string{fmt.Sprintf("Ethernet%d", 3-n)}}
			}},
	} {
		for _, variant := range []string{"read", "read, swapped", "unread", "unread, swapped"} {
			unread := strings.HasPrefix(variant, "unread")
			swapped := strings.HasSuffix(variant, "swapped")
			if unread && !test.alsoUnread {
				continue
			}
			t.Run(test.name+", "+variant, func(t *testing.T) {
				own := func(n int) string { return "leaf1:" + fmt.Sprintf(test.own, n) }
				h := testhall.New("gpu1:eth0 "+own(1), "gpu2:eth0 "+own(2))
				if swapped {
					h.Swap(own(1), own(2))
				}
				for n := 1; n <= 2; n++ {
					respell(h, own(n), fmt.Sprintf(test.planned, n))
					p := h.Port(own(n))
					p.Index, p.MAC = 600+n, fmt.Sprintf("02:00:00:00:00:0%d", n)
					if test.detail != nil {
						p.Detail = test.detail(n)
					}
					if test.sent != "" {
						heard := h.Heard(h.Built[own(n)])
						heard.PortID, heard.PortKind = fmt.Sprintf(test.sent, n), test.kind
					}
					h.Deafen(own(n))
				}
				if unread {
					h.Unread("leaf1")
				}
				r := h.Run(t, verify.Options{})
				if !swapped {
					testhall.WantLines(t, "cables", testhall.NotOK(r))
					return
				}
				shown := cmp.Or(test.shown, test.planned)
				testhall.WantLines(t, "jobs", testhall.JobLines(r),
					fmt.Sprintf("swap: leaf1: swap the cables in "+shown+" and "+shown+".", 1, 2))
			})
		}
	}
}

func aliased(form string) func(int) *snapshot.PortDetail {
	return func(n int) *snapshot.PortDetail {
		return &snapshot.PortDetail{Aliases: []string{fmt.Sprintf(form, n)}}
	}
}

func TestPortIDAndDescription(t *testing.T) {
	sends := func(id string, kind snapshot.IDKind, description string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread("leaf1")
			n := h.Heard("gpu1:eth0")
			n.PortID, n.PortKind, n.PortDescription = id, kind, description
		}
	}
	unresolved := []string{"gpu1:eth0 unverified port-unresolved"}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "the name beats the description", Hall: testhall.TwoHosts, Arrange: sends("swp1", snapshot.InterfaceName, "swp2")},
		{
			Name: "a MAC with the name as description", Hall: testhall.TwoHosts,
			Arrange: sends("02:00:00:00:00:01", snapshot.MAC, "swp1"),
		},
		{Name: "an index with the name as description", Hall: testhall.TwoHosts, Arrange: sends("2", snapshot.Local, "swp1")},
		{
			Name: "a MAC with free text", Hall: testhall.TwoHosts,
			Arrange: sends("02:00:00:00:00:01", snapshot.MAC, "to gpu2 swp2"), Cables: unresolved,
		},
		{Name: "an index alone", Hall: testhall.TwoHosts, Arrange: sends("2", snapshot.Local, ""), Cables: unresolved},
		{
			Name: "a name of another kind", Hall: testhall.TwoHosts,
			Arrange: sends("Ethernet4", snapshot.InterfaceName, ""), Cables: unresolved,
		},
	})
}

func TestAliases(t *testing.T) {
	aliases := verify.Options{Aliases: []report.Alias{
		{Port: "NIC0", Interface: "eno9"},
		{Model: "xe9680", Port: "NIC0", Interface: "ens0", Label: "Slot 31"},
		{Model: "XE9680", Port: "NIC1", Interface: "ens1", Label: "Slot 32"},
		{Model: "another", Port: "NIC1", Interface: "ens0"},
	}}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "map the plan's names", Hall: testhall.NICHall, Opts: aliases},
		{
			Name: "give jobs the name on the metal", Hall: testhall.NICHall, Opts: aliases,
			Arrange:  func(h *testhall.Hall) { h.Swap("gpu3:ens0", "gpu3:ens1") },
			Cables:   []string{"gpu3:NIC0 miswired", "gpu3:NIC1 miswired"},
			Findings: []string{"cross-rail gpu3", "cross-rail gpu3"},
			Fixes:    []string{"swap: gpu3: swap the cables in Slot 31 and Slot 32."},
		},
	})
}
