// Package scene gives the tests of the text, the graphs and the page a hall to report on.
package scene

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/plan/generate"
	"github.com/railcheck/railcheck/verify/report"
)

// Scene is a hall as it was cabled.
type Scene struct {
	Plan  *plan.Plan
	Peers map[report.Endpoint]report.Endpoint
}

// EndpointOf names a planned end as a report does.
func EndpointOf(e plan.End) report.Endpoint { return report.Endpoint{Device: e.Device, Port: e.Port} }

// New cables a generated plan without a mistake. Rename, if set, is applied to every name in it.
func New(tb testing.TB, spec generate.Spec, rename func(string) string) *Scene {
	tb.Helper()
	p, err := generate.Plan(spec)
	if err != nil {
		tb.Fatal(err)
	}
	if rename == nil {
		rename = func(name string) string { return name }
	}
	for i := range p.Devices {
		d := &p.Devices[i]
		d.Name, d.Rack = rename(d.Name), rename(d.Rack)
	}
	s := &Scene{Plan: p, Peers: map[report.Endpoint]report.Endpoint{}}
	for i := range p.Links {
		link := &p.Links[i]
		for _, name := range []*string{&link.A.Device, &link.A.Port, &link.Z.Device, &link.Z.Port, &link.Label} {
			*name = rename(*name)
		}
		link.Source = plan.Source{File: "plan.csv", Row: i + 2}
		s.Join(EndpointOf(link.A), EndpointOf(link.Z))
	}
	return s
}

// Small has a crossed pair on its first host, and a cable missing from its second.
func Small(tb testing.TB, rename func(string) string) *Scene {
	s := New(tb, generate.Spec{Hosts: 4, Rails: 2, Radix: 8}, rename)
	s.Cross(0, 1)
	s.Unplug(2)
	return s
}

// Join cables two ports together.
func (s *Scene) Join(a, z report.Endpoint) { s.Peers[a], s.Peers[z] = z, a }

// Cross swaps the Z ends of two planned cables.
func (s *Scene) Cross(i, j int) {
	x, y := s.Plan.Links[i], s.Plan.Links[j]
	s.Join(EndpointOf(x.A), EndpointOf(y.Z))
	s.Join(EndpointOf(y.A), EndpointOf(x.Z))
}

// Unplug removes a planned cable.
func (s *Scene) Unplug(i int) {
	delete(s.Peers, EndpointOf(s.Plan.Links[i].A))
	delete(s.Peers, EndpointOf(s.Plan.Links[i].Z))
}

// Time is when every device of a scene was read.
var Time = time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC)

// Snapshot reads the hall.
func (s *Scene) Snapshot() *snapshot.Snapshot {
	complete := snapshot.Table{State: snapshot.Complete}
	seen, readings := &snapshot.Snapshot{}, map[string]*snapshot.Reading{}
	for _, d := range s.Plan.Devices {
		readings[d.Name] = &snapshot.Reading{
			Name: d.Name, FiledAs: d.Name, Source: snapshot.Source{Kind: snapshot.FromSNMP}, Time: Time, Clock: snapshot.CollectorClock,
			Tables: snapshot.Tables{Ports: complete, Neighbors: complete},
		}
		seen.Readings = append(seen.Readings, readings[d.Name])
	}
	for _, link := range s.Plan.Links {
		for _, end := range []plan.End{link.A, link.Z} {
			r, port := readings[end.Device], snapshot.Port{Name: end.Port, Admin: snapshot.Up, Oper: snapshot.Down}
			if peer, ok := s.Peers[EndpointOf(end)]; ok {
				port.Oper = snapshot.Up
				r.Neighbors = append(r.Neighbors, snapshot.Neighbor{LocalPort: end.Port, SystemName: peer.Device, PortID: peer.Port})
			}
			r.Ports = append(r.Ports, port)
		}
	}
	return seen
}

// Written is the text that an output writes for a report.
func Written[O any](tb testing.TB, write func(io.Writer, *report.Report, O) error, r *report.Report, opts O) string {
	tb.Helper()
	var out strings.Builder
	if err := write(&out, r, opts); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// HostileName would run in a sheet, a page, a graph or a terminal that took it for more than text.
func HostileName(name string) string { return "=<b>\"\\N&lt;\x1b[2J\n\u202e" + name }

// ShownHostile is how HostileName must look to people.
const ShownHostile = `=<b>"\N&lt;\x1b[2J\x0a\u202e`
