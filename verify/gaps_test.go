package verify_test

import (
	"slices"
	"testing"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func gapIDs(r *report.Report) []string {
	ids := make([]string, len(r.NotChecked))
	for i, gap := range r.NotChecked {
		ids[i] = gap.ID
	}
	slices.Sort(ids)
	return ids
}

// Waivers store these ids. The digits come from the hosts' names, from "gpu1:eth0~leaf1:swp1" and from "notes.txt".
func TestGapIDsDoNotDependOnWording(t *testing.T) {
	for _, why := range []string{"notes.txt: it is empty", "notes.txt: there is nothing in it"} {
		h := testhall.TwoHosts()
		h.Deafen("gpu1:eth0", "leaf1:swp1")
		unread := func() []plan.Text { return []plan.Text{message.Verbatim(why)} }
		testhall.WantLines(t, why, gapIDs(h.Run(t, verify.Options{Unread: unread, Interrupted: true})),
			"gap:interrupted@hall", "gap:no-host-dump@f87aba3d", "gap:no-neighbour@f6024529", "gap:unreadable-file@e39538e7")
	}
}

func TestGapIDsCoverEveryNameInAnyOrder(t *testing.T) {
	if report.SubjectOf("gpu1", "gpu4") != report.SubjectOf("gpu4")+report.SubjectOf("gpu1") {
		t.Error("the order of names changes the subject")
	}
	if report.SubjectOf("gpu1", "gpu4") == report.SubjectOf("gpu2", "gpu3") {
		t.Error("other names have the same subject")
	}
}
