package generate

import "cmp"

// The figures of NVIDIA's reference architecture for NVL72 racks.
const (
	traysPerRack = 18
	// A scalable unit has so many racks, and so many spines for each rail.
	racksPerScalableUnit, spinesPerRail = 8, 6
	// From the bottom, a rack holds power shelves, the lower compute trays, the NVLink switch trays and the other compute trays.
	unitsBelowTrays, lowerTrays, switchTrays = 10, 8, 9
)

// followNVL72 gives each rack a leaf for each rail. Unless the spec shapes the network itself, the racks form scalable
// units. One unit has two tiers. Of several, each has a pod of spines for each rail, under cores.
func (n *network) followNVL72(s Spec) {
	if n.Design != designRail {
		return
	}
	n.HostsPerUnit = cmp.Or(n.HostsPerUnit, s.Racks.Hosts)
	isPlain := n.Planes == 1 && n.sides == 1 && n.Breakout == 1 && n.uplinkSpeed == n.speed
	if !n.shapeIsOpen || n.Tiers != 0 || !isPlain || n.HostsPerUnit != traysPerRack {
		return
	}
	n.unitsBuiltTogether = racksPerScalableUnit
	if s.Hosts > traysPerRack*racksPerScalableUnit {
		n.Tiers, n.UnitsPerPod, n.Spines = 3, racksPerScalableUnit, spinesPerRail
		n.podForEachRail = true
	}
}

// unitsBeforeTray is how many rack units the rack's own equipment takes just below its next tray.
func (g *generator) unitsBeforeTray(r *rack) int {
	spec := g.spec
	if !g.rackScale || unitsBelowTrays+switchTrays+spec.Racks.Hosts*spec.HostHeight > spec.Racks.Height {
		return 0
	}
	return map[int]int{0: unitsBelowTrays, lowerTrays: switchTrays}[r.hosts]
}
