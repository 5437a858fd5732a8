package plan

import (
	"cmp"
	"strconv"

	"github.com/railcheck/railcheck/internal/disjoint"
	"github.com/railcheck/railcheck/internal/tally"
)

// findUnits joins each rail leaf to the leaf on which most of its hosts have their first rail. Going by
// the majority keeps one stray row from merging two units.
func (d *Design) findUnits() {
	sets := disjoint.New[int32](len(d.devices))
	networks := make([]string, len(d.devices))
	var anchors tally.Tally[int32]
	var given tally.Tally[string]
	statesUnits := map[string]bool{}
	for i := range d.devices {
		leaf := int32(i)
		if !d.devices[i].isSwitch {
			continue
		}
		anchors.Reset()
		given.Reset()
		for _, link := range d.linksOf(leaf) {
			if !d.fromHost(d.links[link]) {
				continue
			}
			if unit := d.plan.Links[link].Unit; unit != "" {
				given.Add(unit)
			}
			if d.links[link].rail != noRail {
				networks[i] = d.Network(int(link))
				anchors.Add(d.firstRailLeaf(link, networks[i]))
			}
		}
		if anchor, count := anchors.Top(); count > 0 {
			sets.Join(leaf, anchor)
		}
		d.devices[i].unit, _ = given.Top()
		if given.Total() > 0 {
			statesUnits[networks[i]] = true
		}
	}
	names := map[int32]string{}
	counts := map[string]int{}
	for i := range d.devices {
		if len(d.devices[i].rails) == 0 || statesUnits[networks[i]] {
			continue
		}
		root := sets.Find(int32(i))
		if names[root] == "" {
			counts[networks[i]]++
			names[root] = strconv.Itoa(counts[networks[i]])
		}
		d.devices[i].unit = names[root]
	}
}

// firstRailLeaf is the leaf on which a link's host has its lowest rail of a network.
func (d *Design) firstRailLeaf(link int32, network string) int32 {
	links := d.linksOf(d.links[link].low)
	first := d.links[link]
	for _, other := range links[:min(len(links), mostHostLinks)] {
		l := d.links[other]
		comesFirst := cmp.Or(cmp.Compare(l.rail, first.rail), cmp.Compare(l.high, first.high)) < 0
		if l.rail != noRail && comesFirst && d.Network(int(other)) == network {
			first = l
		}
	}
	return first.high
}
