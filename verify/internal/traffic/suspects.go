package traffic

import (
	"slices"

	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/internal/routes"
	"github.com/railcheck/railcheck/verify/report"
)

// part is a kind of thing that can slow a test, as the catalogue spells it.
type part string

const (
	aCable      part = "cable"
	aCard       part = "card"
	aHost       part = "host"
	aSwitch     part = "switch"
	allUplinks  part = "all-uplinks"
	someUplinks part = "uplink" // one of several, where the paths are not known
)

// suspect is something that slow tests crossed, and that no fast test clears.
type suspect struct {
	suspectKey
	// links has one direction of each cable that the suspect stands for.
	links []*routes.Link
	slow  []*observation
	// share is the part of its tests that were slow. It is 1 unless tests may have gone around the fault.
	share float64
	// cause is an earlier finding that would make it slow, or nil.
	cause *report.Finding
	// blamed marks a suspect that was chosen, and rivals are those that would account for its tests as well.
	blamed bool
	rivals []*suspect
}

type suspectKey struct {
	part   part
	device *fabric.Device
	// cables tells apart the cables, and the sets of them, of one device. It is the same for both directions.
	cables uint64
	// within is a card's address, or the one network in which a host is slow.
	within string
}

// cableNumber is the same for both directions of a cable.
func cableNumber(l *routes.Link) int { return l.ID / 2 }

// lineUp gathers the suspects of an inquiry.
type lineUp struct {
	*inquiry
	list  []*suspect
	byKey map[suspectKey]*suspect
	// ofHop holds the suspect of each hop that is not known. It holds nil for a hop whose links are all cleared.
	ofHop map[*routes.Hop]*suspect
	// isFast marks the larger parts that have a cleared link.
	isFast map[side]bool
}

// side is a part in one direction. A host may be slow only to send, or only to receive.
type side struct {
	suspectKey
	sends bool
}

// sidesOf lists the larger parts that a link belongs to.
func (u *lineUp) sidesOf(sides []side, l *routes.Link) []side {
	lower, upper := ends(l)
	add := func(p part, d *fabric.Device, within string, sends bool) {
		sides = append(sides, side{suspectKey{part: p, device: d, within: within}, sends})
	}
	add(aSwitch, upper.Device, "", false)
	if l.IsUplink() {
		add(aSwitch, lower.Device, "", false)
		add(allUplinks, lower.Device, "", false)
		return sides
	}
	if at := cardOf(lower); at != (card{}) {
		add(aCard, lower.Device, at.address, false)
	}
	add(aHost, lower.Device, "", lower == l.From)
	if network := networkOf(u.fabric, lower); network != "" {
		add(aHost, lower.Device, network, lower == l.From)
	}
	return sides
}

func (q *inquiry) findSuspects(slowOnes []*observation) []*suspect {
	u := &lineUp{inquiry: q, byKey: map[suspectKey]*suspect{}, ofHop: map[*routes.Hop]*suspect{}, isFast: map[side]bool{}}
	var sides []side
	for _, l := range q.net.Links {
		if q.cleared[l.ID] {
			sides = u.sidesOf(sides[:0], l)
			for _, at := range sides {
				u.isFast[at] = true
			}
		}
	}
	for _, o := range slowOnes {
		for _, h := range o.route {
			switch l := h.Links[0]; {
			case !h.IsKnown():
				u.addHop(o, h)
			case q.cleared[l.ID]:
			case q.measure == busRate:
				u.add(o, suspectKey{part: aHost, device: l.From.Device}, l)
			default:
				u.addLink(o, l)
			}
		}
	}
	if q.measure != busRate {
		u.list = slices.DeleteFunc(u.list, u.isTooWide)
	}
	u.weighHops()
	for _, s := range u.list {
		s.cause = q.causes.ofSuspect(s)
		for _, o := range s.slow {
			o.suspects = append(o.suspects, s)
		}
	}
	return u.list
}

func (u *lineUp) suspectFor(key suspectKey) *suspect {
	if u.byKey[key] == nil {
		u.byKey[key] = &suspect{suspectKey: key, share: 1}
		u.list = append(u.list, u.byKey[key])
	}
	return u.byKey[key]
}

// note takes in an observation, unless it was the last one taken.
func (s *suspect) note(o *observation) {
	if len(s.slow) == 0 || s.slow[len(s.slow)-1] != o {
		s.slow = append(s.slow, o)
	}
}

func (u *lineUp) add(o *observation, key suspectKey, l *routes.Link) {
	s := u.suspectFor(key)
	s.note(o)
	if !slices.Contains(s.links, l.Reverse) {
		s.links = appendNew(s.links, l)
	}
}

func cableKey(l *routes.Link) suspectKey {
	return suspectKey{part: aCable, device: l.LowerEnd().Device, cables: uint64(cableNumber(l))}
}

// addLink suspects a link's cable, and each larger thing that the link is a part of.
func (u *lineUp) addLink(o *observation, l *routes.Link) {
	u.add(o, cableKey(l), l)
	for _, at := range u.sidesOf(nil, l) {
		if !u.isFast[at] {
			u.add(o, at.suspectKey, l)
		}
	}
}

func (u *lineUp) addHop(o *observation, h *routes.Hop) {
	s, known := u.ofHop[h]
	if !known && slices.ContainsFunc(h.Links, func(l *routes.Link) bool { return !u.cleared[l.ID] }) {
		s = u.suspectFor(hopKey(h))
		s.links = h.Links
	}
	u.ofHop[h] = s
	if s != nil {
		s.note(o)
	}
}

// hopKey has a device if all the hop's cables lead up from that one.
func hopKey(h *routes.Hop) suspectKey {
	key := suspectKey{part: someUplinks, device: h.Links[0].LowerEnd().Device}
	for _, l := range h.Links {
		key.cables += scramble(uint64(cableNumber(l)))
		if l.LowerEnd().Device != key.device {
			key.device = nil
		}
	}
	return key
}

// scramble spreads numbers, so that the sums of two sets of them differ.
func scramble(n uint64) uint64 {
	n = (n + 1) * 0x9e3779b97f4a7c15
	return (n ^ n>>29) * 0xbf58476d1ce4e5b9
}

// isTooWide reports whether a suspect of several cables is more than the tests show.
func (u *lineUp) isTooWide(s *suspect) bool {
	const fewestOfSwitch = 3
	switch s.part {
	case aCable, someUplinks:
		return false
	case aSwitch, allUplinks:
		if len(s.links) < fewestOfSwitch {
			return true
		}
	case aHost:
		nics := slices.DeleteFunc(slices.Clone(s.device.Ports), func(p *fabric.Port) bool {
			return u.net.NIC(p) == nil || s.within != "" && networkOf(u.fabric, p) != s.within
		})
		if 2*len(s.links) <= len(nics) {
			return true
		}
	}
	return slices.ContainsFunc(s.links, func(l *routes.Link) bool { return len(u.byKey[cableKey(l)].slow) == len(s.slow) })
}

// weighHops finds the share of slow tests on each hop. A cable that is suspected by itself takes on its hops' tests too.
func (u *lineUp) weighHops() {
	if len(u.ofHop) == 0 {
		return
	}
	fastTests := map[suspectKey]int{}
	for h, count := range u.fastOn {
		fastTests[hopKey(h)] += count
	}
	for _, s := range u.list {
		if s.part != someUplinks {
			continue
		}
		s.share = float64(len(s.slow)) / float64(len(s.slow)+fastTests[s.suspectKey])
		for _, l := range s.links {
			if cable := u.byKey[cableKey(l)]; cable != nil {
				cable.slow = append(cable.slow, s.slow...)
			}
		}
	}
}
