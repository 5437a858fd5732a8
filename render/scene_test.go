package render

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// scene is a hall as it was cabled, from which the tests of the text, the graphs and the page get their reports.
type scene struct {
	plan  *plan.Plan
	peers map[report.Endpoint]report.Endpoint
}

func endpointOf(e plan.End) report.Endpoint { return report.Endpoint{Device: e.Device, Port: e.Port} }

// newScene cables a generated plan without a mistake. Rename, if set, is applied to every name in it.
func newScene(tb testing.TB, spec plan.Spec, rename func(string) string) *scene {
	tb.Helper()
	p, err := plan.Generate(spec)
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
	s := &scene{plan: p, peers: map[report.Endpoint]report.Endpoint{}}
	for i := range p.Links {
		link := &p.Links[i]
		for _, name := range []*string{&link.A.Device, &link.A.Port, &link.Z.Device, &link.Z.Port, &link.Label} {
			*name = rename(*name)
		}
		link.Source = plan.Source{File: "plan.csv", Row: i + 2}
		s.join(endpointOf(link.A), endpointOf(link.Z))
	}
	return s
}

// smallScene has a crossed pair on its first host, and a cable missing from its second.
func smallScene(tb testing.TB, rename func(string) string) *scene {
	s := newScene(tb, plan.Spec{Hosts: 4, Rails: 2, Radix: 8}, rename)
	s.cross(0, 1)
	s.unplug(2)
	return s
}

func (s *scene) join(a, z report.Endpoint) { s.peers[a], s.peers[z] = z, a }

func (s *scene) cross(i, j int) {
	x, y := s.plan.Links[i], s.plan.Links[j]
	s.join(endpointOf(x.A), endpointOf(y.Z))
	s.join(endpointOf(y.A), endpointOf(x.Z))
}

func (s *scene) unplug(i int) {
	delete(s.peers, endpointOf(s.plan.Links[i].A))
	delete(s.peers, endpointOf(s.plan.Links[i].Z))
}

func (s *scene) report(tb testing.TB, only ...string) *report.Report {
	tb.Helper()
	return s.judge(tb, s.plan, only)
}

// judge reads the hall, and verifies it against a plan or, with none, audits it.
func (s *scene) judge(tb testing.TB, against *plan.Plan, only []string) *report.Report {
	tb.Helper()
	at, complete := time.Date(2026, 3, 4, 10, 0, 0, 0, time.UTC), snapshot.Table{State: snapshot.Complete}
	seen, readings := &snapshot.Snapshot{}, map[string]*snapshot.Reading{}
	for _, d := range s.plan.Devices {
		readings[d.Name] = &snapshot.Reading{
			Name: d.Name, FiledAs: d.Name, Source: snapshot.Source{Kind: snapshot.FromSNMP}, Time: at, Clock: snapshot.CollectorClock,
			Tables: snapshot.Tables{Ports: complete, Neighbors: complete},
		}
		seen.Readings = append(seen.Readings, readings[d.Name])
	}
	for _, link := range s.plan.Links {
		for _, end := range []plan.End{link.A, link.Z} {
			r, port := readings[end.Device], snapshot.Port{Name: end.Port, Admin: snapshot.Up, Oper: snapshot.Down}
			if peer, ok := s.peers[endpointOf(end)]; ok {
				port.Oper = snapshot.Up
				r.Neighbors = append(r.Neighbors, snapshot.Neighbor{LocalPort: end.Port, SystemName: peer.Device, PortID: peer.Port})
			}
			r.Ports = append(r.Ports, port)
		}
	}
	result, err := verify.Run(against, seen, verify.Options{Now: at, Only: only})
	if err != nil {
		tb.Fatal(err)
	}
	return result
}

func written(tb testing.TB, write func(io.Writer, *report.Report, Options) error, r *report.Report, opts Options) string {
	tb.Helper()
	var out strings.Builder
	if err := write(&out, r, opts); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// hostileName would run in a sheet, a page, a graph or a terminal that took it for more than text.
func hostileName(name string) string { return "=<b>\"\\N&lt;\x1b[2J\n\u202e" + name }

// shownHostile is how hostileName must look to people.
const shownHostile = `=<b>"\N&lt;\x1b[2J\x0a\u202e`
