package plan

import "slices"

// Design is the shape of a plan: what the plan states, and what follows safely from its names and
// its graph. What does neither is unknown. A link is named by its index in the plan's Links.
// A Design describes the plan as it was when Design was called, and is safe for concurrent use.
type Design struct {
	plan    *Plan
	index   map[string]int32
	devices []designDevice
	links   []designLink
	// deviceLinks holds each device's links, one device after another.
	deviceLinks []int32
	fabrics     []designFabric
}

// Design works out the plan's design. It does not change the plan.
func (p *Plan) Design() *Design {
	d := &Design{plan: p}
	d.buildGraph()
	d.findHosts()
	d.classifyLinks()
	d.findTiers()
	d.findFabrics()
	d.findRails()
	d.findUnits()
	return d
}

// Role is the device's role, or "" where it is unknown.
func (d *Design) Role(device string) Role {
	if i, ok := d.index[device]; ok {
		return d.devices[i].role
	}
	return ""
}

// Tier is 0 for a host, 1 for a leaf, 2 for a spine and 3 for a core. A device whose role is none
// of these has the tier at which it is cabled.
func (d *Design) Tier(device string) (int, bool) {
	if i, ok := d.index[device]; ok && d.devices[i].tier != tierUnknown {
		return int(d.devices[i].tier), true
	}
	return 0, false
}

// Rail is the rail of a link. Only the links of hosts have a rail inferred.
func (d *Design) Rail(link int) (int, bool) {
	if given := d.plan.Links[link].Rail; given != nil {
		return *given, true
	}
	rail := d.links[link].rail
	return max(int(rail), 0), rail != noRail
}

// Rails lists the rails that a leaf serves, in order: one in a rail-optimized fabric, and all of them
// at the top of a rack. A stray link does not add its rail.
func (d *Design) Rails(leaf string) []int {
	if i, ok := d.index[leaf]; ok {
		return slices.Clone(d.devices[i].rails)
	}
	return nil
}

// Network is the network of a link. Where the plan names none, networks that differ in kind and that no
// switch joins take the name of a sheet that is theirs alone, or else are called "network-1" and so on,
// the largest first. A plan's only network is "".
func (d *Design) Network(link int) string {
	if given := d.plan.Links[link].Network; given != "" {
		return given
	}
	return d.fabricOf(link).network
}

// Plane is the plane of a link, or "" in a network of one plane.
func (d *Design) Plane(link int) string {
	if given := d.plan.Links[link].Plane; given != "" {
		return given
	}
	return d.fabricOf(link).plane
}

// Unit is the unit of a host's link or a leaf's uplink: the hosts that share a set of rail leaves.
// Inferred units are numbered from 1 in each network.
func (d *Design) Unit(link int) string {
	if given := d.plan.Links[link].Unit; given != "" {
		return given
	}
	l := d.links[link]
	switch l.kind {
	case linkAccess:
		return d.devices[l.high].unit
	case linkTrunk:
		return d.devices[l.low].unit
	default:
		return ""
	}
}

// Ends gives the end of a link that is nearer the hosts, and then the other. It reports false, with the ends
// as planned, where neither is known to be nearer. A switch's management port counts as a host's.
func (d *Design) Ends(link int) (lower, upper End, ok bool) {
	l := d.links[link]
	if l.kind != linkAccess && !d.isUplink(l) {
		return d.plan.Links[link].A, d.plan.Links[link].Z, false
	}
	return *d.lowEnd(link), *d.highEnd(link), true
}

// IsUplink reports whether a link joins a switch to one of a higher tier.
func (d *Design) IsUplink(link int) bool { return d.isUplink(d.links[link]) }

// LeafUnit is the unit of most of a leaf's hosts, or "".
func (d *Design) LeafUnit(leaf string) string {
	if i, ok := d.index[leaf]; ok {
		return d.devices[i].unit
	}
	return ""
}

// SwitchNetwork is the network of a switch and of all that it reaches through other switches.
// It is "" for a host, and where the plan names several networks for those switches.
func (d *Design) SwitchNetwork(device string) string {
	if i, ok := d.index[device]; ok && d.devices[i].fabric >= 0 {
		return d.fabrics[d.devices[i].fabric].network
	}
	return ""
}
