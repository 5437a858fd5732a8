package fabric

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// chooseAmong decides what a port with several entries sees. Readings of one time each have their say, and must agree.
func (f *Fabric) chooseAmong(p *Port, crowd []*sighting) {
	if p.Device.crowds == nil {
		p.Device.crowds = map[*Port][]*Port{}
	}
	slices.SortStableFunc(crowd, func(a, b *sighting) int {
		return cmp.Or(f.weight(b)-f.weight(a), ComparePorts(a.to, b.to))
	})
	var readings []*snapshot.Reading
	lists := map[*snapshot.Reading][]*sighting{}
	for _, s := range crowd {
		p.Device.crowds[p] = append(p.Device.crowds[p], s.to)
		if lists[s.in] == nil {
			readings = append(readings, s.in)
		}
		lists[s.in] = append(lists[s.in], s)
	}
	var best *sighting
	p.Doubt = NoDoubt
	for _, r := range readings {
		s, doubt := f.choose(p, lists[r])
		switch {
		case s == nil:
			p.Doubt = max(p.Doubt, doubt)
		case best == nil:
			best = s
		case !s.mayRepeat(best):
			p.Doubt = disputed
		}
	}
	if p.Doubt == NoDoubt {
		best.accept()
	}
}

// mayRepeat reports whether an entry could be of the same neighbour as a clearer one.
func (s *sighting) mayRepeat(clearer *sighting) bool {
	return s.to == clearer.to || s.to == s.at || s.dev.mayBeAny() || s.dev == clearer.dev && s.to.Vague
}

// weight says how likely an entry is of the box at the cable's other end. Firmware, BMCs and guests speak beside a host.
func (f *Fabric) weight(s *sighting) int {
	switch {
	case s.to == s.at:
		return -2 // NIC firmware is often heard by its own host
	case s.to != s.at.PlannedPeer() && s.dev.isBMC():
		return -1
	case f.isOfHall(s.dev) && !s.to.Vague:
		return 5
	case f.isOfHall(s.dev):
		return 4
	case s.dev.IsRead() && s.dev != s.at.Device:
		return 3
	case !s.dev.Anonymous:
		return 2
	}
	return 0
}

// isOfHall reports whether a device is in the plan or, with no plan, was read.
func (f *Fabric) isOfHall(d *Device) bool { return d.Planned != nil || f.Plan == nil && d.IsRead() }

// choose picks one of the entries that a reading lists on a port, which come in order of weight, or says why it cannot.
func (f *Fabric) choose(p *Port, list []*sighting) (*sighting, Doubt) {
	list = slices.DeleteFunc(list, func(s *sighting) bool { return s.lingers })
	if len(list) == 0 {
		return nil, Settling
	}
	list = slices.CompactFunc(list, func(a, b *sighting) bool { return a.to == b.to })
	best := list[0]
	// Rivals are the devices of the hall that it hears or, failing those, the strangers.
	rivals := slices.DeleteFunc(slices.Clone(list), func(s *sighting) bool {
		speaksBeside := s.mayRepeat(best) || s.dev.isBMC()
		countsLess := !f.isOfHall(s.dev) && f.weight(s) < f.weight(best)
		return s != best && (speaksBeside || countsLess)
	})
	if f.isOfHall(best.dev) {
		return chooseOfHall(p, list, rivals)
	}
	// A nameless neighbour beside a stranger may be the planned one.
	nameless := slices.IndexFunc(list, func(s *sighting) bool { return s.dev.Anonymous })
	switch isSpare := f.Plan != nil && p.PlannedPeer() == nil; {
	case nameless >= 0 && p.PlannedPeer() != nil:
		return list[nameless], NoDoubt
	case len(rivals) > 1 && !isSpare:
		return nil, guests
	}
	return best, NoDoubt
}

// chooseOfHall takes the device that has clearly just come. That the planned one is among several proves nothing.
func chooseOfHall(p *Port, list, rivals []*sighting) (*sighting, Doubt) {
	if len(rivals) == 1 {
		hasJustCome := func(s *sighting) bool { return s.isYoung() && !s.dev.isBMC() && s.dev != list[0].dev }
		if list[0].n.AgeSeconds != nil && !list[0].isYoung() && slices.ContainsFunc(list, hasJustCome) {
			return nil, Settling
		}
		return rivals[0], NoDoubt
	}
	if slices.ContainsFunc(rivals, func(s *sighting) bool { return s.n.AgeSeconds == nil }) {
		return nil, Settling
	}
	slices.SortStableFunc(rivals, func(a, b *sighting) int { return cmp.Compare(*a.n.AgeSeconds, *b.n.AgeSeconds) })
	switch youngest := rivals[0]; {
	case youngest.isYoung() && *rivals[1].n.AgeSeconds > *youngest.n.AgeSeconds+clockSlackSeconds:
		return youngest, NoDoubt
	case youngest.isYoung():
		return nil, Settling
	case p.Device.Role == plan.Host:
		return nil, bonded
	}
	return nil, crowded
}

// settleByFarEnds decides between a port's entries where one of the ports that they name hears it, and the others
// each hear another.
func settleByFarEnds(crowds map[*Port][]*sighting) {
	var settled []*sighting
	for p, crowd := range crowds {
		if p.Doubt != Settling {
			continue
		}
		open := slices.DeleteFunc(slices.Clone(crowd), func(s *sighting) bool {
			hearsAnother := s.to.Sees != nil && s.to.Sees.Device.Planned != nil && !s.to.Sees.Vague && s.to.Sees != p
			return s.lingers || hearsAnother && !isOfLaterTime(s.in, s.to.heardIn)
		})
		if len(open) == 1 && open[0].to.Sees == p {
			settled = append(settled, open[0])
		}
	}
	for _, s := range settled {
		s.at.Doubt = NoDoubt
		s.accept()
	}
}

// isYoung reports whether the entry was made within its TTL, so that the one before it may linger.
func (s *sighting) isYoung() bool { return s.n.AgeSeconds != nil && *s.n.AgeSeconds < s.ttl() }

// heardPorts lists the ports that a port's entries name.
func (p *Port) heardPorts() []*Port {
	if crowd := p.Device.crowds[p]; crowd != nil || p.Sees == nil {
		return crowd
	}
	return []*Port{p.Sees}
}
