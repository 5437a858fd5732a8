package plan

import (
	"io"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// Diff is the work between two revisions of a plan.
type Diff struct {
	// Removed, Moved and Added are in the order of their plans.
	Removed, Moved, Added []Change
	// Relabelled lists the links that keep their ports and get another label. Respecified lists those that keep
	// their ports and get another speed, media or length.
	Relabelled, Respecified []Change
	// Relocated names the devices that get another room, rack or U.
	Relocated []string

	devices []Device
}

// Change is one link in two revisions. Old is nil for a link that is added, and New for one that is removed.
type Change struct{ Old, New *Link }

// Compare finds the work that turns one revision into the next. The order of the rows, of a link's two ends,
// and the spelling of a port make no difference.
func Compare(before, after *Plan) *Diff {
	d := &Diff{}
	older, newer := diffLinks(before), diffLinks(after)
	pairUp(older, newer, func(l *diffLink) []pairKey { return []pairKey{{l.ports[0], l.ports[1]}, {l.ports[1], l.ports[0]}} })
	for _, l := range newer {
		if l.twin != nil {
			d.compareKept(Change{l.twin.Link, l.Link})
		}
	}
	isPaired := func(l *diffLink) bool { return l.twin != nil }
	older, newer = slices.DeleteFunc(older, isPaired), slices.DeleteFunc(newer, isPaired)
	for _, keys := range signsOfAMove {
		pairUp(older, newer, keys)
	}
	for _, l := range older {
		if l.twin == nil {
			d.Removed = append(d.Removed, Change{Old: l.Link})
		}
	}
	for _, l := range newer {
		if l.twin == nil {
			d.Added = append(d.Added, Change{New: l.Link})
		} else {
			d.Moved = append(d.Moved, Change{l.twin.Link, l.Link})
		}
	}
	d.compareDevices(before, after)
	return d
}

// diffLink is a link with its names in a form that compares. The end that is nearer the hosts comes first.
type diffLink struct {
	*Link
	devices, ports [2]string
	// level says that neither end is nearer the hosts.
	level bool
	twin  *diffLink
}

func diffLinks(p *Plan) []*diffLink {
	design := p.Design()
	links := make([]*diffLink, len(p.Links))
	for i := range p.Links {
		lower, upper, ok := design.Ends(i)
		links[i] = &diffLink{Link: &p.Links[i], level: !ok}
		for side, end := range []End{lower, upper} {
			links[i].devices[side] = strings.ToLower(end.Device)
			links[i].ports[side] = links[i].devices[side] + "\x00" + portname.Key(end.Port)
		}
	}
	return links
}

type pairKey [2]string

// signsOfAMove say what an old and a new link must share to be one cable, the surest sign first.
var signsOfAMove = []func(*diffLink) []pairKey{
	// The label, and one port.
	func(l *diffLink) []pairKey { return l.withLabel(l.ports) },
	// The port that is nearer the hosts. A switch's port that passes from one host to another is no move.
	func(l *diffLink) []pairKey {
		if l.level {
			return []pairKey{{l.ports[0]}, {l.ports[1]}}
		}
		return []pairKey{{l.ports[0]}}
	},
	// One port, and the device at the other end.
	func(l *diffLink) []pairKey { return []pairKey{{l.ports[0], l.devices[1]}, {l.ports[1], l.devices[0]}} },
	// The label, and one device.
	func(l *diffLink) []pairKey { return l.withLabel(l.devices) },
}

func (l *diffLink) withLabel(ends [2]string) []pairKey {
	if l.Label == "" {
		return nil
	}
	return []pairKey{{l.Label, ends[0]}, {l.Label, ends[1]}}
}

// pairUp makes twins of the old and new links that have none yet and share a key.
func pairUp(older, newer []*diffLink, keys func(*diffLink) []pairKey) {
	byKey := make(map[pairKey]*diffLink, len(older))
	for _, l := range slices.Backward(older) {
		if l.twin == nil {
			for _, key := range keys(l) {
				byKey[key] = l
			}
		}
	}
	for _, l := range newer {
		for _, key := range keys(l) {
			if old := byKey[key]; l.twin == nil && old != nil && old.twin == nil {
				l.twin, old.twin = old, l
			}
		}
	}
}

// differs is false where either revision does not say.
func differs[T comparable](a, b T) bool {
	var unknown T
	return a != b && a != unknown && b != unknown
}

func (d *Diff) compareKept(c Change) {
	if differs(c.Old.Label, c.New.Label) {
		d.Relabelled = append(d.Relabelled, c)
	}
	if differs(c.Old.SpeedMbps, c.New.SpeedMbps) || differs(c.Old.Media, c.New.Media) || differs(c.Old.LengthM, c.New.LengthM) {
		d.Respecified = append(d.Respecified, c)
	}
}

func (d *Diff) compareDevices(before, after *Plan) {
	d.devices = slices.Concat(before.Devices, after.Devices) // where a name comes twice, the columns take the last
	older := make(map[string]Device, len(before.Devices))
	for _, device := range before.Devices {
		older[strings.ToLower(device.Name)] = device
	}
	for _, now := range after.Devices {
		was := older[strings.ToLower(now.Name)]
		if differs(was.Room, now.Room) || differs(was.Rack, now.Rack) || differs(was.U, now.U) {
			d.Relocated = append(d.Relocated, now.Name)
		}
	}
}

// WriteCSV writes a row for each link to remove, to move and to add, in that order, so that a port is freed before it is used.
// The column "change" comes before the plan's own, and after them a move says where it was.
func (d *Diff) WriteCSV(w io.Writer) error {
	changes := slices.Concat(d.Removed, d.Moved, d.Added)
	rows := &Plan{Links: make([]Link, len(changes))}
	for i := range changes {
		rows.Links[i] = *changes[i].link()
	}
	first := []field[Change]{{name: "change", get: (*Change).kind}}
	var own, last []field[Change]
	for i, name := range slices.Concat(endColumns[:], []string{"label"}) {
		last = append(last, field[Change]{name: "old_" + name, get: func(c *Change) string { return c.movedFrom()[i] }})
	}
	for _, column := range rows.linkColumns(d.devices) {
		if fieldNamed(slices.Concat(first, last), column.name) != nil {
			column.name = heading.ExtraPrefix + column.name
		}
		own = append(own, field[Change]{name: column.name, get: func(c *Change) string { return column.get(c.link()) }})
	}
	return writeRows(w, slices.Concat(first, own, last), changes)
}

func (c *Change) link() *Link {
	if c.New == nil {
		return c.Old
	}
	return c.New
}

func (c *Change) kind() string {
	switch {
	case c.Old == nil:
		return "add"
	case c.New == nil:
		return "remove"
	}
	return "move"
}

// movedFrom gives a move's old ends, on the same sides as the new, and its old label.
func (c *Change) movedFrom() [5]string {
	if c.Old == nil || c.New == nil {
		return [5]string{}
	}
	a, z := c.Old.A, c.Old.Z
	if strings.EqualFold(a.Device, c.New.Z.Device) || strings.EqualFold(z.Device, c.New.A.Device) {
		a, z = z, a
	}
	return [5]string{a.Device, a.Port, z.Device, z.Port, c.Old.Label}
}
