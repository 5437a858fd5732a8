package verify

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/drift"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/health"
	"github.com/railcheck/railcheck/verify/report"
)

// prepareAgainst builds a snapshot's fabric, and ties it to a baseline if there is one. A device that has been renamed
// since is judged under the plan's name, so that its cables are in place. The fabric is given even with an error.
func prepareAgainst(p *plan.Plan, s *snapshot.Snapshot, baseline *fabric.Fabric, opts Options) (*fabric.Fabric, error) {
	f := fabric.Match(p, s, opts.forFabric())
	if baseline != nil {
		f.CompareWith(baseline)
	}
	if renames := drift.Renames(f); len(renames) > 0 {
		f = fabric.Match(p, drift.UnderPlannedNames(f, s, renames), opts.forFabric())
		f.CompareWith(baseline)
		f.Renames = renames
	}
	f.SetStatuses()
	resolveProfile(f)
	return f, f.Narrow(opts.Only)
}

// markWorse judges the baseline too, and marks the findings that were milder then.
func markWorse(f *fabric.Fabric, findings []report.Finding, now time.Time, opts Options) {
	before, err := prepareAgainst(f.Plan, opts.Baseline, nil, opts)
	if err != nil {
		return // nothing in scope was there yet
	}
	faults := drift.Faults{Accepted: drift.NewAccepted(opts.Waivers)}
	faults.Update(before, runChecks(before).Findings, opts.Baseline.Time(), health.NewSampler().Badness)
	faults.Update(f, findings, now, health.NewSampler().Badness)
	faults.MarkWorse(findings)
}
