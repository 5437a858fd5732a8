package fabric

import (
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
)

// Inference says that a nameless box is a planned device, because most of its cables land where that one's should.
type Inference struct {
	name, Box  string
	Cables, Of int
	// GoesBy is the planned device whose name the box announces, or nil.
	GoesBy *Device
	// hasRival is set when the box could as well be another planned device of its role, put in this one's place.
	hasRival bool
}

// inferenceRounds is enough to reach across a three-tier fabric from any named device.
const inferenceRounds = 6

// infer names the anonymous devices that can be named. Where such a device was read, its readings are returned.
func (f *Fabric) infer(sightings []sighting) map[*snapshot.Reading]*Inference {
	var open []*sighting
	for i := range sightings {
		if s := &sightings[i]; (s.dev.Anonymous || s.at.Device.Anonymous) && !s.at.IsDown() {
			open = append(open, s)
		}
	}
	if len(open) == 0 {
		return nil
	}
	claims := claimsOn(open, sightings)
	readings := map[*snapshot.Reading]*Inference{}
	for range inferenceRounds {
		if !elect(collectVotes(open, claims), readings) {
			break
		}
	}
	for _, s := range open {
		if s.dev.SameAs != nil && !s.dev.IsRead() {
			s.dev = s.dev.SameAs
		}
	}
	return readings
}

// claimsOn finds, for each port that sees only a nameless box, the named device that says it is that box.
func claimsOn(open []*sighting, sightings []sighting) map[*Port]*Device {
	asking := map[*Device]bool{}
	for _, s := range open {
		if s.dev.Anonymous && !s.dev.IsRead() {
			asking[s.at.Device] = true
		}
	}
	claims := map[*Port]*Device{}
	for i := range sightings {
		if s := &sightings[i]; asking[s.dev] && !s.at.Device.Anonymous && !s.at.IsDown() {
			if p := s.dev.findPort(s.n); p != nil && p.heard == 1 && s.dev.NeighborsAt.Sub(s.in.Time).Abs() <= oneTime {
				Claim(claims, p, s.at.Device)
			}
		}
	}
	return claims
}

// ballot counts where one nameless box's cables land.
type ballot struct {
	box   *Device
	total int
	votes map[*Device]int
	// claimed holds the candidates that say themselves that they are joined there.
	claimed map[*Device]bool
}

func collectVotes(open []*sighting, claims map[*Port]*Device) []*ballot {
	type landing struct {
		box *Device
		on  *Port
	}
	var ballots []*ballot
	byBox, counted := map[*Device]*ballot{}, map[landing]bool{}
	for _, s := range open {
		var l landing
		switch near, far := s.at.Device.known(), s.dev.known(); {
		case near == s.at.Device && far == nil:
			l = landing{s.dev, s.at}
		case near != nil && far == nil:
			l = landing{s.dev, near.spelled(s.at.Name)}
		case near == nil && far != nil:
			l = landing{s.at.Device, far.findPort(s.n)}
		}
		if l.on == nil || counted[l] {
			continue
		}
		counted[l] = true
		b := byBox[l.box]
		if b == nil {
			b = &ballot{box: l.box, votes: map[*Device]int{}}
			byBox[l.box] = b
			ballots = append(ballots, b)
		}
		b.total++
		if claimant := claims[l.on]; claimant != nil && !l.box.IsRead() {
			b.votes[claimant]++
			if b.claimed == nil {
				b.claimed = map[*Device]bool{}
			}
			b.claimed[claimant] = true
		} else if wanted := l.on.PlannedPeer(); wanted != nil {
			b.votes[wanted.Device]++
		}
	}
	return ballots
}

// known is the named device that this one is, or nil.
func (d *Device) known() *Device {
	if d.Anonymous {
		return d.SameAs
	}
	return d
}

// winner needs two cables, because one that is merely where the plan wants it would prove itself.
func (b *ballot) winner() *Device {
	for d, votes := range b.votes {
		unaccounted := !d.IsRead() && d.announced == "" && d.Inferred == nil
		byPlace := votes >= 2 && unaccounted && !b.box.mayBeStranger
		if tally.MoreThanHalf.Reached(votes, b.total) && (b.claimed[d] || byPlace) {
			return d
		}
	}
	return nil
}

func elect(ballots []*ballot, readings map[*snapshot.Reading]*Inference) (progress bool) {
	winners := map[*Device]*ballot{}
	for _, b := range ballots {
		if d := b.winner(); d != nil && b.claimed[d] {
			b.box.SameAs, progress = d, true
		} else if d != nil {
			Claim(winners, d, b)
		}
	}
	for d, b := range winners {
		if b == nil {
			continue
		}
		b.box.SameAs, progress = d, true
		d.Inferred = &Inference{name: d.Name, Box: b.box.Name, Cables: b.votes[d], Of: b.total, GoesBy: b.box.goesBy}
		for _, r := range b.box.Readings {
			readings[r] = d.Inferred
		}
	}
	return progress
}

// findRivals marks the inferences that would be the same with two boxes in each other's place. Bring-up lets them
// stand, since nothing has a name yet.
func (f *Fabric) findRivals() {
	isInferred := func(d *Device) bool { return d.Inferred != nil }
	if f.Options.BringUp || !slices.ContainsFunc(f.Devices, isInferred) {
		return
	}
	unnamed := map[plan.Role]int{}
	for _, d := range f.Devices {
		isSeen := d.IsRead() || slices.ContainsFunc(d.Ports, func(p *Port) bool { return p.Peer != nil })
		if d.Planned != nil && (isInferred(d) || !isSeen && d.announced == "") {
			unnamed[d.Role]++
		}
	}
	for _, d := range f.Devices {
		if isInferred(d) {
			d.Inferred.hasRival = unnamed[d.Role] > 1
		}
	}
}

// unprovedEnd is an end of a cable whose device is known only by its place, and could be another, or nil.
// An unmanaged InfiniBand switch has no name or settings, so any one will do in the place of any other.
func (c *Cable) unprovedEnd() *Port {
	isInfiniBand := c.A.Learned == snapshot.ByInfiniBand || c.Z.Learned == snapshot.ByInfiniBand
	for _, p := range c.Ends() {
		isInterchangeable := isInfiniBand && p.Device.Tier() > 0
		if found := p.Device.Inferred; found != nil && found.hasRival && !isInterchangeable {
			return p
		}
	}
	return nil
}
