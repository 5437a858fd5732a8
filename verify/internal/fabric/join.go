package fabric

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// Doubt says why a port's neighbours prove nothing yet.
type Doubt uint8

// The doubts that a port can have.
const (
	NoDoubt Doubt = iota
	// Settling is an old neighbour that may linger after a move.
	Settling
	// crowded is several lasting neighbours, none of them the planned one.
	crowded
	// Outvoted is a neighbour that is joined to another port by the word of both.
	Outvoted
	// Contested is a neighbour that tells another story, with nothing to decide between them.
	Contested
)

const (
	defaultTTLSeconds = 120
	// clockSlackSeconds allows for an agent that notices a link later than the LLDP daemon does.
	clockSlackSeconds = 5
)

// join decides what each port sees, and then what it is joined to.
func (f *Fabric) join(sightings []sighting) {
	crowds := map[*Port][]*sighting{}
	for i := range sightings {
		s := &sightings[i]
		s.to = s.dev.farPort(s.n)
		switch {
		case s.isStale() || s.to.Facts != nil && s.to.Facts.NoCable:
		case s.predatesLink():
			s.at.Doubt = Settling
		case s.at.heard > 1:
			crowds[s.at] = append(crowds[s.at], s)
		default:
			s.accept()
		}
	}
	for p, crowd := range crowds {
		p.Doubt = NoDoubt
		choose(p, crowd)
	}
	f.seeByMACTables()
	f.pair()
	f.pairBySerials()
}

func (s *sighting) accept() {
	s.at.Sees = s.to
	s.at.entry = s.n
	s.at.Learned = cmp.Or(s.n.Learned, snapshot.ByLLDP)
}

// isStale reports whether the entry outlived its link: either port is down, and was not read much earlier.
func (s *sighting) isStale() bool {
	heardAt := s.at.Device.NeighborsAt
	downSince := func(p *Port) bool { return p.IsDown() && heardAt.Sub(p.Device.PortsAt) <= Tie }
	return downSince(s.at) || downSince(s.to)
}

func (s *sighting) ttl() int64 { return int64(cmp.Or(s.n.TTLSeconds, defaultTTLSeconds)) }

// predatesLink reports whether the entry may be left from before the link last came up.
// Once a TTL has passed, an entry that is still there has been renewed.
func (s *sighting) predatesLink() bool {
	changed := s.at.Detail().LastChangeSeconds
	return changed != nil && s.n.AgeSeconds != nil && *changed < s.ttl() && *s.n.AgeSeconds > *changed+clockSlackSeconds
}

// choose picks among several neighbours of one port. Firmware and BMCs speak beside a host, and count for less.
func choose(p *Port, crowd []*sighting) {
	weight := func(s *sighting) int {
		switch {
		case s.to == p:
			return -2 // NIC firmware is often heard by its own host
		case s.to != p.PlannedPeer() && s.dev.isBMC():
			return -1
		case s.dev.Planned != nil && !s.to.Vague:
			return 5
		case s.dev.Planned != nil:
			return 4
		case s.dev.IsRead() && s.dev != p.Device:
			return 3
		case !s.dev.Anonymous:
			return 2
		}
		return 0
	}
	slices.SortStableFunc(crowd, func(a, b *sighting) int { return cmp.Or(weight(b)-weight(a), ComparePorts(a.to, b.to)) })
	crowd = slices.CompactFunc(crowd, func(a, b *sighting) bool { return a.to == b.to })
	best, wanted := crowd[0], p.PlannedPeer()
	var rivals []*sighting
	for _, s := range crowd {
		if s.dev.Planned == nil || s.to == p {
			continue
		}
		repeatsBest := s.dev == best.dev && s.to.Vague
		if s == best || !repeatsBest && !s.dev.isBMC() {
			rivals = append(rivals, s)
		}
	}
	if len(rivals) < 2 {
		// A nameless neighbour beside a stranger may be the planned one.
		nameless := slices.IndexFunc(crowd, func(s *sighting) bool { return s.dev.Anonymous })
		if nameless >= 0 && wanted != nil && best.dev.Planned == nil {
			best = crowd[nameless]
		}
		best.accept()
		return
	}
	if slices.ContainsFunc(rivals, func(s *sighting) bool { return s.n.AgeSeconds == nil }) {
		p.Doubt = Settling
		return
	}
	slices.SortStableFunc(rivals, func(a, b *sighting) int { return cmp.Compare(*a.n.AgeSeconds, *b.n.AgeSeconds) })
	youngest := rivals[0]
	planned := slices.IndexFunc(rivals, func(s *sighting) bool { return s.to == wanted })
	switch age := *youngest.n.AgeSeconds; {
	case age < youngest.ttl() && *rivals[1].n.AgeSeconds > age+clockSlackSeconds:
		youngest.accept()
	case planned >= 0:
		rivals[planned].accept()
	case age < youngest.ttl():
		p.Doubt = Settling
	default:
		p.Doubt = crowded
	}
}

// pair turns what ports see into links. Two ends that see each other outweigh any third.
func (f *Fabric) pair() {
	var oneSided []*Port
	for p := range f.EachPort {
		if q := p.Sees; q != nil && q.Sees == p {
			p.Peer = q
		} else if q != nil {
			oneSided = append(oneSided, p)
		}
	}
	// An end that could not make out its peer is told by the peer.
	for _, p := range oneSided {
		q := p.Sees
		r := q.Sees
		if r == nil || q.Peer != nil || p.Peer != nil {
			continue
		}
		unknownDevice := r.Device.Anonymous && !r.Device.IsRead()
		unknownPort := r.Vague && r.Device == p.Device
		if unknownDevice || unknownPort {
			q.Sees, q.Peer, p.Peer = p, p, q
		}
	}
	claimants := map[*Port]*Port{}
	for _, p := range oneSided {
		q := p.Sees
		switch {
		case p.Peer != nil:
		case q.Sees != nil && q.Device.NeighborsAt.Sub(p.Device.NeighborsAt) > Tie:
			p.Doubt = Outvoted
		case q.Peer != nil:
			p.Doubt = Outvoted
		case q.Doubt == Settling && p.PlannedPeer() != q:
			p.Doubt = Settling
		default:
			Claim(claimants, q, p)
		}
	}
	for _, p := range oneSided {
		if p.Peer != nil || p.Doubt != NoDoubt {
			continue
		}
		q := p.Sees
		rival, claimed := claimants[p]
		farEndDisagrees := q.Sees != nil && q.Doubt != Outvoted
		hasRival := claimants[q] != p || claimed && rival != q
		if farEndDisagrees || hasRival {
			p.Doubt = Contested
			continue
		}
		p.Peer, q.Peer = q, p
	}
}
