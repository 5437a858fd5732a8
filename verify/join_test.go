package verify

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// eitherOrder adds to each scenario one with every list of neighbours reversed.
func eitherOrder(scenarios ...scenario) []scenario {
	for _, s := range scenarios {
		arrange := s.arrange
		s.name, s.arrange = s.name+", listed backward", func(h *hall) {
			arrange(h)
			for _, r := range h.snapshot().Readings {
				slices.Reverse(r.Neighbors)
			}
		}
		scenarios = append(scenarios, s)
	}
	return scenarios
}

func TestSeveralNeighbours(t *testing.T) {
	runScenarios(t, eitherOrder(
		scenario{name: "NIC firmware and a BMC", hall: twoHosts, arrange: func(h *hall) {
			h.unread("gpu1")
			h.hear("leaf1:swp1", "Broadcom Adv. Dual 25Gb Ethernet:0")
			h.hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			h.hear("leaf1:swp1", ":1")
		}},
		scenario{name: "a host that hears its own NIC", hall: twoHosts, arrange: func(h *hall) {
			h.unread("leaf1")
			h.hear("gpu1:eth0", "gpu1:eth0")
		}},
		scenario{
			name: "a host that hears its own NIC and a nameless switch", hall: halls("gpu1:eth0 leaf1:swp1"),
			arrange: func(h *hall) {
				h.unread("leaf1")
				h.leaveUnnamed("leaf1", "cumulus")
				h.hear("gpu1:eth0", "gpu1:eth0")
			},
			cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		scenario{name: "a BMC that is in the plan", hall: halls("gpu1:eth0 leaf1:swp1", "gpu1-bmc:bmc leaf9:swp1"), arrange: func(h *hall) {
			h.hear("leaf1:swp1", "gpu1-bmc:ncsi")
		}},
		scenario{
			name: "a BMC does not hide a swap", hall: twoHosts,
			arrange: func(h *hall) {
				h.swap("leaf1:swp1", "leaf1:swp2")
				h.unread("gpu1", "gpu2")
				h.hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			},
			cables:   []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"},
			findings: []string{"miswired gpu1", "miswired gpu2"},
			fixes:    []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		},
		scenario{
			name: "firmware alone proves nothing", hall: twoHosts,
			arrange: func(h *hall) {
				h.unread("gpu1")
				h.deafen("leaf1:swp1")
				h.hear("leaf1:swp1", "Broadcom Adv. Dual 25Gb Ethernet:0")
			},
			cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		scenario{
			name: "a BMC alone proves nothing", hall: twoHosts,
			arrange: func(h *hall) {
				h.unread("gpu1")
				h.deafen("leaf1:swp1")
				h.hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			},
			cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		scenario{
			name: "a loopback", hall: twoHosts,
			arrange: func(h *hall) {
				h.unplug("leaf1:swp1")
				h.plug("leaf1:swp1", "leaf1:swp1")
			},
			cables: []string{"gpu1:eth0 miswired"}, findings: []string{"loopback leaf1"},
			fixes: []string{"rewire: leaf1: take the loopback out of swp1; then run a cable from swp1 to gpu1 eth0."},
		},
		scenario{
			name: "ends that disagree", hall: twoHosts,
			arrange: func(h *hall) {
				h.deafen("leaf1:swp1", "gpu1:eth0")
				h.hear("gpu1:eth0", "leaf1:swp2")
			},
			cables: []string{"gpu1:eth0 unverified ends-disagree"}, findings: []string{"ends-disagree gpu1"},
		},
	))
}

func TestLingeringNeighbours(t *testing.T) {
	seconds := func(n int64) *int64 { return &n }
	// The leaf alone is read, and still lists gpu2 on swp1, from where it was moved.
	movedFrom := func(changed, oldAge, newAge *int64) func(*hall) {
		return func(h *hall) {
			h.unread("gpu1", "gpu2")
			h.port("leaf1:swp1").Detail = &snapshot.PortDetail{LastChangeSeconds: changed}
			h.heard("leaf1:swp1").AgeSeconds = newAge
			h.hear("leaf1:swp1", "gpu2:eth0").AgeSeconds = oldAge
		}
	}
	settling := []string{"gpu1:eth0 unverified settling"}
	runScenarios(t, eitherOrder(
		scenario{name: "older than the link", hall: twoHosts, arrange: movedFrom(seconds(20), seconds(900), seconds(15))},
		scenario{name: "older than its rival", hall: twoHosts, arrange: movedFrom(nil, seconds(900), seconds(15))},
		scenario{name: "no ages", hall: twoHosts, arrange: movedFrom(nil, nil, nil), cables: settling},
		scenario{
			name: "nothing heard since the link came up", hall: twoHosts, cables: settling,
			arrange: func(h *hall) {
				movedFrom(seconds(20), nil, nil)(h)
				h.deafen("leaf1:swp1")
				h.hear("leaf1:swp1", "gpu2:eth0").AgeSeconds = seconds(900)
			},
		},
		scenario{name: "still there after a TTL", hall: twoHosts, arrange: func(h *hall) {
			h.unread("gpu1")
			h.port("leaf1:swp1").Detail = &snapshot.PortDetail{LastChangeSeconds: seconds(600)}
			h.heard("leaf1:swp1").AgeSeconds = seconds(90000)
		}},
		scenario{
			name: "on a port that is down", hall: twoHosts,
			arrange: func(h *hall) {
				h.unplug("leaf1:swp1")
				h.hear("leaf1:swp1", "gpu1:eth0")
				h.hear("gpu1:eth0", "leaf1:swp2")
			},
			cables: []string{"gpu1:eth0 down no-link"}, findings: []string{"down leaf1"},
			fixes: []string{"plug-in: leaf1 swp1: plug in the cable from gpu1 eth0."},
		},
		scenario{name: "in an older reading", hall: twoHosts, arrange: func(h *hall) {
			before := twoHosts()
			before.swap("leaf1:swp1", "leaf1:swp2")
			for _, r := range before.snapshot().Readings {
				r.Time = hallTime.Add(-time.Hour)
				h.extra = append(h.extra, r)
			}
		}},
	))
	h := twoHosts()
	movedFrom(nil, nil, nil)(h)
	if said := h.run(t, Options{}).Cables[0].Detail.String(); !strings.Contains(strings.ToLower(said), "settling, do not touch") {
		t.Errorf("a settling cable is shown as %q", said)
	}
}

func TestEvidenceWithoutLLDP(t *testing.T) {
	quiet := func() *hall {
		h := newHall("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2", "leaf1:swp33 spine1:swp1")
		h.deafen("gpu1:eth0", "gpu2:eth0", "leaf1:swp1", "leaf1:swp2")
		return h
	}
	learn := func(h *hall, at, host string) {
		*h.hear(at, host) = snapshot.Neighbor{LocalPort: endpointOf(at).Port, PortID: macOf(host), PortKind: snapshot.MAC, Learned: snapshot.ByMACTable}
	}
	macs := func(first, second string) func(*hall) {
		return func(h *hall) {
			learn(h, first, "gpu1:eth0")
			learn(h, second, "gpu2:eth0")
			learn(h, "spine1:swp1", "gpu1:eth0")
		}
	}
	serials := func(media snapshot.Media, first, second string) func(*hall) {
		return func(h *hall) {
			for port, serial := range map[string]string{"gpu1:eth0": "MT0001", first: "MT0001", "gpu2:eth0": "MT0002", second: "MT0002"} {
				h.port(port).Optic = &snapshot.Optic{Serial: serial, Media: media}
			}
		}
	}
	swapped := func(name string, arrange func(*hall)) scenario {
		return scenario{
			name: name, hall: quiet, arrange: arrange,
			cables: []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"}, findings: []string{"miswired gpu1", "miswired gpu2"},
			fixes: []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		}
	}
	unseen := []string{"gpu1:eth0 unverified no-neighbour", "gpu2:eth0 unverified no-neighbour"}
	runScenarios(t, []scenario{
		{name: "none", hall: quiet, cables: unseen},
		swapped("MAC table", macs("leaf1:swp2", "leaf1:swp1")),
		swapped("serials", serials(snapshot.AOC, "leaf1:swp2", "leaf1:swp1")),
		{name: "a MAC on two ports", hall: quiet, cables: unseen, arrange: func(h *hall) {
			learn(h, "leaf1:swp1", "gpu1:eth0")
			learn(h, "leaf1:swp2", "gpu1:eth0")
		}},
		{name: "serials of separate modules", hall: quiet, cables: unseen, arrange: serials(snapshot.SingleMode, "leaf1:swp1", "leaf1:swp2")},
	})
	for evidence, arrange := range map[string]func(*hall){
		"mac-table": macs("leaf1:swp1", "leaf1:swp2"), "serial": serials(snapshot.DAC, "leaf1:swp1", "leaf1:swp2"),
	} {
		h := quiet()
		arrange(h)
		if r := h.run(t, Options{}); r.Verdict != report.Pass || r.Cables[0].Evidence != evidence || r.Cables[2].Evidence != "" {
			t.Errorf("%s: %s, resting on %q and %q", evidence, r.Verdict, r.Cables[0].Evidence, r.Cables[2].Evidence)
		}
	}
}
