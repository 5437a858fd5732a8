package verify

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

const (
	// tie is how close two times must be for neither reading to count as the newer.
	tie = time.Minute
	// oneAttempt is how long after one transport has answered another may still be timing out.
	oneAttempt = 5 * time.Minute
)

// merged holds a device's newest facts. They share memory with the snapshot wherever one reading gave them all.
type merged struct {
	system    snapshot.System
	tables    snapshot.Tables
	portFacts []snapshot.Port
	neighbors []snapshot.Neighbor
	host      *snapshot.Host
	// portsAt and neighborsAt are when those tables were last read.
	portsAt, neighborsAt time.Time
	portSources          []portSource
	// expired holds the readings from before the device fell silent. They still tell its ports' names.
	expired []*snapshot.Reading
}

// portSource is a reading that gave ports. Its counters are by merged port, and nil if it is the only one.
type portSource struct {
	reading  *snapshot.Reading
	counters []*snapshot.Counters
}

func (d *device) merge() {
	slices.SortStableFunc(d.readings, func(a, b *snapshot.Reading) int { return a.Time.Compare(b.Time) })
	d.dropFailures()
	for _, r := range d.readings {
		d.system = overlaySystem(d.system, r.System)
		d.host = d.host.Overlay(r.Host)
		overlayTables(&d.tables, &r.Tables)
	}
	d.portFacts, d.portSources = mergePorts(d.readings)
	if n := len(d.portSources); n > 0 {
		d.portsAt = d.portSources[n-1].reading.Time
	}
	d.neighbors, d.neighborsAt = mergeNeighbors(d.readings)
}

// dropFailures leaves the readings that count. None does when the newest attempt failed by every transport.
func (d *device) dropFailures() {
	var failure *snapshot.Reading
	for _, r := range d.readings {
		if r.Failure != nil && (failure == nil || wasAsked(r) || !wasAsked(failure)) {
			failure = r
		}
	}
	if failure == nil {
		return
	}
	failedKinds := map[snapshot.SourceKind]bool{}
	answered := false
	for _, r := range slices.Backward(d.readings) {
		switch {
		case r.Failure != nil:
			failedKinds[r.Source.Kind] = failedKinds[r.Source.Kind] || wasAsked(r)
		case !wasAsked(failure) || !r.Time.Before(failure.Time):
			answered = true
		case isLive(r.Source.Kind) && !failedKinds[r.Source.Kind] && failure.Time.Sub(r.Time) < oneAttempt:
			answered = true
		}
	}
	d.readings = slices.DeleteFunc(d.readings, func(r *snapshot.Reading) bool { return r.Failure != nil })
	if !answered {
		d.failure, d.expired, d.readings = failure, d.readings, nil
	}
}

func isLive(kind snapshot.SourceKind) bool {
	return kind != snapshot.FromFile && kind != snapshot.FromUser
}

// wasAsked tells a device's silence from a file that could not be read, or a turn that never came.
func wasAsked(failed *snapshot.Reading) bool {
	return isLive(failed.Source.Kind) && failed.Failure.Cause != snapshot.CauseInterrupted
}

// supersedes reports whether what a complete table of newer lacks has gone since older was read.
func supersedes(newer, older *snapshot.Reading) bool {
	if disjoint(newer, older, snapshot.GUID) {
		return false // two adapters of one host
	}
	again := newer.Source.Kind == older.Source.Kind && newer.Clock != snapshot.FileClock && older.Clock != snapshot.FileClock
	return newer.Time.Sub(older.Time) > tie || again && newer.Time.After(older.Time)
}

func overlaySystem(older, newer snapshot.System) snapshot.System {
	return snapshot.System{
		Platform: cmp.Or(newer.Platform, older.Platform), Model: cmp.Or(newer.Model, older.Model),
		Serial: cmp.Or(newer.Serial, older.Serial), OSVersion: cmp.Or(newer.OSVersion, older.OSVersion),
		UptimeSeconds: cmp.Or(newer.UptimeSeconds, older.UptimeSeconds), Role: cmp.Or(newer.Role, older.Role),
	}
}

func overlayTables(into, newer *snapshot.Tables) {
	overlay := func(into *snapshot.Table, newer snapshot.Table) {
		if newer.State >= into.State {
			*into = newer
		}
	}
	overlay(&into.Ports, newer.Ports)
	overlay(&into.Neighbors, newer.Neighbors)
	overlay(&into.Counters, newer.Counters)
	overlay(&into.Optics, newer.Optics)
	overlay(&into.Host, newer.Host)
}
