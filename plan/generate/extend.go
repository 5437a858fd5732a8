package generate

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
	"github.com/railcheck/railcheck/plan"
)

// hall is what is already built. Its devices are recognised by their cables, because names change with the size of a design.
type hall struct {
	*plan.Plan
	design  *plan.Design
	devices map[string]*plan.Device
	linksOf map[string][]*plan.Link
	// linkAt holds the link on each port, until that link has to move.
	linkAt map[socket]*plan.Link
	// nodes gives the generator's node for each device that was recognised.
	nodes map[string]int
	// settled holds the links that a wire stands for, and those that have to go.
	settled map[*plan.Link]bool
}

// socket is a port of a device, in any spelling.
type socket struct{ device, port string }

func socketOf(device, port string) socket { return socket{device, portname.Key(port)} }

func newHall(p *plan.Plan) *hall {
	h := &hall{
		Plan: p, design: p.Design(), devices: map[string]*plan.Device{}, linksOf: map[string][]*plan.Link{},
		linkAt: map[socket]*plan.Link{}, nodes: map[string]int{}, settled: map[*plan.Link]bool{},
	}
	for i := range p.Devices {
		h.devices[p.Devices[i].Name] = &p.Devices[i]
	}
	for i := range p.Links {
		link := &p.Links[i]
		for _, end := range []plan.End{link.A, link.Z} {
			h.linksOf[end.Device] = append(h.linksOf[end.Device], link)
			h.linkAt[socketOf(end.Device, end.Port)] = link
		}
	}
	return h
}

// ends gives a link's end at a device, and then the other.
func ends(link *plan.Link, device string) (near, far plan.End) {
	if link.A.Device == device {
		return link.A, link.Z
	}
	return link.Z, link.A
}

// peer is what a port is cabled to. It is zero for a free port.
func (h *hall) peer(device, port string) (far plan.End) {
	if link := h.linkAt[socketOf(device, port)]; link != nil {
		_, far = ends(link, device)
	}
	return far
}

var tierOf = map[plan.Role]int{plan.Host: 0, plan.Leaf: 1, plan.Spine: 2, plan.Core: 3}

func (h *hall) hasRole(device string, role plan.Role) bool {
	tier, known := h.design.Tier(device)
	return known && tier == tierOf[role]
}

// isLeft reports whether a device has a role, and no node stands for it yet.
func (h *hall) isLeft(device string, role plan.Role) bool {
	_, taken := h.nodes[device]
	return !taken && h.hasRole(device, role)
}

// peersWithRole lists the switches of a role that a switch is cabled to in its own network.
func (h *hall) peersWithRole(device string, role plan.Role) []string {
	var peers []string
	for _, link := range h.linksOf[device] {
		_, far := ends(link, device)
		if h.hasRole(far.Device, role) && h.design.SwitchNetwork(far.Device) == h.design.SwitchNetwork(device) {
			peers = append(peers, far.Device)
		}
	}
	slices.SortFunc(peers, portname.Compare)
	return slices.Compact(peers)
}

// fillIn takes the rails and the radix from the hall where the spec gives none.
func (h *hall) fillIn(spec *Spec) {
	rails, radix := 0, 0
	for i, link := range h.Links {
		if link.Network == "compute" && link.Rail != nil {
			_, leaf, _ := h.design.Ends(i)
			rails, radix = max(rails, *link.Rail+1), max(radix, h.devices[leaf.Device].PortCount)
		}
	}
	spec.Rails = cmp.Or(spec.Rails, rails)
	if spec.Radix == 0 {
		spec.Compute.Radix = cmp.Or(spec.Compute.Radix, radix)
	}
}

func (g *generator) recognise(node int, device string) {
	g.nodes[node].old = g.hall.devices[device]
	g.hall.nodes[device] = node
}

// recogniseHosts finds the machines that a network brings with it: the GPU hosts, or its servers. They are the hosts
// that have one of its ports, and that no earlier network took.
func (g *generator) recogniseHosts(f *fabric) error {
	var old []string
	for _, d := range g.hall.Devices {
		hasPort := func(port string) bool { return g.hall.peer(d.Name, port).Device != "" }
		if g.hall.isLeft(d.Name, plan.Host) && slices.ContainsFunc(f.ports.host, hasPort) {
			old = append(old, d.Name)
		}
	}
	slices.SortFunc(old, portname.Compare)
	isCompute := len(g.fabrics) == 0
	own := slices.DeleteFunc(slices.Clone(f.members), func(i int) bool {
		return g.nodes[i].role != plan.Host || !isCompute && g.nodes[i].fabric != f
	})
	if isCompute && len(old) == 0 && len(g.hall.Links) > 0 {
		return message.Error("grow.no-old-hosts", "port", f.ports.host[0])
	}
	if len(old) > len(own) {
		return message.Error("grow.fewer", "network", f.name, "old", len(old), "new", len(own))
	}
	for i, name := range old {
		g.recognise(own[i], name)
	}
	return nil
}

// noMember stands among a fabric's members for a gap that a host has left in its unit.
const noMember = -1

// oldLeafPort is where a member's first port is cabled. It is zero for a new member.
func (g *generator) oldLeafPort(f *fabric, member int) plan.End {
	if g.nodes[member].old == nil {
		return plan.End{}
	}
	return g.hall.peer(g.nodes[member].old.Name, g.lowPortName(f, wire{low: member, fromHost: true}))
}

// seatMembers orders the members so that those on one leaf stay in one unit. New members fill the gaps, and then follow.
// Gaps that stay open may take another unit, so it sizes the network again.
func (g *generator) seatMembers(f *fabric) (err error) {
	var old, fresh, seated []int
	places := map[int]plan.End{}
	for _, member := range f.members {
		if place := g.oldLeafPort(f, member); place.Device == "" {
			fresh = append(fresh, member)
		} else {
			old, places[member] = append(old, member), place
		}
	}
	slices.SortFunc(old, func(a, b int) int {
		return cmp.Or(portname.Compare(places[a].Device, places[b].Device), portname.Compare(places[a].Port, places[b].Port))
	})
	for i, member := range old {
		startsLeaf := i > 0 && places[member].Device != places[old[i-1]].Device
		for startsLeaf && len(seated)%f.hostsPerUnit > 0 {
			next := noMember
			if len(fresh) > 0 {
				next, fresh = fresh[0], fresh[1:]
			}
			seated = append(seated, next)
		}
		seated = append(seated, member)
	}
	f.members = slices.Concat(seated, fresh)
	f.shape, err = f.shapeFor(len(f.members))
	return err
}

// keepPods keeps the size of the hall's pods, where the rules would now choose another and the old size still fits.
func (g *generator) keepPods(f *fabric) {
	spines := g.hall.peersWithRole(g.oldLeafPort(f, f.members[0]).Device, plan.Spine)
	if len(spines) == 0 || f.pods < 2 || f.UnitsPerPod > 0 {
		return
	}
	if len(g.hall.peersWithRole(spines[0], plan.Core))+len(g.hall.peersWithRole(spines[0], plan.Spine)) == 0 {
		return
	}
	changed := *f.network
	changed.UnitsPerPod = len(g.hall.peersWithRole(spines[0], plan.Leaf)) / f.leavesPerUnit
	if s, fault := changed.size(len(f.members)); fault.IsZero() {
		f.shape = s
	}
}

// recogniseSwitches climbs from the hosts. A switch is the one that the ports beneath it are cabled to.
func (g *generator) recogniseSwitches(f *fabric) {
	for _, role := range []plan.Role{plan.Leaf, plan.Spine, plan.Core} {
		var switches []int
		beneath := map[int][]wire{}
		for _, w := range f.wires {
			if low := &g.nodes[w.low]; g.nodes[w.high].role == role && low.old != nil && (w.fromHost || low.role != role) {
				if beneath[w.high] == nil {
					switches = append(switches, w.high)
				}
				beneath[w.high] = append(beneath[w.high], w)
			}
		}
		for _, node := range switches {
			var peers []string
			for _, w := range beneath[node] {
				peers = append(peers, g.hall.peer(g.nodes[w.low].old.Name, g.lowPortName(f, w)).Device)
			}
			g.recogniseCommonest(node, peers)
		}
		// Uplinks that are not on the generator's ports still lead to switches that can be kept.
		for _, node := range switches {
			if role != plan.Leaf && g.nodes[node].old == nil {
				g.recogniseCommonest(node, g.hall.peersWithRole(g.nodes[beneath[node][0].low].old.Name, role))
			}
		}
	}
}

// recogniseEmptyLeaves finds the leaves that were installed for hosts to come. Only their spines lead to them.
func (g *generator) recogniseEmptyLeaves(f *fabric) {
	var leaves []string
	for _, n := range g.nodes {
		if n.fabric == f && n.role == plan.Spine && n.old != nil {
			leaves = append(leaves, g.hall.peersWithRole(n.old.Name, plan.Leaf)...)
		}
	}
	leaves = slices.DeleteFunc(leaves, func(name string) bool { return !g.hall.isLeft(name, plan.Leaf) })
	slices.SortFunc(leaves, portname.Compare)
	leaves = slices.Compact(leaves)
	for i, n := range g.nodes {
		if n.fabric == f && n.role == plan.Leaf && n.old == nil && len(leaves) > 0 {
			g.recognise(i, leaves[0])
			leaves = leaves[1:]
		}
	}
}

func (g *generator) recogniseCommonest(node int, devices []string) {
	devices = slices.DeleteFunc(devices, func(name string) bool { return !g.hall.isLeft(name, g.nodes[node].role) })
	if name, count := tally.Of(devices, func(name string) string { return name }).Top(); count > 0 {
		g.recognise(node, name)
	}
}

// keepTheRest adds the devices and links of the hall that the spec does not describe.
func (h *hall) keepTheRest(p *plan.Plan) {
	for _, d := range h.Devices {
		if _, taken := h.nodes[d.Name]; !taken {
			p.Devices = append(p.Devices, d)
		}
	}
	for i := range h.Links {
		if !h.settled[&h.Links[i]] {
			p.Links = append(p.Links, h.Links[i])
		}
	}
}
