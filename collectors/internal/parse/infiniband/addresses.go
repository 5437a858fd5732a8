package infiniband

import "github.com/railcheck/railcheck/collectors/snapshot"

// addressIndex finds a sweep's nodes in the ways that counters name them. A LID that several nodes have finds nil.
type addressIndex struct {
	byGUID map[uint64]*node
	byLID  map[int]*node
}

// addresses makes the index on first use, since most sweeps come without counters.
func (s *subnet) addresses() *addressIndex {
	if s.index != nil {
		return s.index
	}
	s.index = &addressIndex{map[uint64]*node{}, map[int]*node{}}
	for _, n := range s.nodes {
		s.index.add(n, n.guid, n.lid)
		for _, p := range n.ports {
			s.index.add(n, p.guid, p.lid)
		}
	}
	return s.index
}

func (index *addressIndex) add(n *node, guid uint64, lid int) {
	index.byGUID[guid] = n
	if other, taken := index.byLID[lid]; lid == 0 || taken && other != n {
		n = nil
	}
	index.byLID[lid] = n
}

// placeErrors finds the sweep's port for each port of a report, and says whether it found them all.
// If the report checked this very subnet, the ports that it leaves out are under its thresholds.
func (s *subnet) placeErrors(report *errorReport) (counts map[*port]*snapshot.Counters, allPlaced bool) {
	counts, allPlaced = map[*port]*snapshot.Counters{}, true
	for _, reported := range report.nodes {
		n := s.addresses().byGUID[reported.guid]
		for _, p := range reported.ports {
			if own := s.countedPort(n, p.number); own != nil {
				counts[own] = p.counters
			} else {
				allPlaced = false
			}
		}
	}
	if !allPlaced || report.checked != s.nodeCount() {
		return counts, allPlaced
	}
	for _, n := range s.nodes {
		for _, p := range n.ports {
			if counts[p] == nil && p.oper == snapshot.Up && !p.takesNoCable() {
				counts[p] = report.fillUnlisted(new(snapshot.Counters))
			}
		}
	}
	return counts, true
}

// countedPort finds a port that has counters. A sweep may leave out a switch's port that has no link, so that one is added.
func (s *subnet) countedPort(n *node, number int) *port {
	if n == nil {
		return nil
	}
	p := n.find(number)
	if p != nil || n.kind != switchNode {
		return p
	}
	p = n.port(number)
	if n.whole && s.portsOmitted {
		p.down()
	}
	return p
}

// nodeCount is the count that ibqueryerrors gives. Some formats list each port of a two-port adapter as a node.
func (s *subnet) nodeCount() int {
	count := len(s.nodes)
	for _, device := range s.devices() {
		if len(device) == 2 && isOneAdapter(device) {
			count--
		}
	}
	return count
}
