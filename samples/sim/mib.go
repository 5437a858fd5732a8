package sim

import (
	"slices"
	"time"

	"github.com/gosnmp/gosnmp"
)

const description = "railcheck simulator"

// mib is a device's objects in order. Rows are computed from the ports when asked for, and never stored.
type mib []column

type column struct {
	prefix oid
	kind   gosnmp.Asn1BER
	// index is the row that a port has in the column, or nil.
	index func(p *port) oid
	value func(p *port) any
}

// scalar is the index of a value that the device has once. Rows are made from ports, so the first port gives it.
func scalar(p *port) oid {
	if p.index > 1 {
		return nil
	}
	return oid{0}
}

func perPort(p *port) oid { return oid{p.index} }

func perNeighbor(p *port) oid {
	if p.peer == nil {
		return nil
	}
	return oid{0, p.index, 1}
}

func (f *Fabric) mib() mib {
	const (
		lldp, system         = "1.0.8802.1.1.2.1.", "1.3.6.1.2.1.1."
		ifTable, ifXTable    = "1.3.6.1.2.1.2.2.1.", "1.3.6.1.2.1.31.1.1.1."
		text, number         = gosnmp.OctetString, gosnmp.Integer
		chassisMAC, portName = 4, 5
		ethernet, up, down   = 6, 1, 2
	)
	always := func(value any) func(*port) any { return func(*port) any { return value } }
	ticks := func(at time.Time) any { return uint32(at.Sub(f.booted) / (10 * time.Millisecond)) }
	name := func(p *port) any { return p.name }
	deviceName := func(p *port) any { return p.device.name }
	chassis := func(p *port) any { return []byte(p.device.chassis()) }
	traffic := func(p *port) any { return p.bytes() }
	far := func(value func(*port) any) func(*port) any { return func(p *port) any { return value(p.peer) } }

	var objects mib
	add := func(prefix string, kind gosnmp.Asn1BER, index func(*port) oid, value func(*port) any) {
		objects = append(objects, column{parseOID(prefix), kind, index, value})
	}
	add(system+"1", text, scalar, always(description))
	add(system+"3", gosnmp.TimeTicks, scalar, func(*port) any { return ticks(time.Now()) })
	add(system+"5", text, scalar, deviceName)

	add(lldp+"3.1", number, scalar, always(chassisMAC))
	add(lldp+"3.2", text, scalar, chassis)
	add(lldp+"3.3", text, scalar, deviceName)
	add(lldp+"3.7.1.2", number, perPort, always(portName))
	add(lldp+"3.7.1.3", text, perPort, name)
	add(lldp+"4.1.1.4", number, perNeighbor, always(chassisMAC))
	add(lldp+"4.1.1.5", text, perNeighbor, far(chassis))
	add(lldp+"4.1.1.6", number, perNeighbor, always(portName))
	add(lldp+"4.1.1.7", text, perNeighbor, far(name))
	add(lldp+"4.1.1.9", text, perNeighbor, far(deviceName))

	add(ifTable+"2", text, perPort, name)
	add(ifTable+"3", number, perPort, always(ethernet))
	add(ifTable+"4", number, perPort, func(p *port) any { return p.mtu })
	add(ifTable+"6", text, perPort, func(p *port) any { return []byte(p.mac()) })
	add(ifTable+"7", number, perPort, always(up))
	add(ifTable+"8", number, perPort, func(p *port) any { return either(p.peer != nil, up, down) })
	add(ifTable+"9", gosnmp.TimeTicks, perPort, func(p *port) any { return ticks(p.changed) })
	for _, discardsAndSendErrors := range []string{"13", "19", "20"} {
		add(ifTable+discardsAndSendErrors, gosnmp.Counter32, perPort, always(uint32(0)))
	}
	for _, receiveErrors := range []string{ifTable + "14", "1.3.6.1.2.1.10.7.2.1.3"} {
		add(receiveErrors, gosnmp.Counter32, perPort, func(p *port) any { return uint32(p.crcErrors) })
	}
	add(ifXTable+"1", text, perPort, name)
	add(ifXTable+"6", gosnmp.Counter64, perPort, traffic)
	add(ifXTable+"10", gosnmp.Counter64, perPort, traffic)
	add(ifXTable+"15", gosnmp.Gauge32, perPort, func(p *port) any { return uint32(either(p.peer != nil, p.speedMbps, 0)) })

	slices.SortFunc(objects, func(a, b column) int { return slices.Compare(a.prefix, b.prefix) })
	return objects
}

func either[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}
