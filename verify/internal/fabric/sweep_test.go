package fabric_test

import (
	"fmt"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestUnmanagedSwitchesAreNamedByTheirCables(t *testing.T) {
	h := testhall.RailHall(8, 2, 1)
	h.Swap("leaf0:swp1", "leaf0:swp2")
	r := testhall.MustRun(t, h.Plan, h.Sweep("leaf0", "leaf1", "spine0"), verify.Options{})
	testhall.WantLines(t, "findings", testhall.FindingLines(r), "miswired gpu1",
		"miswired gpu2", "inferred leaf0", "inferred leaf1", "inferred spine0")
	testhall.WantLines(t, "jobs", testhall.JobLines(r), "swap: leaf0: swap the cables in swp1 and swp2.")
}

func TestFactoryNamedAdaptersAreNotMiswired(t *testing.T) {
	h := testhall.RailHall(4, 2, 1)
	h.Swap("gpu1:rail0", "gpu1:rail1")
	r := testhall.MustRun(t, h.Plan, h.Sweep("gpu1"), verify.Options{})
	testhall.WantLines(t, "cables", testhall.NotOK(r),
		"gpu1:rail0 unverified peer-unidentified", "gpu1:rail1 unverified peer-unidentified")

	for i := range 2 {
		h.Plan.Links[i].A.MAC = testhall.GUIDOf(fmt.Sprint("gpu1:rail", i))
	}
	h.Swap("gpu1:rail0", "gpu1:rail1")
	h.Swap("gpu1:rail0", "gpu2:rail0")
	r = testhall.MustRun(t, h.Plan, h.Sweep("gpu1"), verify.Options{})
	testhall.WantLines(t, "cables with GUIDs in the plan", testhall.NotOK(r), "gpu1:rail0 miswired", "gpu2:rail0 miswired")
}
