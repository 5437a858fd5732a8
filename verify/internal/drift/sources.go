package drift

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Sources follows the transports and the tables by which each device answers. One that answered last time is missed.
// After that it is missed for as long as it is asked in vain.
type Sources struct {
	missed map[source]bool
	// Gaps are those of the last snapshot.
	Gaps []report.NotChecked
}

// source is a transport or a table of a device.
type source struct{ device, name string }

var (
	transports = []snapshot.SourceKind{snapshot.FromSSH, snapshot.FromSNMP, snapshot.FromGNMI}
	tableNames = [...]string{"ports", "neighbors", "counters", "optics", "host"}
)

func listTables(t *snapshot.Tables) [len(tableNames)]snapshot.Table {
	return [...]snapshot.Table{t.Ports, t.Neighbors, t.Counters, t.Optics, t.Host}
}

// Update takes in the next snapshot and its fabric.
func (s *Sources) Update(f *fabric.Fabric, seen *snapshot.Snapshot) {
	if s.missed == nil {
		s.missed = map[source]bool{}
	}
	failures := map[source]*snapshot.Failure{}
	for _, r := range seen.Readings {
		if r.Failure == nil {
			continue
		}
		if d := f.Named(cmp.Or(r.FiledAs, r.Name)); d != nil {
			failures[source{d.Name, string(r.Source.Kind)}] = r.Failure
		}
	}
	s.Gaps = nil
	for _, d := range f.Devices {
		if !d.IsRead() || d.Before == nil || !d.IsReported() {
			continue
		}
		lostTransports, lostTables := s.lostTransports(d, failures), s.lostTables(d)
		// The tables that went with a transport need no line of their own.
		if len(lostTransports) == 0 && len(lostTables) > 0 {
			text := message.New("drift.partly-read", "device", d.Name, "tables", lostTables)
			s.Gaps = append(s.Gaps, report.NotChecked{Reason: "partly-read", Device: d.Name, Message: text})
		}
		s.Gaps = append(s.Gaps, lostTransports...)
	}
}

func answersBy(d *fabric.Device, kind snapshot.SourceKind) bool {
	return slices.ContainsFunc(d.Readings, func(r *snapshot.Reading) bool { return r.Source.Kind == kind })
}

func (s *Sources) lostTransports(d *fabric.Device, failures map[source]*snapshot.Failure) []report.NotChecked {
	// Saved output in place of a live reading is judged by its tables alone.
	isLive := slices.ContainsFunc(transports, func(kind snapshot.SourceKind) bool { return answersBy(d, kind) })
	var gaps []report.NotChecked
	for _, kind := range transports {
		key := source{d.Name, string(kind)}
		failure := failures[key]
		isGone := answersBy(d.Before, kind) && !answersBy(d, kind) && (isLive || failure != nil)
		if !s.isMissed(key, isGone, failure != nil && !answersBy(d, kind)) {
			continue
		}
		text := message.New("drift.transport-unused", "device", d.Name, "via", string(kind))
		if failure != nil {
			cause := cmp.Or(failure.Message, message.Verbatim(string(failure.Cause)))
			text = message.New("drift.transport-failed", "device", d.Name, "via", string(kind), "cause", cause)
		}
		gaps = append(gaps, report.NotChecked{Reason: "partly-read", Device: d.Name, Message: text})
	}
	return gaps
}

func (s *Sources) lostTables(d *fabric.Device) []plan.Text {
	var lost []plan.Text
	before := listTables(&d.Before.Tables)
	for i, now := range listTables(&d.Tables) {
		givesLess := before[i].State >= snapshot.Partial && now.State < before[i].State
		if s.isMissed(source{d.Name, tableNames[i]}, givesLess, now.State != snapshot.Complete && now.Failure != nil) {
			lost = append(lost, message.New("drift.table-"+tableNames[i]))
		}
	}
	return lost
}

func (s *Sources) isMissed(key source, hasGone, isAskedInVain bool) bool {
	if hasGone || s.missed[key] && isAskedInVain {
		s.missed[key] = true
		return true
	}
	delete(s.missed, key)
	return false
}
