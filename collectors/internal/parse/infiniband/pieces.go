package infiniband

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// Fabric is what the pieces of one run know between them. A map names a sweep's nodes, and a sweep
// names the ports that counters give only by number.
type Fabric struct {
	sweeps []*Piece
	names  map[uint64]string
}

// Join puts the pieces of a run together. Where two maps name one node, the later wins.
func Join(pieces []*Piece) *Fabric {
	f := &Fabric{names: map[uint64]string{}}
	for _, p := range pieces {
		if p.sweep != nil {
			f.sweeps = append(f.sweeps, p)
		}
		for _, entry := range p.names {
			f.names[entry.guid] = entry.name
		}
	}
	for _, p := range f.sweeps {
		p.sweep.identify(f.names)
	}
	return f
}

// Readings gives what one of the joined pieces says of each device. An error names what could not be placed,
// and may come with the readings of the rest.
func (f *Fabric) Readings(p *Piece) ([]*snapshot.Reading, error) {
	c := newConverter(&p.Origin)
	switch {
	case p.sweep != nil:
		return c.readings(p.sweep), nil
	case p.errors != nil:
		return f.errorReadings(c, p)
	case p.queries != nil:
		return f.queryReadings(c, p)
	case len(f.sweeps) > 0:
		return nil, nil // the map has already named the sweeps' nodes
	}
	return mapReadings(c, p.names), nil
}

// mapReadings is for a map that comes without a sweep. The sweep is then in a snapshot or is made live,
// and verify joins the two by their GUIDs.
func mapReadings(c converter, entries []mapEntry) []*snapshot.Reading {
	var readings []*snapshot.Reading
	for _, entry := range entries {
		n := &node{guid: entry.guid, id: spellGUID(entry.guid), identity: describeAdapter(entry.name)}
		if n.adapter == "" {
			n.identity = describeSwitch(entry.name)
		}
		readings = append(readings, c.start([]*node{n}))
	}
	return readings
}

// sweepsNear lists the sweeps in three groups: those in the same file as a piece, those in its folder, and all.
func (f *Fabric) sweepsNear(p *Piece) [][]*subnet {
	var inFile, inFolder, all []*subnet
	here := p.Origin.Source.Location
	for _, other := range f.sweeps {
		there := other.Origin.Source.Location
		if here == there {
			inFile = append(inFile, other.sweep)
		}
		if filepath.Dir(here) == filepath.Dir(there) {
			inFolder = append(inFolder, other.sweep)
		}
		all = append(all, other.sweep)
	}
	return [][]*subnet{inFile, inFolder, all}
}

func (f *Fabric) errorReadings(c converter, p *Piece) ([]*snapshot.Reading, error) {
	report := p.errors
	for _, group := range f.sweepsNear(p) {
		// A report that names no port fits every sweep of its size. If several have that size, it tells nothing.
		if len(report.nodes) == 0 {
			group = slices.DeleteFunc(group, func(s *subnet) bool { return s.nodeCount() != report.checked })
			if len(group) > 1 {
				break
			}
		}
		for _, s := range slices.Backward(group) {
			if counts, allPlaced := s.placeErrors(report); allPlaced && len(counts) > 0 {
				return c.counted(s, counts), nil
			}
		}
	}
	if len(report.nodes) == 0 {
		return nil, message.Error("infiniband.no-errors")
	}
	// No sweep fits, so the report's own headings name the devices.
	report.identify(f.names)
	counts := map[*port]*snapshot.Counters{}
	for _, n := range report.nodes {
		for _, p := range n.ports {
			counts[p] = p.counters
		}
	}
	return c.counted(&report.subnet, counts), nil
}

// locate finds the port at an address. Sweeps that are equally near must agree, since every subnet has a LID 1.
func locate(groups [][]*subnet, q query) *port {
	for _, group := range groups {
		var found *port
		for _, s := range group {
			n := s.addresses().byLID[q.lid]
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

func (f *Fabric) queryReadings(c converter, p *Piece) ([]*snapshot.Reading, error) {
	var (
		readings []*snapshot.Reading
		unplaced []query
		groups   = f.sweepsNear(p)
		byNode   = map[*node]*snapshot.Reading{}
	)
	for _, q := range p.queries {
		at := locate(groups, q)
		if at == nil {
			unplaced = append(unplaced, q)
			continue
		}
		if at.node.aggregator {
			continue
		}
		r := byNode[at.node]
		if r == nil {
			r = c.start([]*node{at.node})
			r.Tables.Counters.State = snapshot.Partial
			byNode[at.node] = r
			readings = append(readings, r)
		}
		own := c.port(at, false)
		own.Counters = q.counters
		r.Ports = append(r.Ports, own)
	}
	if len(unplaced) == 0 {
		return readings, nil
	}
	lid := unplaced[0].lid
	severalNodes := slices.ContainsFunc(p.queries, func(q query) bool { return q.lid != lid })
	if p.Origin.FiledAs == "" || severalNodes {
		return readings, message.Error("infiniband.unknown-lid", "lid", strconv.Itoa(lid))
	}
	return append(readings, readingByFileName(p.Origin, unplaced)), nil
}

// readingByFileName takes the counters of a node that no sweep has. The file's name, which may be a GUID, says whose they are.
func readingByFileName(r snapshot.Reading, queries []query) *snapshot.Reading {
	if guid, ok := parseGUID(r.FiledAs); ok && strings.HasPrefix(r.FiledAs, "0x") {
		r.FiledAs, r.Folder = "", ""
		r.IDs = []snapshot.ID{{Kind: snapshot.GUID, Value: spellGUID(guid)}}
	}
	r.Tables.Counters.State = snapshot.Partial
	for _, q := range queries {
		r.Ports = append(r.Ports, snapshot.Port{Name: strconv.Itoa(q.number), Index: q.number, Counters: q.counters})
	}
	return &r
}
