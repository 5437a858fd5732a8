// Package verify compares what should be with what was seen. Its functions are pure: they do no I/O
// and read no clock.
package verify

import (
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
	// Installed names devices, as the plan spells them, that are known to have worked. They are never pending.
	Installed []string
	// Only narrows the run by selectors such as "rack=B12" or "device=leaf0*".
	// Selectors with one key widen each other, and those with different keys narrow.
	Only    []string
	Aliases []report.Alias
	Waivers []report.Waiver
	Profile report.Profile
}

func (o *Options) forFabric() fabric.Options {
	return fabric.Options{Now: o.Now, BringUp: o.BringUp, Installed: o.Installed, Only: o.Only, Aliases: o.Aliases, Profile: o.Profile}
}

// Run compares a plan with what was seen. With no plan it audits the links that were seen.
// It fails only on a selector that is malformed or matches nothing. It changes none of its inputs.
func Run(p *plan.Plan, s *snapshot.Snapshot, opts Options) (*report.Report, error) {
	f := fabric.Match(p, s, opts.forFabric())
	if opts.Baseline != nil {
		f.CompareWith(fabric.Match(p, opts.Baseline, opts.forFabric()))
	}
	f.SetStatuses()
	if err := f.Narrow(opts.Only); err != nil {
		return nil, err
	}
	return assemble(f, runChecks(f), opts), nil
}

// Merge decides which readings are of one device, and gives each device's newest facts, in order of name.
func Merge(s *snapshot.Snapshot) []report.Device {
	f := fabric.Identify(nil, s, fabric.Options{}, nil)
	for _, d := range f.Devices {
		d.Merge()
	}
	return fabric.Views(f.Devices)
}
