// Package infiniband reads what InfiniBand's diagnostic tools print about a subnet, and turns it into the same
// readings that any other device gives.
package infiniband

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
)

// maxPort is the highest number that a port can have. 255 stands for all of a node's ports.
const maxPort = 254

type nodeKind uint8

const (
	unknownNode nodeKind = iota
	switchNode
	adapterNode
)

// node is a switch chip or an adapter.
type node struct {
	// guid is the node's, or the port's where a format gives only that. It is zero where a format gives neither.
	guid        uint64
	kind        nodeKind
	description string
	portCount   int
	// twinCages marks a switch that is known to have two ports in each cage, although its count of ports is not known.
	twinCages bool
	// lid is a switch's address in the subnet. An adapter has one for each port.
	lid int
	// chassis is the number that "ibnetdiscover -g" gives to the box that holds the node.
	chassis int
	// listed marks a node whose own links were printed.
	listed bool
	// whole marks a node whose list of links is known to be complete.
	whole bool
	ports []*port

	identity
	id string
}

type port struct {
	node   *node
	number int
	guid   uint64
	lid    int
	// label is the name on the panel, where the format gives it.
	label       string
	admin, oper snapshot.Status
	logical     snapshot.LogicalState
	lanes       int
	laneMbps    int
	fec         plan.FEC
	peer        *port
	// listed marks a port that had a line of its own, and was not only named as another's peer.
	listed   bool
	counters *snapshot.Counters
	name     string
}

// subnet is what one sweep saw.
type subnet struct {
	nodes  []*node
	byGUID map[uint64]*node
	// cut marks output that is seen to stop midway.
	cut bool
	// portsOmitted marks a format that leaves out the ports that have no link.
	portsOmitted bool
	// hasZeroLID marks a sweep that printed a LID of 0, as against one that printed no LIDs.
	hasZeroLID bool
	index      *addressIndex
}

// node finds or adds a node. What is already known of it stays.
func (s *subnet) node(guid uint64, kind nodeKind, description string) *node {
	n := s.byGUID[guid]
	if n == nil {
		n = &node{guid: guid}
		s.nodes = append(s.nodes, n)
		if s.byGUID == nil {
			s.byGUID = map[uint64]*node{}
		}
		if guid != 0 {
			s.byGUID[guid] = n
		}
	}
	if n.kind == unknownNode {
		n.kind = kind
	}
	if n.description == "" {
		n.description = strings.Clone(strings.TrimSpace(description))
	}
	return n
}

func (n *node) search(number int) (at int, found bool) {
	// A switch that is fully cabled has each port at the place of its number.
	if number >= 1 && number <= len(n.ports) && n.ports[number-1].number == number {
		return number - 1, true
	}
	return slices.BinarySearchFunc(n.ports, number, func(p *port, number int) int { return p.number - number })
}

func (n *node) find(number int) *port {
	if at, found := n.search(number); found {
		return n.ports[at]
	}
	return nil
}

// port finds or adds a port, keeping the ports in order.
func (n *node) port(number int) *port {
	at, found := n.search(number)
	if !found {
		n.ports = slices.Insert(n.ports, at, &port{node: n, number: number})
	}
	return n.ports[at]
}

// link records a port's own line. The far end learns of it too, in case its own line never comes.
func (p *port) link(peer *port, lanes, laneMbps int) {
	p.peer, p.oper, p.lanes, p.laneMbps = peer, snapshot.Up, lanes, laneMbps
	p.listed, p.node.listed = true, true
	if peer != nil && !peer.listed {
		peer.peer, peer.oper, peer.lanes, peer.laneMbps = p, snapshot.Up, lanes, laneMbps
	}
}

func (p *port) down() {
	p.peer, p.oper, p.listed, p.node.listed = nil, snapshot.Down, true, true
}

// noteZeroLID takes in that a port was printed with a LID of 0. An adapter then has no address, and can send nothing.
// A switch of a working subnet is sometimes printed so, while its links carry data.
func (s *subnet) noteZeroLID(p *port) {
	s.hasZeroLID = true
	if p.node.kind == adapterNode {
		p.logical = snapshot.NoLID
	}
}

// markUnmanaged marks every link of a subnet in which no manager has given out any LID.
func (s *subnet) markUnmanaged() {
	hasLID := func(n *node) bool {
		return n.lid != 0 || slices.ContainsFunc(n.ports, func(p *port) bool { return p.lid != 0 })
	}
	if !s.hasZeroLID || slices.ContainsFunc(s.nodes, hasLID) {
		return
	}
	for _, n := range s.nodes {
		for _, p := range n.ports {
			if p.oper == snapshot.Up {
				p.logical = snapshot.NoLID
			}
		}
	}
}

// oneSided reports whether a link to a node of one of these kinds was printed from one end only.
func (s *subnet) oneSided(kinds ...nodeKind) bool {
	onlyNamedByPeer := func(p *port) bool { return p.peer != nil && !p.listed }
	return slices.ContainsFunc(s.nodes, func(n *node) bool {
		return slices.Contains(kinds, n.kind) && slices.ContainsFunc(n.ports, onlyNamedByPeer)
	})
}

// countPorts sets each switch's count of ports, for a format that prints every port but no count.
// If the output may have been cut, the last switch gets none: too low a count would give it another model's labels.
func (s *subnet) countPorts(last *node) {
	s.cut = s.cut || s.oneSided(switchNode)
	mayBeCut := s.cut || s.oneSided(unknownNode, adapterNode)
	for _, n := range s.nodes {
		if n == last && mayBeCut {
			continue
		}
		if n.listed && n.kind == switchNode {
			n.portCount, n.whole = n.ports[len(n.ports)-1].number, true
		}
	}
	if s.cut && last != nil && last.kind == switchNode {
		last.listed = false
	}
}

func parseGUID(s string) (uint64, bool) {
	guid, err := strconv.ParseUint(strings.TrimPrefix(s, "0x"), 16, 64)
	return guid, err == nil && guid != 0
}

func spellGUID(guid uint64) string {
	if guid == 0 {
		return ""
	}
	text := [18]byte{'0', 'x'}
	for i := range 16 {
		text[17-i] = "0123456789abcdef"[guid>>(4*i)&15]
	}
	return string(text[:])
}

func portNumber(s string) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(s))
	return n, err == nil && n >= 1 && n <= maxPort
}

// between is the text after the first opening and before the next closing, and what follows that.
func between(s, opening, closing string) (inside, rest string, ok bool) {
	_, s, ok = strings.Cut(s, opening)
	if !ok {
		return "", "", false
	}
	return strings.Cut(s, closing)
}

// quoted is the text from the first quotation mark to the last, since a description may hold some itself.
func quoted(s string) (before, inside, after string, ok bool) {
	first, last := strings.IndexByte(s, '"'), strings.LastIndexByte(s, '"')
	if first == last {
		return s, "", "", false
	}
	return s[:first], s[first+1 : last], s[last+1:], true
}

func lanes(s string) int {
	n, _ := strconv.Atoi(strings.TrimRight(s, "xX"))
	switch n {
	case 1, 2, 4, 8, 12:
		return n
	}
	return 0
}

// head is as much of a text as recognising it may look at. Progress and error lines can come before the output.
func head(text string) string { return text[:min(len(text), 4096)] }
