package verify

import (
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// scenario is a hall, and the cables that are not right, the findings and the jobs that a run must give for it.
type scenario struct {
	name                    string
	hall                    func() *hall
	arrange                 func(h *hall)
	opts                    Options
	cables, findings, fixes []string
}

func twoHosts() *hall { return newHall("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2") }

func smallRails() *hall { return railHall(4, 4, 2) }

func halls(cables ...string) func() *hall { return func() *hall { return newHall(cables...) } }

func runScenarios(t *testing.T, scenarios []scenario) {
	for _, s := range scenarios {
		t.Run(s.name, func(t *testing.T) {
			h := s.hall()
			if s.arrange != nil {
				s.arrange(h)
			}
			r := h.run(t, s.opts)
			wantLines(t, "cables", notOK(r), s.cables...)
			wantLines(t, "findings", findingLines(r), s.findings...)
			wantLines(t, "jobs", jobLines(r), s.fixes...)
			for _, text := range textsOf(r) {
				if en, zh := text.In("en"), text.In("zh"); en == zh || hasPlaceholder(en) || hasPlaceholder(zh) {
					t.Errorf("not worded in both languages: %q, %q", en, zh)
				}
			}
		})
	}
}

// callItself changes the name that a device gives, to its neighbours and in its own reading.
func (h *hall) callItself(device, name string) {
	h.announce(device, func(n *snapshot.Neighbor) { n.SystemName = name })
	if r := h.reading(device); r != nil {
		r.Name = name
	}
}

// leaveUnnamed gives a device its factory name. Its own reading stays filed under the plan's name.
func (h *hall) leaveUnnamed(device, factory string) {
	h.announce(device, func(n *snapshot.Neighbor) { n.SystemName, n.FactoryName = factory, factory != "" })
	if r := h.reading(device); r != nil {
		r.Name, r.FactoryName = factory, factory != ""
	}
}

func TestNames(t *testing.T) {
	// With the hosts unread, all rests on the names that the leaf hears.
	heardAs := func(device, name string) func(*hall) {
		return func(h *hall) {
			h.unread(device)
			h.callItself(device, name)
		}
	}
	runScenarios(t, []scenario{
		{name: "letter case", hall: twoHosts, arrange: heardAs("gpu1", "GPU1")},
		{name: "a domain that the plan lacks", hall: twoHosts, arrange: heardAs("gpu1", "gpu1.dc1.example.net.")},
		{name: "a domain that only the plan has", hall: halls("gpu1.dc1.example.net:eth0 leaf1:swp1"), arrange: heardAs("gpu1.dc1.example.net", "gpu1")},
		{
			name: "names that hold dots", hall: halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			arrange: heardAs("gpu1.pod2", "gpu1.pod2.example.net"),
		},
		{
			name: "names that differ only after a dot", hall: halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			arrange: func(h *hall) {
				h.swap("leaf1:swp1", "leaf1:swp2")
				h.unread("gpu1.pod1", "gpu1.pod2")
			},
			cables:   []string{"gpu1.pod1:eth0 miswired", "gpu1.pod2:eth0 miswired"},
			findings: []string{"miswired gpu1.pod1", "miswired gpu1.pod2"},
			fixes:    []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		},
		{
			name: "a short name that fits two devices", hall: halls("gpu1.pod1:eth0 leaf1:swp1", "gpu1.pod2:eth0 leaf1:swp2"),
			arrange: heardAs("gpu1.pod1", "gpu1"), cables: []string{"gpu1.pod1:eth0 unverified peer-unidentified"},
		},
		{
			name: "leaf1 is not leaf10", hall: halls("gpu1:eth0 leaf1:swp1", "gpu1:eth1 leaf10:swp1"),
			arrange: func(h *hall) {
				h.swap("gpu1:eth0", "gpu1:eth1")
				h.unread("leaf1", "leaf10")
			},
			cables:   []string{"gpu1:eth0 miswired", "gpu1:eth1 miswired"},
			findings: []string{"miswired gpu1", "miswired gpu1"},
			fixes:    []string{"swap: gpu1: swap the cables in eth0 and eth1."},
		},
		{name: "a name outside the plan on a box that was read as planned", hall: twoHosts, arrange: func(h *hall) {
			h.callItself("gpu1", "r12-u18")
			h.deafen("gpu1:eth0")
		}},
	})
}

func TestFactoryNames(t *testing.T) {
	unreadAndUnnamed := func(h *hall) {
		h.unread("gpu1", "gpu2")
		h.leaveUnnamed("gpu1", "localhost")
		h.leaveUnnamed("gpu2", "localhost")
	}
	swapped := func(s scenario) scenario {
		arrange := s.arrange
		s.name, s.arrange = s.name+", swapped", func(h *hall) {
			h.swap("leaf1:swp1", "leaf1:swp2")
			arrange(h)
		}
		s.cables, s.findings = []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"}, []string{"miswired gpu1", "miswired gpu2"}
		s.fixes = []string{"swap: leaf1: swap the cables in swp1 and swp2."}
		return s
	}
	var scenarios []scenario
	for _, s := range []scenario{
		{name: "by chassis id", arrange: func(h *hall) {
			h.leaveUnnamed("gpu1", "localhost")
			h.leaveUnnamed("gpu2", "")
			h.deafen("gpu1:eth0", "gpu2:eth0")
		}},
		{name: "by management address", arrange: func(h *hall) {
			unreadAndUnnamed(h)
			for device, address := range map[string]string{"gpu1": "192.0.2.1", "gpu2": "192.0.2.2"} {
				h.device(device).Address = address
				h.announce(device, func(n *snapshot.Neighbor) { n.Address = address })
			}
		}},
		{name: "by port MAC", arrange: func(h *hall) {
			h.deafen("gpu1:eth0", "gpu2:eth0")
			for _, device := range []string{"gpu1", "gpu2"} {
				h.leaveUnnamed(device, "localhost")
				h.reading(device).IDs = nil
				h.announce(device, func(n *snapshot.Neighbor) { n.PortID, n.PortKind = macOf(device+":eth0"), snapshot.MAC })
			}
		}},
		{name: "by a chassis MAC in the plan", arrange: func(h *hall) {
			unreadAndUnnamed(h)
			h.plan.Links[0].A.MAC, h.plan.Links[1].A.MAC = macOf("gpu1"), macOf("gpu2")
		}},
		{name: "by a port MAC in the plan, spelled another way", arrange: func(h *hall) {
			unreadAndUnnamed(h)
			h.plan.Links[0].A.MAC, h.plan.Links[1].A.MAC = "0200.00AB.0001", "02-00-00-AB-00-02"
			h.announce("gpu1", func(n *snapshot.Neighbor) { n.PortID, n.PortKind = "02:00:00:ab:00:01", snapshot.MAC })
			h.announce("gpu2", func(n *snapshot.Neighbor) { n.PortID, n.PortKind = "02:00:00:ab:00:02", snapshot.MAC })
		}},
		{name: "by the far end's own word", arrange: func(h *hall) {
			for _, device := range []string{"gpu1", "gpu2"} {
				h.leaveUnnamed(device, "localhost")
				h.reading(device).IDs = nil
			}
		}},
	} {
		s.hall = twoHosts
		scenarios = append(scenarios, s, swapped(s))
	}
	runScenarios(t, append(scenarios,
		scenario{
			name: "with nothing to go by", hall: twoHosts, arrange: unreadAndUnnamed,
			cables: []string{"gpu1:eth0 unverified peer-unidentified", "gpu2:eth0 unverified peer-unidentified"},
		},
		scenario{
			name: "a host by where its cables land", hall: smallRails,
			arrange: func(h *hall) {
				h.unread("gpu2")
				h.leaveUnnamed("gpu2", "localhost")
			},
			findings: []string{"inferred gpu2"},
		},
		scenario{
			name: "an inferred host still shows its crossed rails", hall: smallRails,
			arrange: func(h *hall) {
				h.swap("gpu2:rail0", "gpu2:rail1")
				h.unread("gpu2")
				h.leaveUnnamed("gpu2", "localhost")
			},
			cables:   []string{"gpu2:rail0 miswired", "gpu2:rail1 miswired"},
			findings: []string{"cross-rail gpu2", "cross-rail gpu2", "inferred gpu2"},
			fixes:    []string{"swap: gpu2: swap the cables in rail0 and rail1."},
		},
		scenario{
			name: "two tiers of switches that were read under no name", hall: func() *hall { return railHall(4, 2, 1) },
			arrange: func(h *hall) {
				for _, device := range []string{"leaf0", "leaf1", "spine0"} {
					h.leaveUnnamed(device, "cumulus")
					h.reading(device).FiledAs = ""
				}
			},
			findings: []string{"inferred leaf0", "inferred leaf1", "inferred spine0"},
		},
	))
}

func TestClonedNames(t *testing.T) {
	all := []string{"gpu1", "gpu2", "gpu3", "gpu4"}
	clone := func(name string, hosts ...string) func(*hall) {
		return func(h *hall) {
			h.unread(all...)
			for _, host := range hosts {
				h.callItself(host, name)
			}
		}
	}
	runScenarios(t, []scenario{
		{name: "an image's name", hall: smallRails, arrange: clone("golden", "gpu2", "gpu3"), findings: []string{"inferred gpu2", "inferred gpu3"}},
		{name: "the first host's name", hall: smallRails, arrange: clone("gpu1", "gpu2"), findings: []string{"wrong-box gpu2", "inferred gpu1", "inferred gpu2"}},
		{name: "a chassis id for each port is no clone", hall: smallRails, arrange: func(h *hall) {
			h.unread(all...)
			h.announce("gpu1", func(n *snapshot.Neighbor) { n.ChassisID = macOf(n.PortID) })
		}},
		{name: "a box and the one that it replaced", hall: twoHosts, arrange: func(h *hall) {
			h.unread("gpu1")
			h.hear("leaf1:swp1", "gpu1:eth0").ChassisID = macOf("old")
		}},
	})
}

func TestInferenceIsNamedAsEvidence(t *testing.T) {
	h := smallRails()
	h.unread("gpu2")
	h.leaveUnnamed("gpu2", "localhost")
	for _, c := range h.run(t, Options{}).Cables {
		if inferred := c.Evidence == "inferred"; inferred != (c.A.Device == "gpu2") {
			t.Errorf("%s rests on %q", spell(c.A.Endpoint), c.Evidence)
		}
	}
}

func TestWrongBox(t *testing.T) {
	runScenarios(t, []scenario{
		{
			name: "an address leads to another planned device", hall: smallRails,
			arrange: func(h *hall) {
				twice := *h.reading("leaf1")
				twice.FiledAs = "leaf0"
				h.readings["leaf0"] = &twice
			},
			findings: []string{"wrong-box leaf0"},
			fixes:    []string{"wrong-box: leaf0: correct its address or its name, so that it no longer answers as leaf1."},
		},
		{
			name: "a switch was given another's name", hall: smallRails,
			arrange:  func(h *hall) { h.callItself("leaf0", "leaf1") },
			findings: []string{"wrong-box leaf0"},
			fixes:    []string{"wrong-box: leaf0: correct its address or its name, so that it no longer answers as leaf1."},
		},
	})
}

func TestSilentDevices(t *testing.T) {
	fail := func(h *hall, device string, at time.Time, kind snapshot.SourceKind) {
		h.extra = append(h.extra, &snapshot.Reading{
			FiledAs: device, Source: snapshot.Source{Kind: kind}, Time: at, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
		})
	}
	later := hallTime.Add(time.Hour)
	runScenarios(t, []scenario{
		{
			name: "its cables are judged from their far ends", hall: twoHosts, findings: []string{"unreachable leaf1"},
			arrange: func(h *hall) {
				h.unread("leaf1")
				fail(h, "leaf1", hallTime, snapshot.FromSNMP)
			},
		},
		{
			name: "older readings pass nothing", hall: twoHosts,
			arrange: func(h *hall) {
				fail(h, "leaf1", later, snapshot.FromSNMP)
				fail(h, "gpu1", later, snapshot.FromSNMP)
			},
			cables: []string{"gpu1:eth0 unverified not-read"}, findings: []string{"unreachable gpu1", "unreachable leaf1"},
		},
		{name: "one transport of two is enough", hall: twoHosts, arrange: func(h *hall) {
			fail(h, "leaf1", hallTime.Add(time.Second), snapshot.FromSSH)
		}},
		{
			name: "a list that was cut short proves no absence", hall: twoHosts,
			arrange: func(h *hall) {
				h.unread("gpu1", "gpu2")
				r := h.reading("leaf1")
				r.Ports, r.Neighbors = r.Ports[:1], r.Neighbors[:1]
				r.Tables.Ports.State, r.Tables.Neighbors.State = snapshot.Partial, snapshot.Partial
			},
			cables: []string{"gpu2:eth0 unverified no-neighbour"},
		},
	})
}

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*hall)
		want    report.Verdict
	}{
		"all right":    {func(*hall) {}, report.Pass},
		"a swap":       {func(h *hall) { h.swap("leaf1:swp1", "leaf1:swp2") }, report.Fail},
		"a cable down": {func(h *hall) { h.unplug("leaf1:swp1") }, report.Fail},
		"unplanned":    {func(h *hall) { h.plug("gpu1:eth1", "leaf1:swp3") }, report.Pass},
		"unverified":   {func(h *hall) { h.deafen("gpu1:eth0", "leaf1:swp1") }, report.Incomplete},
		"no evidence":  {func(h *hall) { h.unread("gpu1", "gpu2", "leaf1") }, report.Incomplete},
		"a refused row": {func(h *hall) {
			h.plan.Problems = []plan.Problem{{Kind: plan.Refused, Message: message.New("cable.no-evidence")}}
		}, report.Incomplete},
	} {
		h := twoHosts()
		test.arrange(h)
		if got := h.run(t, Options{}).Verdict; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}
