package board

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
)

// source is what one transport has said of a device. It holds each port a few times at most, so memory stays flat.
type source struct {
	from origin
	// latest is the newest reading that gave facts, and failure a newer one that gave none.
	latest, failure *snapshot.Reading
	latestIsFull    bool
	latestBegan     time.Time
	// details is what is left of the last full reading once quick ones have followed it.
	details *snapshot.Reading
	first   firstCounts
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

// keep stores the readings of one read of a device. It reports whether they may change a cable's status, and names the
// neighbours, past and present, of the ports that changed.
func (d *device) keep(readings []*snapshot.Reading, full bool, began time.Time) (changed bool, peers []string) {
	d.silent = !slices.ContainsFunc(readings, func(r *snapshot.Reading) bool { return r.Failure == nil })
	known := make(map[origin]*source, len(d.sources))
	for _, s := range d.sources {
		known[s.from] = s
	}
	var sources []*source
	for _, r := range readings {
		s := known[originOf(r)]
		if s == nil {
			s = &source{from: originOf(r)}
		}
		sources = append(sources, s)
		switch {
		case r.Failure != nil:
			changed = changed || s.failure == nil
			s.failure = r
			// verify does not trust the old readings of a silent device. It would if another transport answered, so they go then.
			if !d.silent {
				s.latest, s.details = nil, nil
			}
		case s.latest == nil:
			changed = true
			s.replace(r, full, began, nil)
		default:
			ports := changedPorts(s.latest, r)
			changed = changed || len(ports) > 0 || s.failure != nil
			peers = append(peers, neighborsAt(ports, s.latest, r)...)
			s.replace(r, full, began, ports)
		}
	}
	// Saved state may hold a transport that this run does not use. Its readings would never be renewed, so they go.
	changed = changed || len(sources) != len(d.sources)
	d.sources = sources
	return changed, peers
}

// replace makes a reading the latest. A quick reading has no counters or optics, so those of the last full one are kept.
// So are they when a full read fails to get the counters, which would otherwise clear a fault.
func (s *source) replace(r *snapshot.Reading, full bool, began time.Time, changed map[string]bool) {
	full = full && (hasCounters(r) || len(s.first.readings) == 0)
	switch {
	case full:
		s.details = nil
		s.first.add(r, began)
	case s.latestIsFull && s.latest != nil:
		isOfOldCable := func(port string) bool { return !s.first.counts(port, s.latestBegan) }
		s.details = withoutCounters(detailsOf(s.latest, changed), isOfOldCable)
	case s.details != nil && len(changed) > 0:
		s.details = detailsOf(s.details, changed)
	}
	s.latest, s.latestIsFull, s.latestBegan, s.failure = r, full, began, nil
}

// neighborsAt names the neighbours that readings have on some ports, each with and without its domain.
func neighborsAt(ports map[string]bool, readings ...*snapshot.Reading) []string {
	var names []string
	for _, r := range readings {
		for _, n := range r.Neighbors {
			if ports[n.LocalPort] {
				short, _, _ := strings.Cut(n.SystemName, ".")
				names = append(names, n.SystemName, short)
			}
		}
	}
	return names
}

// detailsOf keeps the counters and optics of a full reading. A port that has changed since keeps only its counters.
// Its neighbours go, so that an old neighbour can never prove a cable.
func detailsOf(full *snapshot.Reading, changed map[string]bool) *snapshot.Reading {
	details := *full
	details.Neighbors = nil
	details.Tables.Neighbors = snapshot.Table{}
	details.Tables.Ports = snapshot.Table{State: snapshot.Partial}
	if len(changed) > 0 {
		details.Ports = slices.Clone(full.Ports)
		for i := range details.Ports {
			if p := &details.Ports[i]; changed[p.Name] {
				*p = countersOnly(p)
			}
		}
	}
	return &details
}

// changedPorts lists the ports whose state or neighbours differ between two readings.
func changedPorts(before, now *snapshot.Reading) map[string]bool {
	type state struct {
		admin, oper snapshot.Status
		speed, mtu  int
	}
	seed := maphash.MakeSeed()
	// A sum of hashes does not depend on the order in which a device lists its neighbours.
	sumsOf := func(r *snapshot.Reading) map[string]uint64 {
		sums := make(map[string]uint64, len(r.Ports))
		for i := range r.Ports {
			p := &r.Ports[i]
			sums[p.Name] += maphash.Comparable(seed, state{p.Admin, p.Oper, p.SpeedMbps, p.MTU})
		}
		for i := range r.Neighbors {
			n := &r.Neighbors[i]
			sums[n.LocalPort] += maphash.Comparable(seed, [...]string{n.SystemName, n.ChassisID, n.PortID})
		}
		return sums
	}
	old, current := sumsOf(before), sumsOf(now)
	changed := map[string]bool{}
	for _, sums := range [...]map[string]uint64{old, current} {
		for port := range sums {
			if old[port] != current[port] {
				changed[port] = true
			}
		}
	}
	return changed
}

// readings lists what a source has, oldest first. Any may be nil.
func (s *source) readings() []*snapshot.Reading {
	if s.latest == nil {
		return []*snapshot.Reading{s.failure}
	}
	// First counts are left out for as long as the reading that gave them is still here.
	lastFull := cmp.Or(s.details, s.latest)
	first := slices.DeleteFunc(slices.Clone(s.first.readings), func(r *snapshot.Reading) bool { return r.Time.Equal(lastFull.Time) })
	return append(first, s.details, s.latest, s.failure)
}

// snapshot lists what is known now, and gives the source of each latest reading.
// Readings are never changed once kept, so they may be used without the lock.
func (p *poller) snapshot() (*snapshot.Snapshot, map[*snapshot.Reading]*source) {
	p.mu.Lock()
	defer p.mu.Unlock()
	all, sources := &snapshot.Snapshot{}, make(map[*snapshot.Reading]*source, len(p.devices))
	for _, d := range p.devices {
		for _, s := range d.sources {
			for _, r := range s.readings() {
				if r != nil {
					all.Readings = append(all.Readings, r)
				}
			}
			sources[s.latest] = s
		}
	}
	return all, sources
}

// restore loads saved readings, in the order that snapshot gave them. It leaves out the sources that have grown stale.
func (p *poller) restore(readings []*snapshot.Reading, isStale func(*snapshot.Reading) bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, r := range readings {
		d := p.byName[strings.ToLower(r.FiledAs)]
		if d == nil || !slices.ContainsFunc(d.targets, func(t access.Target) bool { return t.Address == r.Source.Location }) {
			continue
		}
		switch s := d.source(r); {
		case r.Failure != nil:
			s.failure = r
		case isFirstCounts(r):
			s.first.readings = append(s.first.readings, r)
		default:
			s.details, s.latest = s.latest, r
			s.latestIsFull = s.details == nil && hasCounters(r)
		}
	}
	for _, d := range p.devices {
		d.sources = slices.DeleteFunc(d.sources, func(s *source) bool {
			newest := cmp.Or(s.latest, s.failure)
			return newest == nil || isStale(newest)
		})
	}
}

func hasCounters(r *snapshot.Reading) bool {
	return slices.ContainsFunc(r.Ports, func(p snapshot.Port) bool { return p.Counters != nil })
}
