package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
)

// finish does what needs every row: it joins the sheets, follows panels, and merges the rows of one cable.
func (l *loader) finish(path string) (*Plan, error) {
	l.joinDevices()
	l.followPanels()
	shared := l.mergeRows()
	switch ends := 2 * len(l.Links); {
	case ends == 0:
		return nil, l.noCables(path)
	// One wrong column spoils half of the ends, which in a handful of rows is more likely a slip or two.
	case l.hasTables && (2*shared > ends && ends > 4 || 2*shared == ends && ends >= 16):
		first := l.Problems[slices.IndexFunc(l.Problems, func(p Problem) bool { return p.Reason == "port-used-twice" })]
		return nil, (&fault{source: first.Source, cause: message.New("plan.wrong-columns", "example", first.Message)}).worded()
	}
	l.sortProblems()
	p := l.Plan // a copy, so that the loader's tables can be freed
	return &p, nil
}

func (l *loader) noCables(path string) error {
	f := &fault{source: Source{File: path}, cause: message.New("plan.no-cables")}
	if len(l.Problems) > 0 {
		first := l.Problems[max(0, slices.IndexFunc(l.Problems, func(p Problem) bool { return p.Kind == Refused }))]
		f.cause = message.New("plan.no-cables-because", "place", first.Source.Text(), "cause", first.Message)
	}
	return f.worded()
}

// sortProblems puts them in the order of the rows. Files and sheets keep the order in which they first had one.
func (l *loader) sortProblems() {
	order := map[Source]int{}
	sheet := func(p Problem) Source { return Source{File: p.Source.File, Sheet: p.Source.Sheet} }
	for _, p := range l.Problems {
		if _, ok := order[sheet(p)]; !ok {
			order[sheet(p)] = len(order)
		}
	}
	slices.SortStableFunc(l.Problems, func(a, b Problem) int {
		if sheet(a) == sheet(b) {
			return cmp.Compare(a.Source.Row, b.Source.Row)
		}
		return cmp.Compare(order[sheet(a)], order[sheet(b)])
	})
}

// joinDevices gives the facts of a listed device without links to the linked device whose name differs only in case.
func (l *loader) joinDevices() {
	linked := make([]bool, len(l.Devices))
	for i := range l.Links {
		linked[l.index[l.Links[i].A.Device]], linked[l.index[l.Links[i].Z.Device]] = true, true
	}
	if !slices.Contains(linked, false) {
		return
	}
	folded, joined := map[string]*Device{}, map[string]bool{}
	for i := range l.Devices {
		if linked[i] {
			folded[strings.ToLower(l.Devices[i].Name)] = &l.Devices[i]
		}
	}
	for i := range l.Devices {
		listed := &l.Devices[i]
		if d := folded[strings.ToLower(listed.Name)]; d != nil && !linked[i] {
			fillBlanks(l.deviceFields, d, listed)
			for key, value := range listed.Extra {
				l.keepExtra(&d.Extra, key, value)
			}
			joined[listed.Name] = true
		}
	}
	l.dropDevices(func(d Device) bool { return joined[d.Name] })
}

// fillBlanks copies the values that into lacks, and returns a field in which the two differ.
func fillBlanks[T any](fields []field[T], into, from *T) (differs *field[T]) {
	for i, f := range fields {
		switch held, other := f.get(into), f.get(from); {
		case other == "" || held == other:
		case held == "":
			f.set(into, other)
		case differs == nil:
			differs = &fields[i]
		}
	}
	return differs
}

// portID is a device's index and a number for the port's key.
type portID struct{ device, port int32 }

// portNumbers gives all spellings of a port one number.
type portNumbers struct{ byName, byKey map[string]int32 }

func (n portNumbers) of(port string) int32 {
	number, ok := n.byName[port]
	if !ok {
		key := portname.Key(port)
		if number, ok = n.byKey[key]; !ok {
			number = int32(len(n.byKey))
			n.byKey[key] = number
		}
		n.byName[port] = number
	}
	return number
}

// mergeRows makes one link of the rows that list one cable, reports the ports that are on several cables,
// and counts the ends that are on such ports.
func (l *loader) mergeRows() (shared int) {
	numbers := portNumbers{map[string]int32{}, map[string]int32{}}
	ids := func(link *Link) [2]portID {
		return [2]portID{{l.index[link.A.Device], numbers.of(link.A.Port)}, {l.index[link.Z.Device], numbers.of(link.Z.Port)}}
	}
	firstOn := make(map[portID]int32, 2*len(l.Links))
	// Only the cables that are not the first on their ports need an entry by both ends.
	later, crowded := map[[2]portID]int32{}, map[portID]bool{}
	kept := l.Links[:0]
	for i := range l.Links {
		link := &l.Links[i]
		ends := ids(link)
		if first, used := firstOn[ends[0]]; used {
			mirror := [2]portID{ends[1], ends[0]}
			for _, pair := range [2][2]portID{ends, mirror} {
				if at, ok := later[pair]; ok {
					first = at
				}
			}
			if held := ids(&kept[first]); held == ends || held == mirror {
				l.mergeRow(&kept[first], link, held != ends)
				continue
			}
		}
		for side, id := range ends {
			first, used := firstOn[id]
			if !used {
				firstOn[id] = int32(len(kept))
			} else if int(first) < len(kept) {
				later[ends], crowded[id], shared = int32(len(kept)), true, shared+1
				l.note(Conflict, "port-used-twice", link.Source, message.New("plan.port-twice", "port", link.end(side).name(), "other", kept[first].Source.Text()))
			}
		}
		kept = append(kept, *link)
	}
	if l.Links = kept; len(kept) < cap(kept)*2/3 {
		l.Links = slices.Clone(kept)
	}
	return shared + len(crowded)
}

func (l *loader) mergeRow(into, from *Link, mirrored bool) {
	if mirrored {
		from.A, from.Z = from.Z, from.A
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
	switch f := fillBlanks(l.linkFields, into, from); {
	case f != nil:
		l.note(Conflict, "rows-differ", from.Source, message.New("plan.rows-differ", "other", into.Source.Text(), "field", f.name, "first", f.get(into), "second", f.get(from)))
	case mirrored:
		l.skip("mirror", from.Source)
	default:
		l.skip("duplicate", from.Source)
	}
	if last := len(l.Problems) - 1; last >= 0 && l.Problems[last].Kind == Skipped && l.Problems[last].Source == from.Source {
		l.Problems[last].Kept = into.Source
	}
}
