package fabric

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

// View is the cable as a report gives it.
func (c *Cable) View() report.Cable {
	v := report.Cable{Status: c.Status, Reason: c.Reason, Detail: c.Detail, Link: c.Link, Seen: report.SeenNone}
	v.A.Endpoint, v.Z.Endpoint = c.A.Endpoint(), c.Z.Endpoint()
	v.A.Facts, v.Z.Facts = c.A.Facts, c.Z.Facts
	if c.Link != nil {
		v.A.Port, v.Z.Port = c.Link.A.Port, c.Link.Z.Port
	}
	if c.Status == report.Miswired && c.Link != nil {
		if found := c.FoundAt(c.A); found != nil {
			v.A.Found = new(found.Endpoint())
		}
		if found := c.FoundAt(c.Z); found != nil {
			v.Z.Found = new(found.Endpoint())
		}
	}
	for _, p := range c.Ends() {
		at := p.Device.NeighborsAt
		switch {
		case p.Sees != nil && p.Learned != snapshot.BySerial:
		case p.Sees != nil || c.Status == report.Down && (p.IsDown() || p.Missing):
			at = p.Device.PortsAt
		default:
			continue
		}
		if at.After(v.SeenAt) {
			v.SeenAt = at
		}
		switch {
		case v.Seen != report.SeenNone:
			v.Seen = report.SeenBoth
		case p == c.A:
			v.Seen = report.SeenA
		default:
			v.Seen = report.SeenZ
		}
	}
	v.Evidence = c.weakEvidence()
	return v
}

// weakEvidence names what a cable's place rests on, where that is less than a neighbour's own word.
func (c *Cable) weakEvidence() string {
	if c.A.Peer == nil && c.Z.Peer == nil {
		return ""
	}
	if c.A.Device.Inferred != nil || c.Z.Device.Inferred != nil {
		return "inferred"
	}
	way := max(c.A.Learned, c.Z.Learned)
	speaks := func(p *Port) bool { return p.Learned == snapshot.ByLLDP || p.Learned == snapshot.ByInfiniBand }
	if speaks(c.A) || speaks(c.Z) {
		return ""
	}
	return way.String()
}

// View is the device as a report gives it.
func (d *Device) View() report.Device {
	v := report.Device{
		Name: d.Name, Planned: d.Planned != nil, Role: cmp.Or(d.Role, d.System.Role), Rack: d.Rack(), U: d.U(),
		State: d.State(), ReadAt: d.ReadAt(), System: d.System,
		Readings: d.Readings, Tables: d.Tables, Ports: d.PortFacts, Neighbors: d.neighbors, Host: d.Host,
	}
	for _, r := range d.Readings {
		if !slices.Contains(v.Via, r.Source.Kind) {
			v.Via = append(v.Via, r.Source.Kind)
		}
	}
	slices.Sort(v.Via)
	return v
}

// NamesOf lists the names of devices.
func NamesOf(devices []*Device) []string {
	names := make([]string, len(devices))
	for i, d := range devices {
		names[i] = d.Name
	}
	return names
}
