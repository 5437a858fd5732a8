package infiniband

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// boxes groups the nodes into devices: a host's adapters, and a director's chips.
func (s *subnet) boxes() [][]*node {
	type key struct {
		name string
		kind nodeKind
	}
	var boxes [][]*node
	index := make(map[key]int, len(s.nodes))
	for _, n := range s.nodes {
		// A switch that is known only as a peer is left to its neighbours, as nothing tells what its panel shows.
		if n.aggregator || n.kind == unknownNode || n.kind == switchNode && !n.listed && n.chip == "" || n.factory && n.guid == 0 {
			continue
		}
		k := key{n.name, n.kind}
		if at, found := index[k]; found && (!n.factory || n.chip != "" && isDefaultName(n.name)) {
			boxes[at] = append(boxes[at], n)
			continue
		}
		if !n.factory || n.chip != "" {
			index[k] = len(boxes)
		}
		boxes = append(boxes, []*node{n})
	}
	return boxes
}

// converter makes readings that have one source and time.
type converter struct {
	origin *snapshot.Reading
	panels map[panel]*snapshot.PortDetail
}

func newConverter(origin *snapshot.Reading) converter {
	return converter{origin, map[panel]*snapshot.PortDetail{}}
}

func (c converter) start(box []*node) *snapshot.Reading {
	first := box[0]
	r := &snapshot.Reading{Name: first.name, FactoryName: first.factory, Source: c.origin.Source, Time: c.origin.Time, Clock: c.origin.Clock}
	if r.System.Model = first.model; first.kind == adapterNode {
		r.System.Role = plan.Host
	}
	for _, n := range box {
		if n.guid != 0 {
			r.IDs = append(r.IDs, snapshot.ID{Kind: snapshot.GUID, Value: n.id})
		}
		for _, p := range n.ports {
			if n.kind == adapterNode && p.guid != 0 && p.guid != n.guid {
				r.IDs = append(r.IDs, snapshot.ID{Kind: snapshot.GUID, Value: spellGUID(p.guid)})
			}
		}
	}
	return r
}

// readings gives a reading for each device.
func (c converter) readings(s *subnet) []*snapshot.Reading {
	boxes := s.boxes()
	readings := make([]*snapshot.Reading, len(boxes))
	for i, box := range boxes {
		readings[i] = c.reading(s, box)
	}
	return readings
}

func (c converter) reading(s *subnet, box []*node) *snapshot.Reading {
	r := c.start(box)
	ports, links := 0, 0
	for _, n := range box {
		if n.kind == switchNode && n.whole && s.portsOmitted {
			for number := 1; number <= n.portCount; number++ {
				if n.find(number) == nil {
					n.port(number).down()
				}
			}
		}
		for _, p := range n.ports {
			if ports++; p.listed && p.peer != nil {
				links++
			}
		}
	}
	r.Ports, r.Neighbors = make([]snapshot.Port, 0, ports), slices.Grow(r.Neighbors, links)
	// A sweep cannot see an adapter that has no link, so a host's lists are never complete.
	state := snapshot.Complete
	for _, n := range box {
		if !n.whole || n.kind != switchNode || s.cut && n.chip != "" {
			state = snapshot.Partial
		}
		for _, p := range n.ports {
			own := c.port(p, !s.cut && isOneAdapter(box))
			own.Admin, own.Oper, own.SpeedMbps, own.FEC = p.admin, p.oper, p.lanes*p.laneMbps, p.fec
			if own.Counters = p.counters; p.counters != nil {
				r.Tables.Counters.State = snapshot.Partial
			}
			r.Ports = append(r.Ports, own)
			if p.listed && p.peer != nil && !own.NoCable {
				r.Neighbors = append(r.Neighbors, neighbor(p))
			}
		}
	}
	r.Tables.Ports.State, r.Tables.Neighbors.State = state, state
	return r
}

// isOneAdapter allows for the formats in which each port of an adapter stands as a node.
func isOneAdapter(box []*node) bool {
	return len(box) == 1 || len(box) == 2 && box[0].adapter != "" && box[0].adapter == box[1].adapter
}

func (c converter) port(p *port, sole bool) snapshot.Port {
	own := snapshot.Port{Name: p.portName(), NoCable: p.takesNoCable()}
	switch {
	case p.node.kind == adapterNode:
		own.Detail = p.adapterDetail(sole)
	case !own.NoCable:
		key := p.panel()
		if c.panels[key] == nil {
			c.panels[key] = key.detail()
		}
		own.Index, own.Detail = p.number, c.panels[key]
	}
	return own
}

func neighbor(p *port) snapshot.Neighbor {
	far := p.peer.node
	n := snapshot.Neighbor{
		LocalPort: p.portName(), SystemName: far.name, FactoryName: far.factory,
		PortID: p.peer.portName(), PortKind: snapshot.InterfaceName, Learned: snapshot.ByInfiniBand,
	}
	if far.guid != 0 {
		n.ChassisID, n.ChassisKind = far.id, snapshot.GUID
	}
	if far.kind == adapterNode && far.adapter == "" && p.peer.guid != 0 {
		n.PortKind = snapshot.GUID
	}
	return n
}

// counted gives readings that hold only counters, for ports that a sweep has named.
func (c converter) counted(s *subnet, counts map[*port]*snapshot.Counters) []*snapshot.Reading {
	var readings []*snapshot.Reading
	for _, box := range s.boxes() {
		var ports []snapshot.Port
		for _, n := range box {
			for _, p := range n.ports {
				if counts[p] != nil {
					own := c.port(p, false)
					own.Counters = counts[p]
					ports = append(ports, own)
				}
			}
		}
		if ports != nil {
			r := c.start(box)
			r.Ports, r.Tables.Counters.State = ports, snapshot.Partial
			readings = append(readings, r)
		}
	}
	return readings
}
