package traffic

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
)

// openNIC is a NIC that still has to show that it can send, or receive.
type openNIC struct {
	*routes.NIC
	sends, receives bool
}

func (p *planner) openNICs() []openNIC {
	var open []openNIC
	for _, nic := range p.net.NICs {
		o := openNIC{nic, p.wants(nic.Out), p.wants(nic.Out.Reverse)}
		if p.isUsable(nic) && (o.sends || o.receives) {
			open = append(open, o)
		}
	}
	return open
}

// planNICs tests the untested NICs of each leaf among themselves, and the others against NICs that are known to be fast.
func (p *planner) planNICs(open []openNIC, inFourRounds bool) {
	var single []openNIC
	untested := make([][]*routes.NIC, len(p.net.Switches))
	for _, nic := range open {
		if nic.sends && nic.receives && !p.isDoubted(nic.NIC) {
			untested[nic.Leaf.ID] = append(untested[nic.Leaf.ID], nic.NIC)
		} else {
			single = append(single, nic)
		}
	}
	for _, ring := range p.ringsOf(untested) {
		single = append(single, p.planRing(ring, inFourRounds)...)
	}
	for _, nic := range single {
		if nic.sends {
			p.planSingle(nic.NIC, func(other *routes.NIC) (flow, bool) { return p.flowBetween(nic.NIC, other) })
		}
		if nic.receives {
			p.planSingle(nic.NIC, func(other *routes.NIC) (flow, bool) { return p.flowBetween(other, nic.NIC) })
		}
	}
}

func (p *planner) isDoubted(nic *routes.NIC) bool {
	return p.doubted[nic.Out.ID] || p.doubted[nic.Out.Reverse.ID]
}

func (p *planner) isProved(nic *routes.NIC) bool {
	return p.rate.cleared[nic.Out.ID] && p.rate.cleared[nic.Out.Reverse.ID]
}

func spansHosts(nics []*routes.NIC) bool {
	return slices.ContainsFunc(nics, func(nic *routes.NIC) bool { return nic.Port.Device != nics[0].Port.Device })
}

// ringsOf gives a ring to each leaf. The NICs that have no other host on their leaf are tested across the spines:
// among themselves if they can be, else in the ring of another leaf.
func (p *planner) ringsOf(untested [][]*routes.NIC) [][]*routes.NIC {
	var (
		rings   [][]*routes.NIC
		islands []int
	)
	lone := map[int][]*routes.NIC{}
	for _, nics := range untested {
		switch {
		case len(nics) == 0:
		case spansHosts(p.usable[nics[0].Leaf.ID]):
			rings = append(rings, nics)
		default:
			island := nics[0].Leaf.Island
			islands, lone[island] = appendNew(islands, island), append(lone[island], nics...)
		}
	}
	for _, island := range islands {
		i := slices.IndexFunc(rings, func(ring []*routes.NIC) bool { return ring[0].Leaf.Island == island })
		if i < 0 || spansHosts(lone[island]) {
			rings = append(rings, lone[island])
		} else {
			rings[i] = append(rings[i], lone[island]...)
		}
	}
	return rings
}

// planRing has each NIC send to the next and to the one before it, so that a slow NIC shows against two partners.
// That takes four rounds. It returns the NICs that found no partner.
func (p *planner) planRing(ring []*routes.NIC, inFourRounds bool) (left []openNIC) {
	ring = byRail(ring)
	// Where the ports of a card are on two leaves, one sends while the other receives.
	shift := max(slices.Index(p.ports[cardOf(ring[0].Port)], ring[0]), 0)
	links := len(ring)
	if links == 2 {
		links = 1
	}
	tested := map[*routes.NIC]bool{}
	for direction := range 2 {
		// First every other link, and then those between them, so that they pack into two rounds.
		for parity := range 2 {
			for i := parity; i < links; i += 2 {
				pair := [2]*routes.NIC{ring[i], ring[(i+1)%len(ring)]}
				f, ok := p.flowBetween(pair[direction], pair[1-direction])
				if !ok {
					continue
				}
				round := 2*direction + (parity+shift)%2
				if !inFourRounds || !p.fits(f, round, true) {
					round = p.firstFree(f)
				}
				p.place(f, round)
				tested[pair[0]], tested[pair[1]] = true, true
			}
		}
	}
	for _, nic := range ring {
		if !tested[nic] {
			left = append(left, openNIC{nic, true, true})
		}
	}
	return left
}

// byRail lists the first NIC of every host, then the second of every host, and so on. Neighbours are then of two hosts.
func byRail(nics []*routes.NIC) []*routes.NIC {
	count, place := map[*fabric.Device]int{}, make(map[*routes.NIC]int, len(nics))
	for _, nic := range nics {
		place[nic] = count[nic.Port.Device]
		count[nic.Port.Device]++
	}
	return slices.SortedFunc(slices.Values(nics), func(a, b *routes.NIC) int { return cmp.Or(place[a]-place[b], a.ID-b.ID) })
}

// planSingle tests a NIC against one that is known to be fast, or else against two others. Its own leaf comes first.
func (p *planner) planSingle(nic *routes.NIC, flowWith func(*routes.NIC) (flow, bool)) {
	everywhere := p.net.NICs
	for _, choice := range []struct {
		among  []*routes.NIC
		proved bool
	}{{p.usable[nic.Leaf.ID], true}, {everywhere, true}, {p.usable[nic.Leaf.ID], false}, {everywhere, false}} {
		placed := 0
		for i := range choice.among {
			other := choice.among[(p.turn[nic.Leaf.ID]+i)%len(choice.among)]
			if choice.proved && !p.isProved(other) || !p.isUsable(other) {
				continue
			}
			f, ok := flowWith(other)
			if !ok {
				continue
			}
			p.place(f, p.firstFree(f))
			placed++
			if choice.proved || placed == 2 {
				break
			}
		}
		if placed > 0 {
			p.turn[nic.Leaf.ID] += placed
			return
		}
	}
}

// planLoad has every NIC send to the one half-way across its fabric, all in one round.
func (p *planner) planLoad() {
	var islands [][]*routes.NIC
	index := map[int]int{}
	for _, s := range p.net.Switches {
		for _, nic := range s.NICs {
			if inScope(nic.Out) && !nic.Down {
				islands = appendAt(islands, numberOf(index, s.Island), nic)
			}
		}
	}
	crossings := map[*routes.Hop]int{}
	for _, from := range islands {
		for i, to := range receiversFor(from) {
			if from[i].Port.Device == to.Port.Device {
				continue
			}
			f := flow{from[i], to, p.net.Route(from[i], to)}
			p.place(f, 0)
			countUnknown(crossings, f.route)
		}
	}
	p.exposeAll(crossings)
}

// receiversFor pairs each NIC with one of another host and, as far as there are any, of another leaf.
func receiversFor(from []*routes.NIC) []*routes.NIC {
	half := len(from) / 2
	to := slices.Concat(from[half:], from[:half])
	flaw := func(a, z *routes.NIC) int {
		switch {
		case a.Port.Device == z.Port.Device:
			return 3
		case a.Leaf == z.Leaf:
			return 1
		}
		return 0
	}
	const mostTries = 256
	for i := range from {
		for try := 1; try < min(len(from), mostTries) && flaw(from[i], to[i]) > 0; try++ {
			j := (i + try) % len(from)
			if flaw(from[i], to[j])+flaw(from[j], to[i]) < flaw(from[i], to[i])+flaw(from[j], to[j]) {
				to[i], to[j] = to[j], to[i]
			}
		}
	}
	return to
}
