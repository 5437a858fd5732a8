package fabric_test

import (
	"fmt"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestPrefixesAndSuffixes(t *testing.T) {
	calledBy := func(pattern string, hosts ...string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread("gpu1", "gpu2")
			for _, host := range hosts {
				h.CallItself(host, fmt.Sprintf(pattern, host))
			}
		}
	}
	named := []string{"device-naming gpu1"}
	var scenarios []testhall.Scenario
	for _, pattern := range []string{"fra2-%s", "%s_bk", "FRA2%s.example.net", "eu-fra2-%s-a"} {
		scenarios = append(scenarios,
			testhall.Scenario{Name: pattern, Hall: testhall.TwoHosts, Arrange: calledBy(pattern, "gpu1", "gpu2"), Findings: named},
			testhall.Scenario{
				Name: pattern + ", swapped", Hall: swappedHosts, Arrange: calledBy(pattern, "gpu1", "gpu2"),
				Cables:   []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"},
				Findings: []string{"miswired gpu1", "miswired gpu2", named[0]},
				Fixes:    []string{"swap: leaf1: swap the cables in swp1 and swp2."},
			})
	}
	testhall.RunScenarios(t, append(scenarios,
		testhall.Scenario{
			Name: "on one device", Hall: testhall.TwoHosts, Arrange: calledBy("%s-old", "gpu1"),
			Cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		testhall.Scenario{
			Name: "only in the plan", Hall: testhall.Halls("fra2-gpu1:eth0 leaf1:swp1", "fra2-gpu2:eth0 leaf1:swp2"),
			Arrange: func(h *testhall.Hall) {
				for _, host := range []string{"gpu1", "gpu2"} {
					h.CallItself("fra2-"+host, host)
					h.Reading("fra2-" + host).FiledAs = host
				}
			},
			Findings: []string{"device-naming fra2-gpu1"},
		},
		testhall.Scenario{
			Name: "that like devices do without",
			Hall: testhall.Halls("gpu1:eth0 leaf1:swp1", "gpu1:eth1 leaf2:swp1", "gpu1:eth2 leaf3:swp1", "gpu2:eth0 leaf1:swp2"),
			Arrange: func(h *testhall.Hall) {
				h.Unread("leaf1", "leaf2", "leaf3")
				h.CallItself("leaf1", "stor-leaf1")
				h.CallItself("leaf2", "stor-leaf2")
			},
			Cables: []string{
				"gpu1:eth0 unverified peer-unidentified", "gpu1:eth1 unverified peer-unidentified",
				"gpu2:eth0 unverified peer-unidentified",
			},
		},
		testhall.Scenario{
			Name: "of management switches", Hall: twoLeaves,
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu1", "gpu2")
				h.Hear("leaf1:eth0", "oob-leaf2:swp1")
				h.Hear("leaf2:eth0", "oob-leaf1:swp1")
			},
			Cables:   []string{"leaf1:eth0 unplanned", "leaf2:eth0 unplanned"},
			Findings: []string{"unplanned-device oob-leaf1", "unplanned-device oob-leaf2"},
		},
		testhall.Scenario{Name: "on guests beside their hosts", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			h.Hear("leaf1:swp1", "gpu2-vm:eth0")
			h.Hear("leaf1:swp2", "gpu1-vm:eth0")
		}},
	))
}

func TestTwoBoxesWithOneName(t *testing.T) {
	uplinks := testhall.Halls("leaf1:swp31 spine1:swp1", "leaf1:swp32 spine1:swp2")
	heardAs := func(first, second, chassis string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread("spine1")
			h.Heard("leaf1:swp31").SystemName = first
			n := h.Heard("leaf1:swp32")
			n.SystemName, n.ChassisID = second, testhall.MACOf(chassis)
		}
	}
	unsure := []string{"leaf1:swp31 unverified peer-unidentified", "leaf1:swp32 unverified peer-unidentified"}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "in two domains", Hall: uplinks, Arrange: heardAs("spine1.east.net", "spine1.west.net", "other"), Cables: unsure},
		{Name: "in none", Hall: uplinks, Arrange: heardAs("spine1", "spine1", "other"), Cables: unsure},
		{Name: "one chassis", Hall: uplinks, Arrange: heardAs("spine1.east.net", "spine1.west.net", "spine1")},
	})
}

func TestPlannedHardware(t *testing.T) {
	first := func(name string, arrange func(*testhall.Hall)) testhall.Scenario {
		return testhall.Scenario{
			Name: name, Hall: testhall.TwoHosts, Arrange: arrange,
			Cables: []string{"gpu1:eth0 unverified other-hardware"}, Findings: []string{"other-hardware gpu1"},
		}
	}
	serials := func(planned, read string) func(*testhall.Hall) {
		return func(h *testhall.Hall) { h.Device("gpu1").Serial, h.Reading("gpu1").System.Serial = planned, read }
	}
	planMAC := func(of string) func(*testhall.Hall) {
		return func(h *testhall.Hall) { h.Plan.Links[0].A.MAC = testhall.MACOf(of) }
	}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "the port's MAC", Hall: testhall.TwoHosts, Arrange: planMAC("gpu1:eth0")},
		{Name: "the chassis MAC", Hall: testhall.TwoHosts, Arrange: planMAC("gpu1")},
		{Name: "a serial in another case", Hall: testhall.TwoHosts, Arrange: serials("7xk2a", "7XK2A")},
		{Name: "a serial that is not known", Hall: testhall.TwoHosts, Arrange: serials("7XK2A", "Not Specified")},
		first("another serial", serials("7XK2A", "9QP4B")),
		first("another card", planMAC("spare")),
		first("heard with another host's MAC", func(h *testhall.Hall) {
			h.Unread("gpu1", "gpu2")
			h.Plan.Links[1].A.MAC = testhall.MACOf("gpu1")
		}),
	})
}

func TestOnlyAFrontPortIsKnownByItsNumber(t *testing.T) {
	for _, name := range []string{"Management1", "mgmt1", "Port-Channel1", "Vlan1", "bond1"} {
		testhall.RunScenarios(t, []testhall.Scenario{{
			Name: name, Hall: testhall.Halls("gpu1:eth0 leaf1:1"), Cables: []string{"gpu1:eth0 unverified port-unresolved"},
			Arrange: func(h *testhall.Hall) {
				h.Unread("leaf1")
				h.Announce("leaf1", func(n *snapshot.Neighbor) { n.PortID = name })
			},
		}})
	}
}

func TestPortNamesWithUnderscores(t *testing.T) {
	h := testhall.New("gpu1:eth0 leaf1:front2_0_1")
	h.Move("leaf1:front2_0_1", "leaf1:front2_0_7")
	h.Unread("leaf1")
	testhall.WantLines(t, "cables", testhall.NotOK(h.Run(t, verify.Options{})), "gpu1:eth0 miswired")
}
