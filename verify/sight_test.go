package verify

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// respell makes the plan call a port something else than its device does.
func (h *hall) respell(port, planned string) {
	for i := range h.plan.Links {
		link := &h.plan.Links[i]
		if e := endpointOf(port); link.A.Device == e.Device && link.A.Port == e.Port {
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
		{name: "an alias that is another port's name", planned: "Ethernet%d", own: "Ethernet%d", detail: func(n int) *snapshot.PortDetail {
			return &snapshot.PortDetail{Aliases: []string{fmt.Sprintf("Ethernet%d", 3-n)}}
		}},
	} {
		for _, variant := range []string{"read", "read, swapped", "unread", "unread, swapped"} {
			unread, swapped := strings.HasPrefix(variant, "unread"), strings.HasSuffix(variant, "swapped")
			if unread && !test.alsoUnread {
				continue
			}
			t.Run(test.name+", "+variant, func(t *testing.T) {
				own := func(n int) string { return "leaf1:" + fmt.Sprintf(test.own, n) }
				h := newHall("gpu1:eth0 "+own(1), "gpu2:eth0 "+own(2))
				if swapped {
					h.swap(own(1), own(2))
				}
				for n := 1; n <= 2; n++ {
					h.respell(own(n), fmt.Sprintf(test.planned, n))
					p := h.port(own(n))
					p.Index, p.MAC = 600+n, fmt.Sprintf("02:00:00:00:00:0%d", n)
					if test.detail != nil {
						p.Detail = test.detail(n)
					}
					if test.sent != "" {
						heard := h.heard(h.built[own(n)])
						heard.PortID, heard.PortKind = fmt.Sprintf(test.sent, n), test.kind
					}
					h.deafen(own(n))
				}
				if unread {
					h.unread("leaf1")
				}
				r := h.run(t, Options{})
				if !swapped {
					wantLines(t, "cables", notOK(r))
					return
				}
				shown := cmp.Or(test.shown, test.planned)
				wantLines(t, "jobs", jobLines(r), fmt.Sprintf("swap: leaf1: swap the cables in "+shown+" and "+shown+".", 1, 2))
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
	sends := func(id string, kind snapshot.IDKind, description string) func(*hall) {
		return func(h *hall) {
			h.unread("leaf1")
			n := h.heard("gpu1:eth0")
			n.PortID, n.PortKind, n.PortDescription = id, kind, description
		}
	}
	unresolved := []string{"gpu1:eth0 unverified port-unresolved"}
	runScenarios(t, []scenario{
		{name: "the name beats the description", hall: twoHosts, arrange: sends("swp1", snapshot.InterfaceName, "swp2")},
		{name: "a MAC with the name as description", hall: twoHosts, arrange: sends("02:00:00:00:00:01", snapshot.MAC, "swp1")},
		{name: "an index with the name as description", hall: twoHosts, arrange: sends("2", snapshot.Local, "swp1")},
		{name: "a MAC with free text", hall: twoHosts, arrange: sends("02:00:00:00:00:01", snapshot.MAC, "to gpu2 swp2"), cables: unresolved},
		{name: "an index alone", hall: twoHosts, arrange: sends("2", snapshot.Local, ""), cables: unresolved},
		{name: "a name of another kind", hall: twoHosts, arrange: sends("Ethernet4", snapshot.InterfaceName, ""), cables: unresolved},
	})
}

// nicHall's plan calls NIC0 and NIC1 what the hosts call ens0 and ens1.
func nicHall() *hall {
	h := newHall()
	for n := 1; n <= 5; n++ {
		for r := range 2 {
			link := h.add(fmt.Sprintf("gpu%d:ens%d", n, r), fmt.Sprintf("leaf%d:swp%d", r, n))
			link.A.Port, link.Rail = fmt.Sprintf("NIC%d", r), new(r)
		}
		h.device(fmt.Sprintf("gpu%d", n)).Model = "XE9680"
	}
	return h
}

func TestAliases(t *testing.T) {
	aliases := Options{Aliases: []report.Alias{
		{Port: "NIC0", Interface: "eno9"},
		{Model: "xe9680", Port: "NIC0", Interface: "ens0", Label: "Slot 31"},
		{Model: "XE9680", Port: "NIC1", Interface: "ens1", Label: "Slot 32"},
		{Model: "another", Port: "NIC1", Interface: "ens0"},
	}}
	runScenarios(t, []scenario{
		{name: "map the plan's names", hall: nicHall, opts: aliases},
		{
			name: "give jobs the name on the metal", hall: nicHall, opts: aliases,
			arrange:  func(h *hall) { h.swap("gpu3:ens0", "gpu3:ens1") },
			cables:   []string{"gpu3:NIC0 miswired", "gpu3:NIC1 miswired"},
			findings: []string{"cross-rail gpu3", "cross-rail gpu3"},
			fixes:    []string{"swap: gpu3: swap the cables in Slot 31 and Slot 32."},
		},
	})
}

func TestPortNaming(t *testing.T) {
	const check = "port-naming: gpu1: check the port naming on one host first. If its cables are where the plan means them, give the aliases and move nothing."
	t.Run("names that the hosts lack", func(t *testing.T) {
		r := nicHall().run(t, Options{})
		wantLines(t, "jobs", jobLines(r), check)
		if why := r.Findings[0].Message.String(); r.Verdict != report.Incomplete || !strings.Contains(why, "NIC0 = ens0, NIC1 = ens1") {
			t.Errorf("%s: %s", r.Verdict, why)
		}
	})
	crossed := func(hosts int) *report.Report {
		h := railHall(10, 4, 1)
		for n := 1; n <= hosts; n++ {
			h.swap(fmt.Sprintf("gpu%d:rail1", n), fmt.Sprintf("gpu%d:rail2", n))
		}
		return h.run(t, Options{})
	}
	t.Run("nearly all hosts alike", func(t *testing.T) {
		r := crossed(9)
		wantLines(t, "findings", findingLines(r), "port-naming gpu1")
		wantLines(t, "jobs", jobLines(r), check)
		if why := r.Findings[0].Message.String(); r.Verdict != report.Fail || !strings.Contains(why, "rail1 = rail2, rail2 = rail1") {
			t.Errorf("%s: %s", r.Verdict, why)
		}
	})
	t.Run("half of them are mistakes", func(t *testing.T) {
		if r := crossed(5); len(r.Fixes) != 5 || r.Fixes[0].Pattern != "swap" {
			t.Error(jobLines(r))
		}
	})
}
