package lint

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/tally"
)

// checkUplinks compares each switch's uplinks among themselves, and with those of the switches of its tier and network.
func (l *linter) checkUplinks(typos typos) {
	type tier struct {
		network string
		level   int
	}
	tierOf := func(d *device) tier { return tier{l.design.SwitchNetwork(d.Name), d.tier} }
	switches := slices.DeleteFunc(slices.Clone(l.devices), func(d *device) bool { return d.tier == 0 || len(d.links) == 0 })
	counts := map[tier]*tally.Tally[int]{}
	for _, d := range switches {
		if counts[tierOf(d)] == nil {
			counts[tierOf(d)] = new(tally.Tally[int])
		}
		counts[tierOf(d)].Add(len(d.uplinks()))
	}
	toMisspelt := func(link *link) bool { return typos.misspelt[link.upper.device] }
	for _, d := range switches {
		uplinks := d.uplinks()
		if !typos.involve(d) && !slices.ContainsFunc(uplinks, toMisspelt) {
			usual, _ := counts[tierOf(d)].Usual(tally.TwoThirds, 1)
			l.checkUplinksOf(d, uplinks, usual)
		}
	}
}

// checkUplinksOf is given the usual number of uplinks, or 0 if there is none.
func (l *linter) checkUplinksOf(d *device, uplinks []*link, usual int) {
	if len(uplinks) == 0 {
		if usual > 0 && !d.joinsSeveralSwitches() {
			l.report("no-uplinks", asWarning, d.Name, message.New("lint.no-uplinks", "switch", d.Name, "usual", usual), d.links[0])
		}
		return
	}
	above := tally.Of(uplinks, func(link *link) *device { return link.upper.device })
	first, most := above.Top()
	sparsest := slices.MinFunc(uplinks, func(a, b *link) int { return above.Count(a.upper.device) - above.Count(b.upper.device) })
	if fewest := above.Count(sparsest.upper.device); fewest != most {
		text := message.New("lint.uneven",
			"switch", d.Name, "most", most, "first", first.Name, "fewest", fewest, "second", sparsest.upper.Device)
		l.report("uneven-uplinks", asError, d.Name, text, sparsest)
		return
	}
	if usual == 0 || len(uplinks) == usual {
		return
	}
	// One or two short is likely a lost row. A border leaf, or a leaf with fewer hosts, may differ more by design.
	level := asWarning
	if len(uplinks) < usual && tally.ThreeQuarters.Reached(len(uplinks), usual) {
		level = asError
	}
	text := message.New("lint.uplink-count", "switch", d.Name, "count", len(uplinks), "usual", usual)
	l.report("uneven-uplinks", level, d.Name, text, uplinks[0])
}

func (d *device) uplinks() []*link {
	var uplinks []*link
	for _, link := range d.links {
		if link.isUplink && link.lower.device == d {
			uplinks = append(uplinks, link)
		}
	}
	return uplinks
}

// joinsSeveralSwitches tells an access or management switch, which needs no spine, from a leaf
// that has only the link to its MLAG peer.
func (d *device) joinsSeveralSwitches() bool {
	var first *device
	for _, link := range d.links {
		_, far := link.from(d)
		if far.device.tier == 0 {
			continue
		}
		if first != nil && far.device != first {
			return true
		}
		first = far.device
	}
	return false
}
