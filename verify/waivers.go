package verify

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/verify/report"
)

// waive marks the findings that a waiver accepts, drops the jobs that would only clear those, and lists
// what became of each waiver.
func waive(r *report.Report, waivers []report.Waiver, now time.Time) {
	if len(waivers) == 0 {
		return
	}
	byID := make(map[string]*report.Finding, len(r.Findings))
	for i := range r.Findings {
		byID[r.Findings[i].ID] = &r.Findings[i]
	}
	waived := map[string]bool{}
	for _, w := range waivers {
		switch {
		case !w.Expires.IsZero() && now.After(w.Expires):
			w.State = "expired"
		case byID[w.ID] != nil:
			w.State, waived[w.ID] = "applied", true
		default:
			w.State = "unused"
		}
		r.Waivers = append(r.Waivers, w)
	}
	slices.SortStableFunc(r.Waivers, func(a, b report.Waiver) int { return cmp.Compare(a.ID, b.ID) })
	for i := range r.Findings {
		r.Findings[i].Waived = waived[r.Findings[i].ID]
	}
	// Whoever accepts a down uplink has accepted the uneven spread that follows from it.
	open := func(id string) bool {
		isSideEffect := byID[id] != nil && byID[id].Traits().SideEffect
		return !waived[id] && !isSideEffect
	}
	needed := map[string]bool{}
	for _, fix := range r.Fixes {
		if len(fix.Findings) == 0 || slices.ContainsFunc(fix.Findings, open) {
			needed[fix.ID] = true
			for _, id := range fix.After {
				needed[id] = true
			}
		}
	}
	r.Fixes = slices.DeleteFunc(r.Fixes, func(fix report.Fix) bool { return !needed[fix.ID] })
}
