package hosts

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
)

// checkTrayPlaces compares each tray's chassis and index with its rack and U in the plan.
func (r *domainRun) checkTrayPlaces() {
	type rack struct{ room, name string }
	var racks []rack
	trays := map[rack][]*member{}
	for _, m := range r.members {
		if m.Rack() == "" || !m.isRackScale() {
			continue
		}
		at := rack{m.Planned.Room, m.Rack()}
		if trays[at] == nil {
			racks = append(racks, at)
		}
		trays[at] = append(trays[at], m)
	}
	chassis, rackOf := map[rack]string{}, map[string]string{}
	for _, at := range racks {
		read := slices.DeleteFunc(slices.Clone(trays[at]), func(m *member) bool { return m.chassis == "" })
		chassis[at], _ = tally.Of(read, func(m *member) string { return m.chassis }).Usual(tally.MoreThanHalf, 1)
		rackOf[chassis[at]] = at.name
	}
	for _, at := range racks {
		if chassis[at] == "" {
			continue
		}
		for _, m := range trays[at] {
			if m.chassis == "" || m.chassis == chassis[at] {
				continue
			}
			text := message.New("domain.other-chassis", "host", m.Name, "rack", at.name, "chassis", m.chassis, "usual", chassis[at])
			if other := rackOf[m.chassis]; other != "" {
				text = message.New("domain.other-rack", "host", m.Name, "rack", at.name, "chassis", m.chassis, "other", other)
			}
			m.misplaced = append(m.misplaced, text)
		}
		checkTrayOrder(trays[at], chassis[at])
	}
}

// placedTray is a tray with its place among the rack's trays, as planned from the bottom and as its GPUs give it.
type placedTray struct {
	*member
	place, index int
}

// checkTrayOrder finds the trays whose indexes are out of the order of their U. An index has no fixed relation to a U,
// and may count from either end, so the other trays of the rack give the rule.
func checkTrayOrder(planned []*member, chassis string) {
	const mostTrays = 256
	planned = slices.DeleteFunc(slices.Clone(planned), func(m *member) bool { return m.U() == 0 })
	slices.SortStableFunc(planned, func(a, b *member) int { return cmp.Compare(a.U(), b.U()) })
	var trays []placedTray
	for place, m := range planned[:min(len(planned), mostTrays)] {
		if m.chassis == chassis && m.tray != nil {
			trays = append(trays, placedTray{m, place, *m.tray})
		}
	}
	direction := 1
	crossed, pairs := outOfOrder(trays, 1)
	if fromTop, fewer := outOfOrder(trays, -1); fewer < pairs {
		direction, crossed = -1, fromTop
	}
	offsetOf := func(t placedTray) int { return t.index - direction*t.place }
	usual, count := tally.Of(trays, offsetOf).Top()
	for i, t := range trays {
		if !crossed[i] || count > 1 && offsetOf(t) == usual {
			continue
		}
		text := message.New("domain.out-of-order", "host", t.Name, "u", t.U(), "index", t.index)
		if place := (t.index - usual) * direction; count > 1 && place >= 0 && place < len(planned) {
			text = message.New("domain.other-place", "host", t.Name, "u", t.U(), "index", t.index,
				"other", planned[place].Name, "found", planned[place].U())
		}
		t.misplaced = append(t.misplaced, text)
	}
}

// outOfOrder marks both trays of each pair whose indexes run against the direction, and counts those pairs.
func outOfOrder(trays []placedTray, direction int) (crossed []bool, pairs int) {
	crossed = make([]bool, len(trays))
	for i, lower := range trays {
		for j := i + 1; j < len(trays); j++ {
			if lower.U() < trays[j].U() && direction*(trays[j].index-lower.index) < 0 {
				crossed[i], crossed[j] = true, true
				pairs++
			}
		}
	}
	return crossed, pairs
}
