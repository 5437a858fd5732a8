package board

import (
	"hash/maphash"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/collectors/snapshot"
)

// source is what one transport has said of a device. It holds three readings at most, so memory stays flat.
type source struct {
	from origin
	// latest is the newest reading that gave facts, and failure a newer one that gave none.
	latest, failure *snapshot.Reading
	latestIsFull    bool
	// details is what is left of the last full reading once quick ones have followed it.
	details *snapshot.Reading
}

// origin tells one source from another. A sweep of an InfiniBand subnet gives a reading for each device that it saw.
type origin struct {
	kind            snapshot.SourceKind
	location, swept string
}

func originOf(r *snapshot.Reading) origin {
	from := origin{kind: r.Source.Kind, location: r.Source.Location}
	if r.FiledAs == "" && len(r.IDs) > 0 {
		from.swept = r.IDs[0].Value
	}
	return from
}

func (d *device) source(r *snapshot.Reading) *source {
	from := originOf(r)
	if i := slices.IndexFunc(d.sources, func(s *source) bool { return s.from == from }); i >= 0 {
		return d.sources[i]
	}
	d.sources = append(d.sources, &source{from: from})
	return d.sources[len(d.sources)-1]
}

// keep takes the readings of one visit. It reports whether they may change a status, and names the
// neighbours, past and present, of the ports that changed.
func (d *device) keep(readings []*snapshot.Reading, full bool) (changed bool, peers []string) {
	d.silent = !slices.ContainsFunc(readings, func(r *snapshot.Reading) bool { return r.Failure == nil })
	var visited []*source
	known := make(map[origin]*source, len(d.sources))
	for _, s := range d.sources {
		known[s.from] = s
	}
	for _, r := range readings {
		s := known[originOf(r)]
		if s == nil {
			s = &source{from: originOf(r)}
		}
		visited = append(visited, s)
		if r.Failure != nil {
			changed, s.failure = changed || s.failure == nil, r
			// A silent device's old readings pass nothing, but beside another transport's answer they would count.
			if !d.silent {
				s.latest, s.details = nil, nil
			}
			continue
		}
		if s.latest == nil {
			changed, s.latest, s.latestIsFull, s.failure = true, r, full, nil
			continue
		}
		ports := changedPorts(s.latest, r)
		for _, n := range slices.Concat(s.latest.Neighbors, r.Neighbors) {
			if ports[n.LocalPort] {
				short, _, _ := strings.Cut(n.SystemName, ".")
				peers = append(peers, n.SystemName, short)
			}
		}
		changed = changed || len(ports) > 0 || s.failure != nil
		switch {
		case full || s.failure != nil || r.Tables.Ports.State != snapshot.Complete:
			s.details = nil
		case s.latestIsFull:
			s.details = detailsOf(s.latest, ports)
		case s.details != nil && len(ports) > 0:
			s.details = detailsOf(s.details, ports)
		}
		s.latest, s.latestIsFull, s.failure = r, full, nil
	}
	// Saved state may hold a transport that this run does not use, and whose word would never be renewed.
	changed = changed || len(visited) != len(d.sources)
	d.sources = visited
	return changed, peers
}

// detailsOf keeps the counters and optics of a full reading, except on ports that have been touched since.
// Its neighbours go, so that they can never vouch for a cable in place of newer ones.
func detailsOf(full *snapshot.Reading, touched map[string]bool) *snapshot.Reading {
	details := *full
	details.Neighbors, details.Tables.Neighbors, details.Tables.Ports = nil, snapshot.Table{}, snapshot.Table{State: snapshot.Partial}
	if len(touched) > 0 {
		details.Ports = slices.DeleteFunc(slices.Clone(full.Ports), func(p snapshot.Port) bool { return touched[p.Name] })
	}
	return &details
}

// changedPorts lists the ports whose state or neighbours differ between two readings.
func changedPorts(before, now *snapshot.Reading) map[string]bool {
	type state struct {
		admin, oper snapshot.Status
		speed, mtu  int
	}
	// What one reading adds to a port's sum the other takes away, in whatever order they list it.
	seed, sums := maphash.MakeSeed(), make(map[string]uint64, len(now.Ports))
	for sign, r := range map[uint64]*snapshot.Reading{1: before, ^uint64(0): now} {
		for i := range r.Ports {
			p := &r.Ports[i]
			sums[p.Name] += sign * maphash.Comparable(seed, state{p.Admin, p.Oper, p.SpeedMbps, p.MTU})
		}
		for i := range r.Neighbors {
			n := &r.Neighbors[i]
			sums[n.LocalPort] += sign * maphash.Comparable(seed, [...]string{n.SystemName, n.ChassisID, n.PortID})
		}
	}
	changed := map[string]bool{}
	for name, sum := range sums {
		if sum != 0 {
			changed[name] = true
		}
	}
	return changed
}
