package sim

import (
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gosnmp/gosnmp"
)

// maxVarbinds keeps a reply within one datagram. An agent may answer GetBulk with fewer rows than were asked for.
const maxVarbinds = 600

func (f *Fabric) serveSNMP() error {
	objects := f.mib()
	for _, d := range f.devices {
		socket, err := net.ListenPacket("udp", loopback)
		if err != nil {
			return err
		}
		f.closers = append(f.closers, socket)
		f.Endpoints = append(f.Endpoints, Endpoint{Device: d.name, Via: "snmp", Address: socket.LocalAddr().String()})
		f.serving.Go(func() { f.runAgent(socket, d, objects) })
	}
	return nil
}

func (f *Fabric) runAgent(socket net.PacketConn, d *device, objects mib) {
	buffer := make([]byte, 4096)
	for {
		n, from, err := socket.ReadFrom(buffer)
		if err != nil {
			return
		}
		decoder := gosnmp.GoSNMP{Version: gosnmp.Version2c}
		request, err := decoder.SnmpDecodePacket(buffer[:n])
		if err != nil || request.Version != gosnmp.Version2c || request.Community != Secret || d.hung.Load() {
			continue
		}
		f.mu.RLock()
		response := gosnmp.SnmpPacket{
			Version: request.Version, Community: request.Community, RequestID: request.RequestID,
			PDUType: gosnmp.GetResponse, Variables: objects.answer(d, request),
		}
		f.mu.RUnlock()
		if reply, err := response.MarshalMsg(); err == nil {
			f.roundTrips.Add(1)
			time.AfterFunc(f.latency, func() { _, _ = socket.WriteTo(reply, from) }) // UDP may lose it anyway
		}
	}
}

func (m mib) answer(d *device, request *gosnmp.SnmpPacket) []gosnmp.SnmpPDU {
	var reply []gosnmp.SnmpPDU
	var repeating []oid
	for i, asked := range request.Variables {
		name := parseOID(asked.Name)
		switch {
		case request.PDUType == gosnmp.GetRequest:
			reply = append(reply, m.get(d, name))
		case request.PDUType == gosnmp.GetBulkRequest && i >= int(request.NonRepeaters):
			repeating = append(repeating, name)
		default:
			_, next := m.next(d, name)
			reply = append(reply, next)
		}
	}
	for range request.MaxRepetitions {
		if len(repeating) == 0 || len(reply)+len(repeating) > maxVarbinds {
			break
		}
		for i, name := range repeating {
			var next gosnmp.SnmpPDU
			repeating[i], next = m.next(d, name)
			reply = append(reply, next)
		}
	}
	return reply
}

func (m mib) get(d *device, name oid) gosnmp.SnmpPDU {
	for _, column := range m {
		if len(name) <= len(column.prefix) || !slices.Equal(name[:len(column.prefix)], column.prefix) {
			continue
		}
		for _, p := range d.ports {
			if index := column.index(p); index != nil && slices.Equal(index, name[len(column.prefix):]) {
				return gosnmp.SnmpPDU{Name: name.String(), Type: column.kind, Value: column.value(p)}
			}
		}
	}
	return gosnmp.SnmpPDU{Name: name.String(), Type: gosnmp.NoSuchObject}
}

func (m mib) next(d *device, after oid) (oid, gosnmp.SnmpPDU) {
	for _, column := range m {
		head, past := after[:min(len(after), len(column.prefix))], oid(nil)
		switch slices.Compare(head, column.prefix) {
		case 1:
			continue
		case 0:
			past = after[len(head):]
		}
		for _, p := range d.ports {
			if index := column.index(p); slices.Compare(index, past) > 0 {
				name := slices.Concat(column.prefix, index)
				return name, gosnmp.SnmpPDU{Name: name.String(), Type: column.kind, Value: column.value(p)}
			}
		}
	}
	return after, gosnmp.SnmpPDU{Name: after.String(), Type: gosnmp.EndOfMibView}
}

type oid []int

func parseOID(text string) oid {
	var parsed oid
	for part := range strings.SplitSeq(strings.TrimPrefix(text, "."), ".") {
		n, _ := strconv.Atoi(part) // the decoder writes only numbers
		parsed = append(parsed, n)
	}
	return parsed
}

func (o oid) String() string {
	text := make([]byte, 0, 48)
	for _, n := range o {
		text = strconv.AppendInt(append(text, '.'), int64(n), 10)
	}
	return string(text)
}
