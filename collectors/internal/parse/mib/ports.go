package mib

import (
	"cmp"
	"math"
	"net"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/internal/fact"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

var (
	nameColumns = []Column{ifName, ifDescr, ifType, ifPhysAddress, ifOperStatus}
	portColumns = []Column{ifAdminStatus, ifMtu, ifHighSpeed, ifAlias, ifLastChange, mauFECMode, dot1qPvid}
	lagColumns  = []Column{aggPortAttachedID, aggPortActorState, ifStackStatus}
)

const (
	lagType    = 161
	notPresent = 6
)

// virtualTypes are the ifTypes that take no cable: loopback, VLAN, tunnel, bridge, aggregate and the like.
var virtualTypes = []int64{24, 53, 54, 131, 135, 136, 137, 142, 150, lagType, 166, 209}

// virtualNames start the names of virtual interfaces that agents on Linux report as Ethernet.
var virtualNames = []string{"bond", "docker", "virbr", "vlan", "null", "portchannel"}

func (d *device) isLAG(ifIndex string) bool { return d.get(ifType, ifIndex).int() == lagType }

func (d *device) readPorts() {
	rows := d.rows(ifDescr, ifName)
	d.out.Ports = make([]snapshot.Port, 0, len(rows)) // never grows, so the pointers hold
	d.ports, d.byName = make(map[string]*snapshot.Port, len(rows)), make(map[string]string, len(rows))
	for _, index := range rows {
		name := cmp.Or(d.get(ifName, index).text(), d.get(ifDescr, index).text())
		if d.byName[name] != "" {
			name = d.get(ifDescr, index).text()
		}
		if name == "" || d.byName[name] != "" {
			continue
		}
		d.out.Ports = append(d.out.Ports, d.readPort(index, strings.Clone(name)))
		d.ports[index], d.byName[name] = &d.out.Ports[len(d.out.Ports)-1], index
	}
	d.readSecondNames(rows)
	for _, index := range d.indexes(mauFECMode) {
		// "Enabled" does not say which FEC, so only "disabled" is a fact.
		const disabled = 2
		if port := d.portOf(index); port != nil && d.get(mauFECMode, index).int() == disabled {
			port.FEC = plan.FECOff
		}
	}
	// The other tables need to know which ports take a cable, and which are for management.
	fact.Finish(&d.out, d.platform)
}

// readSecondNames adds ifDescr where it is a name. On Linux it is the NIC's model, which many ports share.
func (d *device) readSecondNames(rows []string) {
	uses := make(map[string]int, len(rows))
	for _, index := range rows {
		uses[d.get(ifDescr, index).text()]++
	}
	for _, index := range rows {
		other := d.get(ifDescr, index).text()
		isName := other != "" && strings.Count(other, " ") <= 1
		isUnique := uses[other] == 1 && d.byName[other] == ""
		if port := d.ports[index]; port != nil && isName && isUnique {
			d.byName[other] = index
			fact.Ensure(&port.Detail).Aliases = []string{strings.Clone(other)}
		}
	}
}

func (d *device) readPort(index, name string) snapshot.Port {
	port := snapshot.Port{
		Name: name, Description: strings.Clone(d.get(ifAlias, index).text()), SpeedMbps: d.speed(index),
		Admin: status(d.get(ifAdminStatus, index)), Oper: status(d.get(ifOperStatus, index)),
		NoCable: slices.Contains(virtualTypes, d.get(ifType, index).int()) || hasPrefix(name, virtualNames...),
	}
	port.Index, _ = strconv.Atoi(index)
	if mac, ok := macOf(d.get(ifPhysAddress, index)); ok && mac != "00:00:00:00:00:00" {
		port.MAC = mac
	}
	if mtu := d.get(ifMtu, index).int(); mtu > 0 && mtu < math.MaxInt32 {
		port.MTU = int(mtu)
	}
	if port.NoCable {
		return port
	}
	if age := d.secondsSince(d.get(ifLastChange, index).int()); age != nil {
		fact.Ensure(&port.Detail).LastChangeSeconds = age
	}
	if reason := stated(d.get(aristaErrDisabled, index)); reason != "" && port.Oper == snapshot.Down {
		fact.Ensure(&port.Detail).DownReason = snapshot.ErrorDisabled
		port.Detail.DownDetail = reason
	} else if d.get(ifOperStatus, index).int() == notPresent {
		fact.Ensure(&port.Detail).DownReason = snapshot.NoModule
	}
	return port
}

func hasPrefix(name string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
	})
}

func (d *device) speed(index string) int {
	// Agents on Linux pass on the kernel's "unknown", which is all ones, whole or divided down.
	high := d.get(ifHighSpeed, index).int()
	unknown := high == math.MaxUint32/1_000_000 || high == math.MaxUint16 || high >= math.MaxUint32/1000
	if high > 0 && !unknown {
		return int(high)
	}
	// Above 4 Gb/s ifSpeed sticks at one limit or another, or wraps, and then is no round number.
	if low := d.get(ifSpeed, index).int(); low > 0 && low%1_000_000 == 0 {
		return int(low / 1_000_000)
	}
	return 0
}

// status leaves "testing", "unknown" and "dormant" unknown: the cable of such a port may be fine.
func status(v Value) snapshot.Status {
	const up, down, lowerLayerDown = 1, 2, 7
	switch v.int() {
	case up:
		return snapshot.Up
	case down, notPresent, lowerLayerDown:
		return snapshot.Down
	}
	return 0
}

// macOf reads six bytes, or a MAC that an agent or snmpwalk has written out as text.
func macOf(v Value) (string, bool) {
	if len(v.bytes) == 6 {
		return net.HardwareAddr(v.bytes).String(), true
	}
	if bytes, ok := colonHex(v.text()); ok && len(bytes) == 6 {
		return net.HardwareAddr(bytes).String(), true
	}
	return fact.ParseMAC(v.text())
}

// portOf finds the port of an index that starts with an ifIndex.
func (d *device) portOf(index string) *snapshot.Port {
	ifIndex, _, _ := strings.Cut(index, ".")
	return d.ports[ifIndex]
}

// physical steps from a Junos logical unit, which is where LLDP and bridging run, down to its port.
func (d *device) physical(ifIndex string) *snapshot.Port {
	port := d.ports[ifIndex]
	if port != nil {
		if base, ok := strings.CutSuffix(port.Name, ".0"); ok && d.byName[base] != "" {
			return d.ports[d.byName[base]]
		}
	}
	return port
}

func (d *device) portsTable() snapshot.Table {
	missing := &snapshot.Failure{Cause: snapshot.CauseUnavailable, Message: message.New("snmp.no-interfaces")}
	table := d.state(len(d.ports) > 0, missing, ifName, ifDescr, ifOperStatus, ifAdminStatus)
	// A saved walk that never got from the names to the states may have stopped among the names.
	if table.State == snapshot.Complete && !d.thorough && !d.has(ifOperStatus) {
		return snapshot.Table{State: snapshot.Partial, Failure: walkEnds()}
	}
	return table
}
