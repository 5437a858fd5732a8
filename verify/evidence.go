package verify

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// seeByMACTables places a silent host's port where one host-facing switch port has learned its MAC.
func (f *fabric) seeByMACTables() {
	learnedOn := map[*port]*port{}
	var hostPorts []*port
	for _, d := range f.devices {
		for i := range d.neighbors {
			n := &d.neighbors[i]
			if n.Learned != snapshot.ByMACTable {
				continue
			}
			at, own := d.localPort(n.LocalPort), f.portWithID(n.PortID).port
			if own != nil && own.dev != d && own.dev.tier() == 0 && !at.isDown() && !own.isDown() && at.facesHosts() {
				if _, listed := learnedOn[own]; !listed {
					hostPorts = append(hostPorts, own)
				}
				claim(learnedOn, own, at)
			}
		}
	}
	// A port that has learned several hosts leads to a switch, or to a host that shares it with its BMC.
	sole := map[*port]*port{}
	for _, own := range hostPorts {
		if at := learnedOn[own]; at != nil {
			claim(sole, at, own)
		}
	}
	for _, own := range hostPorts {
		at := learnedOn[own]
		if at != nil && at.sees == nil && at.doubt == noDoubt && (own.sees == nil || own.sees == at) && (sole[at] == own || at.wanted() == own) {
			at.sees, at.learned = own, snapshot.ByMACTable
		}
	}
}

// facesHosts reports whether neither the plan nor a neighbour puts a switch behind the port.
func (p *port) facesHosts() bool {
	for _, far := range [...]*port{p.wanted(), p.sees} {
		if far != nil && far.dev.tier() > 0 {
			return false
		}
	}
	return p.facts == nil || !p.facts.NoCable
}

// pairBySerials joins two ports that hold the ends of one DAC or AOC. That shows where a cable is even while it is down.
func (f *fabric) pairBySerials() {
	holders := map[string][]*port{}
	for p := range f.eachPort {
		if p.peer == nil && p.facts != nil && p.facts.Optic != nil && len(p.facts.Optic.Serial) > 3 {
			id := p.facts.Optic.Serial
			holders[id] = append(holders[id], p)
		}
	}
	if len(holders) == 0 {
		return
	}
	// A third holder means a breakout, or a serial that is not unique.
	for p := range f.eachPort {
		if p.peer != nil && p.facts != nil && p.facts.Optic != nil {
			delete(holders, p.facts.Optic.Serial)
		}
	}
	fixed := func(p *port) bool { return p.facts.Optic.Media == snapshot.DAC || p.facts.Optic.Media == snapshot.AOC }
	free := func(p *port) bool { return p.sees == nil && p.doubt == noDoubt }
	for _, ends := range holders {
		if len(ends) != 2 {
			continue
		}
		if p, q := ends[0], ends[1]; p.dev != q.dev && (fixed(p) || fixed(q)) && free(p) && free(q) {
			p.sees, p.peer, p.learned = q, q, snapshot.BySerial
			q.sees, q.peer, q.learned = p, p, snapshot.BySerial
		}
	}
}
