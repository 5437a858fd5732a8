package fact

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Builder gathers one reading, port by port. The zero Builder is ready to use.
type Builder struct {
	snapshot.Reading
	index map[string]int
}

// Port finds or adds a port. The pointer holds until another port is added.
func (b *Builder) Port(name string) *snapshot.Port {
	i, ok := b.index[name]
	if !ok {
		if b.index == nil {
			b.index = map[string]int{}
		}
		i = len(b.Ports)
		name = strings.Clone(name)
		b.index[name] = i
		b.Ports = append(b.Ports, snapshot.Port{Name: name})
	}
	return &b.Ports[i]
}

// Detail finds or adds a port's detail.
func (b *Builder) Detail(port string) *snapshot.PortDetail { return Ensure(&b.Port(port).Detail) }

// Counters finds or adds a port's counters.
func (b *Builder) Counters(port string) *snapshot.Counters { return Ensure(&b.Port(port).Counters) }

// Optic finds or adds a port's module.
func (b *Builder) Optic(port string) *snapshot.Optic { return Ensure(&b.Port(port).Optic) }

// Ensure returns what a field points to, which it first allocates if the field is nil.
func Ensure[T any](field **T) *T {
	if *field == nil {
		*field = new(T)
	}
	return *field
}

// Mark sets the state of some tables.
func (b *Builder) Mark(tables TableSet, state snapshot.TableState) {
	for _, table := range tables.Of(&b.Tables) {
		table.State = state
	}
}

// Of picks this set's tables out of a reading's.
func (s TableSet) Of(all *snapshot.Tables) []*snapshot.Table {
	var picked []*snapshot.Table
	for i, table := range []*snapshot.Table{&all.Ports, &all.Neighbors, &all.Counters, &all.Optics, &all.Host} {
		if s&(1<<i) != 0 {
			picked = append(picked, table)
		}
	}
	return picked
}

// Add lays another piece of the same device and session over what has been gathered.
func (b *Builder) Add(piece *snapshot.Reading) {
	if b.Name == "" {
		b.Name, b.FactoryName = piece.Name, piece.FactoryName
	}
	for _, id := range piece.IDs {
		if !slices.Contains(b.IDs, id) {
			b.IDs = append(b.IDs, id)
		}
	}
	was, now := b.System, piece.System
	b.System = snapshot.System{
		Platform: cmp.Or(was.Platform, now.Platform), Model: cmp.Or(was.Model, now.Model),
		Serial: cmp.Or(was.Serial, now.Serial), OSVersion: cmp.Or(was.OSVersion, now.OSVersion),
		UptimeSeconds: cmp.Or(was.UptimeSeconds, now.UptimeSeconds), Role: cmp.Or(was.Role, now.Role),
	}
	for _, port := range piece.Ports {
		own := b.Port(port.Name)
		*own = own.Overlay(port)
	}
	b.Neighbors = append(b.Neighbors, piece.Neighbors...)
	b.Host = b.Host.Overlay(piece.Host)
	b.Reading.QoS = b.Reading.QoS.Overlay(piece.QoS)
	theirs := AllTables.Of(&piece.Tables)
	for i, table := range AllTables.Of(&b.Tables) {
		overlayTable(table, *theirs[i], table == &b.Tables.Neighbors)
	}
}

// overlayTable keeps the fuller state. One command's table does not hold what another's lost, since each gives its
// own facts of a port. Only a complete list of neighbours is the same whichever command gave it.
func overlayTable(table *snapshot.Table, other snapshot.Table, ofNeighbors bool) {
	lost := table.Failure
	if !lost.LosesFacts() {
		lost = other.Failure
	}
	if other.State > table.State {
		*table = other
	}
	if lost.LosesFacts() && (!ofNeighbors || table.State != snapshot.Complete) {
		table.Failure = lost
	}
}

// Done returns the reading in the form that a Parser gives it.
func (b *Builder) Done() []*snapshot.Reading {
	reading := b.Reading
	return []*snapshot.Reading{&reading}
}
