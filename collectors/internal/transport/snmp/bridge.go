package snmp

import (
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// maxMACsPerPort is how many addresses a port may have learned and still be taken to face one machine.
const maxMACsPerPort = 8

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
		if higher, lower, _ := strings.Cut(index, "."); d.get(ifType, higher).int() == lagType {
			join(lower, higher)
		}
	}
	for _, index := range d.indexes(aggPortAttachedID) {
		if aggregate := d.get(aggPortAttachedID, index).digits(); d.get(ifType, aggregate).int() == lagType {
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
		if d.platform == "junos" && strings.Trim(members, "0123456789,") == "" { // numbers in text, not a bitmap
			listed = slices.Contains(strings.Split(members, ","), strconv.Itoa(bridgePort))
		}
		if listed {
			if count++; count == 2 {
				break
			}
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
	learned := map[*snapshot.Port][]string{}
	for _, index := range d.indexes(table) {
		port, parts := d.bridged(d.get(table, index).digits()), strings.Split(index, ".")
		if !quiet[port] || len(parts) < 6 || len(learned[port]) > maxMACsPerPort {
			continue
		}
		bytes, ok := indexBytes(parts[len(parts)-6:])
		if mac := net.HardwareAddr(bytes).String(); ok && !own[mac] && !slices.Contains(learned[port], mac) {
			learned[port] = append(learned[port], mac)
		}
	}
	for i := range d.out.Ports {
		port := &d.out.Ports[i]
		if len(learned[port]) > maxMACsPerPort {
			continue
		}
		for _, mac := range learned[port] {
			d.out.Neighbors = append(d.out.Neighbors, snapshot.Neighbor{LocalPort: port.Name, PortID: mac, PortKind: snapshot.MAC, Learned: snapshot.ByMACTable})
			d.out.Tables.Neighbors.State = max(d.out.Tables.Neighbors.State, snapshot.Partial)
		}
	}
}
