package cabling

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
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

// legOf goes by the name printed on the metal, and else by the port's own. It takes rail0p2 and OSFP3P2 for legs too.
func legOf(p *fabric.Port) (cage string, leg int, ok bool) {
	for _, name := range [...]string{p.PanelLabel(), p.Name} {
		if cage, leg, ok := portname.Parent(name); ok {
			return cage, leg, true
		}
		if cage := portname.LikelyCage(name); cage != name {
			_, leg := cutNumber(name)
			return cage, leg, true
		}
	}
	return "", 0, false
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
		for _, p := range c.legs {
			byPort[p] = c
		}
		c.judgePlug()
	}
	return byPort
}

// judgePlug settles whether the cage holds one plug, or a twin-port module with a fibre in each port.
func (c *cage) judgePlug() {
	first := c.legs[0]
	_, _, named := portname.Leg(first.Name, first.Device.Platform())
	isSurelyCage := named || first.Detail().PanelLabel != "" || strings.HasPrefix(strings.ToUpper(c.name), "OSFP")
	ids, sharesID := map[string]bool{}, false
	for _, p := range c.legs {
		if id := p.PlugID(); id != "" {
			sharesID, ids[id] = sharesID || ids[id], true
		}
	}
	// p1p1 and p1p2 may as well be two sockets of a card, for the two legs of a plug that is at the far end.
	_, _, hasLegMark := portname.Parent(first.Name)
	if !isSurelyCage && !hasLegMark && c.endsInOneCage() {
		return
	}
	c.onePlug = sharesID || isSurelyCage && slices.ContainsFunc(c.legs, hasFixedPlugs)
	c.likelyOnePlug = c.onePlug || named && len(ids) == 0
}

// endsInOneCage reports whether the plan leads all the legs to one cage at their far ends.
func (c *cage) endsInOneCage() bool {
	farCages := map[[2]string]bool{}
	for _, p := range c.legs {
		if far := p.PlannedPeer(); far != nil {
			name, _, isLeg := legOf(far)
			if !isLeg {
				return false
			}
			farCages[[2]string{far.Device.Name, name}] = true
		}
	}
	return len(farCages) == 1
}

// hasFixedPlugs reports whether a port's cable is one piece with its modules, as copper and active optical cables are.
func hasFixedPlugs(p *fabric.Port) bool {
	isFixed := func(media snapshot.Media) bool { return media == snapshot.DAC || media == snapshot.AOC }
	if o := p.Optic(); o != nil && o.Media != "" {
		return isFixed(o.Media)
	}
	if p.PlannedPeer() == nil {
		return false
	}
	planned := strings.ToLower(p.Cable.Link.Media)
	return isFixed(fabric.MediaNamed(planned)) || strings.Contains(planned, "copper") || strings.Contains(planned, "铜")
}

// loosePlug is the end of a down cable at which its plug must be out, going by the other legs of a breakout, or nil.
// While one leg is up, the shared plug is in. When all are down, it is the one plug that they have in common.
func (all cages) loosePlug(c *fabric.Cable) (end *fabric.Port, shared *cage) {
	var seated []*fabric.Port
	for _, p := range [...]*fabric.Port{c.UpperEnd(), c.LowerEnd()} {
		own := all.of(p)
		if own == nil || !own.likelyOnePlug {
			continue
		}
		hasLink := func(leg *fabric.Port) bool { return leg.IsUp() || leg.Peer != nil && !leg.IsDown() }
		mayBeUp := func(leg *fabric.Port) bool { return leg.Cable == nil || leg.Cable.Status != report.Down }
		if slices.ContainsFunc(own.legs, hasLink) {
			seated = append(seated, p)
		} else if !slices.ContainsFunc(own.legs, mayBeUp) {
			return p, own
		}
	}
	if len(seated) == 1 {
		return c.Other(seated[0]), nil
	}
	return nil, nil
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
