package board

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// firstCounts holds each port's counters as they were when the board began to count on it. They go into the snapshot as
// earlier readings, so verify judges their growth as it does after a soak.
type firstCounts struct {
	// readings hold only names and counters. A port is in one of them at most.
	readings []*snapshot.Reading
	// paused holds the ports whose cable is out of its place. Plugging makes errors and flaps of its own.
	paused map[string]bool
	// resumed is when each port's latest pause ended.
	resumed map[string]time.Time
}

var countersOnlyTables = snapshot.Tables{
	Ports: snapshot.Table{State: snapshot.Partial}, Counters: snapshot.Table{State: snapshot.Partial},
}

// counts reports whether a port's counters, in a read that began at some time, are those of its present cable.
func (f *firstCounts) counts(port string, began time.Time) bool {
	return !f.paused[port] && !began.Before(f.resumed[port])
}

// add takes from a full reading the ports that have no first count, or whose counters have started again since.
func (f *firstCounts) add(full *snapshot.Reading, began time.Time) {
	now := make(map[string]*snapshot.Counters, len(full.Ports))
	for i := range full.Ports {
		now[full.Ports[i].Name] = full.Ports[i].Counters
	}
	uptime := time.Duration(full.System.UptimeSeconds) * time.Second
	f.drop(func(first *snapshot.Reading, p *snapshot.Port) bool {
		rebooted := uptime > 0 && uptime < full.Time.Sub(first.Time)
		return rebooted || now[p.Name] != nil && wereCleared(p.Counters, now[p.Name])
	})
	has := make(map[string]bool, len(full.Ports))
	for _, first := range f.readings {
		for i := range first.Ports {
			has[first.Ports[i].Name] = true
		}
	}
	var ports []snapshot.Port
	for i := range full.Ports {
		p := &full.Ports[i]
		mayBeLink := !p.NoCable && p.Oper != snapshot.Down
		if mayBeLink && p.Counters != nil && !has[p.Name] && f.counts(p.Name, began) {
			ports = append(ports, countersOnly(p))
		}
	}
	if len(ports) > 0 {
		f.readings = append(f.readings, &snapshot.Reading{
			Name: full.Name, FactoryName: full.FactoryName, FiledAs: full.FiledAs, IDs: full.IDs,
			Source: full.Source, Time: full.Time, Clock: full.Clock, System: full.System,
			Tables: countersOnlyTables, Ports: ports,
		})
	}
}

// isFirstCounts recognises what add has made, among saved readings.
func isFirstCounts(r *snapshot.Reading) bool {
	hasState := func(p snapshot.Port) bool { return p.Oper != 0 || p.Admin != 0 }
	return r.Tables == countersOnlyTables && !slices.ContainsFunc(r.Ports, hasState)
}

// drop takes ports out. A reading that has been in a snapshot is copied, never changed.
func (f *firstCounts) drop(isDropped func(first *snapshot.Reading, p *snapshot.Port) bool) {
	var kept []*snapshot.Reading
	for _, first := range f.readings {
		drops := func(p snapshot.Port) bool { return isDropped(first, &p) }
		if slices.ContainsFunc(first.Ports, drops) {
			rest := *first
			rest.Ports = slices.Clone(slices.DeleteFunc(slices.Clone(first.Ports), drops)) // the outer copy frees the spare room
			first = &rest
		}
		if len(first.Ports) > 0 {
			kept = append(kept, first)
		}
	}
	f.readings = kept
}

// wereCleared reports whether a count of errors or flaps has fallen. Counts of bytes are left out, since they wrap.
func wereCleared(first, now *snapshot.Counters) bool {
	faults := func(c *snapshot.Counters) [7]snapshot.Counter {
		return [...]snapshot.Counter{
			c.RxErrors, c.CRCErrors, c.SymbolErrors, c.FECUncorrectable, c.Recoveries, c.Transitions, c.LinkDowns,
		}
	}
	was := faults(first)
	for i, counter := range faults(now) {
		if counter.Known() && counter.Value < was[i].Value {
			return true
		}
	}
	return first.Epoch != now.Epoch
}

// countersOnly keeps a port's counters, and the names by which verify joins it to the same port in another reading.
func countersOnly(p *snapshot.Port) snapshot.Port {
	kept := snapshot.Port{Name: p.Name, Counters: p.Counters}
	if d := p.Detail; d != nil && (len(d.Aliases) > 0 || d.RDMAName+d.PanelLabel+d.GUID != "") {
		kept.Detail = &snapshot.PortDetail{Aliases: d.Aliases, RDMAName: d.RDMAName, PanelLabel: d.PanelLabel, GUID: d.GUID}
	}
	return kept
}

// pause stops the count on these ports, and forgets what they had counted. The other ports count again from now.
func (s *source) pause(ports map[string]bool, now time.Time) {
	f := &s.first
	for port := range f.paused {
		if ports[port] {
			continue
		}
		if f.resumed == nil {
			f.resumed = map[string]time.Time{}
		}
		f.resumed[port] = now
	}
	anyNew := false
	for port := range ports {
		anyNew = anyNew || !f.paused[port]
	}
	f.paused = ports
	if anyNew {
		f.drop(func(_ *snapshot.Reading, p *snapshot.Port) bool { return ports[p.Name] })
		s.details = withoutCounters(s.details, func(port string) bool { return ports[port] })
	}
}

// withoutCounters copies a reading, which may be nil, less the counters of some ports.
func withoutCounters(r *snapshot.Reading, isLeftOut func(port string) bool) *snapshot.Reading {
	if r == nil || !slices.ContainsFunc(r.Ports, func(p snapshot.Port) bool { return p.Counters != nil && isLeftOut(p.Name) }) {
		return r
	}
	rest := *r
	rest.Ports = slices.Clone(r.Ports)
	for i := range rest.Ports {
		if isLeftOut(rest.Ports[i].Name) {
			rest.Ports[i].Counters = nil
		}
	}
	return &rest
}

// pauseCounts names all the ports that are not to be counted now. It takes them as verify has merged them, by reading.
func (p *poller) pauseCounts(ports map[*snapshot.Reading][]*snapshot.Port, sources map[*snapshot.Reading]*source) {
	paused := map[*source]map[string]bool{}
	for r, merged := range ports {
		s := sources[r]
		if s == nil {
			continue
		}
		paused[s] = make(map[string]bool, len(merged))
		for _, port := range merged {
			paused[s][nameIn(r, port)] = true
		}
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	for _, d := range p.devices {
		for _, s := range d.sources {
			s.pause(paused[s], now)
		}
	}
}

// nameIn is what a reading calls a merged port. Two transports may each have their own name for it.
func nameIn(r *snapshot.Reading, merged *snapshot.Port) string {
	if slices.ContainsFunc(r.Ports, func(p snapshot.Port) bool { return p.Name == merged.Name }) {
		return merged.Name
	}
	keys := []string{portname.Key(merged.Name)}
	if merged.Detail != nil {
		for _, alias := range merged.Detail.Aliases {
			keys = append(keys, portname.Key(alias))
		}
	}
	for i := range r.Ports {
		if slices.Contains(keys, portname.Key(r.Ports[i].Name)) {
			return r.Ports[i].Name
		}
	}
	return merged.Name
}
