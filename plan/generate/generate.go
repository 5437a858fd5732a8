// Package generate makes a cabling plan from a short description of a cluster.
package generate

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Plan makes a complete plan from a spec: every device with its rack and U, and every link with its
// speed, label and an estimated length. If the spec cannot be built, the error says which number
// does not fit and what would.
func Plan(spec Spec) (*plan.Plan, error) {
	spec, preset, err := spec.settled()
	if err != nil {
		return nil, err
	}
	networks, err := spec.networks(preset)
	if err != nil {
		return nil, err
	}
	g := &generator{spec: spec}
	for n := range spec.Hosts {
		g.add(node{role: plan.Host, n: n, height: spec.HostHeight})
	}
	for _, n := range networks {
		if err := g.build(n); err != nil {
			return nil, err
		}
	}
	g.placeInRacks()
	return g.write()
}

// generator works with numbers until the devices are in their racks, because a name may hold the rack's.
type generator struct {
	spec    Spec
	nodes   []node
	fabrics []*fabric
	racks   []*rack // in walking order
	links   int
}

type node struct {
	role plan.Role
	// fabric is the network that added the device. It is nil for a GPU host.
	fabric *fabric
	// n counts the devices of this role in the network, and index those in the unit or pod of the plane.
	n, index, unit, pod, plane, rail, side int
	height, u                              int
	near                                   int // the host by which a switch belongs
	rack                                   *rack
}

// fabric is one network as it is wired.
type fabric struct {
	*network
	shape
	// members are the devices that it serves, in order.
	members []int
	counts  map[plan.Role]int
	wires   []wire
}

// wire is a link between numbered ports. For a host's link, lowPort counts the host's ports
// and highPort the legs of the leaf's cages.
type wire struct {
	low, lowPort, high, highPort int
	fromHost                     bool
}

const serverHeight = 2

func (g *generator) add(n node) int {
	if n.fabric != nil {
		n.n = n.fabric.counts[n.role]
		n.fabric.counts[n.role]++
	}
	g.nodes = append(g.nodes, n)
	return len(g.nodes) - 1
}

func (g *generator) build(n *network) error {
	f := &fabric{network: n, counts: map[plan.Role]int{}}
	for range n.Servers {
		g.add(node{role: plan.Host, fabric: f, height: serverHeight})
	}
	for _, hosts := range []bool{true, false} {
		for i := range g.nodes {
			if isHost := g.nodes[i].role == plan.Host; isHost == hosts && (isHost || n.Switches) {
				f.members = append(f.members, i)
			}
		}
	}
	var err error
	if f.shape, err = n.shapeFor(len(f.members)); err != nil {
		return err
	}
	if g.links += n.Planes * f.links(len(f.members)); g.links > mostSpecLinks {
		return message.Error("generate.too-many-links", "links", g.links, "most", mostSpecLinks)
	}
	g.fabrics = append(g.fabrics, f)
	leaves := g.addLeaves(f)
	if f.tiers > 1 {
		for plane := range n.Planes {
			g.addSpines(f, plane, leaves[plane])
		}
	}
	return nil
}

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
		unit, place, ports := i/f.hostsPerUnit, i%f.hostsPerUnit, f.NICs*f.sides
		if host := &g.nodes[member]; host.role != plan.Host {
			ports = 1
		} else if host.fabric == f || host.fabric == nil && len(g.fabrics) == 1 {
			host.index, host.unit, host.pod = place, unit, unit/max(f.unitsPerPod, 1)
		}
		for port := range ports {
			plane, leaf, link := f.leafOf(port)
			f.wires = append(f.wires, wire{member, port, leaves[plane][unit*f.leavesPerUnit+leaf], place*f.linksPerLeaf + link, true})
		}
	}
	return leaves
}

// middle is the host in the middle of some units.
func (g *generator) middle(f *fabric, firstUnit, units int) int {
	first := firstUnit * f.hostsPerUnit
	member := f.members[(first+min(first+units*f.hostsPerUnit, len(f.members))-1)/2]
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
				height: f.SwitchHeight, near: g.middle(f, pod*f.unitsPerPod, f.unitsPerPod),
			}))
		}
	}
	parallel, leavesPerPod := f.uplinks/f.spinesPerPod, f.unitsPerPod*f.leavesPerUnit
	for i, leaf := range leaves {
		for up := range f.uplinks {
			spine := spines[i/leavesPerPod*f.spinesPerPod+up/parallel]
			f.wires = append(f.wires, wire{low: leaf, lowPort: f.downCages + up, high: spine, highPort: i%leavesPerPod*parallel + up%parallel})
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
			f.wires = append(f.wires, wire{low: spine, lowPort: f.spineDown + up, high: core, highPort: i/f.spinesPerPod*parallel + up%parallel})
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

func (g *generator) device(n *node, name string) plan.Device {
	d := plan.Device{Name: name, Role: n.role, Room: g.spec.Racks.Room, Rack: n.rack.name, U: n.u, Height: n.height}
	switch {
	case n.fabric == nil:
		d.Model = g.spec.HostModel
	case n.role == plan.Leaf:
		d.PortCount, d.Platform, d.Model = n.fabric.Radix, n.fabric.Platform, n.fabric.SwitchModel
	case n.role != plan.Host:
		d.PortCount, d.Platform = cmp.Or(n.fabric.SpineRadix, n.fabric.Radix), n.fabric.Platform
		if d.PortCount == n.fabric.Radix {
			d.Model = n.fabric.SwitchModel
		}
	}
	return d
}
