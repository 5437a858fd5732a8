package fabric_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// lasting makes every entry an hour old.
func lasting(h *testhall.Hall) {
	h.Announce("", func(n *snapshot.Neighbor) { n.AgeSeconds = new(int64(3600)) })
}

func TestCrowdedPorts(t *testing.T) {
	bond := testhall.Halls("gpu1:eth0 leaf1:swp1", "gpu1:eth1 leaf2:swp1")
	hearsBoth := func(unread ...string) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Hear("gpu1:eth0", "leaf2:swp1")
			h.Hear("gpu1:eth1", "leaf1:swp1")
			h.Unread(unread...)
			lasting(h)
		}
	}
	onlyGuests := func(h *testhall.Hall) {
		h.Deafen("leaf1:swp1")
		h.Hear("leaf1:swp1", "web4:ens3")
		h.Hear("leaf1:swp1", "db9:ens3")
	}
	several := []string{"gpu1:eth0 unverified several-neighbours"}
	testhall.RunScenarios(t, eitherOrder(
		testhall.Scenario{
			Name: "a bond", Hall: bond, Arrange: hearsBoth("leaf1", "leaf2"),
			Cables: []string{several[0], "gpu1:eth1 unverified several-neighbours"},
		},
		testhall.Scenario{Name: "a bond, and its switches", Hall: bond, Arrange: hearsBoth()},
		testhall.Scenario{Name: "an unmanaged switch", Hall: twoLeaves, Cables: several, Arrange: func(h *testhall.Hall) {
			h.Hear("leaf1:swp1", "gpu2:eth1")
			lasting(h)
		}},
		testhall.Scenario{Name: "a silent host's guests", Hall: twoLeaves, Cables: several, Arrange: func(h *testhall.Hall) {
			onlyGuests(h)
			h.Unread("gpu1")
		}},
		testhall.Scenario{Name: "guests of a host that listens", Hall: testhall.TwoHosts, Arrange: onlyGuests},
		testhall.Scenario{
			Name: "a nameless box that has just come", Hall: testhall.TwoHosts, Cables: []string{"gpu1:eth0 unverified settling"},
			Arrange: func(h *testhall.Hall) {
				h.Unread("gpu1")
				lasting(h)
				h.Hear("leaf1:swp1", ":eth0").AgeSeconds = new(int64(12))
			},
		},
		testhall.Scenario{
			Name: "a cable that has just left a port", Hall: testhall.TwoHosts,
			Cables: []string{"gpu1:eth0 unverified settling", "gpu2:eth0 unverified settling"},
			Arrange: func(h *testhall.Hall) {
				h.Move("leaf1:swp1", "leaf1:swp2", "leaf1:swp2", "leaf1:swp3")
				h.Hear("leaf1:swp2", "gpu2:eth0")
				h.Hear("gpu2:eth0", "leaf1:swp2")
			},
		},
		testhall.Scenario{
			Name: "an old entry that the far ends rule out", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) { h.Hear("gpu2:eth0", "leaf1:swp1") },
		},
		testhall.Scenario{
			Name: "one end says right and the other wrong", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Deafen("leaf1:swp1")
				h.Hear("leaf1:swp1", "node7:eth0")
			},
			Cables: []string{"gpu1:eth0 unverified ends-disagree"}, Findings: []string{"ends-disagree gpu1"},
		},
		testhall.Scenario{
			Name: "a multicast MAC", Hall: testhall.TwoHosts, Cables: []string{"gpu1:eth0 unverified no-neighbour"},
			Arrange: func(h *testhall.Hall) {
				h.Unread("leaf1")
				const group = "01:80:c2:00:00:0e"
				*h.Heard("gpu1:eth0") = snapshot.Neighbor{
					LocalPort: "eth0", SystemName: "0180.C200.000E", ChassisID: group, PortID: group,
				}
			},
		},
	))
}
