package mib

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

func (d *device) bridged(bridgePort string) *snapshot.Port {
	if ifIndex := d.get(basePortIfIndex, bridgePort); ifIndex.isNumber() {
		return d.physical(ifIndex.digits())
	}
	return nil
}

func (d *device) readAggregates() {
	join := func(member, aggregate string) {
		port, lag := d.physical(member), d.physical(aggregate)
		if port == nil || lag == nil || port == lag || port.NoCable {
			return
		}
		fact.Ensure(&port.Detail).LAG = lag.Name
		// These four bits are aggregation, in sync, collecting and distributing, whichever way round the agent puts them.
		const working = 0x3c
		if state := d.get(aggPortActorState, member).bytes; len(state) == 1 && state[0] != 0 {
			port.Detail.LAGActive = new(state[0]&working == working)
		}
	}
	for _, index := range d.indexes(ifStackStatus) {
		if higher, lower, _ := strings.Cut(index, "."); d.isLAG(higher) {
			join(lower, higher)
		}
	}
	for _, index := range d.indexes(aggPortAttachedID) {
		if aggregate := d.get(aggPortAttachedID, index).digits(); d.isLAG(aggregate) {
			join(index, aggregate)
		}
	}
}

func (d *device) readVLANs() {
	set := func(port *snapshot.Port, vlan int64) {
		if port != nil && vlan > 0 && vlan < 4095 {
			fact.Ensure(&port.Detail).AccessVLAN = int(vlan)
		}
	}
	// A trunk has a PVID too. An access port is one that belongs to that VLAN and no other.
	for _, index := range d.indexes(dot1qPvid) {
		if number, _ := strconv.Atoi(index); d.cut(dot1qEgressPorts) == nil && d.vlansOf(number) == 1 {
			set(d.bridged(index), d.get(dot1qPvid, index).int())
		}
	}
	for _, index := range d.indexes(ciscoAccessVLAN) {
		set(d.ports[index], d.get(ciscoAccessVLAN, index).int())
	}
}

// vlansOf counts, up to two, the VLANs that list a bridge port.
func (d *device) vlansOf(bridgePort int) int {
	count, bit := 0, bridgePort-1
	for _, vlan := range d.indexes(dot1qEgressPorts) {
		members := d.get(dot1qEgressPorts, vlan).bytes
		listed := bit >= 0 && bit/8 < len(members) && members[bit/8]&(0x80>>(bit%8)) != 0
		if d.quirks.VLANPortsAsText && strings.Trim(members, "0123456789,") == "" {
			listed = slices.Contains(strings.Split(members, ","), strconv.Itoa(bridgePort))
		}
		if listed {
			count++
		}
		if count == 2 {
			break
		}
	}
	return count
}

// quietPorts are those that are up and have no neighbour, so that only a learned MAC can tell who is there.
func (d *device) quietPorts() map[*snapshot.Port]bool {
	quiet := map[*snapshot.Port]bool{}
	for _, port := range d.ports {
		if port.Oper == snapshot.Up && !port.NoCable && (port.Detail == nil || !port.Detail.Management) {
			quiet[port] = true
		}
	}
	for _, neighbor := range d.out.Neighbors {
		delete(quiet, d.ports[d.byName[neighbor.LocalPort]])
	}
	return quiet
}

func (d *device) readLearnedMACs() {
	table := dot1qFdbPort
	if !d.has(table) {
		table = dot1dFdbPort
	}
	// With part of either table, a port that faces a switch could pass for one that faces a host.
	if !d.has(table) || d.cut(table) != nil || d.out.Tables.Neighbors.State == snapshot.Partial {
		return
	}
	quiet, own := d.quietPorts(), map[string]bool{}
	for _, port := range d.ports {
		own[port.MAC] = true
	}
	var learned fact.MACTable
	for _, index := range d.indexes(table) {
		port, parts := d.bridged(d.get(table, index).digits()), strings.Split(index, ".")
		if !quiet[port] || len(parts) < 6 {
			continue
		}
		bytes, ok := indexBytes(parts[len(parts)-6:])
		if mac := net.HardwareAddr(bytes).String(); ok && !own[mac] {
			learned.Learn(port.Name, mac)
		}
	}
	var found fact.Builder
	learned.AddTo(&found)
	// The table is in the order of its MACs.
	slices.SortStableFunc(found.Neighbors, func(a, b snapshot.Neighbor) int {
		return CompareOIDs(d.byName[a.LocalPort], d.byName[b.LocalPort])
	})
	if len(found.Neighbors) > 0 {
		d.out.Neighbors = append(d.out.Neighbors, found.Neighbors...)
		d.out.Tables.Neighbors.State = max(d.out.Tables.Neighbors.State, snapshot.Partial)
	}
}
