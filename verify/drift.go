package verify

import (
	"iter"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/check"
	"github.com/railcheck/railcheck/verify/internal/drift"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/report"
)

// Drift says what changed in the last of two or more snapshots, which come oldest first. Each device is compared with
// the last snapshot in which it answered. The plan may be nil, and Options.Baseline is not used.
//
// The verdict is Fail when a change or a new fault is a warning or worse and is not waived, else Incomplete when a
// device or a file went unread.
func Drift(p *plan.Plan, snapshots iter.Seq[*snapshot.Snapshot], opts Options) (*report.Report, error) {
	var (
		past   drift.Past
		faults drift.Faults
		f      *fabric.Fabric
		out    check.Outcome
		period report.Period
	)
	for s := range snapshots {
		earlier := f
		f = fabric.Match(p, s, opts.forFabric())
		if earlier != nil {
			f.CompareWith(past.FabricAfter(earlier))
		}
		f.Drifting = true
		f.SetStatuses()
		// Without a plan, a selector may match nothing yet in an early snapshot.
		if f.Narrow(opts.Only) != nil {
			f.Cables = nil
		}
		period = report.Period{From: period.To, To: s.Time()}
		out = runChecks(f)
		faults.Update(f, out.Findings, period.To)
	}
	if f == nil || f.Baseline == nil {
		return nil, message.Error("drift.too-few")
	}
	if f.Cables == nil {
		if err := f.Narrow(opts.Only); err != nil {
			return nil, err
		}
	}
	return driftReport(f, out, &faults, period, opts), nil
}

func driftReport(f *fabric.Fabric, out check.Outcome, faults *drift.Faults, period report.Period, opts Options) *report.Report {
	diff := drift.Compare(f)
	changes := slices.Concat(diff.CableChanges(),
		health.Changes(f, diff.Recabled), health.TravellingFaults(f), diff.DeviceChanges())
	for i := range changes {
		changes[i].Trend = report.Change
	}
	out.NotChecked = diff.Unread()
	out.Findings = append(changes, faults.Findings(f, changes)...)
	listed := map[string]bool{}
	for _, finding := range out.Findings {
		listed[finding.ID] = true
	}
	out.Fixes = slices.DeleteFunc(out.Fixes, func(fix report.Fix) bool {
		return !slices.ContainsFunc(fix.Findings, func(id string) bool { return listed[id] })
	})
	r := assemble(f, out, opts)
	r.Drift = &period
	r.Verdict = verdictOf(r)
	return r
}
