package cabling

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// mostLegs is how many ports one cage can be split into. More ports under one number are a line card's.
const mostLegs = 8

// cage is a socket that is split into several ports.
type cage struct {
	name string
	legs []*fabric.Port
	// onePlug is set where the plan says that the legs are one cable's, and likelyOnePlug where only their names suggest it.
	onePlug, likelyOnePlug bool
}

// cages finds the cage of a port. It looks at a device when it is first asked about it.
type cages map[*fabric.Device]map[*fabric.Port]*cage

// of is nil for a port that has its socket to itself.
func (all cages) of(p *fabric.Port) *cage {
	if p == nil {
		return nil
	}
	if _, _, ok := legOf(p); !ok {
		return nil
	}
	own, known := all[p.Device]
	if !known {
		own = cagesOf(p.Device)
		all[p.Device] = own
	}
	return own[p]
}

func legOf(p *fabric.Port) (cage string, leg int, ok bool) {
	return portname.Parent(cmp.Or(p.Detail().PanelLabel, p.Name))
}

func cagesOf(d *fabric.Device) map[*fabric.Port]*cage {
	byName, byPort := map[string]*cage{}, map[*fabric.Port]*cage{}
	for _, p := range d.Ports {
		if name, _, ok := legOf(p); ok && (p.PlannedPeer() != nil || p.Peer != nil) {
			key := portname.Key(name)
			if byName[key] == nil {
				byName[key] = &cage{name: name}
			}
			byName[key].legs = append(byName[key].legs, p)
		}
	}
	for _, c := range byName {
		if len(c.legs) < 2 || len(c.legs) > mostLegs {
			continue
		}
		ids := map[string]bool{}
		for _, p := range c.legs {
			byPort[p] = c
			if p.PlannedPeer() != nil {
				if id := cmp.Or(p.Cable.Link.Cable, p.Cable.Link.Label); id != "" {
					c.onePlug, ids[id] = c.onePlug || ids[id], true
				}
			}
		}
		// Legs with a label each are separate fibres in a twin-port module.
		_, _, named := portname.Leg(c.legs[0].Name, d.Platform())
		c.likelyOnePlug = c.onePlug || named && len(ids) == 0
	}
	return byPort
}

// wholePlug reports whether a move is part of taking a breakout's shared plug, with all its legs, to another cage.
func (all cages) wholePlug(s step) bool {
	from, to := all.of(s.from), all.of(s.to)
	if from == nil || to == nil || from == to {
		return false
	}
	if !from.likelyOnePlug && !to.likelyOnePlug {
		return false
	}
	for _, p := range from.legs {
		if p.Peer == nil {
			continue
		}
		target := p.Peer.PlannedPeer()
		if all.of(target) != to {
			return false
		}
		_, own, _ := legOf(p)
		if _, other, _ := legOf(target); own != other {
			return false
		}
	}
	for _, p := range to.legs {
		if p.Peer != nil && p.Peer == p.PlannedPeer() {
			return false
		}
	}
	return true
}

// splitsPlug reports whether a step would handle one leg of what surely, or likely, is one plug.
func (all cages) splitsPlug(s step) (surely, likely bool) {
	if s.from == nil {
		return false, false // the leg is there already, and it is its far end that gets plugged in
	}
	for _, c := range [...]*cage{all.of(s.from), all.of(s.to)} {
		if c != nil {
			surely, likely = surely || c.onePlug, likely || c.likelyOnePlug
		}
	}
	if likely && all.wholePlug(s) {
		return false, false
	}
	return surely, likely
}
