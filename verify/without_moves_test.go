package verify_test

import (
	"reflect"
	"testing"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestWithoutMovesLeavesOutOnlyTheJobs(t *testing.T) {
	h := testhall.RailHall(4, 2, 2)
	h.Swap("gpu1:rail0", "gpu1:rail1")
	run := func(opts verify.Options) *report.Report {
		r, err := verify.Run(h.Plan, h.Snapshot(), opts)
		if err != nil {
			t.Fatal(err)
		}
		return r
	}
	whole, quick := run(verify.Options{}), run(verify.Options{WithoutMoves: true})
	if len(whole.Fixes) != 1 || len(quick.Fixes) != 0 {
		t.Errorf("%d jobs with moves and %d without, want 1 and 0", len(whole.Fixes), len(quick.Fixes))
	}
	if quick.Verdict != report.Fail || !reflect.DeepEqual(quick.Cables, whole.Cables) || !reflect.DeepEqual(quick.Findings, whole.Findings) {
		t.Errorf("without moves: %s with %v, want the findings %v", quick.Verdict, quick.Findings, whole.Findings)
	}
}
