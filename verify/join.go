package verify

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// doubt says why a port's neighbours prove nothing yet.
type doubt uint8

const (
	noDoubt doubt = iota
	// settling is an old neighbour that may linger after a move.
	settling
	// crowded is several lasting neighbours, none of them the planned one.
	crowded
	// outvoted is a neighbour that is joined to another port by the word of both.
	outvoted
	// contested is a neighbour that tells another story, with nothing to decide between them.
	contested
)

const (
	defaultTTLSeconds = 120
	// clockSlackSeconds allows for an agent that notices a link later than the LLDP daemon does.
	clockSlackSeconds = 5
)

// join decides what each port sees, and then what it is joined to.
func (f *fabric) join(sightings []sighting) {
	crowds := map[*port][]*sighting{}
	for i := range sightings {
		s := &sightings[i]
		s.to = s.dev.farPort(s.n)
		switch {
		case s.isStale() || s.to.facts != nil && s.to.facts.NoCable:
		case s.predatesLink():
			s.at.doubt = settling
		case s.at.heard > 1:
			crowds[s.at] = append(crowds[s.at], s)
		default:
			s.accept()
		}
	}
	for p, crowd := range crowds {
		p.doubt = noDoubt
		choose(p, crowd)
	}
	f.seeByMACTables()
	f.pair()
	f.pairBySerials()
}

func (s *sighting) accept() {
	s.at.sees, s.at.entry, s.at.learned = s.to, s.n, cmp.Or(s.n.Learned, snapshot.ByLLDP)
}

// isStale reports whether the entry outlived its link: either port is down, and was not read much earlier.
func (s *sighting) isStale() bool {
	heardAt := s.at.dev.neighborsAt
	downSince := func(p *port) bool { return p.isDown() && heardAt.Sub(p.dev.portsAt) <= tie }
	return downSince(s.at) || downSince(s.to)
}

func (s *sighting) ttl() int64 { return int64(cmp.Or(s.n.TTLSeconds, defaultTTLSeconds)) }

// predatesLink reports whether the entry may be left from before the link last came up.
// Once a TTL has passed, an entry that is still there has been renewed.
func (s *sighting) predatesLink() bool {
	changed := s.at.detail().LastChangeSeconds
	return changed != nil && s.n.AgeSeconds != nil && *changed < s.ttl() && *s.n.AgeSeconds > *changed+clockSlackSeconds
}

// choose picks among several neighbours of one port. Firmware and BMCs speak beside a host, and count for less.
func choose(p *port, crowd []*sighting) {
	weight := func(s *sighting) int {
		switch {
		case s.to == p:
			return -2 // NIC firmware is often heard by its own host
		case s.to != p.wanted() && s.dev.isBMC():
			return -1
		case s.dev.planned != nil && !s.to.vague:
			return 5
		case s.dev.planned != nil:
			return 4
		case s.dev.isRead() && s.dev != p.dev:
			return 3
		case !s.dev.anonymous:
			return 2
		}
		return 0
	}
	slices.SortStableFunc(crowd, func(a, b *sighting) int { return cmp.Or(weight(b)-weight(a), comparePorts(a.to, b.to)) })
	crowd = slices.CompactFunc(crowd, func(a, b *sighting) bool { return a.to == b.to })
	best, wanted := crowd[0], p.wanted()
	var rivals []*sighting
	for _, s := range crowd {
		if s.dev.planned != nil && s.to != p && (s == best || (s.dev != best.dev || !s.to.vague) && !s.dev.isBMC()) {
			rivals = append(rivals, s)
		}
	}
	if len(rivals) < 2 {
		// A nameless neighbour beside a stranger may be the planned one.
		if i := slices.IndexFunc(crowd, func(s *sighting) bool { return s.dev.anonymous }); i >= 0 && wanted != nil && best.dev.planned == nil {
			best = crowd[i]
		}
		best.accept()
		return
	}
	if slices.ContainsFunc(rivals, func(s *sighting) bool { return s.n.AgeSeconds == nil }) {
		p.doubt = settling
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
		p.doubt = settling
	default:
		p.doubt = crowded
	}
}

// eachPort yields every port of every device.
func (f *fabric) eachPort(yield func(*port) bool) {
	for _, d := range f.devices {
		for _, p := range d.ports {
			if !yield(p) {
				return
			}
		}
	}
}

// pair turns what ports see into links. Two ends that see each other outweigh any third.
func (f *fabric) pair() {
	var oneSided []*port
	for p := range f.eachPort {
		if q := p.sees; q != nil && q.sees == p {
			p.peer = q
		} else if q != nil {
			oneSided = append(oneSided, p)
		}
	}
	// An end that could not make out its peer is told by the peer.
	for _, p := range oneSided {
		q := p.sees
		if r := q.sees; r != nil && q.peer == nil && p.peer == nil && (r.dev.anonymous && !r.dev.isRead() || r.vague && r.dev == p.dev) {
			q.sees, q.peer, p.peer = p, p, q
		}
	}
	claimants := map[*port]*port{}
	for _, p := range oneSided {
		q := p.sees
		switch {
		case p.peer != nil:
		case q.sees != nil && q.dev.neighborsAt.Sub(p.dev.neighborsAt) > tie:
			p.doubt = outvoted
		case q.peer != nil:
			p.doubt = outvoted
		case q.doubt == settling && p.wanted() != q:
			p.doubt = settling
		default:
			claim(claimants, q, p)
		}
	}
	for _, p := range oneSided {
		if p.peer != nil || p.doubt != noDoubt {
			continue
		}
		q := p.sees
		rival, claimed := claimants[p]
		if claimants[q] != p || q.sees != nil && q.doubt != outvoted || claimed && rival != q {
			p.doubt = contested
			continue
		}
		p.peer, q.peer = q, p
	}
}
