// Package generate makes a cabling plan from a short description of a cluster.
package generate

import (
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
)

// Plan makes a complete plan from a spec: every device with its rack and U, and every link with its
// speed, label and an estimated length. If the spec cannot be built, the error says which number
// does not fit and what would.
func Plan(spec Spec) (*plan.Plan, error) { return Extend(spec, &plan.Plan{}) }

// Extend is like Plan for a hall that exists. Each device of old keeps its name, rack and U, and each link its ports and
// label. A link moves only where the larger design has no place for it; plan.Compare tells which.
// Devices and links that the spec does not describe stay as they are.
func Extend(spec Spec, old *plan.Plan) (*plan.Plan, error) {
	if !old.IsWhole() {
		return nil, message.Error("grow.not-whole")
	}
	built := newHall(old)
	built.fillIn(&spec)
	spec, preset, err := spec.withDefaults()
	if err != nil {
		return nil, err
	}
	networks, err := spec.networks(preset)
	if err != nil {
		return nil, err
	}
	g := &generator{spec: spec, rackScale: preset.rackScale, hall: built, hostPorts: map[string]bool{}}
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
	// hall is empty unless a plan is extended.
	hall *hall
	// hostPorts are the names that the hosts use on the networks so far.
	hostPorts map[string]bool
	// rackScale makes the GPU hosts of each rack a domain.
	rackScale bool
}

type node struct {
	role plan.Role
	// fabric is the network that added the device. It is nil for a GPU host.
	fabric *fabric
	// n counts the devices of this role in the network, and index those in the unit or pod of the plane.
	n, index, unit, pod, plane, rail, side int
	height, u                              int
	near                                   int // the host beside which a switch is placed
	rack                                   *rack
	// old is the device of the hall that this one is, or nil.
	old *plan.Device
}

// fabric is one network as it is wired.
type fabric struct {
	*network
	shape
	// members are the devices that it serves, in order.
	members []int
	counts  map[plan.Role]int
	wires   []wire
	ports   portNames
}

// wire is a link between numbered ports. For a host's link, lowPort counts the host's ports
// and highPort the legs of the leaf's cages.
type wire struct {
	low, lowPort, high, highPort int
	fromHost                     bool
	// kept is the link of the hall that this wire is, and moved the one whose cable it takes over.
	kept, moved *plan.Link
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
	var switches []int
	for i := range g.nodes {
		if g.nodes[i].role == plan.Host {
			f.members = append(f.members, i)
		} else if n.Switches {
			switches = append(switches, i)
		}
	}
	f.members = append(f.members, switches...)
	var err error
	f.shape, err = n.shapeFor(len(f.members))
	if err != nil {
		return err
	}
	var c specChecker
	f.ports = g.namePorts(&c, f)
	if c.err != nil {
		return c.err
	}
	if err := g.recogniseHosts(f); err != nil {
		return err
	}
	if err := g.seatMembers(f); err != nil {
		return err
	}
	g.keepPods(f)
	g.links += n.Planes * f.links(len(f.members))
	if g.links > mostSpecLinks {
		return message.Error("generate.too-many-links", "links", g.links, "most", mostSpecLinks)
	}
	g.fabrics = append(g.fabrics, f)
	leaves := g.addLeaves(f)
	if f.tiers > 1 {
		for plane := range n.Planes {
			g.addSpines(f, plane, leaves[plane])
		}
	}
	g.recogniseSwitches(f)
	if f.unitsBuiltTogether > 0 {
		g.recogniseEmptyLeaves(f)
	}
	return g.keepLinks(f)
}
