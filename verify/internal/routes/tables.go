package routes

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/verify/internal/fabric"
)

// mostTableHops ends the walk through tables that send traffic in a circle.
const mostTableHops = 16

// addTables gives each switch its newest forwarding table.
func (n *Network) addTables() {
	readings := slices.Clone(n.fabric.Evidence)
	slices.SortStableFunc(readings, func(a, b *snapshot.Reading) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Source.Location, b.Source.Location))
	})
	tables := map[*Switch]*snapshot.ForwardingTable{}
	// A director has a table for each of its chips, and the links between those are not in the fabric.
	isDirector := map[*Switch]bool{}
	for _, r := range readings {
		if r.Fabric == nil {
			continue
		}
		for i := range r.Fabric.Forwarding {
			table := &r.Fabric.Forwarding[i]
			s := n.switchOf[cmp.Or(n.fabric.ByID[table.GUID], n.fabric.Named(table.Name))]
			if s == nil {
				n.StrayTables = append(n.StrayTables, cmp.Or(table.Name, table.GUID))
				continue
			}
			isDirector[s] = isDirector[s] || tables[s] != nil && tables[s].GUID != table.GUID
			tables[s] = table
		}
	}
	for s, table := range tables {
		if !isDirector[s] {
			s.setTable(table.Ports)
		}
	}
}

// setTable also finds the LIDs of the switch's own NICs: each is the lowest that the table sends to the NIC's port.
func (s *Switch) setTable(table []byte) {
	s.table, s.numbered = table, make([]*Link, 256)
	for _, l := range s.Uplinks {
		if number := portNumber(l.From); number > 0 {
			s.numbered[number] = l
		}
	}
	for _, nic := range s.NICs {
		number := portNumber(nic.Out.To)
		if lid := bytes.IndexByte(table, number); number > 0 && lid > 0 {
			nic.LID = lid
		}
	}
}

// portNumber is the number that a forwarding table has for a port, or 0 if that is unknown.
func portNumber(p *fabric.Port) byte {
	spelled := portname.Numbers(p.OwnName())
	if p.Facts != nil && p.Facts.Index > 0 {
		spelled = strconv.Itoa(p.Facts.Index)
	}
	number, err := strconv.ParseUint(spelled, 10, 8)
	if err != nil {
		return 0
	}
	return byte(number)
}

// exit is the link to another switch by which the table sends a NIC's traffic, or nil.
func (s *Switch) exit(z *NIC) *Link {
	if z.LID == 0 || z.LID >= len(s.table) {
		return nil
	}
	return s.numbered[s.table[z.LID]]
}

// followTables adds the hops that the tables give, and says at which switch they end.
func followTables(route Route, from *Switch, z *NIC) (Route, *Switch) {
	start, at := len(route), from
	for at != z.Leaf {
		l := at.exit(z)
		if l == nil {
			break
		}
		if len(route) > mostTableHops {
			return route[:start], from
		}
		route, at = append(route, l.Hop), l.to
	}
	return route, at
}

// Crossing yields each leaf and NIC between which the forwarding tables send traffic over an uplink.
func (n *Network) Crossing(l *Link) iter.Seq2[*Switch, *NIC] {
	return func(yield func(*Switch, *NIC) bool) {
		number, table := portNumber(l.From), l.from.table
		if number == 0 || table == nil {
			return
		}
		// Each link starts at another place in the table, so that their tests do not all go to the first few NICs.
		const stride = 7919
		nics := n.byLID(l.from.Island)
		start := l.ID * stride % max(len(table), 1)
		for i := range table {
			lid := start + i
			if lid >= len(table) {
				lid -= len(table)
			}
			if table[lid] != number || nics[lid] == nil {
				continue
			}
			if !eachSource(l.from, nics[lid], l.ID, mostTableHops, yield) {
				return
			}
		}
	}
}

// eachSource walks the tables backwards from a switch, and yields the leaves whose traffic to z passes it.
func eachSource(s *Switch, z *NIC, start, hopsLeft int, yield func(*Switch, *NIC) bool) bool {
	if len(s.NICs) > 0 && !yield(s, z) {
		return false
	}
	for i := range s.Uplinks {
		in := s.Uplinks[(start+i)%len(s.Uplinks)].Reverse
		if hopsLeft > 0 && in.from.exit(z) == in && !eachSource(in.from, z, start, hopsLeft-1, yield) {
			return false
		}
	}
	return true
}

// byLID indexes the NICs of one subnet.
func (n *Network) byLID(island int) map[int]*NIC {
	if n.lids == nil {
		n.lids = map[int]map[int]*NIC{}
		for _, nic := range n.NICs {
			if n.lids[nic.Leaf.Island] == nil {
				n.lids[nic.Leaf.Island] = map[int]*NIC{}
			}
			if nic.LID != 0 {
				n.lids[nic.Leaf.Island][nic.LID] = nic
			}
		}
	}
	return n.lids[island]
}
