package generate

import (
	"slices"

	"github.com/railcheck/railcheck/plan"
)

// oldRacks gives the hall's racks, with the room that is left in each, and puts the recognised devices in them.
func (g *generator) oldRacks() []*rack {
	var racks []*rack
	byName := map[string]*rack{}
	for _, d := range g.hall.Devices {
		r := byName[d.Rack]
		if r == nil {
			r = &rack{name: d.Rack, old: true, top: g.spec.Racks.Height}
			racks, byName[d.Rack] = append(racks, r), r
		}
		height := d.Height
		if i, recognised := g.hall.nodes[d.Name]; recognised {
			g.nodes[i].rack, g.nodes[i].u = r, d.U
			height = max(height, g.nodes[i].height)
		}
		switch {
		case d.U == 0 || d.Rack == "" || height == 0:
			r.top = 0 // nothing tells which units are free
		case g.hall.hasRole(d.Name, plan.Host):
			r.bottom = max(r.bottom, d.U+height-1)
			r.hosts++
		default:
			r.top = min(r.top, d.U-1)
			r.switches++
		}
	}
	return racks
}

// lineUp gives the racks their places on the floor. Those of the hall stand where their names say, and new ones follow them.
func (g *generator) lineUp(c *specChecker) {
	old := slices.DeleteFunc(slices.Clone(g.racks), func(r *rack) bool { return !r.old })
	count := len(old)
	if count == 0 {
		count = len(g.racks)
	}
	name := g.rackNamer(c, count)
	// The rows of a hall that has grown before are as long as when it was built.
	perRow := g.racksPerRow(count)
	places := placesOf(old, perRow, name)
	for shorter := perRow - 1; shorter >= g.racksPerRow(0); shorter-- {
		if found := placesOf(old, shorter, name); len(found) > len(places) {
			perRow, places = shorter, found
		}
	}
	next, seen := 0, map[string]bool{}
	for _, r := range old {
		seen[fold(r.name)] = true
		if place, found := places[r]; found {
			next = max(next, place+1)
		}
	}
	for _, r := range g.racks {
		place, found := places[r]
		if !found {
			place = next
			next++
		}
		r.row, r.column = place/perRow, place%perRow
		if !r.old {
			r.name = c.distinct("racks.name", name(place, perRow), seen)
		}
	}
}

// placesOf finds the racks that bear the name of a place. It allows for gaps in the rows.
func placesOf(racks []*rack, perRow int, name func(place, perRow int) string) map[*rack]int {
	byName, places := map[string]*rack{}, map[*rack]int{}
	for _, r := range racks {
		byName[fold(r.name)] = r
	}
	for place := range 4*len(racks) + 26*perRow {
		if r := byName[fold(name(place, perRow))]; r != nil {
			places[r] = place
			delete(byName, fold(r.name))
		}
	}
	return places
}
