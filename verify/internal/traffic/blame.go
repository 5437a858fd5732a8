package traffic

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/verify/internal/routes"
)

// plausible is how likely another story must be, next to the chosen one, to be taken seriously.
const plausible = 0.01

// blame chooses the fewest suspects that account for the slow tests.
func (q *inquiry) blame() {
	q.cleared, q.fastOn = make([]bool, len(q.net.Links)), map[*routes.Hop]int{}
	var slowOnes []*observation
	for _, o := range q.all {
		switch o.state {
		case slow:
			slowOnes = append(slowOnes, o)
		case fast:
			q.clear(o.route)
		}
	}
	if len(slowOnes) == 0 {
		return
	}
	chosen := choose(q.findSuspects(slowOnes))
	for _, s := range slices.Backward(chosen) {
		s.blamed = !s.isNeedless()
	}
	chosen = slices.DeleteFunc(chosen, func(s *suspect) bool { return !s.blamed })
	for _, s := range chosen {
		s.findRivals()
	}
	q.culprits = q.withoutChance(chosen)
	for _, o := range slowOnes {
		if !slices.ContainsFunc(o.suspects, func(s *suspect) bool { return s.blamed }) {
			q.isolated = append(q.isolated, o)
		}
	}
}

func (q *inquiry) clear(route routes.Route) {
	for _, h := range route {
		if h.IsKnown() {
			q.cleared[h.Links[0].ID] = true
		} else {
			q.fastOn[h]++
		}
	}
}

// choose takes, again and again, the suspect that accounts for the most tests that are still open.
func choose(suspects []*suspect) []*suspect {
	type entry struct {
		*suspect
		gain float64
	}
	closed := map[*observation]bool{}
	gainOf := func(s *suspect) float64 {
		open := 0
		for _, o := range s.slow {
			if !closed[o] {
				open++
			}
		}
		gain := float64(open) * s.share
		switch {
		case s.cause != nil:
			return gain * 1.5
		case open == 1 && s.share < 1:
			return gain / 1e6 // one slow test among fast ones comes after every pattern
		}
		return gain
	}
	byGain := func(a, b entry) int { return cmp.Compare(a.gain, b.gain) }
	queue := make([]entry, len(suspects))
	for i, s := range suspects {
		queue[len(queue)-1-i] = entry{s, gainOf(s)}
	}
	slices.SortStableFunc(queue, byGain)
	var chosen []*suspect
	for len(queue) > 0 {
		best := queue[len(queue)-1]
		queue = queue[:len(queue)-1]
		switch now := (entry{best.suspect, gainOf(best.suspect)}); {
		case now.gain == 0:
		case now.gain < best.gain:
			at, _ := slices.BinarySearchFunc(queue, now, byGain)
			queue = slices.Insert(queue, at, now)
		default:
			best.blamed, chosen = true, append(chosen, best.suspect)
			for _, o := range best.slow {
				closed[o] = true
			}
		}
	}
	return chosen
}

// otherShare is the highest share of the other culprits that a test crossed, or 0 if it crossed none.
func (s *suspect) otherShare(o *observation) float64 {
	share := 0.0
	for _, other := range o.suspects {
		if other != s && other.blamed {
			share = max(share, other.share)
		}
	}
	return share
}

// isNeedless reports whether the other culprits account for all of this one's tests, without much luck.
func (s *suspect) isNeedless() bool {
	odds := 1.0
	for _, o := range s.slow {
		odds *= min(1, s.otherShare(o)/s.share)
	}
	return odds > plausible || odds > 0 && len(s.slow) == 1
}

// own lists the slow tests that no other culprit accounts for.
func (s *suspect) own() []*observation {
	return slices.DeleteFunc(slices.Clone(s.slow), func(o *observation) bool { return s.otherShare(o) > 0 })
}

func (s *suspect) findRivals() {
	own := s.own()
	if len(own) == 0 {
		return
	}
	for _, other := range own[0].suspects {
		switch {
		case other == s, s.cause != nil && other.cause == nil:
		case s.part != aCable && other.device == s.device, other.part == someUplinks && other.holds(s):
			// The same story, told of a larger or a smaller part.
		case len(own) > 1 && math.Pow(other.share/s.share, float64(len(own))) <= plausible:
		case !slices.ContainsFunc(own, func(o *observation) bool { return !slices.Contains(o.suspects, other) }):
			s.rivals = append(s.rivals, other)
		}
	}
}

// holds reports whether a cable is one of the suspect's.
func (s *suspect) holds(cable *suspect) bool {
	l := cable.links[0]
	return cable.part == aCable && (slices.Contains(s.links, l) || slices.Contains(s.links, l.Reverse))
}

// withoutChance lets off the uplinks that have one slow test among fast ones, or no more than such lone tests would give them.
func (q *inquiry) withoutChance(chosen []*suspect) []*suspect {
	own, lone := map[*suspect]int{}, 0
	for _, s := range chosen {
		if s.share < 1 && s.cause == nil {
			own[s] = len(s.own())
		}
		if own[s] == 1 {
			lone++
		}
	}
	const beyondChance = 0.001
	for s, count := range own {
		tests := float64(len(s.slow)) / s.share
		s.blamed = count > 1 && poissonTail(count, tests*float64(lone)/float64(len(q.all))) < beyondChance
	}
	return slices.DeleteFunc(chosen, func(s *suspect) bool { return !s.blamed })
}

// poissonTail is the probability of at least this many rare events.
func poissonTail(count int, mean float64) float64 {
	tail, term := 1.0, math.Exp(-mean)
	for i := range count {
		tail -= term
		term *= mean / float64(i+1)
	}
	return tail
}

// isSettled reports whether more tests would tell nothing more about a culprit.
func (s *suspect) isSettled() bool { return len(s.rivals) == 0 && (len(s.slow) > 1 || s.cause != nil) }

// record counts the fast and the slow tests between the same ends.
type record struct{ fast, slow int }

type pairKey [2]*routes.NIC

func (o *observation) pair() pairKey { return pairKey{o.test.ends[0], o.test.ends[len(o.test.ends)-1]} }

// records gives the record of each pair that has a slow test.
func (q *inquiry) records() map[pairKey]record {
	records := map[pairKey]record{}
	for _, o := range q.all {
		if o.state == slow {
			records[o.pair()] = record{slow: records[o.pair()].slow + 1}
		}
	}
	for _, o := range q.all {
		if r, known := records[o.pair()]; known && o.state == fast {
			records[o.pair()] = record{r.fast + 1, r.slow}
		}
	}
	return records
}

// repeats is how many tests of a pair it takes to believe that it is fast after all, or that it is slow.
const repeats = 2

func (r record) staysSlow() bool { return r.slow >= repeats && r.slow > r.fast }

// isOutweighed reports whether so many fast tests took the way of an isolated slow one that it is no longer in doubt.
func (q *inquiry) isOutweighed(o *observation, r record) bool {
	isKnown := true
	for _, h := range o.route {
		if h.IsKnown() {
			continue
		}
		isKnown = false
		if float64(q.fastOn[h])*q.exposureOf(slices.Min(h.Chances)) < doubtedExposure {
			return false
		}
	}
	return !isKnown || r.fast >= repeats
}
