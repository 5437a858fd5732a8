package verify

import (
	"iter"
	"slices"
	"time"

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
// device, a transport, a table or a file went unread.
func Drift(p *plan.Plan, snapshots iter.Seq[*snapshot.Snapshot], opts Options) (*report.Report, error) {
	all := series{plan: p, opts: opts, faults: drift.Faults{Accepted: drift.NewAccepted(opts.Waivers)}}
	for s := range snapshots {
		all.add(s)
	}
	if all.count < 2 {
		return nil, message.Error("drift.too-few")
	}
	if all.scopeErr != nil {
		return nil, all.scopeErr
	}
	r := all.report()
	if opts.JudgeFabric {
		var err error
		r.Drift.Fabric, err = all.fabricReport(r)
		if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// series takes in snapshots one at a time. It holds the last, and of the others only a summary that does not grow.
type series struct {
	plan *plan.Plan
	opts Options

	past      drift.Past
	faults    drift.Faults
	sources   drift.Sources
	gpuDirect drift.GPUDirect
	trends    health.Trends

	count    int
	period   report.Period
	last     *snapshot.Snapshot
	fabric   *fabric.Fabric
	outcome  check.Outcome
	scopeErr error
}

func (all *series) add(s *snapshot.Snapshot) {
	var baseline *fabric.Fabric
	if all.fabric != nil {
		baseline = all.past.FabricAfter(all.fabric)
	}
	f, err := prepareAgainst(all.plan, s, baseline, all.opts)
	// Without a plan, a selector may match nothing yet in an early snapshot.
	if err != nil {
		f.Cables = nil
	}
	f.Drifting = true
	all.last, all.fabric, all.scopeErr = s, f, err
	all.count++
	all.period = report.Period{From: all.period.To, To: s.Time()}
	all.outcome = runChecks(f)
	all.faults.Update(f, all.outcome.Findings, all.period.To, health.NewSampler().Badness)
	all.sources.Update(f, s)
	all.gpuDirect.Update(f, all.period.To)
	for i := range all.gpuDirect.Findings {
		lost := &all.gpuDirect.Findings[i]
		all.faults.Accepted.Judge(lost, float64(len(lost.Devices)), all.period.To)
	}
	all.trends.Update(f)
	for i, badness := range all.trends.Badness {
		all.faults.Accepted.Judge(&all.trends.Findings[i], badness, all.period.To)
	}
}

// declines are the faults that take more than two snapshots to see.
func (all *series) declines() []report.Finding {
	return slices.Concat(all.trends.Findings, all.gpuDirect.Findings)
}

func (all *series) report() *report.Report {
	f, out := all.fabric, all.outcome
	diff := drift.Compare(f)
	changes := slices.Concat(diff.CableChanges(),
		health.Changes(f, diff.Recabled), health.TravellingFaults(f), diff.DeviceChanges())
	for i := range changes {
		changes[i].Trend = report.Change
	}
	out.Findings = all.faults.Findings(f, append(changes, all.declines()...))
	refusedRows := slices.DeleteFunc(out.NotChecked, func(gap report.NotChecked) bool { return gap.Reason != "refused-row" })
	out.NotChecked = slices.Concat(diff.Unread(), all.sources.Gaps, refusedRows)
	listed := map[string]bool{}
	for _, finding := range out.Findings {
		listed[finding.ID] = true
	}
	out.Fixes = slices.DeleteFunc(out.Fixes, func(fix report.Fix) bool {
		return !slices.ContainsFunc(fix.Findings, func(id string) bool { return listed[id] })
	})
	r := assemble(f, out, all.opts)
	wordTrends(r)
	r.Renames = f.Renames
	r.Drift = new(all.period)
	r.Drift.Forecasts = all.trends.Forecasts
	r.Drift.Reminded = all.count > 2 && inOneWeek(all.period.From, all.period.To)
	r.Verdict = verdictOf(r)
	return r
}

// wordTrends starts each fault's text with its trend, and marks a job as new if any fault that it clears is.
func wordTrends(r *report.Report) {
	isNew := map[string]bool{}
	for i := range r.Findings {
		finding := &r.Findings[i]
		if isNews(*finding) {
			isNew[finding.ID] = true
		}
		switch {
		case finding.Trend == report.NewFault && finding.Worse:
			finding.Message = message.New("drift.worse", "fault", finding.Message)
		case finding.Trend == report.NewFault:
			finding.Message = message.New("drift.new", "fault", finding.Message)
		case finding.Trend == report.OpenFault:
			finding.Message = message.New("drift.open", "since", finding.Since, "fault", finding.Message)
		case finding.Trend == report.Fixed:
			finding.Message = message.New("drift.fixed", "fault", finding.Message)
		}
	}
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		fix.Trend = report.OpenFault
		if slices.ContainsFunc(fix.Findings, func(id string) bool { return isNew[id] }) {
			fix.Trend = report.NewFault
		}
	}
}

func inOneWeek(a, b time.Time) bool {
	yearA, weekA := a.UTC().ISOWeek()
	yearB, weekB := b.UTC().ISOWeek()
	return yearA == yearB && weekA == weekB
}

// fabricReport judges the last snapshot as Run does. It adds what only the series shows: what went unread,
// what has declined, and the changes that are no fault.
func (all *series) fabricReport(changes *report.Report) (*report.Report, error) {
	f, err := prepareAgainst(all.plan, all.last, all.fabric.Baseline, all.opts)
	if err != nil {
		return nil, err
	}
	if err := checkProfile(f, all.opts.Profile); err != nil && f.Plan != nil {
		return nil, err
	}
	out := runChecks(f)
	all.faults.MarkWorse(out.Findings)
	out.Findings = append(out.Findings, all.declines()...)
	for _, finding := range changes.Findings {
		if finding.Notable {
			out.Findings = append(out.Findings, finding)
		}
	}
	r := assemble(f, out, all.opts)
	judgeNetworks(r, f)
	r.Verdict = verdictOf(r)
	if r.Verdict == report.Pass && slices.ContainsFunc(changes.NotChecked, isOpen) {
		r.Verdict = report.Incomplete
	}
	return r, nil
}
