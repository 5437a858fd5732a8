package plan

import (
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// classifyLinks sets each link's kind, and turns an access link so that its switch is the high end.
func (d *Design) classifyLinks() {
	d.findUpperSwitches()
	home := d.homeNetworks()
	// A device attaches to a network as a client if it is a host, or by its management port, or if its own network is another.
	attaches := func(link int, device int32) bool {
		network := d.plan.Links[link].Network
		isForeign := network != "" && network != home[device]
		return d.devices[device].tier == tierHost || isForeign || portname.IsManagement(d.endAt(int32(link), device).Port, true)
	}
	for i := range d.links {
		l := &d.links[i]
		lowAttaches, highAttaches := attaches(i, l.low), attaches(i, l.high)
		lowIsSwitch, highIsSwitch := d.devices[l.low].isSwitch, d.devices[l.high].isSwitch
		if lowIsSwitch && highIsSwitch && lowAttaches == highAttaches && l.low != l.high {
			l.kind = linkTrunk
			continue
		}
		// A switch that carries two networks serves the hosts of both.
		lowIsHost, highIsHost := d.devices[l.low].tier == tierHost, d.devices[l.high].tier == tierHost
		switch {
		case l.low == l.high:
		case highIsSwitch && (lowIsHost || lowAttaches && !highAttaches):
			l.kind = linkAccess
		case lowIsSwitch && (highIsHost || highAttaches && !lowAttaches):
			l.kind = linkAccess
			l.flip()
		}
	}
}

// findUpperSwitches takes for a switch what is cabled like a spine or a core: to several switches, none of
// which takes it for a host. It is unsafe where the device could be a host of a kind that gave no clue,
// so a neighbour of leaves needs parallel links, more links than the hosts have, or a switch above it.
func (d *Design) findUpperSwitches() {
	var hostLinks int32
	for i := range d.devices {
		if d.devices[i].tier == tierHost {
			hostLinks = max(hostLinks, d.devices[i].count)
		}
	}
	if hostLinks == 0 {
		return
	}
	hasHosts := make([]bool, len(d.devices))
	for _, l := range d.links {
		hasHosts[l.low] = hasHosts[l.low] || d.devices[l.high].tier == tierHost
		hasHosts[l.high] = hasHosts[l.high] || d.devices[l.low].tier == tierHost
	}
	var peers tally.Tally[int32]
	for range 2 { // spines, and then the cores above them
		for i := range d.devices {
			if !d.undecided(int32(i)) || d.devices[i].role != "" {
				continue
			}
			peers.Reset()
			inner := false // it has a neighbour that has no hosts
			for _, link := range d.linksOf(int32(i)) {
				peer := d.links[link].peerOf(int32(i))
				if d.devices[peer].isSwitch {
					peers.Add(peer)
				}
				inner = inner || !hasHosts[peer]
			}
			switches := len(peers.Values())
			hasParallelLinks := switches > 2 && peers.Total() > switches
			if switches > 1 && (inner || hasParallelLinks || d.devices[i].count > hostLinks) {
				d.devices[i].isSwitch = true
			}
		}
	}
}

// homeNetworks gives the network that the plan names for most of each switch's links.
func (d *Design) homeNetworks() []string {
	home := make([]string, len(d.devices))
	var names tally.Tally[string]
	for i := range d.devices {
		if !d.devices[i].isSwitch {
			continue
		}
		names.Reset()
		for _, link := range d.linksOf(int32(i)) {
			if name := d.plan.Links[link].Network; name != "" {
				names.Add(name)
			}
		}
		home[i], _ = names.Top()
	}
	return home
}

// findTiers climbs from the hosts, a tier at a time.
func (d *Design) findTiers() {
	for _, l := range d.links {
		if d.fromHost(l) && d.devices[l.high].tier == tierUnknown {
			d.devices[l.high].tier = tierLeaf
		}
	}
	reachedFor := make([]int32, len(d.devices))
	for tier := tierSpine; tier <= tierCore; tier++ {
		for i := range d.devices {
			device, dev := int32(i), &d.devices[i]
			if dev.tier != tierUnknown || !dev.isSwitch {
				continue
			}
			below := d.neighborAt(device, tier-1)
			if below >= 0 && (tier == tierSpine || !d.cabledLikeLeaf(device, below, reachedFor)) {
				dev.tier = tier
			}
		}
	}
	for i := range d.devices {
		dev := &d.devices[i]
		if dev.tier != tierUnknown && (dev.role == "" || dev.role == "switch") {
			dev.role = [...]Role{Host, Leaf, Spine, Core}[dev.tier]
		}
	}
	for i := range d.links {
		if l := &d.links[i]; l.kind == linkTrunk && d.devices[l.low].tier > d.devices[l.high].tier {
			l.flip()
		}
	}
}

// neighborAt finds a switch of a tier that a device is joined to, or -1.
func (d *Design) neighborAt(device int32, tier int8) int32 {
	for _, link := range d.linksOf(device) {
		if l := d.links[link]; l.kind == linkTrunk && d.devices[l.peerOf(device)].tier == tier {
			return l.peerOf(device)
		}
	}
	return -1
}

// cabledLikeLeaf reports whether a switch reaches only spines that one leaf reaches too. It may then be a
// border leaf or a leaf that awaits its hosts, and is no more likely to be a core.
// It marks the leaf's neighbours with device+1 in reachedFor, so that calls can share that list without clearing it.
func (d *Design) cabledLikeLeaf(device, spine int32, reachedFor []int32) bool {
	leaf := d.neighborAt(spine, tierLeaf)
	if leaf < 0 {
		return false
	}
	for _, link := range d.linksOf(leaf) {
		reachedFor[d.links[link].peerOf(leaf)] = device + 1
	}
	for _, link := range d.linksOf(device) {
		if peer := d.links[link].peerOf(device); d.devices[peer].tier == tierSpine && reachedFor[peer] != device+1 {
			return false
		}
	}
	return true
}
