package verify

import (
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Users' waivers store these ids. A change here breaks their files, so the list is not to be updated, only added to.
func TestFindingIDsNeverChange(t *testing.T) {
	h := railHall(8, 4, 2)
	h.device("gpu7").Rack, h.device("gpu8").Rack = "B2", "B2"
	h.swap("gpu1:rail0", "gpu1:rail1")
	h.swap("leaf2:swp1", "leaf2:swp2")
	h.unplug("leaf3:swp33", "leaf3:swp2")
	h.plug("leaf3:swp2", "leaf3:swp2")
	h.plug("leaf0:swp60", "leaf1:swp60")
	h.plug("leaf0:swp61", "laptop:en0")
	h.plug("leaf0:swp62", "new:eth0")
	for _, rail := range h.ports["gpu3"] {
		h.swap("gpu3:"+rail, "gpu4:"+rail)
	}
	h.powerOff("gpu6", "gpu7", "gpu8")
	h.unread("new", "gpu5")
	h.leaveUnnamed("new", "localhost")
	h.leaveUnnamed("gpu5", "localhost")
	h.port("spine1:swp3").SpeedMbps = 200000
	*h.reading("spine0") = snapshot.Reading{
		FiledAs: "spine0", Source: snapshot.Source{Kind: snapshot.FromSSH}, Failure: &snapshot.Failure{Cause: snapshot.CauseLogin},
	}
	var ids []string
	for _, f := range h.run(t, Options{}).Findings {
		ids = append(ids, f.ID)
	}
	wantLines(t, "ids", ids,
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
