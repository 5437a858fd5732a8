package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
)

// finish does what needs every row: it joins the sheets, follows panels, and merges the rows of one cable.
func (l *loader) finish(path string) (*Plan, error) {
	l.addNetBox()
	l.joinDevices()
	l.followPanels()
	l.tidyNetBox()
	if l.hasTables {
		l.expandDashedPorts()
	}
	if err := l.passedLimit(); err != nil {
		return nil, faultOf(path, err).worded()
	}
	endsOnSharedPorts := l.mergeRows()
	if len(l.Links) == 0 {
		return nil, l.noCables(path)
	}
	if l.hasTables && suggestsWrongColumns(endsOnSharedPorts, len(l.Links)) {
		first := l.Problems[slices.IndexFunc(l.Problems, func(p Problem) bool { return p.Reason == "port-used-twice" })]
		return nil, (&fault{source: first.Source, cause: message.New("plan.wrong-columns", "example", first.Message)}).worded()
	}
	l.giveDomainsToHosts()
	l.sortProblems()
	p := l.Plan // a copy, so that the loader's tables can be freed
	return &p, nil
}

// suggestsWrongColumns reports whether so many ends share a port that a column must have been misread.
// One wrong column spoils exactly half of the ends, which is one for each link. In a few rows, that may be a typing mistake.
func suggestsWrongColumns(endsOnSharedPorts, links int) bool {
	if endsOnSharedPorts == links {
		return links >= 8
	}
	return endsOnSharedPorts > links && links > 2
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
		held, other := f.get(into), f.get(from)
		switch {
		case other == "" || held == other:
		case held == "":
			f.set(into, other)
		case differs == nil:
			differs = &fields[i]
		}
	}
	return differs
}
