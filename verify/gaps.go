package verify

import (
	"crypto/sha256"
	"fmt"

	"github.com/railcheck/railcheck/internal/message"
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
// A gap about no one network or device is named by a digest of its words, so that its waiver covers no other.
func gapID(gap report.NotChecked) string {
	switch {
	case gap.Network != "":
		return "gap:" + gap.Reason + "@" + gap.Network
	case gap.Device != "":
		return "gap:" + gap.Reason + "@" + gap.Device
	}
	digest := sha256.Sum256([]byte(gap.Message.In(message.English)))
	return fmt.Sprintf("gap:%s@%x", gap.Reason, digest[:4])
}
