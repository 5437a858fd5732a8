package mib

import (
	"cmp"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// neighborTable is one of the MIBs that list neighbours.
type neighborTable struct {
	entry entry
	first int // the column of the chassis subtype
	// byIfIndex marks an index of time mark, ifIndex, destination and number. LLDP-MIB's is time mark, port and number.
	byIfIndex bool
}

var (
	lldpNeighbors   = neighborTable{entry: lldp + "4.1.1.", first: 4}
	lldpV2Neighbors = neighborTable{entry: "1.3.111.2.802.1.1.13.1.4.1.1.", first: 5, byIfIndex: true}
	nokiaNeighbors  = neighborTable{entry: enterprise + "6527.3.1.2.59.4.1.1.", first: 4, byIfIndex: true} // TIMETRA-LLDP-MIB

	neighborTables = []neighborTable{lldpNeighbors, lldpV2Neighbors, nokiaNeighbors}
)

// HasTimeMark reports whether the column's index starts with a time mark. An agent may list each row under many marks.
func (c Column) HasTimeMark() bool {
	inTable := func(t neighborTable) bool { return strings.HasPrefix(string(c), string(t.entry)) }
	return c == lldpRemManAddr || slices.ContainsFunc(neighborTables, inTable)
}

// The positions in a neighborTable's columns.
const (
	chassisSubtype = iota
	chassisID
	portSubtype
	portID
	portDescription
	systemName
	neighborCells
)

func (t neighborTable) columns() []Column {
	return t.entry.columns(t.first, t.first+1, t.first+2, t.first+3, t.first+4, t.first+5)
}

// decodeID goes by the subtype, since "swp1s0" is six bytes and a MAC can be all letters.
func decodeID(kindOf func(int) snapshot.IDKind, subtype, id Value) (string, snapshot.IDKind) {
	kind := kindOf(int(subtype.int()))
	binary := textfile.Printable(id.text()) != id.text()
	if kind == snapshot.MAC || kind == 0 && binary {
		if mac, ok := macOf(id); ok {
			return mac, snapshot.MAC
		}
	}
	if kind == snapshot.Address && id.bytes != "" && id.bytes[0] <= 2 { // the first byte is the family
		if address, ok := netip.AddrFromSlice([]byte(id.bytes[1:])); ok {
			return address.String(), kind
		}
	}
	// Some agents put a binary MAC under the subtype "local".
	if mac, ok := macOf(id); ok && binary {
		return mac, kind
	}
	return stated(id), kind
}

// neighborRow is a neighbour's row, under the latest of its time marks.
type neighborRow struct {
	key, port string
	mark      int64
	cells     [neighborCells]Value
	// listed tells which columns have the row.
	listed [neighborCells]bool
}

// neighborRows drops the time marks, which are no part of a neighbour's identity and differ between columns.
// It also returns how many indexes have the wrong number of parts.
func (d *device) neighborRows(table neighborTable) (rows []*neighborRow, malformed int) {
	columns := table.columns()
	byKey := make(map[string]*neighborRow, len(d.indexes(columns[0])))
	for cell, c := range columns {
		for _, index := range d.indexes(c) {
			digits, key, _ := strings.Cut(index, ".")
			port, number, whole := strings.Cut(key, ".")
			if !whole || strings.Contains(number, ".") != table.byIfIndex {
				malformed++
				continue
			}
			mark, _ := strconv.ParseInt(digits, 10, 64)
			row := byKey[key]
			if row == nil {
				row = &neighborRow{key: key, port: port, mark: mark}
				byKey[key], rows = row, append(rows, row)
			}
			row.mark = max(row.mark, mark)
			row.cells[cell], row.listed[cell] = d.get(c, index), true
		}
	}
	slices.SortFunc(rows, func(a, b *neighborRow) int { return CompareOIDs(a.key, b.key) })
	return rows, malformed
}

func (d *device) neighborTable() neighborTable {
	for _, table := range neighborTables {
		if d.has(table.columns()...) {
			return table
		}
	}
	return lldpNeighbors
}

func (d *device) readNeighbors() snapshot.Table {
	table := d.neighborTable()
	columns := table.columns()
	rows, malformed := d.neighborRows(table)
	locate, addresses := d.newLocator(), d.managementAddresses()
	var unresolved []string
	for _, row := range rows {
		if d.mayBeCut(row, columns) {
			continue
		}
		name := locate.name(row.port, table.byIfIndex)
		if name == "" {
			unresolved = append(unresolved, row.port)
			continue
		}
		if d.stateWasCut(name) {
			continue
		}
		cell := func(i int) Value { return row.cells[i] }
		n := snapshot.Neighbor{
			LocalPort: name, SystemName: stated(cell(systemName)), PortDescription: stated(cell(portDescription)),
			Address: addresses[row.key], AgeSeconds: d.secondsSince(row.mark), Learned: snapshot.ByLLDP,
		}
		n.ChassisID, n.ChassisKind = decodeID(fact.ChassisKind, cell(chassisSubtype), cell(chassisID))
		n.PortID, n.PortKind = decodeID(fact.PortKind, cell(portSubtype), cell(portID))
		// With no id, the description stands in for the port's name, which free text must not.
		if n.PortID == "" && !interfaceShape().MatchString(n.PortDescription) {
			n.PortDescription = ""
		}
		n.FactoryName = fact.FactoryName(n.SystemName)
		d.out.Neighbors = append(d.out.Neighbors, n)
	}
	return d.neighborsState(columns, len(rows)+malformed, malformed, slices.Compact(unresolved))
}

// mayBeCut reports whether a column stopped before it reached the row. Half a neighbour could pass for another.
func (d *device) mayBeCut(row *neighborRow, columns []Column) bool {
	for i, c := range columns {
		if row.cells[i].tag == 0 && d.cut(c) != nil {
			return true
		}
	}
	return false
}

// stateWasCut reports whether a port's state was lost, and with it the only sign that its neighbour is stale.
func (d *device) stateWasCut(name string) bool {
	return d.cut(ifOperStatus) != nil && d.get(ifOperStatus, d.byName[name]).tag == 0
}

func (d *device) neighborsState(columns []Column, rows, malformed int, unresolved []string) snapshot.Table {
	running := rows > 0 || d.has(lldpLocChassisID, lldpV2LocChassisID, lldpLocPortID)
	missing := &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("snmp.no-lldp")}
	if rows == 0 { // they may be in whichever MIB was not read to its end
		columns = slices.Concat(lldpNeighbors.columns(), lldpV2Neighbors.columns(), nokiaNeighbors.columns())
	}
	state := d.state(running, missing, append(columns, ifOperStatus)...)
	if state.State != snapshot.Complete {
		return state
	}
	partial := func(cause snapshot.Cause, text message.Text) snapshot.Table {
		return snapshot.Table{State: snapshot.Partial, Failure: &snapshot.Failure{Cause: cause, Message: text}}
	}
	switch {
	case malformed > 0:
		return partial(snapshot.CauseNotUnderstood, message.New("snmp.odd-index"))
	case len(unresolved) > 0:
		return partial(snapshot.CauseNotUnderstood, message.New("snmp.unresolved", "ports", unresolved[:min(len(unresolved), 8)]))
	case d.scalar(lldpStatsRemTablesDrops).number > 0:
		return partial(snapshot.CauseTooLarge, message.New("snmp.dropped"))
	case rows == 0 && !d.thorough:
		return partial(snapshot.CauseUnavailable, message.New("snmp.no-neighbor-rows"))
	}
	return state
}

// managementAddresses is keyed like a neighborRow, and prefers IPv4.
func (d *device) managementAddresses() map[string]string {
	addresses := map[string]string{}
	for _, index := range d.indexes(lldpRemManAddr) {
		parts := strings.Split(index, ".")
		if len(parts) < 8 || parts[3] != "1" && parts[3] != "2" {
			continue
		}
		// Not every agent writes the address's length before it.
		bytes, _ := indexBytes(parts[4+len(parts)%4:])
		if address, ok := netip.AddrFromSlice(bytes); ok {
			key := parts[1] + "." + parts[2]
			addresses[key] = cmp.Or(addresses[key], address.String())
		}
	}
	return addresses
}
