package verify

import (
	"fmt"

	"github.com/railcheck/railcheck/verify/report"
)

// addGaps lists gaps under their ids, and marks those that a waiver accepts. A waived gap stays in the list.
func addGaps(r *report.Report, gaps ...report.NotChecked) {
	for _, gap := range gaps {
		gap.ID = gapID(gap)
		for i := range r.Waivers {
			if w := &r.Waivers[i]; w.ID == gap.ID && w.State != "expired" {
				w.State, gap.Waived = "applied", true
			}
		}
		r.NotChecked = append(r.NotChecked, gap)
	}
}

// gapID starts with "gap:", so that waiving the finding unreachable@leaf01 does not waive all that leaf01 would have shown.
// A gap about several things is named by a digest of their names, so its waiver ends when one more joins them.
func gapID(gap report.NotChecked) string {
	switch {
	case gap.Network != "":
		return "gap:" + gap.Reason + "@" + gap.Network
	case gap.Device != "":
		return "gap:" + gap.Reason + "@" + gap.Device
	case gap.About != 0:
		return fmt.Sprintf("gap:%s@%08x", gap.Reason, uint32(gap.About))
	}
	return "gap:" + gap.Reason + "@hall"
}
