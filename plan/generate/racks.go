package generate

import (
	"cmp"
	"math"
	"slices"

	"github.com/railcheck/railcheck/plan"
)

type rack struct {
	name        string
	row, column int
	// old marks a rack of the hall that is extended.
	old bool
	// The units above bottom, up to and including top, are free.
	bottom, top     int
	hosts, switches int
	// after lists the racks of switches that stand next to this rack of hosts.
	after []*rack
}

// placeInRacks fills racks with hosts from the bottom, and with switches from the top. A top-of-rack leaf
// goes above its hosts where there is room. Other switches get racks of their own, amid the hosts that they serve.
func (g *generator) placeInRacks() {
	spec, compute := g.spec.Racks, g.fabrics[0]
	most := cmp.Or(spec.Hosts, max(1, min(32, spec.Height-2)/g.spec.HostHeight))
	if spec.Hosts == 0 && compute.Design == designTopOfRack {
		most = min(most, compute.hostsPerUnit)
	}
	hostRacks := g.oldRacks()
	var current *rack
	fits := func(n *node) bool {
		isFull := n.fabric == nil && current.hosts == most
		return !isFull && current.bottom+n.height <= current.top
	}
	for i := range g.nodes {
		n := &g.nodes[i]
		if n.role != plan.Host {
			continue
		}
		if n.old != nil {
			current = n.rack
			continue
		}
		// The first GPU host, and each network's first server, start a rack.
		if n.n == 0 || !fits(n) {
			current = &rack{top: spec.Height}
			hostRacks = append(hostRacks, current)
		}
		if n.fabric == nil {
			current.bottom += g.unitsBeforeTray(current)
		}
		n.rack = current
		n.u = current.bottom + 1
		current.bottom += n.height
		current.hosts++
	}
	for i := range g.nodes {
		if n := &g.nodes[i]; n.role != plan.Host && n.old == nil {
			n.rack = g.rackFor(n)
			n.rack.top -= n.height
			n.rack.switches++
			n.u = n.rack.top + 1
		}
	}
	for _, r := range hostRacks {
		g.racks = append(append(g.racks, r), r.after...)
	}
}

// racksPerRow keeps a hall about as wide as it is deep, which gives the shortest cables.
func (g *generator) racksPerRow(racks int) int {
	spec := g.spec.Racks
	return cmp.Or(spec.PerRow, max(16, int(math.Sqrt(float64(racks)*spec.RowPitchM/spec.WidthM))))
}

func (g *generator) rackFor(n *node) *rack {
	hasRoom := func(r *rack) bool { return r.top-r.bottom >= n.height && r.switches < g.spec.Racks.Switches }
	home := g.nodes[n.near].rack
	if n.role == plan.Leaf && n.fabric.Design == designTopOfRack && hasRoom(home) {
		return home
	}
	if len(home.after) == 0 || !hasRoom(home.after[len(home.after)-1]) {
		home.after = append(home.after, &rack{top: g.spec.Racks.Height})
	}
	return home.after[len(home.after)-1]
}

// rowLetters names rows as a spreadsheet names columns.
func rowLetters(row int) string {
	if row < 26 {
		return string(rune('A' + row))
	}
	return rowLetters(row/26-1) + rowLetters(row%26)
}

const (
	rackUnitM = 0.04445
	// Above a rack to the tray, and the slack for dressing both ends.
	toTrayM, slackM = 0.5, 1.0
)

var stockLengthsM = []float64{1, 1.5, 2, 3, 5, 7, 10, 15, 20, 25, 30}

// length estimates a run by overhead trays along and across the rows, and rounds it up to a length that is sold.
func (g *generator) length(a, z *node) float64 {
	spec := g.spec.Racks
	apart := func(x, y int) float64 { return math.Abs(float64(x - y)) }
	run := slackM + apart(a.u, z.u)*rackUnitM
	if a.rack != z.rack {
		run = slackM + 2*toTrayM + (apart(spec.Height, a.u)+apart(spec.Height, z.u))*rackUnitM +
			apart(a.rack.column, z.rack.column)*spec.WidthM + apart(a.rack.row, z.rack.row)*spec.RowPitchM
	}
	if i, _ := slices.BinarySearch(stockLengthsM, run); i < len(stockLengthsM) {
		return stockLengthsM[i]
	}
	return 10 * math.Ceil(run/10)
}

// mediaFor picks the cheapest kind of cable that commonly reaches so far at that speed.
func mediaFor(mbps int, lengthM float64) string {
	switch {
	case mbps <= 10_000 && lengthM <= 100:
		return "Cat6A"
	case lengthM <= 2 || lengthM <= 3 && mbps <= 100_000:
		return "DAC"
	case lengthM <= 50:
		return "MMF"
	}
	return "SMF"
}
