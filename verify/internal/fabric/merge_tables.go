package fabric

import (
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/portname"
)

// mergePorts lays each reading's ports over those of the older ones.
func mergePorts(readings []*snapshot.Reading) ([]snapshot.Port, []portSource) {
	var sources []portSource
	for _, r := range readings {
		if len(r.Ports) > 0 {
			sources = append(sources, portSource{reading: r})
		}
	}
	switch len(sources) {
	case 0:
		return nil, nil
	case 1:
		return sources[0].reading.Ports, sources
	}
	m := portMerger{exact: map[string]int{}, other: map[string]int{}}
	for i := range sources {
		m.add(&sources[i])
	}
	for i := range sources {
		sources[i].ports = withoutGone(sources[i].ports, m.last)
	}
	return withoutGone(m.ports, m.last), sources
}

type portMerger struct {
	ports []snapshot.Port
	// last is the newest reading that listed each port, and nil once the port has gone.
	last         []*snapshot.Reading
	exact, other map[string]int
}

func withoutGone[T any](list []T, last []*snapshot.Reading) []T {
	kept := list[:0]
	for i, item := range list {
		if last[i] != nil {
			kept = append(kept, item)
		}
	}
	return kept
}

func (m *portMerger) add(source *portSource) {
	r := source.reading
	places := make([]int, len(r.Ports))
	// Exact names go first, since one port's alias can be another's name.
	for i := range r.Ports {
		at, found := m.exact[r.Ports[i].Name]
		if !found {
			places[i] = -1
			continue
		}
		places[i] = at
		m.overlay(at, r, &r.Ports[i])
	}
	for i := range r.Ports {
		if places[i] < 0 {
			places[i] = m.place(r, &r.Ports[i])
		}
	}
	source.ports = make([]*snapshot.Port, len(m.ports))
	for i, at := range places {
		source.ports[at] = &r.Ports[i]
	}
	if r.Tables.Ports.State == snapshot.Complete {
		m.dropAbsent(r)
	}
}

func (m *portMerger) overlay(at int, r *snapshot.Reading, p *snapshot.Port) {
	if m.last[at] == nil {
		m.ports[at] = snapshot.Port{}
	}
	merged := m.ports[at].Overlay(*p)
	if p.Oper == snapshot.Up && p.Admin == 0 && merged.Admin == snapshot.Down {
		merged.Admin = 0 // it has been enabled since
	}
	m.ports[at], m.last[at] = merged, r
	if p.Detail != nil {
		m.remember(p, at)
	}
}

// place finds a port that an older reading gave under another name, or adds it.
func (m *portMerger) place(r *snapshot.Reading, p *snapshot.Port) int {
	at := len(m.ports)
	for name := range OtherNames(p) {
		i, found := m.other[portname.Key(name)]
		if !found || i < 0 {
			continue
		}
		if m.last[i] != r && !haveOtherGUIDs(p, &m.ports[i]) {
			at = i
			break
		}
	}
	if at == len(m.ports) {
		m.ports = append(m.ports, snapshot.Port{})
		m.last = append(m.last, nil)
	}
	m.overlay(at, r, p)
	if was := m.ports[at].Name; portname.Key(was) != portname.Key(p.Name) {
		m.ports[at] = m.ports[at].Overlay(snapshot.Port{Detail: &snapshot.PortDetail{Aliases: []string{p.Name}}})
	}
	m.exact[p.Name] = at
	m.remember(p, at)
	return at
}

// haveOtherGUIDs tells apart two adapters of a host, each of which may go by the number of its only port.
func haveOtherGUIDs(a, b *snapshot.Port) bool {
	if a.Detail == nil || b.Detail == nil {
		return false
	}
	return Conflict(a.Detail.GUID, b.Detail.GUID)
}

func (m *portMerger) remember(p *snapshot.Port, at int) {
	for name := range OtherNames(p) {
		key := portname.Key(name)
		if had, taken := m.other[key]; taken && had != at {
			m.other[key] = -1
		} else {
			m.other[key] = at
		}
	}
}

// dropAbsent forgets the ports that a complete list no longer has, such as one that has since been split.
func (m *portMerger) dropAbsent(r *snapshot.Reading) {
	var families map[string]bool
	for i, last := range m.last {
		if last == nil || last == r || !supersedes(r, last) {
			continue
		}
		if families == nil {
			families = familiesOf(r.Ports)
		}
		if families[portname.Family(m.ports[i].Name)] {
			m.last[i] = nil
		}
	}
}

func familiesOf(ports []snapshot.Port) map[string]bool {
	families := map[string]bool{}
	for i := range ports {
		if p := &ports[i]; !p.NoCable && (p.Detail == nil || !p.Detail.Management) {
			families[portname.Family(p.Name)] = true
		}
	}
	return families
}

// OtherNames yields a port's name and then every other that the device gave for it.
func OtherNames(p *snapshot.Port) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		if !yield(p.Name) || p.Detail == nil {
			return
		}
		for _, name := range p.Detail.Aliases {
			if !yield(name) {
				return
			}
		}
		for _, name := range [...]string{p.Detail.RDMAName, p.Detail.PanelLabel, p.Detail.GUID} {
			if name != "" && !yield(name) {
				return
			}
		}
	}
}
