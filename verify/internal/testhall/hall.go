// Package testhall builds small halls, and the evidence that their devices would give, for the tests of verify.
package testhall

import (
	"fmt"
	"hash/crc32"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// HallTime is when every device of a Hall is read.
var HallTime = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

// Hall is a plan and the cables as they are plugged. Its ports are written "device:port".
//
//	h := New("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf1:swp2")
//	h.Swap("leaf1:swp1", "leaf1:swp2")
//	h.Port("gpu1:eth0").MTU = 1500 // the first look at a reading ends the plugging
//	report := h.Run(t, verify.verify.Options{})
type Hall struct {
	Plan *plan.Plan
	// Built joins each port that holds a plug to the one at the cable's other end.
	Built    map[string]string
	Ports    map[string][]string
	planned  map[string]int
	Readings map[string]*snapshot.Reading
	Extra    []*snapshot.Reading
}

// New plans and plugs cables. A device's role follows from its name: leaf…, spine…, core…, else host.
func New(cables ...string) *Hall {
	h := &Hall{Plan: &plan.Plan{}, Built: map[string]string{}, Ports: map[string][]string{}, planned: map[string]int{}}
	for _, c := range cables {
		a, z, _ := strings.Cut(c, " ")
		h.Add(a, z)
	}
	return h
}

// RailHall has one unit: gpuN's railR is on swpN of leafR, and each leaf has two uplinks to each spine from swp33.
func RailHall(hosts, rails, spines int) *Hall {
	h := New()
	for n := 1; n <= hosts; n++ {
		for r := range rails {
			h.Add(fmt.Sprintf("gpu%d:rail%d", n, r), fmt.Sprintf("leaf%d:swp%d", r, n)).Rail = new(r)
		}
	}
	for r := range rails {
		for up := range 2 * spines {
			h.Add(fmt.Sprintf("leaf%d:swp%d", r, 33+up), fmt.Sprintf("spine%d:swp%d", up/2, 2*r+up%2+1))
		}
	}
	return h
}

// EndpointOf parses "device:port".
func EndpointOf(port string) report.Endpoint {
	device, name, _ := strings.Cut(port, ":")
	return report.Endpoint{Device: device, Port: name}
}

// Spell writes an endpoint as "device:port".
func Spell(e report.Endpoint) string { return e.Device + ":" + e.Port }

// Add plans and plugs a cable. The link may be changed until the next is added.
func (h *Hall) Add(a, z string) *plan.Link {
	link := plan.Link{SpeedMbps: 400000, Source: plan.Source{File: "plan.csv", Row: len(h.Plan.Links) + 2}}
	for i, end := range []*plan.End{&link.A, &link.Z} {
		e := EndpointOf([]string{a, z}[i])
		end.Device, end.Port = e.Device, e.Port
		if _, known := h.planned[e.Device]; !known {
			role := plan.Host
			for _, r := range []plan.Role{plan.Leaf, plan.Spine, plan.Core} {
				if strings.HasPrefix(e.Device, string(r)) {
					role = r
				}
			}
			h.planned[e.Device] = len(h.Plan.Devices)
			h.Plan.Devices = append(h.Plan.Devices, plan.Device{Name: e.Device, Role: role})
		}
	}
	h.Plan.Links = append(h.Plan.Links, link)
	h.Plug(a, z)
	return &h.Plan.Links[len(h.Plan.Links)-1]
}

// Device is the plan's entry for a device.
func (h *Hall) Device(name string) *plan.Device { return &h.Plan.Devices[h.planned[name]] }

// Spare gives a device a port, unless it has it.
func (h *Hall) Spare(port string) {
	if e := EndpointOf(port); !slices.Contains(h.Ports[e.Device], e.Port) {
		h.Ports[e.Device] = append(h.Ports[e.Device], e.Port)
	}
}

// Plug joins two ports, whatever the plan says.
func (h *Hall) Plug(a, z string) {
	h.Spare(a)
	h.Spare(z)
	h.Built[a], h.Built[z] = z, a
}

// Unplug takes out the cables that are in these ports.
func (h *Hall) Unplug(ports ...string) {
	for _, port := range ports {
		delete(h.Built, h.Built[port])
		delete(h.Built, port)
	}
}

// Move takes the plugs from each first port to each second, all at once.
func (h *Hall) Move(pairs ...string) {
	to, far := map[string]string{}, map[string]string{}
	for i := 0; i < len(pairs); i += 2 {
		if other, plugged := h.Built[pairs[i]]; plugged {
			to[pairs[i]], far[pairs[i]] = pairs[i+1], other
		}
	}
	h.Unplug(slices.Collect(maps.Keys(to))...)
	for _, from := range slices.Sorted(maps.Keys(to)) {
		other := far[from]
		if moved, ok := to[other]; ok {
			other = moved
		}
		h.Plug(to[from], other)
	}
}

// Swap exchanges the plugs in two ports.
func (h *Hall) Swap(a, b string) { h.Move(a, b, b, a) }

// PowerOff takes devices off the network: they do not answer, and their cables are dark.
func (h *Hall) PowerOff(devices ...string) {
	for _, d := range devices {
		for _, port := range h.Ports[d] {
			h.Unplug(d + ":" + port)
		}
	}
	for _, d := range devices {
		*h.Reading(d) = snapshot.Reading{
			FiledAs: d, Source: snapshot.Source{Kind: snapshot.FromSNMP}, Time: HallTime,
			Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
		}
	}
}

// MACOf makes up the MAC of a device or a port.
func MACOf(name string) string {
	sum := crc32.ChecksumIEEE([]byte(name))
	return fmt.Sprintf("02:%02x:%02x:%02x:%02x:%02x", len(name), byte(sum>>24), byte(sum>>16), byte(sum>>8), byte(sum))
}

// read gives every device a reading with complete tables of ports and neighbours, once.
func (h *Hall) read() {
	if h.Readings != nil {
		return
	}
	h.Readings = map[string]*snapshot.Reading{}
	whole := snapshot.Table{State: snapshot.Complete}
	for device, ports := range h.Ports {
		r := &snapshot.Reading{
			Name: device, FiledAs: device, IDs: []snapshot.ID{{Kind: snapshot.MAC, Value: MACOf(device)}},
			Source: snapshot.Source{Kind: snapshot.FromSNMP, Location: device}, Time: HallTime, Clock: snapshot.CollectorClock,
			Tables: snapshot.Tables{Ports: whole, Neighbors: whole},
		}
		for i, name := range ports {
			p := snapshot.Port{
				Name: name, MAC: MACOf(device + ":" + name), Index: 500 + i, Admin: snapshot.Up, Oper: snapshot.Down,
			}
			if far, plugged := h.Built[device+":"+name]; plugged {
				p.Oper, p.SpeedMbps = snapshot.Up, 400000
				r.Neighbors = append(r.Neighbors, neighborAt(name, far))
			}
			r.Ports = append(r.Ports, p)
		}
		h.Readings[device] = r
	}
}

func neighborAt(local, far string) snapshot.Neighbor {
	e := EndpointOf(far)
	return snapshot.Neighbor{
		LocalPort: local, SystemName: e.Device, ChassisID: MACOf(e.Device), ChassisKind: snapshot.MAC,
		PortID: e.Port, PortKind: snapshot.InterfaceName, Learned: snapshot.ByLLDP,
	}
}

// Reading is what a device gives. A test may change it.
func (h *Hall) Reading(device string) *snapshot.Reading {
	h.read()
	return h.Readings[device]
}

// Unread drops the readings of devices, which their neighbours still see.
func (h *Hall) Unread(devices ...string) {
	h.read()
	for _, d := range devices {
		delete(h.Readings, d)
	}
}

// Port is a port in its device's reading. A test may change it.
func (h *Hall) Port(port string) *snapshot.Port {
	e := EndpointOf(port)
	r := h.Reading(e.Device)
	return &r.Ports[slices.IndexFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == e.Port })]
}

// Heard is the first neighbour that a port lists.
func (h *Hall) Heard(port string) *snapshot.Neighbor {
	e := EndpointOf(port)
	r := h.Reading(e.Device)
	return &r.Neighbors[slices.IndexFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == e.Port })]
}

// Hear adds a neighbour to a port's list.
func (h *Hall) Hear(port, far string) *snapshot.Neighbor {
	e := EndpointOf(port)
	r := h.Reading(e.Device)
	r.Neighbors = append(r.Neighbors, neighborAt(e.Port, far))
	return &r.Neighbors[len(r.Neighbors)-1]
}

// Deafen empties the ports' lists of neighbours.
func (h *Hall) Deafen(ports ...string) {
	for _, port := range ports {
		e := EndpointOf(port)
		r := h.Reading(e.Device)
		r.Neighbors = slices.DeleteFunc(r.Neighbors, func(n snapshot.Neighbor) bool { return n.LocalPort == e.Port })
	}
}

// Announce changes what all the neighbours of a device hear from it. With no device it changes every entry.
func (h *Hall) Announce(device string, change func(*snapshot.Neighbor)) {
	h.read()
	chassis := MACOf(device)
	for _, r := range h.Readings {
		for i := range r.Neighbors {
			if n := &r.Neighbors[i]; device == "" || n.ChassisID == chassis {
				change(n)
			}
		}
	}
}

// Snapshot holds every reading, in order of device.
func (h *Hall) Snapshot() *snapshot.Snapshot {
	h.read()
	s := &snapshot.Snapshot{}
	for _, device := range slices.Sorted(maps.Keys(h.Readings)) {
		s.Readings = append(s.Readings, h.Readings[device])
	}
	s.Readings = append(s.Readings, h.Extra...)
	return s
}

// Do carries out a job as a crew would, and fails on a move that no one could make.
func (h *Hall) Do(t *testing.T, fix report.Fix, planned map[string]string) {
	t.Helper()
	leaves, fills := map[string]string{}, map[string]bool{}
	for _, m := range fix.Moves {
		if m.From != nil {
			if _, twice := leaves[Spell(*m.From)]; twice || h.Built[Spell(*m.From)] == "" {
				t.Fatalf("%s: no plug to take from %v", fix.Message, *m.From)
			}
			leaves[Spell(*m.From)] = ""
			if m.To != nil {
				leaves[Spell(*m.From)] = Spell(*m.To)
			}
		}
	}
	var pairs, fresh []string
	for _, m := range fix.Moves {
		switch {
		case m.To == nil:
			h.Unplug(Spell(*m.From))
		case m.From == nil:
			fresh = append(fresh, Spell(*m.To))
		default:
			pairs = append(pairs, Spell(*m.From), Spell(*m.To))
		}
	}
	for to := range slices.Chunk(pairs, 2) {
		if _, freed := leaves[to[1]]; fills[to[1]] || h.Built[to[1]] != "" && !freed {
			t.Fatalf("%s: %s is occupied", fix.Message, to[1])
		}
		fills[to[1]] = true
	}
	h.Move(pairs...)
	for _, port := range fresh {
		if h.Built[port] != "" || h.Built[planned[port]] != "" {
			t.Fatalf("%s: %s or its peer is occupied", fix.Message, port)
		}
		h.Plug(port, planned[port])
	}
}
