package verify

import (
	"slices"

	"github.com/railcheck/railcheck/verify/report"
)

// WithWorkToDo copies the report of a hall that is being built. In the copy, a cable that is down and has never worked is
// pending: it is work still to do, and no fault. worked says of each of the report's cables whether it ever has.
func WithWorkToDo(r *report.Report, worked []bool) *report.Report {
	shown := *r
	shown.Cables = slices.Clone(r.Cables)
	for i := range shown.Cables {
		if c := &shown.Cables[i]; c.Status == report.Down && !worked[i] {
			c.Status = report.Pending
			shown.Summary.Down--
			shown.Summary.Pending++
		}
	}
	allPending := func(cables []int) bool {
		isInstalled := func(i int) bool { return shown.Cables[i].Status != report.Pending }
		return len(cables) > 0 && !slices.ContainsFunc(cables, isInstalled)
	}
	// A disabled port or a misplaced plug is more than a cable to run, so those jobs stay.
	shown.Fixes = slices.DeleteFunc(slices.Clone(r.Fixes), func(fix report.Fix) bool {
		movesPlug := slices.ContainsFunc(fix.Moves, func(m report.Move) bool { return m.From != nil })
		return fix.Owner == report.Crew && allPending(fix.Cables) && !movesPlug
	})
	shown.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return allPending(f.Cables) })
	// In a hall that has passed, every down cable is waived, and nobody has to run it.
	if r.Verdict != report.Pass {
		shown.Verdict = verdictOf(&shown)
	}
	return &shown
}
