package infiniband

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// devices groups the nodes into devices: a host's adapters, and a director's chips.
func (s *subnet) devices() [][]*node {
	type key struct {
		name string
		kind nodeKind
	}
	var devices [][]*node
	index := make(map[key]int, len(s.nodes))
	for _, n := range s.nodes {
		if !n.givesReading() {
			continue
		}
		k := key{n.name, n.kind}
		if at, found := index[k]; found && n.nameIdentifies() {
			devices[at] = append(devices[at], n)
			continue
		}
		if !n.factory || n.chip != "" {
			index[k] = len(devices)
		}
		devices = append(devices, []*node{n})
	}
	return devices
}

func (n *node) givesReading() bool {
	// Nothing tells what the panel of a switch shows if it is known only as a peer, so only its neighbours speak of it.
	onlyAPeer := n.kind == switchNode && !n.listed && n.chip == ""
	unidentified := n.factory && n.guid == 0
	return !n.aggregator && n.kind != unknownNode && !onlyAPeer && !unidentified
}

// nameIdentifies reports whether nodes of this name are one device. A director's default name holds its MAC, so it does.
func (n *node) nameIdentifies() bool {
	return !n.factory || n.chip != "" && isDefaultName(n.name)
}

// converter makes readings that have one source and time.
type converter struct {
	origin *snapshot.Reading
	panels map[panel]*snapshot.PortDetail
}

func newConverter(origin *snapshot.Reading) converter {
	return converter{origin, map[panel]*snapshot.PortDetail{}}
}

func (c converter) start(device []*node) *snapshot.Reading {
	first := device[0]
	r := &snapshot.Reading{
		Name: first.name, FactoryName: first.factory, System: snapshot.System{Model: first.model},
		Source: c.origin.Source, Time: c.origin.Time, Clock: c.origin.Clock,
	}
	if first.kind == adapterNode {
		r.System.Role = plan.Host
	}
	for _, n := range device {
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
	devices := s.devices()
	readings := make([]*snapshot.Reading, len(devices))
	for i, device := range devices {
		readings[i] = c.reading(s, device)
	}
	return readings
}

func (c converter) reading(s *subnet, device []*node) *snapshot.Reading {
	r := c.start(device)
	ports, links := 0, 0
	for _, n := range device {
		if n.kind == switchNode && n.whole && s.portsOmitted {
			n.addUnlinkedPorts()
		}
		for _, p := range n.ports {
			ports++
			if p.listed && p.peer != nil {
				links++
			}
		}
	}
	r.Ports, r.Neighbors = make([]snapshot.Port, 0, ports), slices.Grow(r.Neighbors, links)
	// A sweep cannot see an adapter that has no link, so a host's lists are never complete.
	state := snapshot.Complete
	for _, n := range device {
		mayLackChips := s.cut && n.chip != ""
		if !n.whole || n.kind != switchNode || mayLackChips {
			state = snapshot.Partial
		}
		for _, p := range n.ports {
			own := c.port(p, !s.cut && isOneAdapter(device))
			own.Admin, own.Oper, own.SpeedMbps, own.FEC = p.admin, p.oper, p.lanes*p.laneMbps, p.fec
			own.Logical, own.Counters = p.logical, p.counters
			if p.counters != nil {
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

func (n *node) addUnlinkedPorts() {
	for number := 1; number <= n.portCount; number++ {
		if n.find(number) == nil {
			n.port(number).down()
		}
	}
}

// isOneAdapter also knows a two-port adapter that a format lists as two nodes.
func isOneAdapter(device []*node) bool {
	return len(device) == 1 || len(device) == 2 && device[0].adapter != "" && device[0].adapter == device[1].adapter
}

func (c converter) port(p *port, onlyAdapter bool) snapshot.Port {
	own := snapshot.Port{Name: p.portName(), NoCable: p.takesNoCable()}
	switch {
	case p.node.kind == adapterNode:
		own.Detail = p.adapterDetail(onlyAdapter)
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
	for _, device := range s.devices() {
		var ports []snapshot.Port
		for _, n := range device {
			for _, p := range n.ports {
				if counts[p] != nil {
					own := c.port(p, false)
					own.Counters = counts[p]
					ports = append(ports, own)
				}
			}
		}
		if ports != nil {
			r := c.start(device)
			r.Ports, r.Tables.Counters.State = ports, snapshot.Partial
			readings = append(readings, r)
		}
	}
	return readings
}
