package verify_test

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

// Users' waivers store these ids. A change here breaks their files, so the list is not to be updated, only added to.
func TestFindingIDsNeverChange(t *testing.T) {
	h := testhall.RailHall(8, 4, 2)
	h.Device("gpu7").Rack, h.Device("gpu8").Rack = "B2", "B2"
	h.Swap("gpu1:rail0", "gpu1:rail1")
	h.Swap("leaf2:swp1", "leaf2:swp2")
	h.Unplug("leaf3:swp33", "leaf3:swp2")
	h.Plug("leaf3:swp2", "leaf3:swp2")
	h.Plug("leaf0:swp60", "leaf1:swp60")
	h.Plug("leaf0:swp61", "laptop:en0")
	h.Plug("leaf0:swp62", "new:eth0")
	for _, rail := range h.Ports["gpu3"] {
		h.Swap("gpu3:"+rail, "gpu4:"+rail)
	}
	h.PowerOff("gpu6", "gpu7", "gpu8")
	h.Unread("new", "gpu5")
	h.LeaveUnnamed("new", "localhost")
	h.LeaveUnnamed("gpu5", "localhost")
	h.Port("spine1:swp3").SpeedMbps = 200000
	*h.Reading("spine0") = snapshot.Reading{
		FiledAs: "spine0", Source: snapshot.Source{Kind: snapshot.FromSSH},
		Failure: &snapshot.Failure{Cause: snapshot.CauseLogin},
	}
	var ids []string
	for _, f := range h.Run(t, verify.Options{}).Findings {
		ids = append(ids, f.ID)
	}
	testhall.WantLines(t, "ids", ids,
		"device-swap@gpu3~gpu4",
		"rack-down@B2",
		"device-down@gpu6",
		"loopback@gpu2:rail3~leaf3:swp2=leaf3:swp2",
		"cross-rail@gpu1:rail0~leaf0:swp1=leaf1:swp1",
		"cross-rail@gpu1:rail1~leaf1:swp1=leaf0:swp1",
		"down@leaf3:swp33~spine0:swp7",
		"miswired@gpu1:rail2~leaf2:swp1=leaf2:swp2",
		"miswired@gpu2:rail2~leaf2:swp2=leaf2:swp1",
		"speed@leaf1:swp35~spine1:swp3",
		"unplanned-device@laptop",
		"unplanned@leaf0:swp60~leaf1:swp60",
		"uplink-asymmetry@leaf3",
		"unreachable@spine0",
		"unidentified@*",
		"inferred@gpu5",
	)
}
