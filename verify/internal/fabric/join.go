package fabric

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/parallel"
)

// Doubt says why a port's neighbours prove nothing yet.
type Doubt uint8

// The doubts that a port can have.
const (
	NoDoubt Doubt = iota
	// guests is several lasting strangers, as the virtual machines of a silent host are.
	guests
	// bonded is several lasting switch ports on a host's port, as each member of a bond may list.
	bonded
	// Settling is an old neighbour that may linger after a move.
	Settling
	// crowded is several lasting devices of the hall, as behind an unmanaged switch.
	crowded
	// disputed is a port of which two readings of one time say different things.
	disputed
	// Outvoted is a neighbour that is joined to another port by the word of both.
	Outvoted
	// Contested is a neighbour that tells another story, with nothing to decide between them.
	Contested
)

// lasts reports whether the doubt stays even where the far end sees this port.
func (d Doubt) lasts() bool { return d == Settling || d == crowded || d == disputed }

const (
	defaultTTLSeconds = 120
	// clockSlackSeconds allows for an agent that notices a link later than the LLDP daemon does.
	clockSlackSeconds = 5
)

// join decides what each port sees, and then what it is joined to.
func (f *Fabric) join(sightings []sighting) {
	f.keepWorseMeasurements()
	inDispute := f.forgetDisputedFacts()
	f.eachSighting(sightings, func(s *sighting) *Device { return s.dev }, func(s *sighting) { s.to = s.dev.farPort(s.n) })
	f.eachSighting(sightings, func(s *sighting) *Device { return s.at.Device }, (*sighting).weigh)
	crowds := map[*Port][]*sighting{}
	for i := range sightings {
		if s := &sightings[i]; s.inCrowd {
			crowds[s.at] = append(crowds[s.at], s)
		}
	}
	for p, crowd := range crowds {
		f.chooseAmong(p, crowd)
	}
	settleByFarEnds(crowds)
	f.seeByMACTables()
	f.forgetOverruled()
	f.pair()
	f.pairBySerials()
	f.forgetOlderSettings()
	for _, p := range inDispute {
		p.Doubt = disputed
	}
}

// eachSighting shares the sightings among the processors. A visit may change only the ports of the device that deviceOf
// gives for its sighting. One processor takes all the visits for that device, in order.
func (f *Fabric) eachSighting(sightings []sighting, deviceOf func(*sighting) *Device, visit func(*sighting)) {
	parallel.Ranges(len(f.Devices), func(from, to int) {
		for i := range sightings {
			if number := deviceOf(&sightings[i]).number; from <= number && number < to {
				visit(&sightings[i])
			}
		}
	})
}

// weigh takes an entry as what its port sees, unless it is left from an earlier link or is one of several.
func (s *sighting) weigh() {
	if s.outlived(s.at) || s.to.Facts != nil && s.to.Facts.NoCable {
		return
	}
	// A port that has a link, and names one that has none, has been moved, or one of the two readings is wrong.
	s.lingers = s.outlived(s.to)
	if s.lingers && (!s.at.IsUp() || isOfLaterTime(s.to.stateIn(), s.in)) {
		s.at.Outdated = s.at.Outdated || s.at.IsUp()
		return
	}
	if s.at.heardIn == nil || s.in.Time.After(s.at.heardIn.Time) {
		s.at.heardIn = s.in
	}
	switch {
	case s.predatesLink():
		s.at.Doubt = Settling
	case s.at.heard > 1 || s.lingers:
		s.inCrowd = true
	default:
		s.accept()
	}
}

func (s *sighting) accept() {
	s.at.Sees = s.to
	s.at.entry = s.n
	s.at.Learned = cmp.Or(s.n.Learned, snapshot.ByLLDP)
}

// outlived reports whether the entry outlived its link: this end of it is down, and has not been seen to come up since.
func (s *sighting) outlived(end *Port) bool {
	if !end.IsDown() {
		return false
	}
	downIn := end.stateIn()
	cameUp := s.at.IsUp() && isLater(s.at.stateIn(), downIn)
	return !cameUp && !isOfLaterTime(s.in, downIn)
}

func (s *sighting) ttl() int64 { return int64(cmp.Or(s.n.TTLSeconds, defaultTTLSeconds)) }

// predatesLink reports whether the entry may be left from before the link last came up.
// Once a TTL has passed, an entry that is still there has been renewed.
func (s *sighting) predatesLink() bool {
	changed := s.at.Detail().LastChangeSeconds
	return changed != nil && s.n.AgeSeconds != nil && *changed < s.ttl() && *s.n.AgeSeconds > *changed+clockSlackSeconds
}

// pair turns what ports see into links. Two ends that see each other outweigh a third whose entry may linger.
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
	var shaken []*Port
	for _, p := range oneSided {
		q := p.Sees
		switch {
		case p.Peer != nil:
		case q.Sees != nil && isLater(q.heardIn, p.heardIn):
			p.Doubt = Outvoted
		case q.Peer != nil:
			p.Doubt = Outvoted
			if p.shakes(q, q.Peer) {
				shaken = append(shaken, q, q.Peer)
			}
		case q.Doubt.lasts() && p.PlannedPeer() != q:
			p.Doubt = q.Doubt
		case q.Doubt == bonded && !slices.Contains(q.heardPorts(), p):
			p.Doubt = Outvoted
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
		farEndDisagrees := q.Sees != nil && !q.isOvertaken(p)
		hasRival := claimants[q] != p || claimed && rival != q
		if farEndDisagrees || hasRival {
			p.Doubt = Contested
			continue
		}
		p.Peer, q.Peer = q, p
		if q.Doubt == guests || q.Doubt == bonded {
			q.Doubt = NoDoubt
		}
	}
	for _, p := range shaken {
		p.Peer, p.Doubt = nil, Outvoted
	}
}

// isOvertaken reports whether what a port sees was outvoted, and can be put down to its age or to a wrong box.
func (p *Port) isOvertaken(other *Port) bool {
	isNewer := func(q *Port) bool { return q.heardIn != nil && isLater(q.heardIn, p.heardIn) }
	return p.Doubt == Outvoted && (isNewer(other) || isNewer(p.Sees) || p.Device.answersAsOther)
}

// shakes reports whether a third port, which sees a, leaves it in doubt that a and b are joined.
// A port of b's own device does not: a bond or a VLAN lists the neighbours of its members.
func (p *Port) shakes(a, b *Port) bool {
	if p.Device == b.Device && !p.IsUp() {
		return false
	}
	isNewest := p.heardIn.Time.Sub(a.heardIn.Time) > Tie && p.heardIn.Time.Sub(b.heardIn.Time) > Tie
	// A planned third port is itself unverified. On a spare one, nothing else would show the contradiction.
	isLiveSpare := p.IsUp() && p.PlannedPeer() == nil && p.Device != b.Device
	return isNewest || isLiveSpare
}
