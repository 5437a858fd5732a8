package plan

// The design works on a graph of small numbers, so that a plan of 300,000 links takes few allocations.
// A device is an index of Design.devices, and a link one of Design.links and of the plan's Links.

type designDevice struct {
	name         string
	role         Role
	tier         int8
	isSwitch     bool  // known to be a switch
	fabric       int32 // -1 for a host
	first, count int32 // its part of deviceLinks
	unit         string
	rails        []int
}

type linkKind uint8

const (
	linkOther  linkKind = iota // between hosts, or to a device of which nothing is known
	linkAccess                 // from a host, or from a switch's management port, to a switch
	linkTrunk                  // between switches
)

type designLink struct {
	low, high int32 // the devices, the one nearer the hosts first
	rail      int32
	kind      linkKind
	flipped   bool // the low end is Z
}

// designFabric is a set of switches that reach each other without passing through a host.
type designFabric struct {
	network, plane string
	access, trunks int // the numbers of links from hosts, and between switches
}

const (
	tierUnknown int8 = iota - 1
	tierHost
	tierLeaf
	tierSpine
	tierCore
)

const noRail = -1

func (d *Design) isUplink(l designLink) bool {
	low := d.devices[l.low].tier
	return l.kind == linkTrunk && low != tierUnknown && low < d.devices[l.high].tier
}

// fromHost reports whether a link joins a host to a switch.
func (d *Design) fromHost(l designLink) bool {
	return l.kind == linkAccess && d.devices[l.low].tier == tierHost
}

func (d *Design) lowEnd(link int) *End {
	if d.links[link].flipped {
		return &d.plan.Links[link].Z
	}
	return &d.plan.Links[link].A
}

func (d *Design) highEnd(link int) *End {
	if d.links[link].flipped {
		return &d.plan.Links[link].A
	}
	return &d.plan.Links[link].Z
}

func (d *Design) fabricOf(link int) designFabric {
	if l := d.links[link]; l.kind != linkOther {
		return d.fabrics[d.devices[l.high].fabric]
	}
	return designFabric{}
}

func (d *Design) linksOf(device int32) []int32 {
	dev := &d.devices[device]
	return d.deviceLinks[dev.first : dev.first+dev.count]
}

func (l designLink) peerOf(device int32) int32 {
	if l.low == device {
		return l.high
	}
	return l.low
}

func (l *designLink) flip() {
	l.low, l.high = l.high, l.low
	l.flipped = !l.flipped
}

// endAt is the end of a link at a device.
func (d *Design) endAt(link, device int32) *End {
	if d.links[link].low == device {
		return d.lowEnd(int(link))
	}
	return d.highEnd(int(link))
}

func (d *Design) buildGraph() {
	p := d.plan
	d.index = make(map[string]int32, len(p.Devices))
	d.devices = make([]designDevice, 0, len(p.Devices))
	add := func(name string, role Role) int32 {
		i, ok := d.index[name]
		if !ok {
			i = int32(len(d.devices))
			d.index[name] = i
			d.devices = append(d.devices, designDevice{name: name, role: role, tier: tierUnknown, fabric: -1})
		}
		return i
	}
	for i := range p.Devices {
		add(p.Devices[i].Name, p.Devices[i].Role)
	}
	d.links = make([]designLink, len(p.Links))
	for i := range p.Links {
		a, z := add(p.Links[i].A.Device, ""), add(p.Links[i].Z.Device, "")
		d.links[i] = designLink{low: a, high: z, rail: noRail}
		if a != z {
			d.devices[a].count++
			d.devices[z].count++
		}
	}
	var total int32
	for i := range d.devices {
		dev := &d.devices[i]
		dev.first = total
		total = total + dev.count
		dev.count = 0
	}
	d.deviceLinks = make([]int32, total)
	for i, l := range d.links {
		if l.low == l.high {
			continue
		}
		for _, end := range [2]int32{l.low, l.high} {
			dev := &d.devices[end]
			d.deviceLinks[dev.first+dev.count] = int32(i)
			dev.count++
		}
	}
}
