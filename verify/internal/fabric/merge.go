package fabric

import (
	"cmp"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// oneAttempt is how long after one transport has answered another may still be timing out.
const oneAttempt = 5 * time.Minute

// merged holds a device's newest facts. They share memory with the snapshot wherever one reading gave them all.
type merged struct {
	System    snapshot.System
	Tables    snapshot.Tables
	PortFacts []snapshot.Port
	neighborLists
	Host *snapshot.Host
	// PortsAt and NeighborsAt are when those tables were last read.
	PortsAt, NeighborsAt time.Time
	portSources          []portSource
	// expired holds the readings from before the device fell silent. They still tell its ports' names.
	expired []*snapshot.Reading
}

// portSource is a reading that gave ports. Its ports are by merged port, and nil if it is the only one.
type portSource struct {
	reading *snapshot.Reading
	ports   []*snapshot.Port
}

func (d *Device) merge() {
	slices.SortStableFunc(d.Readings, func(a, b *snapshot.Reading) int {
		// The order of the arguments must not decide between readings of one time.
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Source.Location, b.Source.Location))
	})
	d.dropFailures()
	for _, r := range d.Readings {
		d.System = overlaySystem(d.System, r.System)
		d.Host = d.Host.Overlay(r.Host)
		overlayTables(&d.Tables, &r.Tables)
	}
	d.PortFacts, d.portSources = mergePorts(withJoinedNames(d.Readings))
	if n := len(d.portSources); n > 0 {
		d.PortsAt = d.portSources[n-1].reading.Time
	}
	d.neighborLists, d.NeighborsAt = mergeNeighbors(d.Readings)
}

// dropFailures leaves the readings that count. None does when the newest attempt failed by every transport.
func (d *Device) dropFailures() {
	var failure *snapshot.Reading
	for _, r := range d.Readings {
		if r.Failure != nil && (failure == nil || wasAsked(r) || !wasAsked(failure)) {
			failure = r
		}
	}
	if failure == nil {
		return
	}
	failedKinds := map[snapshot.SourceKind]bool{}
	answered := false
	for _, r := range slices.Backward(d.Readings) {
		switch {
		case r.Failure != nil:
			failedKinds[r.Source.Kind] = failedKinds[r.Source.Kind] || wasAsked(r)
		case !wasAsked(failure) || !r.Time.Before(failure.Time):
			answered = true
		case isLive(r.Source.Kind) && !failedKinds[r.Source.Kind] && failure.Time.Sub(r.Time) < oneAttempt:
			answered = true
		}
	}
	d.Readings = slices.DeleteFunc(d.Readings, func(r *snapshot.Reading) bool { return r.Failure != nil })
	if !answered {
		d.Failure, d.expired, d.Readings = failure, d.Readings, nil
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
	return newer.Time.Sub(older.Time) > Tie || isRepeat(newer, older)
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
