package fabric_test

import (
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

var bringUp = verify.Options{BringUp: true}

func TestNames(t *testing.T) {
	// With the hosts unread, all rests on the names that the leaf hears.
	heardAs := func(device, name string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread(device)
			h.CallItself(device, name)
		}
	}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "letter case", Hall: testhall.TwoHosts, Arrange: heardAs("gpu1", "GPU1")},
		{Name: "a domain that the plan lacks", Hall: testhall.TwoHosts, Arrange: heardAs("gpu1", "gpu1.dc1.example.net.")},
		{
			Name: "a domain that only the plan has", Hall: testhall.Halls("gpu1.dc1.example.net:eth0 leaf1:swp1"),
			Arrange: heardAs("gpu1.dc1.example.net", "gpu1"),
		},
		{
			Name: "names that hold dots", Hall: testhall.Halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			Arrange: heardAs("gpu1.pod2", "gpu1.pod2.example.net"),
		},
		{
			Name: "names that differ only after a dot",
			Hall: testhall.Halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			Arrange: func(h *testhall.Hall) {
				h.Swap("leaf1:swp1", "leaf1:swp2")
				h.Unread("gpu1.pod1", "gpu1.pod2")
			},
			Cables:   []string{"gpu1.pod1:eth0 miswired", "gpu1.pod2:eth0 miswired"},
			Findings: []string{"miswired gpu1.pod1", "miswired gpu1.pod2"},
			Fixes:    []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		},
		{
			Name:    "a short name that fits two devices",
			Hall:    testhall.Halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			Arrange: heardAs("gpu1.pod1", "gpu1"), Cables: []string{"gpu1.pod1:eth0 unverified peer-unidentified"},
		},
		{
			Name: "leaf1 is not leaf10", Hall: testhall.Halls("gpu1:eth0 leaf1:swp1", "gpu1:eth1 leaf10:swp1"),
			Arrange: func(h *testhall.Hall) {
				h.Swap("gpu1:eth0", "gpu1:eth1")
				h.Unread("leaf1", "leaf10")
			},
			Cables:   []string{"gpu1:eth0 miswired", "gpu1:eth1 miswired"},
			Findings: []string{"miswired gpu1", "miswired gpu1"},
			Fixes:    []string{"swap: gpu1: swap the cables in eth0 and eth1."},
		},
		{Name: "a name outside the plan on a box that was read as planned",
			Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
				h.CallItself("gpu1", "r12-u18")
				h.Deafen("gpu1:eth0")
			}},
	})
}

func TestFactoryNames(t *testing.T) {
	unreadAndUnnamed := func(h *testhall.Hall) {
		h.Unread("gpu1", "gpu2")
		h.LeaveUnnamed("gpu1", "localhost")
		h.LeaveUnnamed("gpu2", "localhost")
	}
	swapped := func(s testhall.Scenario) testhall.Scenario {
		arrange := s.Arrange
		s.Name = s.Name + ", swapped"
		s.Arrange = func(h *testhall.Hall) {
			h.Swap("leaf1:swp1", "leaf1:swp2")
			arrange(h)
		}
		s.Cables = []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"}
		s.Findings = []string{"miswired gpu1", "miswired gpu2"}
		s.Fixes = []string{"swap: leaf1: swap the cables in swp1 and swp2."}
		return s
	}
	var scenarios []testhall.Scenario
	for _, s := range []testhall.Scenario{
		{Name: "by chassis id", Arrange: func(h *testhall.Hall) {
			h.LeaveUnnamed("gpu1", "localhost")
			h.LeaveUnnamed("gpu2", "")
			h.Deafen("gpu1:eth0", "gpu2:eth0")
		}},
		{Name: "by management address", Arrange: func(h *testhall.Hall) {
			unreadAndUnnamed(h)
			for device, address := range map[string]string{"gpu1": "192.0.2.1", "gpu2": "192.0.2.2"} {
				h.Device(device).Address = address
				h.Announce(device, func(n *snapshot.Neighbor) { n.Address = address })
			}
		}},
		{Name: "by port MAC", Arrange: func(h *testhall.Hall) {
			h.Deafen("gpu1:eth0", "gpu2:eth0")
			for _, device := range []string{"gpu1", "gpu2"} {
				h.LeaveUnnamed(device, "localhost")
				h.Reading(device).IDs = nil
				h.Announce(device, func(n *snapshot.Neighbor) {
					n.PortID, n.PortKind = testhall.MACOf(device+":eth0"), snapshot.MAC
				})
			}
		}},
		{Name: "by a chassis MAC in the plan", Arrange: func(h *testhall.Hall) {
			unreadAndUnnamed(h)
			h.Plan.Links[0].A.MAC = testhall.MACOf("gpu1")
			h.Plan.Links[1].A.MAC = testhall.MACOf("gpu2")
		}},
		{Name: "by a port MAC in the plan, spelled another way", Arrange: func(h *testhall.Hall) {
			unreadAndUnnamed(h)
			h.Plan.Links[0].A.MAC = "0200.00AB.0001"
			h.Plan.Links[1].A.MAC = "02-00-00-AB-00-02"
			h.Announce("gpu1", func(n *snapshot.Neighbor) { n.PortID, n.PortKind = "02:00:00:ab:00:01", snapshot.MAC })
			h.Announce("gpu2", func(n *snapshot.Neighbor) { n.PortID, n.PortKind = "02:00:00:ab:00:02", snapshot.MAC })
		}},
		{Name: "by the far end's own word", Arrange: func(h *testhall.Hall) {
			for _, device := range []string{"gpu1", "gpu2"} {
				h.LeaveUnnamed(device, "localhost")
				h.Reading(device).IDs = nil
			}
		}},
	} {
		s.Hall = testhall.TwoHosts
		scenarios = append(scenarios, s, swapped(s))
	}
	testhall.RunScenarios(t, append(scenarios,
		testhall.Scenario{
			Name: "with nothing to go by", Hall: testhall.TwoHosts, Arrange: unreadAndUnnamed,
			Cables: []string{"gpu1:eth0 unverified peer-unidentified", "gpu2:eth0 unverified peer-unidentified"},
		},
		testhall.Scenario{
			Name: "a host by where its cables land", Hall: testhall.SmallRails,
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu2")
				h.LeaveUnnamed("gpu2", "localhost")
			},
			Findings: []string{"inferred gpu2"},
		},
		testhall.Scenario{
			Name: "an inferred host still shows its crossed rails", Hall: testhall.SmallRails,
			Arrange: func(h *testhall.Hall) {
				h.Swap("gpu2:rail0", "gpu2:rail1")
				h.Unread("gpu2")
				h.LeaveUnnamed("gpu2", "localhost")
			},
			Cables:   []string{"gpu2:rail0 miswired", "gpu2:rail1 miswired"},
			Findings: []string{"cross-rail gpu2", "cross-rail gpu2", "inferred gpu2"},
			Fixes:    []string{"swap: gpu2: swap the cables in rail0 and rail1."},
		},
		testhall.Scenario{
			Name: "two tiers of switches that were read under no name", Hall: func() *testhall.Hall {
				return testhall.RailHall(4, 2, 1)
			},
			Arrange: func(h *testhall.Hall) {
				for _, device := range []string{"leaf0", "leaf1", "spine0"} {
					h.LeaveUnnamed(device, "cumulus")
					h.Reading(device).FiledAs = ""
				}
			},
			Opts:     bringUp,
			Findings: []string{"inferred leaf0", "inferred leaf1", "inferred spine0"},
		},
	))
}

func TestClonedNames(t *testing.T) {
	all := []string{"gpu1", "gpu2", "gpu3", "gpu4"}
	clone := func(name string, hosts ...string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread(all...)
			for _, host := range hosts {
				h.CallItself(host, name)
			}
		}
	}
	testhall.RunScenarios(t, []testhall.Scenario{
		{
			Name: "an image's name", Hall: testhall.SmallRails, Opts: bringUp,
			Arrange: clone("golden", "gpu2", "gpu3"), Findings: []string{"inferred gpu2", "inferred gpu3"},
		},
		{
			Name: "the first host's name", Hall: testhall.SmallRails, Opts: bringUp,
			Arrange: clone("gpu1", "gpu2"), Findings: []string{"wrong-box gpu2", "inferred gpu1", "inferred gpu2"},
		},
		{Name: "a chassis id for each port is no clone", Hall: testhall.SmallRails, Arrange: func(h *testhall.Hall) {
			h.Unread(all...)
			h.Announce("gpu1", func(n *snapshot.Neighbor) { n.ChassisID = testhall.MACOf(n.PortID) })
		}},
		{Name: "a box and the one that it replaced", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			h.Unread("gpu1")
			h.Hear("leaf1:swp1", "gpu1:eth0").ChassisID = testhall.MACOf("old")
		}},
	})
}

func TestInferenceIsNamedAsEvidence(t *testing.T) {
	h := testhall.SmallRails()
	h.Unread("gpu2")
	h.LeaveUnnamed("gpu2", "localhost")
	for _, c := range h.Run(t, verify.Options{}).Cables {
		if inferred := c.Evidence == "inferred"; inferred != (c.A.Device == "gpu2") {
			t.Errorf("%s rests on %q", testhall.Spell(c.A.Endpoint), c.Evidence)
		}
	}
}

func TestNamelessHostsInEachOthersPlaceDoNotPass(t *testing.T) {
	h := testhall.RailHall(3, 2, 1)
	h.Swap("gpu1:rail0", "gpu2:rail0")
	h.Swap("gpu1:rail1", "gpu2:rail1")
	for _, host := range []string{"gpu1", "gpu2"} {
		h.Unread(host)
		h.LeaveUnnamed(host, "localhost")
	}
	testhall.WantLines(t, "cables", testhall.NotOK(h.Run(t, verify.Options{})),
		"gpu1:rail0 unverified peer-unidentified", "gpu1:rail1 unverified peer-unidentified",
		"gpu2:rail0 unverified peer-unidentified", "gpu2:rail1 unverified peer-unidentified")
}

func TestWrongBox(t *testing.T) {
	testhall.RunScenarios(t, []testhall.Scenario{
		{
			Name: "an address leads to another planned device", Hall: testhall.SmallRails,
			Arrange: func(h *testhall.Hall) {
				twice := *h.Reading("leaf1")
				twice.FiledAs = "leaf0"
				h.Readings["leaf0"] = &twice
			},
			Findings: []string{"wrong-box leaf0"},
			Fixes:    []string{"wrong-box: leaf0: correct its address or its name, so that it no longer answers as leaf1."},
		},
		{
			Name: "a switch was given another's name", Hall: testhall.SmallRails,
			Arrange:  func(h *testhall.Hall) { h.CallItself("leaf0", "leaf1") },
			Findings: []string{"wrong-box leaf0"},
			Fixes:    []string{"wrong-box: leaf0: correct its address or its name, so that it no longer answers as leaf1."},
		},
	})
}

func TestSilentDevices(t *testing.T) {
	fail := func(h *testhall.Hall, device string, at time.Time, kind snapshot.SourceKind) {
		h.Extra = append(h.Extra, &snapshot.Reading{
			FiledAs: device, Source: snapshot.Source{Kind: kind},
			Time: at, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
		})
	}
	later := testhall.HallTime.Add(time.Hour)
	testhall.RunScenarios(t, []testhall.Scenario{
		{
			Name: "its cables are judged from their far ends", Hall: testhall.TwoHosts, Findings: []string{"unreachable leaf1"},
			Arrange: func(h *testhall.Hall) {
				h.Unread("leaf1")
				fail(h, "leaf1", testhall.HallTime, snapshot.FromSNMP)
			},
		},
		{
			Name: "older readings pass nothing", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				fail(h, "leaf1", later, snapshot.FromSNMP)
				fail(h, "gpu1", later, snapshot.FromSNMP)
			},
			Cables: []string{"gpu1:eth0 unverified not-read"}, Findings: []string{"unreachable gpu1", "unreachable leaf1"},
		},
		{Name: "one transport of two is enough", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			fail(h, "leaf1", testhall.HallTime.Add(time.Second), snapshot.FromSSH)
		}},
		{
			Name: "a list that was cut short proves no absence", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu1", "gpu2")
				r := h.Reading("leaf1")
				r.Ports, r.Neighbors = r.Ports[:1], r.Neighbors[:1]
				r.Tables.Ports.State = snapshot.Partial
				r.Tables.Neighbors.State = snapshot.Partial
			},
			Cables: []string{"gpu2:eth0 unverified no-neighbour"},
		},
	})
}
