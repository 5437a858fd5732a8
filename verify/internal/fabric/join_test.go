package fabric_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// eitherOrder adds to each scenario one with every list of neighbours reversed.
func eitherOrder(scenarios ...testhall.Scenario) []testhall.Scenario {
	for _, s := range scenarios {
		arrange := s.Arrange
		s.Name = s.Name + ", listed backward"
		s.Arrange = func(h *testhall.Hall) {
			arrange(h)
			for _, r := range h.Snapshot().Readings {
				slices.Reverse(r.Neighbors)
			}
		}
		scenarios = append(scenarios, s)
	}
	return scenarios
}

func TestSeveralNeighbours(t *testing.T) {
	testhall.RunScenarios(t, eitherOrder(
		testhall.Scenario{Name: "NIC firmware and a BMC", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			h.Unread("gpu1")
			h.Hear("leaf1:swp1", "Broadcom Adv. Dual 25Gb Ethernet:0")
			h.Hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			h.Hear("leaf1:swp1", ":1")
		}},
		testhall.Scenario{Name: "a host that hears its own NIC", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			h.Unread("leaf1")
			h.Hear("gpu1:eth0", "gpu1:eth0")
		}},
		testhall.Scenario{
			Name: "a host that hears its own NIC and a nameless switch", Hall: testhall.Halls("gpu1:eth0 leaf1:swp1"),
			Arrange: func(h *testhall.Hall) {
				h.Unread("leaf1")
				h.LeaveUnnamed("leaf1", "cumulus")
				h.Hear("gpu1:eth0", "gpu1:eth0")
			},
			Cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		testhall.Scenario{Name: "a BMC that is in the plan",
			Hall: testhall.Halls("gpu1:eth0 leaf1:swp1", "gpu1-bmc:bmc leaf9:swp1"), Arrange: func(h *testhall.Hall) {
				h.Hear("leaf1:swp1", "gpu1-bmc:ncsi")
			}},
		testhall.Scenario{
			Name: "a BMC does not hide a swap", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Swap("leaf1:swp1", "leaf1:swp2")
				h.Unread("gpu1", "gpu2")
				h.Hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			},
			Cables:   []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"},
			Findings: []string{"miswired gpu1", "miswired gpu2"},
			Fixes:    []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		},
		testhall.Scenario{
			Name: "firmware alone proves nothing", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu1")
				h.Deafen("leaf1:swp1")
				h.Hear("leaf1:swp1", "Broadcom Adv. Dual 25Gb Ethernet:0")
			},
			Cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		testhall.Scenario{
			Name: "a BMC alone proves nothing", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu1")
				h.Deafen("leaf1:swp1")
				h.Hear("leaf1:swp1", "idrac-7XK2:NIC.1")
			},
			Cables: []string{"gpu1:eth0 unverified peer-unidentified"},
		},
		testhall.Scenario{
			Name: "a loopback", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Unplug("leaf1:swp1")
				h.Plug("leaf1:swp1", "leaf1:swp1")
			},
			Cables: []string{"gpu1:eth0 miswired"}, Findings: []string{"loopback leaf1"},
			Fixes: []string{"rewire: leaf1: take the loopback out of swp1; then run a cable from swp1 to gpu1 eth0."},
		},
		testhall.Scenario{
			Name: "ends that disagree", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Deafen("leaf1:swp1", "gpu1:eth0")
				h.Hear("gpu1:eth0", "leaf1:swp2")
			},
			Cables: []string{"gpu1:eth0 unverified ends-disagree"}, Findings: []string{"ends-disagree gpu1"},
		},
	))
}

func TestLingeringNeighbours(t *testing.T) {
	seconds := func(n int64) *int64 { return &n }
	// The leaf alone is read, and still lists gpu2 on swp1, from where it was moved.
	movedFrom := func(changed, oldAge, newAge *int64) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread("gpu1", "gpu2")
			h.Port("leaf1:swp1").Detail = &snapshot.PortDetail{LastChangeSeconds: changed}
			h.Heard("leaf1:swp1").AgeSeconds = newAge
			h.Hear("leaf1:swp1", "gpu2:eth0").AgeSeconds = oldAge
		}
	}
	settling := []string{"gpu1:eth0 unverified settling"}
	testhall.RunScenarios(t, eitherOrder(
		testhall.Scenario{
			Name: "older than the link", Hall: testhall.TwoHosts, Arrange: movedFrom(seconds(20), seconds(900), seconds(15)),
		},
		testhall.Scenario{
			Name: "older than its rival", Hall: testhall.TwoHosts, Arrange: movedFrom(nil, seconds(900), seconds(15)),
		},
		testhall.Scenario{Name: "no ages", Hall: testhall.TwoHosts, Arrange: movedFrom(nil, nil, nil), Cables: settling},
		testhall.Scenario{
			Name: "nothing heard since the link came up", Hall: testhall.TwoHosts, Cables: settling,
			Arrange: func(h *testhall.Hall) {
				movedFrom(seconds(20), nil, nil)(h)
				h.Deafen("leaf1:swp1")
				h.Hear("leaf1:swp1", "gpu2:eth0").AgeSeconds = seconds(900)
			},
		},
		testhall.Scenario{Name: "still there after a TTL", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			h.Unread("gpu1")
			h.Port("leaf1:swp1").Detail = &snapshot.PortDetail{LastChangeSeconds: seconds(600)}
			h.Heard("leaf1:swp1").AgeSeconds = seconds(90000)
		}},
		testhall.Scenario{
			Name: "on a port that is down", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Unplug("leaf1:swp1")
				h.Hear("leaf1:swp1", "gpu1:eth0")
				h.Hear("gpu1:eth0", "leaf1:swp2")
			},
			Cables: []string{"gpu1:eth0 down no-link"}, Findings: []string{"down leaf1"},
			Fixes: []string{"plug-in: leaf1 swp1: plug in the cable from gpu1 eth0."},
		},
		testhall.Scenario{Name: "in an older reading", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			before := testhall.TwoHosts()
			before.Swap("leaf1:swp1", "leaf1:swp2")
			for _, r := range before.Snapshot().Readings {
				r.Time = testhall.HallTime.Add(-time.Hour)
				h.Extra = append(h.Extra, r)
			}
		}},
	))
	h := testhall.TwoHosts()
	movedFrom(nil, nil, nil)(h)
	if said := h.Run(t, verify.Options{}).Cables[0].Detail.String(); !strings.Contains(strings.ToLower(said), "do not touch this cable yet") {
		t.Errorf("a settling cable is shown as %q", said)
	}
}

func TestEvidenceWithoutLLDP(t *testing.T) {
	quiet := func() *testhall.Hall {
		h := testhall.New("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2", "leaf1:swp33 spine1:swp1")
		h.Deafen("gpu1:eth0", "gpu2:eth0", "leaf1:swp1", "leaf1:swp2")
		return h
	}
	learn := func(h *testhall.Hall, at, host string) {
		*h.Hear(at, host) = snapshot.Neighbor{
			LocalPort: testhall.EndpointOf(at).Port,
			PortID:    testhall.MACOf(host), PortKind: snapshot.MAC, Learned: snapshot.ByMACTable,
		}
	}
	macs := func(first, second string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			learn(h, first, "gpu1:eth0")
			learn(h, second, "gpu2:eth0")
			learn(h, "spine1:swp1", "gpu1:eth0")
		}
	}
	serials := func(media snapshot.Media, first, second string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			for port, serial := range map[string]string{
				"gpu1:eth0": "MT0001", first: "MT0001", "gpu2:eth0": "MT0002", second: "MT0002",
			} {
				h.Port(port).Optic = &snapshot.Optic{Serial: serial, Media: media}
			}
		}
	}
	swapped := func(name string, arrange func(*testhall.Hall)) testhall.Scenario {
		return testhall.Scenario{
			Name: name, Hall: quiet, Arrange: arrange,
			Cables: []string{"gpu1:eth0 miswired", "gpu2:eth0 miswired"}, Findings: []string{"miswired gpu1", "miswired gpu2"},
			Fixes: []string{"swap: leaf1: swap the cables in swp1 and swp2."},
		}
	}
	unseen := []string{"gpu1:eth0 unverified no-neighbour", "gpu2:eth0 unverified no-neighbour"}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "none", Hall: quiet, Cables: unseen},
		swapped("MAC table", macs("leaf1:swp2", "leaf1:swp1")),
		swapped("serials", serials(snapshot.AOC, "leaf1:swp2", "leaf1:swp1")),
		{Name: "a MAC on two ports", Hall: quiet, Cables: unseen, Arrange: func(h *testhall.Hall) {
			learn(h, "leaf1:swp1", "gpu1:eth0")
			learn(h, "leaf1:swp2", "gpu1:eth0")
		}},
		{Name: "two hosts' MACs on one port", Hall: quiet, Cables: unseen, Arrange: macs("leaf1:swp1", "leaf1:swp1")},
		{
			Name: "serials of separate modules", Hall: quiet, Cables: unseen,
			Arrange: serials(snapshot.SingleMode, "leaf1:swp1", "leaf1:swp2"),
		},
	})
	for evidence, arrange := range map[string]func(*testhall.Hall){
		"mac-table": macs("leaf1:swp1", "leaf1:swp2"), "serial": serials(snapshot.DAC, "leaf1:swp1", "leaf1:swp2"),
	} {
		h := quiet()
		arrange(h)
		if r := h.Run(t, verify.Options{}); r.Verdict != report.Pass || r.Cables[0].Evidence != evidence || r.Cables[2].Evidence != "" {
			t.Errorf("%s: %s, resting on %q and %q", evidence, r.Verdict, r.Cables[0].Evidence, r.Cables[2].Evidence)
		}
	}
}
