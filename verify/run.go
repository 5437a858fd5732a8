// Package verify compares what should be with what was seen. Its functions are pure: they do no I/O
// and read no clock.
package verify

import (
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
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

// Run compares a plan with what was seen. With no plan it audits the links that were seen.
// It fails only on a selector that is malformed or matches nothing. It changes none of its inputs.
func Run(p *plan.Plan, s *snapshot.Snapshot, opts Options) (*report.Report, error) {
	f := match(p, s, opts)
	if opts.Baseline != nil {
		f.compareWith(match(p, opts.Baseline, opts))
	}
	f.judge()
	if err := f.narrow(opts.Only); err != nil {
		return nil, err
	}
	return f.report(f.runChecks()), nil
}

// Merge decides which readings are of one device, and gives each device's newest facts, in order of name.
func Merge(s *snapshot.Snapshot) []report.Device {
	f := identify(nil, s, Options{}, nil)
	for _, d := range f.devices {
		d.merge()
	}
	return views(f.devices)
}

// match builds the fabric: it identifies and merges the readings, and finds what each port is joined to.
func match(p *plan.Plan, s *snapshot.Snapshot, opts Options) *fabric {
	var design *plan.Design
	if p != nil {
		design = p.Design()
	}
	var inferred map[*snapshot.Reading]*inference
	for {
		f := identify(p, s, opts, inferred)
		f.design = design
		for _, d := range f.devices {
			d.merge()
			d.listPorts()
		}
		f.layPlan()
		sightings := f.sight()
		// Readings that turn out to be of a planned device must be merged and laid against the plan as that device.
		if readings := f.infer(sightings); len(readings) > 0 && inferred == nil {
			inferred = readings
			continue
		}
		f.join(sightings)
		f.addSeenCables()
		return f
	}
}
