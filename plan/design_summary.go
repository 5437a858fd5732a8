package plan

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/internal/disjoint"
	"github.com/railcheck/railcheck/internal/tally"
)

// Capacity is what a switch carries toward the hosts and away from them. The speeds are zero
// unless the plan gives one for every link.
type Capacity struct {
	DownLinks, UpLinks int
	DownMbps, UpMbps   int64
}

// Oversubscription is the ratio of down to up: 2 for 2:1. Without speeds it counts links.
// It is 0 where either side has none.
func (c Capacity) Oversubscription() float64 {
	switch {
	case c.UpLinks == 0:
		return 0
	case c.UpMbps > 0:
		return float64(c.DownMbps) / float64(c.UpMbps)
	}
	return float64(c.DownLinks) / float64(c.UpLinks)
}

// Capacity sums a switch's links. Links within a tier count on neither side.
func (d *Design) Capacity(device string) Capacity {
	if i, ok := d.index[device]; ok {
		return d.capacity(i)
	}
	return Capacity{}
}

func (d *Design) capacity(device int32) Capacity {
	var c Capacity
	known := true
	for _, link := range d.linksOf(device) {
		l, speed := d.links[link], d.speed(int(link))
		switch {
		case l.high == device && (l.kind == linkAccess || d.isUplink(l)):
			c.DownLinks++
			c.DownMbps += speed
		case d.isUplink(l):
			c.UpLinks++
			c.UpMbps += speed
		default:
			continue
		}
		known = known && speed > 0
	}
	if !known {
		c.DownMbps, c.UpMbps = 0, 0
	}
	return c
}

// speed is that of a link's slower end.
func (d *Design) speed(link int) int64 {
	l := &d.plan.Links[link]
	a, z := cmp.Or(l.A.SpeedMbps, l.SpeedMbps), cmp.Or(l.Z.SpeedMbps, l.SpeedMbps)
	return int64(cmp.Or(min(a, z), a, z))
}

// NetworkDesign sums up one network.
type NetworkDesign struct {
	Name                         string
	Hosts, Leaves, Spines, Cores int
	Links                        int
	// Tiers counts the tiers of switches. Rails, Planes and Units are 0 where the network has none.
	Tiers, Rails, Planes, Units int
	// RailOptimized says that there are several rails and that each leaf serves one.
	RailOptimized bool
	// LeafOversubscription and SpineOversubscription are those of the worst switch, or 0 with no tier above.
	LeafOversubscription, SpineOversubscription float64
	// BisectionMbps is an upper bound on the traffic one way between two halves of the hosts: half of
	// what the narrowest tier carries. It is 0 where a speed is unknown or the hosts are on islands.
	BisectionMbps int64
}

type networkSums struct {
	NetworkDesign
	devices       map[int32]bool
	rails         map[int32]bool
	planes, units map[string]bool
	// carried is the sum of the links that climb to each tier, and across that of the links between spines.
	carried      [tierCore + 1]int64
	across       int64
	unknownSpeed bool
	mixed        bool // some leaf serves several rails
}

// Networks sums up each network, the one with the most links first.
func (d *Design) Networks() []NetworkDesign {
	sums := map[string]*networkSums{}
	for i, l := range d.links {
		name := d.Network(i)
		t := sums[name]
		if t == nil {
			t = &networkSums{devices: map[int32]bool{}, rails: map[int32]bool{}, planes: map[string]bool{}, units: map[string]bool{}}
			t.Name = name
			sums[name] = t
		}
		t.addLink(d, i, l)
	}
	networks := make([]NetworkDesign, 0, len(sums))
	for _, t := range sums {
		networks = append(networks, t.sum(d))
	}
	slices.SortFunc(networks, func(a, b NetworkDesign) int { return cmp.Or(b.Links-a.Links, cmp.Compare(a.Name, b.Name)) })
	return networks
}

func (t *networkSums) addLink(d *Design, i int, l designLink) {
	t.Links++
	if l.kind == linkAccess && !d.fromHost(l) {
		t.devices[l.high] = true
		return
	}
	t.devices[l.low], t.devices[l.high] = true, true
	if l.rail != noRail {
		t.rails[l.rail] = true
	}
	if plane := d.Plane(i); plane != "" {
		t.planes[plane] = true
	}
	speed := d.speed(i)
	switch {
	case l.kind == linkAccess:
		t.carried[tierLeaf] += speed
		if unit := d.Unit(i); unit != "" {
			t.units[unit] = true
		}
	case d.isUplink(l):
		t.carried[d.devices[l.high].tier] += speed
	case l.kind == linkTrunk && d.devices[l.low].tier == tierSpine:
		t.across += speed
	default:
		return
	}
	t.unknownSpeed = t.unknownSpeed || speed == 0
}

func (t *networkSums) sum(d *Design) NetworkDesign {
	hosts := map[int32]bool{}
	fabric := int32(-1)
	for device := range t.devices {
		dev := &d.devices[device]
		switch dev.tier {
		case tierHost:
			hosts[device] = true
		case tierLeaf:
			t.Leaves++
			t.mixed = t.mixed || len(dev.rails) > 1
			t.LeafOversubscription = max(t.LeafOversubscription, d.capacity(device).Oversubscription())
			fabric = max(fabric, dev.fabric)
		case tierSpine:
			t.Spines++
			t.SpineOversubscription = max(t.SpineOversubscription, d.capacity(device).Oversubscription())
		case tierCore:
			t.Cores++
		}
	}
	t.Hosts = len(hosts)
	t.Rails = len(t.rails)
	t.Planes = len(t.planes)
	t.Units = len(t.units)
	t.Tiers = min(t.Leaves, 1) + min(t.Spines, 1) + min(t.Cores, 1)
	t.RailOptimized = t.Rails > 1 && !t.mixed
	if !t.unknownSpeed && d.reachesMost(fabric, hosts) {
		t.BisectionMbps = t.bisection(d)
	}
	return t.NetworkDesign
}

func (t *networkSums) bisection(d *Design) int64 {
	narrowest := t.carried[tierLeaf]
	// The hosts of a single unit meet on their rail leaves.
	if t.Units == 1 && t.RailOptimized {
		return narrowest / 2
	}
	for _, sum := range t.carried[tierSpine:] {
		if sum > 0 {
			narrowest = min(narrowest, sum)
		}
	}
	// A cut through a Dragonfly+ parts half of the groups from the rest, and every pair of groups is joined alike.
	if t.Cores == 0 && t.across > 0 {
		if groups := t.groups(d) / int64(max(t.Planes, 1)); groups > 1 {
			allPairs := groups * (groups - 1) / 2
			cutPairs := (groups / 2) * ((groups + 1) / 2)
			narrowest = min(narrowest, 2*t.across*cutPairs/allPairs)
		}
	}
	return narrowest / 2
}

// groups counts the sets of spines that share leaves.
func (t *networkSums) groups(d *Design) int64 {
	pods, count := d.pods(), int64(0)
	seen := map[int32]bool{}
	for device := range t.devices {
		if pod := pods.Find(device); d.devices[device].tier == tierSpine && !seen[pod] {
			seen[pod] = true
			count++
		}
	}
	return count
}

// pods joins each leaf to its spines.
func (d *Design) pods() disjoint.Sets[int32] {
	sets := disjoint.New[int32](len(d.devices))
	for _, l := range d.links {
		if d.isUplink(l) && d.devices[l.low].tier == tierLeaf {
			sets.Join(l.low, l.high)
		}
	}
	return sets
}

// reachesMost reports whether more than half of the hosts are on one fabric.
func (d *Design) reachesMost(fabric int32, hosts map[int32]bool) bool {
	reached := 0
	for host := range hosts {
		if slices.ContainsFunc(d.linksOf(host), func(link int32) bool { return d.devices[d.links[link].high].fabric == fabric }) {
			reached++
		}
	}
	return tally.MoreThanHalf.Reached(reached, len(hosts))
}
