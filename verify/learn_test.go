package verify_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestLearnNamesAnAdapterByItsGUID(t *testing.T) {
	h := testhall.RailHall(3, 2, 1)
	seen := h.Sweep("gpu1")
	learned := verify.Learn(seen)
	if got := learned.Links[0].A.Device; len(learned.Links) != len(h.Plan.Links) || got != testhall.GUIDOf("gpu1:rail0") && got != testhall.GUIDOf("gpu1:rail1") {
		t.Fatalf("learned %+v", learned.Links)
	}
	testhall.WantLines(t, "findings", testhall.FindingLines(testhall.MustRun(t, learned, seen, verify.Options{})))
	h.Swap("leaf0:swp1", "leaf0:swp2")
	testhall.WantLines(t, "jobs after a swap", testhall.JobLines(testhall.MustRun(t, learned,
		h.Sweep("gpu1"), verify.Options{})), "swap: leaf0: swap the cables in swp1 and swp2.")
}

func TestLearn(t *testing.T) {
	h := testhall.New("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2",
		"gpu3:eth0 leaf1:swp3", "gpu4:eth0 leaf1:swp4", "gpu5:eth0 leaf1:swp5")
	h.Unplug("gpu2:eth0")
	h.Plug("leaf1:swp9", "leaf1:swp9")
	h.PowerOff("gpu3")
	h.Unread("gpu4")
	h.Hear("leaf1:swp4", "gpu5:eth1")
	h.Port("gpu5:eth0").SpeedMbps = 200000
	h.Reading("leaf1").Source.Location = "192.0.2.7"
	h.Reading("leaf1").System.Platform = "cumulus"
	h.Reading("gpu1").Source.Location = "192.0.2.8:1161"
	h.Reading("gpu5").Source.Kind = snapshot.FromFile
	learned := verify.Learn(h.Snapshot())
	var lines []string
	for _, link := range learned.Links {
		lines = append(lines, fmt.Sprint(link.A.Device, ":",
			link.A.Port, " ", link.Z.Device, ":", link.Z.Port, " ", link.SpeedMbps))
	}
	for _, d := range learned.Devices {
		lines = append(lines, strings.Join(strings.Fields(d.Name+" "+d.Address+" "+d.Platform), " "))
	}
	for _, problem := range learned.Problems {
		lines = append(lines, problem.Reason)
	}
	testhall.WantLines(t, "learned", lines, "gpu1:eth0 leaf1:swp1 400000",
		"gpu5:eth0 leaf1:swp5 200000", "gpu5:eth1 leaf1:swp4 400000",
		"gpu1", "gpu5", "leaf1 192.0.2.7 cumulus", "loopback", "unreachable")
}

func TestALearnedPlanPassesItsOwnEvidence(t *testing.T) {
	forSeeds(t, func(t *testing.T, random *rand.Rand) {
		h := randomHall(random)
		misplug(h, random)
		makeNoise(h, random)
		whole := random.IntN(2) == 0
		for _, d := range h.Plan.Devices {
			if !whole && random.IntN(3) == 0 {
				h.Unread(d.Name)
			}
		}
		learned := verify.Learn(h.Snapshot())
		if whole && len(learned.Links) != len(h.Plan.Links) {
			t.Errorf("learned %d of %d cables", len(learned.Links), len(h.Plan.Links))
		}
		r := testhall.MustRun(t, learned, h.Snapshot(), verify.Options{})
		testhall.WantLines(t, "cables", testhall.NotOK(r))
		if t.Failed() {
			t.Log(testhall.TextsOf(r))
		}
	})
}
