package verify

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// inference says that a nameless box is a planned device, because most of its cables land where that one's should.
type inference struct {
	name, box  string
	cables, of int
	// goesBy is the planned device whose name the box announces, or nil.
	goesBy *device
}

// inferenceRounds is enough to reach across a three-tier fabric from any named device.
const inferenceRounds = 6

// infer names the anonymous devices that can be named. Where such a device was read, its readings are returned.
func (f *fabric) infer(sightings []sighting) map[*snapshot.Reading]*inference {
	var open []*sighting
	for i := range sightings {
		if s := &sightings[i]; (s.dev.anonymous || s.at.dev.anonymous) && !s.at.isDown() {
			open = append(open, s)
		}
	}
	if len(open) == 0 {
		return nil
	}
	claims := claimsOn(open, sightings)
	readings := map[*snapshot.Reading]*inference{}
	for range inferenceRounds {
		if !elect(collectVotes(open, claims), readings) {
			break
		}
	}
	for _, s := range open {
		if s.dev.sameAs != nil && !s.dev.isRead() {
			s.dev = s.dev.sameAs
		}
	}
	return readings
}

// claimsOn finds, for each port that sees only a nameless box, the named device that says it is that box.
func claimsOn(open []*sighting, sightings []sighting) map[*port]*device {
	asking := map[*device]bool{}
	for _, s := range open {
		if s.dev.anonymous && !s.dev.isRead() {
			asking[s.at.dev] = true
		}
	}
	claims := map[*port]*device{}
	for i := range sightings {
		if s := &sightings[i]; asking[s.dev] && !s.at.dev.anonymous && !s.at.isDown() {
			if p := s.dev.findPort(s.n); p != nil && p.heard == 1 {
				claim(claims, p, s.at.dev)
			}
		}
	}
	return claims
}

// ballot counts where one nameless box's cables land.
type ballot struct {
	box   *device
	total int
	votes map[*device]int
	// claimed holds the candidates that say themselves that they are joined there.
	claimed map[*device]bool
}

func collectVotes(open []*sighting, claims map[*port]*device) []*ballot {
	type landing struct {
		box *device
		on  *port
	}
	var ballots []*ballot
	byBox, counted := map[*device]*ballot{}, map[landing]bool{}
	for _, s := range open {
		var l landing
		switch near, far := s.at.dev.known(), s.dev.known(); {
		case near == s.at.dev && far == nil:
			l = landing{s.dev, s.at}
		case near != nil && far == nil:
			l = landing{s.dev, near.spelled(s.at.name)}
		case near == nil && far != nil:
			l = landing{s.at.dev, far.findPort(s.n)}
		}
		if l.on == nil || counted[l] {
			continue
		}
		counted[l] = true
		b := byBox[l.box]
		if b == nil {
			b = &ballot{box: l.box, votes: map[*device]int{}}
			byBox[l.box], ballots = b, append(ballots, b)
		}
		b.total++
		if claimant := claims[l.on]; claimant != nil && !l.box.isRead() {
			if b.votes[claimant]++; b.claimed == nil {
				b.claimed = map[*device]bool{}
			}
			b.claimed[claimant] = true
		} else if wanted := l.on.wanted(); wanted != nil {
			b.votes[wanted.dev]++
		}
	}
	return ballots
}

// known is the named device that this one is, or nil.
func (d *device) known() *device {
	if d.anonymous {
		return d.sameAs
	}
	return d
}

// winner needs two cables, because one that is merely where the plan wants it would prove itself.
func (b *ballot) winner() *device {
	for d, votes := range b.votes {
		unaccounted := !d.isRead() && d.announced == "" && d.inferred == nil
		if 2*votes > b.total && (b.claimed[d] || votes >= 2 && unaccounted) {
			return d
		}
	}
	return nil
}

func elect(ballots []*ballot, readings map[*snapshot.Reading]*inference) (progress bool) {
	winners := map[*device]*ballot{}
	for _, b := range ballots {
		if d := b.winner(); d != nil && b.claimed[d] {
			b.box.sameAs, progress = d, true
		} else if d != nil {
			claim(winners, d, b)
		}
	}
	for d, b := range winners {
		if b == nil {
			continue
		}
		b.box.sameAs, progress = d, true
		d.inferred = &inference{name: d.name, box: b.box.name, cables: b.votes[d], of: b.total, goesBy: b.box.goesBy}
		for _, r := range b.box.readings {
			readings[r] = d.inferred
		}
	}
	return progress
}
