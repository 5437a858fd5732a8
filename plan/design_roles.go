package plan

import (
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/tally"
)

// mostHostLinks is that of a host with two ports for each of 16 NICs, and a few more for storage and management.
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
			dev.tier, dev.isSwitch = tierLeaf, true
		case clueSpine:
			dev.tier, dev.isSwitch = tierSpine, true
		case clueCore:
			dev.tier, dev.isSwitch = tierCore, true
		case clueSwitch, clueMaybeSwitch:
			dev.isSwitch = true
		case clueNone:
		}
	}
	d.findHostsByShape()
	// What joins several hosts is a switch, and so is what has more links than any host.
	for i := range d.devices {
		dev := &d.devices[i]
		if d.undecided(int32(i)) && (dev.count > mostHostLinks || d.servesHosts(int32(i))) {
			dev.isSwitch = true
		}
	}
}

func (d *Design) undecided(device int32) bool {
	return d.devices[device].tier == tierUnknown && !d.devices[device].isSwitch
}

// servesHosts reports whether a device has links to two hosts or more.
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

// clueTo weighs what the plan says of a device: its role first, then its name and its ports.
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
		ported = max(ported, portClue(end.Port))
		if ported >= clueHost {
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
		if d.undecided(int32(i)) && d.devices[i].role == "" && d.isCabledLikeHost(int32(i)) {
			candidates = append(candidates, int32(i))
			stems.Add(portname.Stem(d.devices[i].name))
		}
	}
	stem, count := stems.Top()
	if count < 4 || !tally.MoreThanHalf.Reached(count, len(d.devices)) {
		return
	}
	family := make([]bool, len(d.devices))
	for _, i := range candidates {
		family[i] = portname.Stem(d.devices[i].name) == stem
	}
	// Without a further tier, the family could as well be leaves under their spines.
	onward := false
	for _, l := range d.links {
		if !family[l.low] && !family[l.high] {
			onward = true
		}
	}
	for _, i := range candidates {
		if family[i] && onward {
			d.devices[i].tier = tierHost
		}
	}
}

// isCabledLikeHost reports whether a device has few links, each to a switch or to a device with more links.
func (d *Design) isCabledLikeHost(device int32) bool {
	count := d.devices[device].count
	for _, link := range d.linksOf(device) {
		if peer := &d.devices[d.links[link].peerOf(device)]; peer.count <= count && !peer.isSwitch {
			return false
		}
	}
	return count > 0 && count <= mostHostLinks
}
