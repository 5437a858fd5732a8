package drift

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Faults follows the findings of Run from one snapshot to the next.
type Faults struct {
	Accepted Accepted

	open map[string]*fault
	// current are the faults of the last snapshot, and fixed those that it showed to be gone.
	current, fixed []*fault
}

type fault struct {
	report.Finding
	// witnesses are the devices that showed the fault, and what they gave. It is fixed only when they give as much without it.
	witnesses map[string]snapshot.Tables
	level     level
}

// Update takes in the findings of the next snapshot.
func (log *Faults) Update(f *fabric.Fabric, findings []report.Finding, now time.Time, gauge Gauge) {
	was := log.open
	log.open, log.current, log.fixed = map[string]*fault{}, nil, nil
	for _, finding := range findings {
		if finding.Traits().Gap {
			continue
		}
		found := &fault{finding, witnessesOf(f, &finding), levelOf(&finding, badnessOf(f, &finding, gauge))}
		found.Trend, found.Since = report.NewFault, now
		if old := was[finding.ID]; old != nil {
			found.Since, found.Worse = old.Since, found.level.isWorseThan(old.level)
			if !found.Worse {
				found.Trend = report.OpenFault
			}
		}
		if finding.Traits().Growth {
			found.Trend = report.Change
		}
		log.Accepted.Judge(&found.Finding, found.level.badness, now)
		log.open[finding.ID] = found
		log.current = append(log.current, found)
	}
	for id, old := range was {
		switch {
		case log.open[id] != nil:
		case !hearsAgain(f, old.witnesses) || hasOnlyAged(f, &old.Finding):
			log.open[id] = old
		case old.Kind == report.KindRankTable && len(f.RankTables()) == 0:
			log.open[id] = old
		case !old.Traits().Growth && old.Severity != report.Info:
			log.fixed = append(log.fixed, old)
		}
	}
}

// MarkWorse marks those findings of the last snapshot that were milder in the one before, or when they were accepted.
func (log *Faults) MarkWorse(findings []report.Finding) {
	for i := range findings {
		if found := log.open[findings[i].ID]; found != nil {
			findings[i].Worse = found.Worse
		}
	}
}

// hasOnlyAged reports whether a fault that took a baseline to see has gone only because it is now in the baseline too.
func hasOnlyAged(f *fabric.Fabric, finding *report.Finding) bool {
	d := f.Named(finding.Device)
	if d == nil {
		return false
	}
	p := d.Port(finding.Port)
	if p == nil || p.Facts == nil || p.Before == nil || p.Before.Facts == nil {
		return false
	}
	switch finding.Kind {
	case report.KindLAG:
		return p.Detail().LAG == "" && p.Before.Detail().LAG == ""
	case report.KindSpeed:
		return p.Facts.SpeedMbps > 0 && p.Facts.SpeedMbps == p.Before.Facts.SpeedMbps
	}
	return false
}

func witnessesOf(f *fabric.Fabric, finding *report.Finding) map[string]snapshot.Tables {
	witnesses := map[string]snapshot.Tables{}
	add := func(d *fabric.Device) {
		if d != nil && d.IsRead() {
			witnesses[d.Name] = d.Tables
		}
	}
	add(f.Named(finding.Device))
	for _, index := range finding.Cables {
		add(f.Cables[index].A.Device)
		add(f.Cables[index].Z.Device)
	}
	return witnesses
}

func hearsAgain(f *fabric.Fabric, witnesses map[string]snapshot.Tables) bool {
	for name, gave := range witnesses {
		d := f.Named(name)
		if d == nil || !d.IsRead() {
			return false
		}
		now := d.Tables
		lessOfCables := now.Ports.State < gave.Ports.State || now.Neighbors.State < gave.Neighbors.State
		lessOfHealth := now.Counters.State < gave.Counters.State || now.Optics.State < gave.Optics.State
		if lessOfCables || lessOfHealth || now.Host.State < gave.Host.State {
			return false
		}
	}
	return true
}

// Findings lists the changes, and then each fault with its trend. With no plan, a fault that a change has already told is left out,
// and so are those that only warn or have gone.
func (log *Faults) Findings(f *fabric.Fabric, changes []report.Finding) []report.Finding {
	changedCables, changedDevices := map[int]bool{}, map[string]bool{}
	for _, change := range changes {
		if change.Severity != report.Info && change.Trend == report.Change {
			changedDevices[change.Device] = true
			for _, index := range change.Cables {
				changedCables[index] = true
			}
		}
	}
	isTold := func(finding report.Finding) bool {
		return slices.ContainsFunc(finding.Cables, func(index int) bool { return changedCables[index] }) ||
			finding.Port == "" && changedDevices[finding.Device] || finding.Traits().SideEffect
	}
	var list []report.Finding
	for _, found := range log.current {
		finding := found.Finding
		switch {
		case finding.Trend == report.Change:
		case finding.Severity == report.Info:
			continue
		case f.Plan == nil && finding.Trend == report.NewFault && isTold(finding):
			continue
		case f.Plan == nil && finding.Trend == report.OpenFault && finding.Severity != report.Error:
			continue
		}
		list = append(list, finding)
	}
	list = append(list, log.fixedFindings(f)...)
	markRepeats(changes, list)
	// A fault that has gone marks no cable.
	for i := range list {
		if list[i].Trend == report.Fixed {
			list[i].Cables = nil
		}
	}
	return append(changes, list...)
}

func (log *Faults) fixedFindings(f *fabric.Fabric) []report.Finding {
	if f.Plan == nil {
		return nil
	}
	// Only a planned cable has the same index in every snapshot.
	isUnplanned := func(index int) bool { return index >= len(f.Cables) || f.Cables[index].Link == nil }
	// Under a plan that has the new names, last week's hosts looked like strangers.
	isRenamed := func(index int) bool {
		return wasRenamed(f, f.Cables[index].A.Device) || wasRenamed(f, f.Cables[index].Z.Device)
	}
	var list []report.Finding
	for _, gone := range log.fixed {
		finding := gone.Finding
		finding.Trend, finding.Severity, finding.Worse = report.Fixed, report.Info, false
		finding.Cables = slices.DeleteFunc(slices.Clone(finding.Cables), isUnplanned)
		if !slices.ContainsFunc(finding.Cables, isRenamed) {
			list = append(list, finding)
		}
	}
	return list
}
