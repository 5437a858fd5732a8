// Package verify compares what should be with what was seen. Its functions are pure: they do no I/O
// and read no clock.
package verify

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Options are the settings of a run. The zero Options judge the whole plan from one snapshot.
type Options struct {
	// Now is the report's time, and the time at which waivers expire.
	Now time.Time
	// Baseline is an earlier snapshot of the same fabric.
	Baseline *snapshot.Snapshot
	// BringUp makes the cables of equipment that is not installed yet pending, not down.
	BringUp bool
	// Only narrows the run by selectors such as "rack=B12" or "device=leaf0*".
	// Selectors with one key widen each other, and those with different keys narrow. One such as "device!=gpu[17-18]"
	// leaves out the cables that it would choose with "=".
	Only    []string
	Aliases []report.Alias
	Waivers []report.Waiver
	Profile report.Profile
	// Unread says which files could not be read, each as "FILE: why". It is called after the last snapshot has been taken,
	// so a caller of Drift may read its files one at a time.
	Unread func() []plan.Text
	// Interrupted says that collecting was stopped before it had finished. Such a run cannot pass.
	Interrupted bool
	// SoakStart is when a soak began. The run cannot pass unless the counters were read twice since then.
	SoakStart time.Time
	// WithoutMoves is for a caller that needs only to know where each cable is. Miswired cables then get findings,
	// and no jobs, which halves the time on a hall in which many are wrong.
	WithoutMoves bool
	// JudgeFabric makes Drift fill Period.Fabric.
	JudgeFabric bool
}

func (o *Options) forFabric() fabric.Options {
	return fabric.Options{
		Now: o.Now, BringUp: o.BringUp, Only: o.Only, Aliases: o.Aliases, Profile: o.Profile, WithoutMoves: o.WithoutMoves,
	}
}

// Run compares a plan with what was seen. With no plan it audits the links that were seen.
// It fails only on a selector that is malformed or matches nothing, and on a profile that names a network or a requirement
// that does not exist. It changes none of its inputs.
func Run(p *plan.Plan, s *snapshot.Snapshot, opts Options) (*report.Report, error) {
	f, err := prepare(p, s, opts)
	if err != nil {
		return nil, err
	}
	if err := checkProfile(f, opts.Profile); err != nil {
		return nil, err
	}
	out := runChecks(f)
	if s != nil && opts.Baseline != nil && len(opts.Waivers) > 0 {
		markWorse(f, out.Findings, s.Time(), opts)
	}
	r := assemble(f, out, opts)
	r.Renames = f.Renames
	addGaps(r, gapsInSoak(f, s, opts.SoakStart)...)
	addGaps(r, gapsInLogs(f)...)
	judgeNetworks(r, f)
	r.Verdict = verdictOf(r)
	return r, nil
}

// prepare builds the fabric that checks read.
func prepare(p *plan.Plan, s *snapshot.Snapshot, opts Options) (*fabric.Fabric, error) {
	var baseline *fabric.Fabric
	if opts.Baseline != nil {
		baseline = fabric.Match(p, opts.Baseline, opts.forFabric())
	}
	return prepareAgainst(p, s, baseline, opts)
}

// PlanOnly describes the part of a plan that is in scope, for an export that needs no evidence. Its report has
// devices, cables and the plan's refused rows, and no findings or verdict. It fails as Run does.
func PlanOnly(p *plan.Plan, opts Options) (*report.Report, error) {
	r, err := Run(p, nil, opts)
	if err != nil {
		return nil, err
	}
	refused := slices.DeleteFunc(r.NotChecked, func(n report.NotChecked) bool { return n.Reason != "refused-row" })
	return &report.Report{Time: r.Time, Scope: r.Scope, Plan: p, Devices: r.Devices, Cables: r.Cables, NotChecked: refused}, nil
}

// Merge decides which readings are of one device, and gives each device's newest facts, in order of name.
func Merge(s *snapshot.Snapshot) []report.Device {
	merged := fabric.Merge(s)
	sortDevices(merged)
	devices := make([]report.Device, len(merged))
	for i, d := range merged {
		devices[i] = d.View()
	}
	return devices
}

// Scope lists the planned devices that a run with these selectors has to read: those at both ends of
// every cable in scope. It fails as Run does.
func Scope(p *plan.Plan, only []string) ([]string, error) {
	f := fabric.Match(p, nil, fabric.Options{})
	if err := f.Narrow(only); err != nil {
		return nil, err
	}
	return reportedNames(f), nil
}

func reportedNames(f *fabric.Fabric) []string {
	var names []string
	for _, d := range f.Devices {
		if d.IsReported() {
			names = append(names, d.Name)
		}
	}
	return names
}
