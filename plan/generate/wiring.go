package generate

import "github.com/railcheck/railcheck/plan"

// leafOf says where a host's port goes: to which plane, to which of the unit's leaves there,
// and as which of the host's links to that leaf.
func (f *fabric) leafOf(port int) (plane, leaf, link int) {
	plane, place := port%f.Planes, port/f.Planes
	return plane, place % f.leavesPerUnit, place / f.leavesPerUnit
}

// addLeaves adds the leaves and cables the hosts. It returns the leaves of each plane, unit by unit.
func (g *generator) addLeaves(f *fabric) [][]int {
	leaves := make([][]int, f.Planes)
	for plane := range leaves {
		for unit := range f.units {
			for index := range f.leavesPerUnit {
				port := index*f.Planes + plane
				leaves[plane] = append(leaves[plane], g.add(node{
					role: plan.Leaf, fabric: f, index: index, unit: unit, pod: unit / max(f.unitsPerPod, 1), plane: plane,
					rail: port / f.sides, side: port % f.sides, height: f.SwitchHeight, near: g.middle(f, unit, 1),
				}))
			}
		}
	}
	for i, member := range f.members {
		if member == noMember {
			continue
		}
		host := &g.nodes[member]
		unit, place, ports := i/f.hostsPerUnit, i%f.hostsPerUnit, f.NICs*f.sides
		isFirstNetwork := host.fabric == f || host.fabric == nil && len(g.fabrics) == 1
		if host.role != plan.Host {
			ports = 1 // a switch's management port
		} else if isFirstNetwork {
			host.index = place
			host.unit = unit
			host.pod = unit / max(f.unitsPerPod, 1)
		}
		for port := range ports {
			plane, leaf, link := f.leafOf(port)
			f.wires = append(f.wires, wire{
				low: member, lowPort: port, fromHost: true,
				high: leaves[plane][unit*f.leavesPerUnit+leaf], highPort: place*f.linksPerLeaf + link,
			})
		}
	}
	return leaves
}

// middle is the host in the middle of some units.
func (g *generator) middle(f *fabric, firstUnit, units int) int {
	first := min(firstUnit*f.hostsPerUnit, len(f.members))
	seat := (first + min(first+units*f.hostsPerUnit, len(f.members)) - 1) / 2
	for f.members[seat] == noMember {
		seat--
	}
	member := f.members[seat]
	if g.nodes[member].role != plan.Host {
		return g.nodes[member].near
	}
	return member
}

func (g *generator) addSpines(f *fabric, plane int, leaves []int) {
	var spines []int
	for pod := range f.pods {
		for index := range f.spinesPerPod {
			spines = append(spines, g.add(node{
				role: plan.Spine, fabric: f, index: index, pod: pod, plane: plane,
				height: f.SwitchHeight, near: g.middle(f, pod/f.podsAbreast*f.unitsPerPod, f.unitsPerPod),
			}))
		}
	}
	parallel := f.uplinks / f.spinesPerPod // links between one leaf and one spine
	leavesPerPod := f.unitsPerPod * f.leavesPerUnit
	for i, leaf := range leaves {
		pod := i/leavesPerPod*f.podsAbreast + i%f.podsAbreast
		place := i % leavesPerPod / f.podsAbreast
		for up := range f.uplinks {
			spine := spines[pod*f.spinesPerPod+up/parallel]
			spinePort := place*parallel + up%parallel
			f.wires = append(f.wires, wire{low: leaf, lowPort: f.downCages + up, high: spine, highPort: spinePort})
		}
	}
	if f.Design == designDragonfly {
		f.joinGroups(spines)
	} else if f.tiers == 3 {
		g.addCores(f, plane, spines)
	}
}

func (g *generator) addCores(f *fabric, plane int, spines []int) {
	first := len(g.nodes)
	for index := range f.spinesPerPod * f.coresPerGroup {
		g.add(node{role: plan.Core, fabric: f, index: index, plane: plane, height: f.SwitchHeight, near: g.middle(f, 0, f.units)})
	}
	parallel := f.spineUp / f.coresPerGroup
	for i, spine := range spines {
		for up := range f.spineUp {
			core := first + i%f.spinesPerPod*f.coresPerGroup + up/parallel
			corePort := i/f.spinesPerPod*parallel + up%parallel
			f.wires = append(f.wires, wire{low: spine, lowPort: f.spineDown + up, high: core, highPort: corePort})
		}
	}
}

// joinGroups joins every pair of groups alike. Each group deals its links to its spines in turn,
// which spreads the links to any one group over as many spines as can be.
func (f *fabric) joinGroups(spines []int) {
	dealt := make([]int, f.pods)
	next := func(group int) (spine, port int) {
		turn := dealt[group]
		dealt[group]++
		return spines[group*f.spinesPerPod+turn%f.spinesPerPod], f.spineDown + turn/f.spinesPerPod
	}
	for a := range f.pods {
		for z := a + 1; z < f.pods; z++ {
			for range f.groupLinks {
				var w wire
				w.low, w.lowPort = next(a)
				w.high, w.highPort = next(z)
				f.wires = append(f.wires, w)
			}
		}
	}
}
