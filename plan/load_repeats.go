package plan

import (
	"cmp"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// portID is a device's index and a number for the port's key.
type portID struct{ device, port int32 }

// portNumbers gives all spellings of a port one number.
type portNumbers struct{ byName, byKey map[string]int32 }

func (n portNumbers) of(port string) int32 {
	number, ok := n.byName[port]
	if !ok {
		key := portname.Key(port)
		number, ok = n.byKey[key]
		if !ok {
			number = int32(len(n.byKey))
			n.byKey[key] = number
		}
		n.byName[port] = number
	}
	return number
}

// rowMerger finds the rows that list one cable, and the ports that are on several.
type rowMerger struct {
	*loader
	numbers portNumbers
	kept    []Link
	// firstOn gives the index in kept of the first cable on each port.
	firstOn map[portID]int32
	// later finds by both its ends a cable that is not the first on its ports. Few are, so this stays small.
	later map[[2]portID]int32
	// sharedPorts are on several cables, and laterEnds counts the ends on them after the first.
	sharedPorts map[portID]bool
	laterEnds   int
}

// mergeRows makes one link of the rows that list one cable, reports the ports that are on several cables,
// and counts the ends that are on such ports.
func (l *loader) mergeRows() (endsOnSharedPorts int) {
	m := rowMerger{
		loader:      l,
		numbers:     portNumbers{map[string]int32{}, map[string]int32{}},
		kept:        l.Links[:0],
		later:       map[[2]portID]int32{},
		sharedPorts: map[portID]bool{},
	}
	ends := make([][2]portID, len(l.Links))
	for i := range l.Links {
		ends[i] = m.portsOf(&l.Links[i])
	}
	if !m.repeatsPort(ends) {
		return 0
	}
	m.firstOn = make(map[portID]int32, 2*len(l.Links))
	for i, ports := range ends {
		link := &l.Links[i]
		if earlier, mirrored := m.sameCable(ports); earlier != nil {
			l.mergeRow(earlier, link, mirrored)
		} else {
			m.keepCable(link, ports)
		}
	}
	l.Links = m.kept
	if len(l.Links) < cap(l.Links)*2/3 {
		l.Links = slices.Clone(l.Links) // frees the room of the merged rows
	}
	return len(m.sharedPorts) + m.laterEnds
}

// repeatsPort reports whether any port is named twice. In most plans none is, and this is much quicker than merging.
func (m *rowMerger) repeatsPort(ends [][2]portID) bool {
	portsOf := make([][]int32, len(m.Devices))
	for _, pair := range ends {
		for _, end := range pair {
			portsOf[end.device] = append(portsOf[end.device], end.port)
		}
	}
	return slices.ContainsFunc(portsOf, func(ports []int32) bool {
		slices.Sort(ports)
		return len(slices.Compact(ports)) < len(ports)
	})
}

func (m *rowMerger) portsOf(link *Link) [2]portID {
	return [2]portID{{m.index[link.A.Device], m.numbers.of(link.A.Port)}, {m.index[link.Z.Device], m.numbers.of(link.Z.Port)}}
}

// sameCable finds the kept cable that joins two ports, or nil. It is mirrored if its A end is the second port.
func (m *rowMerger) sameCable(ports [2]portID) (cable *Link, mirrored bool) {
	index, used := m.firstOn[ports[0]]
	if !used {
		return nil, false
	}
	mirror := [2]portID{ports[1], ports[0]}
	for _, pair := range [2][2]portID{ports, mirror} {
		if later, found := m.later[pair]; found {
			index = later
		}
	}
	held := m.portsOf(&m.kept[index])
	if held != ports && held != mirror {
		return nil, false
	}
	return &m.kept[index], held != ports
}

func (m *rowMerger) keepCable(link *Link, ports [2]portID) {
	index := int32(len(m.kept))
	for side, port := range ports {
		first, used := m.firstOn[port]
		if !used {
			m.firstOn[port] = index
		} else if first != index {
			m.later[ports] = index
			m.sharedPorts[port] = true
			m.laterEnds++
			text := message.New("plan.port-twice", "port", link.end(side).name(), "other", m.kept[first].Source.Text())
			m.note(Conflict, "port-used-twice", link.Source, text)
		}
	}
	m.kept = append(m.kept, *link)
}

// mergeRow adds to a cable what a second row says of it.
func (l *loader) mergeRow(into, from *Link, mirrored bool) {
	if mirrored {
		from.A, from.Z, from.Cords = from.Z, from.A, reversed(from.Cords)
	}
	for side := range sides {
		fillBlanks(l.endFields, into.end(side), from.end(side))
	}
	// Each end of a cable may have its own label.
	from.Label = cmp.Or(into.Label, from.Label)
	if !mirrored && len(from.Extra) > 0 {
		extra := maps.Clone(from.Extra)
		maps.Copy(extra, into.Extra)
		into.Extra = extra
	}
	if mirrored {
		for side := range sides {
			into.SetPanelLabel(side, cmp.Or(into.PanelLabelAt(side), from.PanelLabelAt(1-side)))
		}
	}
	if f := fillBlanks(l.linkFields, into, from); f != nil {
		l.note(Conflict, "rows-differ", from.Source,
			message.New("plan.rows-differ", "other", into.Source.Text(), "field", f.name, "first", f.get(into), "second", f.get(from)))
		return
	}
	reason := "duplicate"
	if mirrored {
		reason = "mirror"
	}
	if !l.full() {
		l.skip(reason, from.Source)
		l.Problems[len(l.Problems)-1].Kept = into.Source
	}
}
