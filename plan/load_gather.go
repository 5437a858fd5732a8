package plan

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// loader gathers the rows of every format into one plan.
type loader struct {
	Plan
	named    *heading.Named
	encoding textfile.Encoding
	headings heading.Reader
	index    map[string]int32 // of Devices, by name
	words    map[string]string
	// disputed holds the device and field of each contradiction that has been reported.
	disputed map[[2]string]bool
	// faces marks, by index of Links, the ends that are ports of a patch panel.
	faces     map[int][2]face
	rears     map[panelPort]rearPort
	hasTables bool
	// ranged counts the links that ranges of names stand for.
	ranged int
	// inFolder lets a file hold devices alone.
	inFolder bool

	linkFields   []field[Link]
	endFields    []field[End]
	deviceFields []field[Device]
}

func (l *loader) full() bool {
	return len(l.Links) > maxRows || len(l.Problems) > maxRows || len(l.Devices) > maxRows || l.ranged > maxRanged
}

// keep copies a text out of its row, so that the row can be freed. The values that repeat are held once.
func (l *loader) keep(s string) string {
	kept, ok := l.words[s]
	if !ok {
		if kept = strings.Clone(s); len(l.words) < 1<<15 {
			l.words[kept] = kept
		}
	}
	return kept
}

func (l *loader) note(kind ProblemKind, reason string, source Source, text Text) {
	if !l.full() {
		l.Problems = append(l.Problems, Problem{Kind: kind, Reason: reason, Source: source, Message: text})
	}
}

func (l *loader) skip(reason string, source Source) {
	l.note(Skipped, reason, source, message.New("plan.skip-"+reason))
}

// device finds or adds a device. The pointer is good until the next call.
func (l *loader) device(name string) *Device {
	i, ok := l.index[name]
	if !ok {
		i, name = int32(len(l.Devices)), strings.Clone(name)
		if len(l.Devices) == cap(l.Devices) {
			l.Devices = slices.Grow(l.Devices, len(l.Devices)) // append grows a long list by only a quarter
		}
		l.index[name], l.Devices = i, append(l.Devices, Device{Name: name})
	}
	return &l.Devices[i]
}

// describe sets a fact of a device, which many rows may state. It reports whether the text could be read.
func (l *loader) describe(d *Device, f *field[Device], text string, source Source) bool {
	held := f.get(d)
	if held == "" {
		return f.set(d, l.keep(text))
	}
	if held == text {
		return true
	}
	var other Device
	if !f.set(&other, text) {
		return false
	}
	// A row may give the unit of the port, which in a tall device is not the lowest.
	within := f.name == "u" && other.U > d.U && other.U < d.U+d.Height
	if about := [2]string{d.Name, f.name}; !within && !strings.EqualFold(f.get(&other), held) && !l.disputed[about] {
		l.disputed[about] = true
		l.note(Conflict, "device-differs", source, message.New("plan.device-differs", "device", d.Name, "field", f.name, "first", held, "second", text))
	}
	return true
}

func (l *loader) keepExtra(extra *map[string]string, key, value string) {
	if *extra == nil {
		*extra = map[string]string{}
	}
	if _, held := (*extra)[key]; !held {
		(*extra)[key] = l.keep(value)
	}
}

var endColumns = [4]string{"a_device", "a_port", "z_device", "z_port"}

func (l *Link) names() [4]string { return [4]string{l.A.Device, l.A.Port, l.Z.Device, l.Z.Port} }

// add appends a row's link, or one for each name of its ranges, and returns them. For a row that it refuses it returns none.
func (l *loader) add(link *Link) []Link {
	var ranges [4]cell.Range
	count := 0
	for i, name := range link.names() {
		ranges[i] = cell.ParseRange(cell.Narrow(name))
		switch n := ranges[i].Count; {
		case name == "":
			l.note(Refused, "incomplete", link.Source, message.New("plan.incomplete", "column", endColumns[i]))
		case len(name) > maxNameBytes || strings.Contains(name, "\n"):
			l.note(Refused, "bad-name", link.Source, message.New("plan.bad-name", "column", endColumns[i], "limit", maxNameBytes))
		case n > maxRange:
			l.note(Refused, "bad-range", link.Source, message.New("plan.long-range", "name", name, "limit", maxRange))
		case n > 0 && count > 0 && n != count:
			l.note(Refused, "bad-range", link.Source, message.New("plan.uneven-range", "name", name, "count", n, "other", count))
		default:
			count = max(count, n)
			continue
		}
		return nil
	}
	first := len(l.Links)
	l.ranged += count
	for i := 0; i < max(count, 1) && !l.full(); i++ {
		for side := range sides {
			end := link.end(side)
			end.Device, end.Port = l.device(ranges[2*side].At(i)).Name, l.keep(ranges[2*side+1].At(i))
		}
		l.Links = append(l.Links, *link)
	}
	return l.Links[first:]
}

// dropDevices removes the devices that drop picks.
func (l *loader) dropDevices(drop func(Device) bool) {
	l.Devices = slices.DeleteFunc(l.Devices, drop)
	clear(l.index)
	for i := range l.Devices {
		l.index[l.Devices[i].Name] = int32(i)
	}
}
