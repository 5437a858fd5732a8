package infiniband

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// together is what the pieces of one run know between them.
type together struct {
	sweeps  []*piece
	names   map[uint64]string
	indexes map[*subnet]*addresses
}

func (t *together) add(p *piece) {
	if p.sweep != nil {
		t.sweeps = append(t.sweeps, p)
	}
	for _, entry := range p.names {
		t.names[entry.guid] = entry.name
	}
}

func (t *together) readings(p *piece) ([]*snapshot.Reading, error) {
	c := newConverter(p.origin)
	switch {
	case p.sweep != nil:
		return c.readings(p.sweep), nil
	case p.errors != nil:
		return t.errorReadings(c, p)
	case p.queries != nil:
		return t.queryReadings(c, p)
	case len(t.sweeps) > 0:
		return nil, nil
	}
	// With no sweep beside it, a map is for one in a snapshot or made live. Its entries meet that by their GUIDs.
	var readings []*snapshot.Reading
	for _, entry := range p.names {
		n := &node{guid: entry.guid, id: spellGUID(entry.guid), identity: describeAdapter(entry.name)}
		if n.adapter == "" {
			n.identity = describeSwitch(entry.name)
		}
		readings = append(readings, c.start([]*node{n}))
	}
	return readings, nil
}

// nearest lists the sweeps in groups: those in the same file as a piece, those in its folder, and all.
func (t *together) nearest(p *piece) [3][]*subnet {
	var groups [3][]*subnet
	here := p.origin.Source.Location
	for _, other := range t.sweeps {
		there := other.origin.Source.Location
		for i, near := range [...]bool{here == there, filepath.Dir(here) == filepath.Dir(there), true} {
			if near {
				groups[i] = append(groups[i], other.sweep)
			}
		}
	}
	return groups
}

// addresses finds a sweep's nodes in the ways that counters name them. An address that several have finds nil.
type addresses struct {
	byGUID map[uint64]*node
	byLID  map[int]*node
}

func (t *together) index(s *subnet) *addresses {
	if index := t.indexes[s]; index != nil {
		return index
	}
	index := &addresses{map[uint64]*node{}, map[int]*node{}}
	claim := func(lid int, n *node) {
		if other, taken := index.byLID[lid]; taken && other != n || lid == 0 {
			n = nil
		}
		index.byLID[lid] = n
	}
	for _, n := range s.nodes {
		index.byGUID[n.guid] = n
		claim(n.lid, n)
		for _, p := range n.ports {
			index.byGUID[p.guid] = n
			claim(p.lid, n)
		}
	}
	if t.indexes == nil {
		t.indexes = map[*subnet]*addresses{}
	}
	t.indexes[s] = index
	return index
}

// match lays a report over a sweep, and says whether the sweep has all its ports. If the report is of that
// very subnet, the ports that it leaves out have counted nothing.
func (t *together) match(report *errorReport, s *subnet) (counts map[*port]*snapshot.Counters, all bool) {
	counts, all = map[*port]*snapshot.Counters{}, true
	for _, n := range report.nodes {
		own := t.index(s).byGUID[n.guid]
		for _, p := range n.ports {
			if own != nil && (own.kind == switchNode || own.find(p.number) != nil) {
				if own.find(p.number) == nil && own.whole && s.portsOmitted {
					own.port(p.number).down()
				}
				counts[own.port(p.number)] = p.counters
			} else {
				all = false
			}
		}
	}
	if all && report.checked == s.nodeCount() {
		for _, n := range s.nodes {
			for _, p := range n.ports {
				if counts[p] == nil && p.oper == snapshot.Up && !p.takesNoCable() {
					counts[p] = zeroUnknown(new(snapshot.Counters))
				}
			}
		}
	}
	return counts, all
}

// nodeCount allows for the formats in which each port of an adapter stands as a node.
func (s *subnet) nodeCount() int {
	count := len(s.nodes)
	for _, box := range s.boxes() {
		if len(box) == 2 && isOneAdapter(box) {
			count--
		}
	}
	return count
}

func (t *together) errorReadings(c converter, p *piece) ([]*snapshot.Reading, error) {
	report := p.errors
	for _, group := range t.nearest(p) {
		// A report that names no port fits every sweep of its size, and so tells nothing of any.
		if len(report.nodes) == 0 {
			if group = slices.DeleteFunc(group, func(s *subnet) bool { return s.nodeCount() != report.checked }); len(group) > 1 {
				break
			}
		}
		for _, s := range slices.Backward(group) {
			if counts, all := t.match(report, s); all && len(counts) > 0 {
				return c.counted(s, counts), nil
			}
		}
	}
	if len(report.nodes) == 0 {
		return nil, message.Error("infiniband.no-errors")
	}
	report.identify(t.names)
	counts := map[*port]*snapshot.Counters{}
	for _, n := range report.nodes {
		for _, p := range n.ports {
			counts[p] = p.counters
		}
	}
	return c.counted(&report.subnet, counts), nil
}

// locate finds the port at an address. Sweeps that are equally near must agree, since every subnet has a LID 1.
func (t *together) locate(groups [3][]*subnet, q query) *port {
	for _, group := range groups {
		var found *port
		for _, s := range group {
			n := t.index(s).byLID[q.lid]
			if n == nil || n.find(q.number) == nil {
				continue
			}
			if found != nil && found.node.guid != n.guid {
				return nil
			}
			found = n.find(q.number)
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func (t *together) queryReadings(c converter, p *piece) ([]*snapshot.Reading, error) {
	var (
		readings []*snapshot.Reading
		lost     []query
		groups   = t.nearest(p)
		byNode   = map[*node]*snapshot.Reading{}
	)
	for _, q := range p.queries {
		at := t.locate(groups, q)
		if at == nil {
			lost = append(lost, q)
			continue
		}
		if at.node.aggregator {
			continue
		}
		r := byNode[at.node]
		if r == nil {
			r = c.start([]*node{at.node})
			r.Tables.Counters.State = snapshot.Partial
			byNode[at.node], readings = r, append(readings, r)
		}
		own := c.port(at, false)
		own.Counters = q.counters
		r.Ports = append(r.Ports, own)
	}
	if len(lost) == 0 {
		return readings, nil
	}
	// Counters of one node that no sweep has go under their file's name, like any other output.
	filed := p.origin
	if filed.FiledAs == "" || slices.ContainsFunc(p.queries, func(q query) bool { return q.lid != lost[0].lid }) {
		return readings, message.Error("infiniband.unknown-lid", "lid", strconv.Itoa(lost[0].lid))
	}
	if guid, ok := parseGUID(filed.FiledAs); ok && strings.HasPrefix(filed.FiledAs, "0x") {
		filed.FiledAs, filed.Folder, filed.IDs = "", "", []snapshot.ID{{Kind: snapshot.GUID, Value: spellGUID(guid)}}
	}
	filed.Tables.Counters.State = snapshot.Partial
	for _, q := range lost {
		filed.Ports = append(filed.Ports, snapshot.Port{Name: strconv.Itoa(q.number), Index: q.number, Counters: q.counters})
	}
	return append(readings, filed), nil
}
