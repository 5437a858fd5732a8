package verify

import (
	"iter"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Drift says what changed in the last of two or more snapshots, which come oldest first. Each device is compared with
// the last snapshot in which it answered. The plan may be nil, and Options.Baseline is not used.
//
// The verdict is Fail when a change or a new fault is a warning or worse and is not waived, else Incomplete when a
// device went unread.
func Drift(p *plan.Plan, snapshots iter.Seq[*snapshot.Snapshot], opts Options) (*report.Report, error) {
	var (
		past   pastReadings
		faults faultLog
		f      *fabric
		out    outcome
		period report.Period
	)
	for s := range snapshots {
		earlier := f
		f = match(p, s, opts)
		if earlier != nil {
			f.compareWith(past.fabricAfter(earlier))
		}
		f.drifting = true
		f.judge()
		// Without a plan, a selector may match nothing yet in an early snapshot.
		if f.narrow(opts.Only) != nil {
			f.cables = nil
		}
		period = report.Period{period.To, newestTime(s)}
		out = f.runChecks()
		faults.update(f, out.findings, period.To)
	}
	if f == nil || f.baseline == nil {
		return nil, message.Error("drift.too-few")
	}
	if f.cables == nil {
		if err := f.narrow(opts.Only); err != nil {
			return nil, err
		}
	}
	return f.driftReport(out, &faults, period), nil
}

func newestTime(s *snapshot.Snapshot) (newest time.Time) {
	for _, r := range s.Readings {
		if r.Time.After(newest) {
			newest = r.Time
		}
	}
	return newest
}

// pastReadings holds, by device, the readings of the last snapshot in which it answered.
type pastReadings struct {
	names    []string
	readings map[string][]*snapshot.Reading
}

// fabricAfter takes in a fabric's readings, and gives the fabric of all that is known by then.
func (past *pastReadings) fabricAfter(f *fabric) *fabric {
	if past.readings == nil {
		past.readings = map[string][]*snapshot.Reading{}
	}
	answered := 0
	for _, d := range f.devices {
		if !d.isRead() {
			continue
		}
		if _, known := past.readings[d.name]; !known {
			past.names = append(past.names, d.name)
		}
		// A device that was renamed is not also one that has fallen silent.
		if d.before != nil && d.before.name != d.name && f.named(d.before.name) == nil {
			past.readings[d.before.name] = nil
		}
		past.readings[d.name], answered = d.readings, answered+1
	}
	f.forgetBaseline()
	if answered == len(past.names) {
		return f
	}
	known := &snapshot.Snapshot{}
	for _, name := range past.names {
		known.Readings = append(known.Readings, past.readings[name]...)
	}
	return match(f.plan, known, f.opts)
}

// forgetBaseline lets the older fabric go, so that a year of snapshots is never in memory at once.
func (f *fabric) forgetBaseline() {
	f.baseline = nil
	for _, d := range f.devices {
		d.before = nil
		for _, p := range d.ports {
			p.before = nil
		}
	}
}

func (f *fabric) driftReport(checked outcome, faults *faultLog, period report.Period) *report.Report {
	diff := newComparison(f)
	changes := diff.changes()
	for i := range changes {
		changes[i].Trend = report.Change
	}
	out := outcome{coverage: checked.coverage, limits: checked.limits, notChecked: diff.unread()}
	out.findings = append(changes, faults.findings(f, changes)...)
	listed := map[string]bool{}
	for _, finding := range out.findings {
		listed[finding.ID] = true
	}
	out.fixes = slices.DeleteFunc(checked.fixes, func(fix report.Fix) bool {
		return !slices.ContainsFunc(fix.Findings, func(id string) bool { return listed[id] })
	})
	r := f.report(out)
	r.Drift, r.Verdict = &period, report.Pass
	switch {
	case slices.ContainsFunc(r.Findings, func(finding report.Finding) bool {
		return finding.Severity != report.Info && !finding.Waived && (finding.Trend == report.Change || finding.Trend == report.NewFault)
	}):
		r.Verdict = report.Fail
	case len(r.NotChecked) > 0:
		r.Verdict = report.Incomplete
	}
	return r
}
