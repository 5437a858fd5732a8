package plan

import (
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// A host with two ports for each of 16 NICs, and a few more for storage and management.
const mostHostLinks = 40

// findHosts tells hosts from switches. The graph alone often cannot: in one unit of a rail-optimized
// fabric, a host and a spine each have one link to every leaf.
func (d *Design) findHosts() {
	for i := range d.devices {
		dev := &d.devices[i]
		switch d.clueTo(int32(i)) {
		case clueHost, clueMaybeHost:
			dev.tier = tierHost
		case clueLeaf:
			dev.tier, dev.forwards = tierLeaf, true
		case clueSpine:
			dev.tier, dev.forwards = tierSpine, true
		case clueCore:
			dev.tier, dev.forwards = tierCore, true
		case clueSwitch, clueMaybeSwitch:
			dev.forwards = true
		case clueNone:
		}
	}
	d.findHostsByShape()
	// What joins several hosts is a switch, and so is what has more links than any host.
	for i := range d.devices {
		dev := &d.devices[i]
		if d.undecided(int32(i)) && (dev.count > mostHostLinks || d.servesHosts(int32(i))) {
			dev.forwards = true
		}
	}
}

func (d *Design) undecided(device int32) bool {
	return d.devices[device].tier == tierUnknown && !d.devices[device].forwards
}

func (d *Design) servesHosts(device int32) bool {
	first := int32(-1)
	for _, link := range d.linksOf(device) {
		if peer := d.links[link].peerOf(device); d.devices[peer].tier == tierHost {
			if first >= 0 && peer != first {
				return true
			}
			first = peer
		}
	}
	return false
}

func (d *Design) clueTo(device int32) clue {
	dev := &d.devices[device]
	stated := nameClue(string(dev.role))
	switch {
	case stated == clueMaybeHost:
		return clueHost
	case stated != clueNone && stated != clueSwitch:
		return stated
	case stated == clueNone && dev.role != "":
		// A router, a firewall or a PDU is not a host, whatever its ports are called.
		return clueNone
	}
	named := nameClue(dev.name)
	if stated == clueSwitch {
		return max(named, clueSwitch)
	}
	ported := clueNone
	for _, link := range d.linksOf(device) {
		end := d.endAt(link, device)
		if end.GPU != nil {
			return clueHost
		}
		if ported = max(ported, portClue(end.Port)); ported >= clueHost {
			break
		}
	}
	if ported == clueHost {
		return clueHost
	}
	return max(named, ported)
}

// findHostsByShape takes for hosts a family of like-named devices that far outnumbers all the others,
// if each has few links and all of them lead to larger devices that are cabled onward.
func (d *Design) findHostsByShape() {
	var stems tally.Tally[string]
	var candidates []int32
	for i := range d.devices {
		if d.devices[i].tier == tierHost {
			return
		}
		if d.undecided(int32(i)) && d.devices[i].role == "" && d.hangsBelow(int32(i)) {
			candidates = append(candidates, int32(i))
			stems.Add(portname.Stem(d.devices[i].name))
		}
	}
	stem, count := stems.Top()
	if count < 4 || 2*count <= len(d.devices) {
		return
	}
	family := make([]bool, len(d.devices))
	for _, i := range candidates {
		family[i] = portname.Stem(d.devices[i].name) == stem
	}
	// Without a further tier, the family could as well be leaves under their spines.
	onward := false
	for _, l := range d.links {
		onward = onward || !family[l.low] && !family[l.high]
	}
	for _, i := range candidates {
		if family[i] && onward {
			d.devices[i].tier = tierHost
		}
	}
}

func (d *Design) hangsBelow(device int32) bool {
	count := d.devices[device].count
	for _, link := range d.linksOf(device) {
		if peer := &d.devices[d.links[link].peerOf(device)]; peer.count <= count && !peer.forwards {
			return false
		}
	}
	return count > 0 && count <= mostHostLinks
}

func (d *Design) classifyLinks() {
	d.findUpperSwitches()
	home := d.homeNetworks()
	attaches := func(link int, device int32) bool {
		dev, network := &d.devices[device], d.plan.Links[link].Network
		return dev.tier == tierHost || portname.IsManagement(d.endAt(int32(link), device).Port, true) ||
			network != "" && network != home[device]
	}
	for i := range d.links {
		l := &d.links[i]
		lowAttaches, highAttaches := attaches(i, l.low), attaches(i, l.high)
		lowForwards, highForwards := d.devices[l.low].forwards, d.devices[l.high].forwards
		if lowForwards && highForwards && lowAttaches == highAttaches && l.low != l.high {
			l.kind = linkTrunk
			continue
		}
		// A switch that carries two networks serves the hosts of both.
		lowIsHost, highIsHost := d.devices[l.low].tier == tierHost, d.devices[l.high].tier == tierHost
		switch {
		case l.low == l.high:
		case highForwards && (lowIsHost || lowAttaches && !highAttaches):
			l.kind = linkAccess
		case lowForwards && (highIsHost || highAttaches && !lowAttaches):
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
	atEdge := make([]bool, len(d.devices))
	for _, l := range d.links {
		atEdge[l.low] = atEdge[l.low] || d.devices[l.high].tier == tierHost
		atEdge[l.high] = atEdge[l.high] || d.devices[l.low].tier == tierHost
	}
	var peers tally.Tally[int32]
	for range 2 {
		for i := range d.devices {
			if !d.undecided(int32(i)) || d.devices[i].role != "" {
				continue
			}
			peers.Reset()
			inner := false
			for _, link := range d.linksOf(int32(i)) {
				peer := d.links[link].peerOf(int32(i))
				if d.devices[peer].forwards {
					peers.Add(peer)
				}
				inner = inner || !atEdge[peer]
			}
			if n := len(peers.Values()); n > 1 && (inner || peers.Total() > n && n > 2 || d.devices[i].count > hostLinks) {
				d.devices[i].forwards = true
			}
		}
	}
}

// homeNetworks gives the network that the plan names for most of each switch's links.
func (d *Design) homeNetworks() []string {
	home := make([]string, len(d.devices))
	var names tally.Tally[string]
	for i := range d.devices {
		if !d.devices[i].forwards {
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
	stamp := make([]int32, len(d.devices))
	for tier := tierSpine; tier <= tierCore; tier++ {
		for i := range d.devices {
			device := int32(i)
			if dev := &d.devices[i]; dev.tier == tierUnknown && dev.forwards {
				if below := d.neighborAt(device, tier-1); below >= 0 && (tier == tierSpine || !d.cabledLikeLeaf(device, below, stamp)) {
					dev.tier = tier
				}
			}
		}
	}
	for i := range d.devices {
		if dev := &d.devices[i]; dev.tier != tierUnknown && (dev.role == "" || dev.role == "switch") {
			dev.role = [...]Role{Host, Leaf, Spine, Core}[dev.tier]
		}
	}
	for i := range d.links {
		if l := &d.links[i]; l.kind == linkTrunk && d.devices[l.low].tier > d.devices[l.high].tier {
			l.flip()
		}
	}
}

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
func (d *Design) cabledLikeLeaf(device, spine int32, stamp []int32) bool {
	leaf := d.neighborAt(spine, tierLeaf)
	if leaf < 0 {
		return false
	}
	for _, link := range d.linksOf(leaf) {
		stamp[d.links[link].peerOf(leaf)] = device + 1
	}
	for _, link := range d.linksOf(device) {
		if peer := d.links[link].peerOf(device); d.devices[peer].tier == tierSpine && stamp[peer] != device+1 {
			return false
		}
	}
	return true
}
