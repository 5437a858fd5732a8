package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// seeByMACTables places a silent host's port where one host-facing switch port has learned its MAC.
func (f *Fabric) seeByMACTables() {
	learnedOn := map[*Port]*Port{}
	learnedIn := map[*Port]*snapshot.Reading{}
	var hostPorts []*Port
	for _, d := range f.Devices {
		for n, in := range d.eachNeighbor {
			if n.Learned != snapshot.ByMACTable {
				continue
			}
			at, own := d.localPort(n.LocalPort), f.portWithID(n.PortID).port
			if own == nil || own.Device == d || own.Device.Tier() > 0 || f.leavesOut(at, in) {
				continue
			}
			if !at.IsDown() && !own.IsDown() && at.facesHosts() {
				if _, listed := learnedOn[own]; !listed {
					hostPorts = append(hostPorts, own)
				}
				Claim(learnedOn, own, at)
				learnedIn[own] = in
			}
		}
	}
	// A port that has learned several hosts leads to a switch. A BMC may share its host's port.
	sole := map[*Port]*Port{}
	for _, own := range hostPorts {
		if at := learnedOn[own]; at != nil && !own.sharesWithHost(at) {
			Claim(sole, at, own)
		}
	}
	for _, own := range hostPorts {
		at, in := learnedOn[own], learnedIn[own]
		if at == nil || at.Doubt != NoDoubt && at.Doubt != guests {
			continue
		}
		// A neighbour's own word beats a MAC table, unless it is of an earlier time.
		isOpen := func(p *Port) bool { return p.Sees == nil || isOfLaterTime(in, p.heardIn) }
		hostAgrees := isOpen(own) || own.Sees == at
		if isOpen(at) && hostAgrees && sole[at] == own {
			at.Sees, at.entry, at.Doubt = own, nil, NoDoubt
			at.Learned, at.heardIn = snapshot.ByMACTable, in
		}
	}
}

// sharesWithHost reports whether this is a management port whose MAC was learned where a host's data port is planned.
func (p *Port) sharesWithHost(at *Port) bool {
	manages := func(q *Port) bool { return q.IsManagement() || q.Device.isBMC() }
	return manages(p) && at.PlannedPeer() != nil && !manages(at.PlannedPeer())
}

// facesHosts reports whether neither the plan nor a neighbour puts a switch behind the port.
func (p *Port) facesHosts() bool {
	for _, far := range [...]*Port{p.PlannedPeer(), p.Sees} {
		if far != nil && far.Device.Tier() > 0 {
			return false
		}
	}
	return p.Facts == nil || !p.Facts.NoCable
}

// pairBySerials joins two ports that hold the ends of one DAC or AOC. That shows where a cable is even while it is down.
func (f *Fabric) pairBySerials() {
	holders := map[string][]*Port{}
	for p := range f.EachPort {
		if p.Peer == nil && p.Facts != nil && p.Facts.Optic != nil && len(p.Facts.Optic.Serial) > 3 {
			id := p.Facts.Optic.Serial
			holders[id] = append(holders[id], p)
		}
	}
	if len(holders) == 0 {
		return
	}
	// A third holder means a breakout, or a serial that is not unique.
	for p := range f.EachPort {
		if p.Peer != nil && p.Facts != nil && p.Facts.Optic != nil {
			delete(holders, p.Facts.Optic.Serial)
		}
	}
	fixed := func(p *Port) bool { return p.Facts.Optic.Media == snapshot.DAC || p.Facts.Optic.Media == snapshot.AOC }
	free := func(p *Port) bool {
		sources := p.Device.portSources
		return p.Sees == nil && p.Doubt == NoDoubt && !f.leavesOut(p, sources[len(sources)-1].reading)
	}
	for _, ends := range holders {
		if len(ends) != 2 {
			continue
		}
		p, q := ends[0], ends[1]
		isOneCable := p.Device != q.Device && (fixed(p) || fixed(q))
		if isOneCable && free(p) && free(q) {
			p.Sees, p.Peer, p.Learned = q, q, snapshot.BySerial
			q.Sees, q.Peer, q.Learned = p, p, snapshot.BySerial
		}
	}
}
