// Package routes finds the links that traffic between two ports may take: by InfiniBand's forwarding tables where they
// were given, and otherwise by every shortest path, as ECMP does.
package routes

import (
	"cmp"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
	"github.com/railcheck/railcheck/verify/report"
)

// Network is the fabric as traffic meets it. Cables are where they were found, and as planned where nobody saw them.
// Management networks are left out. It remembers the routes that it has found, so it is not safe for concurrent use.
type Network struct {
	// Links has the two directions of each cable next to each other. A link's ID is its index.
	Links []*Link
	// NICs are in the order of the hosts in the plan.
	NICs []*NIC
	// Switches' IDs are their indexes.
	Switches []*Switch
	// StrayTables names the switches that gave a forwarding table and are not in the fabric.
	StrayTables []string

	fabric    *fabric.Fabric
	nicAt     map[*fabric.Port]*NIC
	switchOf  map[*fabric.Device]*Switch
	lids      map[int]map[int]*NIC
	asPlanned bool
	shortest
}

// Link is one direction of a cable.
type Link struct {
	ID       int
	From, To *fabric.Port
	Reverse  *Link
	// Mbps is the data rate: by the planned speed, else by the one that was read, else 0.
	Mbps int
	// Hop is the hop that has only this link.
	Hop *Hop
	// from and to are nil at a host.
	from, to *Switch
}

// IsUplink reports whether the link joins two switches, in either direction.
func (l *Link) IsUplink() bool { return l.from != nil && l.to != nil }

// LowerEnd is the end nearer the hosts. It is the same for both directions.
func (l *Link) LowerEnd() *fabric.Port {
	if l.to == nil || l.from != nil && fabric.CompareEnds(l.To, l.From) < 0 {
		return l.To
	}
	return l.From
}

// NIC is a host's port that is cabled to a switch.
type NIC struct {
	ID   int
	Port *fabric.Port
	Leaf *Switch
	// Out leads to the leaf.
	Out *Link
	// Down marks a NIC whose cable is down or not installed yet.
	Down bool
	// LID is 0 unless a sweep or the leaf's forwarding table shows it.
	LID int
}

// Switch is a device that forwards traffic.
type Switch struct {
	ID     int
	Device *fabric.Device
	NICs   []*NIC
	// Uplinks lead to other switches, of any tier.
	Uplinks []*Link
	// Island is the same for all switches that can reach each other.
	Island int

	// table gives a port's number for each LID, and numbered the link that leaves by that port.
	table    []byte
	numbered []*Link
	// alone is the frontier of traffic that is at this switch for certain, and goal the way towards the switch.
	alone *frontier
	goal  *goal
}

// New lays out the network of a matched fabric whose cables have their statuses.
func New(f *fabric.Fabric) *Network { return layOut(f, false) }

// AsPlanned lays out the network as if every planned cable were in place and up. It uses no forwarding table.
func AsPlanned(f *fabric.Fabric) *Network { return layOut(f, true) }

func layOut(f *fabric.Fabric, asPlanned bool) *Network {
	n := &Network{
		fabric: f, asPlanned: asPlanned, nicAt: map[*fabric.Port]*NIC{}, switchOf: map[*fabric.Device]*Switch{}, shortest: newShortest(),
	}
	for _, d := range f.Devices {
		if tier, _ := f.Design.Tier(d.Name); tier > 0 || d.Tier() > 0 {
			s := &Switch{ID: len(n.Switches), Device: d}
			s.alone = n.frontierOf([]*Switch{s}, []float64{1})
			n.Switches, n.switchOf[d] = append(n.Switches, s), s
		}
	}
	n.addCables()
	n.orderNICs()
	n.findIslands()
	if !f.Options.Profile.Sprayed && !asPlanned {
		n.addTables()
	}
	return n
}

// NIC is the NIC at a port, or nil.
func (n *Network) NIC(p *fabric.Port) *NIC { return n.nicAt[p] }

// Switch is the switch that a device is, or nil.
func (n *Network) Switch(d *fabric.Device) *Switch { return n.switchOf[d] }

func (n *Network) addCables() {
	f := n.fabric
	taken := make(map[*fabric.Port]bool, 2*len(f.AllCables))
	add := func(p, q *fabric.Port, c *fabric.Cable) {
		if q != nil && !taken[p] && !taken[q] && !p.IsManagement() && !q.IsManagement() {
			taken[p], taken[q] = true, true
			n.addCable(p, q, c)
		}
	}
	for _, c := range f.AllCables {
		switch {
		case c.Row >= 0 && portname.SaysManagement(f.Design.Network(c.Row)):
		case n.asPlanned && c.Link == nil:
		case c.Status == report.Miswired && !n.asPlanned:
			add(c.A, c.A.Peer, c)
			add(c.Z, c.Z.Peer, c)
		default:
			add(c.A, c.Z, c)
		}
	}
}

func (n *Network) addCable(p, q *fabric.Port, c *fabric.Cable) {
	from, to := n.switchOf[p.Device], n.switchOf[q.Device]
	if to == nil {
		p, q, from, to = q, p, to, from
	}
	isDown := !n.asPlanned && (c.Status == report.Down || c.Status == report.Pending)
	if to == from || isDown && from != nil {
		return
	}
	mbps := cmp.Or(plannedMbps(c), fabric.ReadSpeed(p, q))
	// InfiniBand up to QDR is named after its signalling rate, of which 8 bits in 10 are data.
	const qdrMbps = 40_000
	if mbps <= qdrMbps && (p.Learned == snapshot.ByInfiniBand || q.Learned == snapshot.ByInfiniBand) {
		mbps = mbps / 10 * 8
	}
	out, back := n.addLink(p, q, from, to, mbps), n.addLink(q, p, to, from, mbps)
	out.Reverse, back.Reverse = back, out
	if from == nil {
		nic := &NIC{Port: p, Leaf: to, Out: out, Down: isDown, LID: p.Detail().LID}
		n.NICs, n.nicAt[p] = append(n.NICs, nic), nic
		return
	}
	from.Uplinks, to.Uplinks = append(from.Uplinks, out), append(to.Uplinks, back)
}

func plannedMbps(c *fabric.Cable) int {
	if c.Link == nil {
		return 0
	}
	a, z := c.Link.A.SpeedMbps, c.Link.Z.SpeedMbps
	return min(cmp.Or(a, c.Link.SpeedMbps, z), cmp.Or(z, c.Link.SpeedMbps, a))
}

func (n *Network) addLink(p, q *fabric.Port, from, to *Switch, mbps int) *Link {
	l := &Link{ID: len(n.Links), From: p, To: q, Mbps: mbps, from: from, to: to}
	l.Hop = n.newHop([]*Link{l}, certain)
	n.Links = append(n.Links, l)
	return l
}

func (n *Network) orderNICs() {
	place := make(map[*fabric.Device]int, len(n.fabric.Devices))
	for i, d := range n.fabric.Devices {
		place[d] = i
	}
	slices.SortStableFunc(n.NICs, func(a, b *NIC) int { return place[a.Port.Device] - place[b.Port.Device] })
	for i, nic := range n.NICs {
		nic.ID, nic.Leaf.NICs = i, append(nic.Leaf.NICs, nic)
	}
}

func (n *Network) findIslands() {
	for i, first := range n.Switches {
		if first.Island != 0 {
			continue
		}
		first.Island = i + 1
		for queue := []*Switch{first}; len(queue) > 0; queue = queue[1:] {
			for _, l := range queue[0].Uplinks {
				if l.to.Island == 0 {
					l.to.Island, queue = first.Island, append(queue, l.to)
				}
			}
		}
	}
}
