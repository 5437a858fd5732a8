package workbook

import (
	"iter"
	"slices"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/ports"
	"github.com/railcheck/railcheck/verify/report"
)

// portRow is a port of a device. Any of its pointers but device may be nil.
type portRow struct {
	device *report.Device
	name   string
	facts  *snapshot.Port
	cable  *report.Cable
	// near and far are the ends of cable, and peer is what the plan says of the device at the far end.
	near, far *report.CableEnd
	peer      *plan.Device
	// unnamed is set on a row that counts the free ports whose names are not known.
	unnamed int
}

// cabledPorts appends the ports of a device that the report's cables use.
func (b *workbook) cabledPorts(rows []portRow, d *report.Device) []portRow {
	cabled := b.devices[d.Name]
	if cabled == nil {
		return rows
	}
	rows = slices.Grow(rows, len(cabled.plugs))
	for _, plug := range cabled.plugs {
		c := &b.report.Cables[plug.cable]
		near, far := &c.A, &c.Z
		if plug.side == 1 {
			near, far = far, near
		}
		peer := b.ends[plug.cable][1-plug.side].planned
		rows = append(rows, portRow{device: d, name: near.Port, facts: near.Facts, cable: c, near: near, far: far, peer: peer})
	}
	return rows
}

// appendOtherPorts adds the ports that a device listed and that have no row yet. It uses listed as scratch.
func appendOtherPorts(rows []portRow, d *report.Device, listed map[*snapshot.Port]bool) []portRow {
	clear(listed)
	for i := range rows {
		listed[rows[i].facts] = true
	}
	for i := range d.Ports {
		if p := &d.Ports[i]; !listed[p] && !p.NoCable {
			rows = append(rows, portRow{device: d, name: p.Name, facts: p})
		}
	}
	return rows
}

// portRows ranges over the ports of the devices that keep accepts.
func (b *workbook) portRows(keep func(*report.Device) bool, withFree bool) iter.Seq[*portRow] {
	outside := b.linksOutOfScope()
	return func(yield func(*portRow) bool) {
		var rows []portRow
		listed := map[*snapshot.Port]bool{}
		for d := range eachWhere(b.report.Devices, keep) {
			// A port outside the report's scope is not free, so only a device that is wholly in scope lists its other ports.
			whole := outside[d.Name] == 0
			rows = b.cabledPorts(rows[:0], d)
			if whole {
				rows = appendOtherPorts(rows, d, listed)
			}
			if withFree && whole && d.Tables.Ports.State != snapshot.Complete {
				rows = appendFreePorts(rows, d, b.plannedDevice(d.Name))
			}
			slices.SortStableFunc(rows, func(a, b portRow) int {
				if a.unnamed != b.unnamed {
					return a.unnamed - b.unnamed
				}
				return portname.Compare(a.name, b.name)
			})
			for i := range rows {
				if !yield(&rows[i]) {
					return
				}
			}
		}
	}
}

// linksOutOfScope counts each device's planned links that the report does not list.
func (b *workbook) linksOutOfScope() map[string]int {
	if b.report.Plan == nil || len(b.report.Scope) == 0 {
		return nil
	}
	counts := map[string]int{}
	for link := range eachWhere(b.report.Plan.Links, nil) {
		counts[link.A.Device]++
		counts[link.Z.Device]++
	}
	for c := range eachWhere(b.report.Cables, func(c *report.Cable) bool { return c.Link != nil }) {
		counts[c.A.Device]--
		counts[c.Z.Device]--
	}
	return counts
}

// appendFreePorts adds the ports that the plan's port count leaves over.
func appendFreePorts(rows []portRow, d *report.Device, planned *plan.Device) []portRow {
	if planned.PortCount == 0 || len(rows) == 0 {
		return rows
	}
	var used []string
	for i := range rows {
		if !rows[i].isManagement() {
			used = append(used, rows[i].name)
		}
	}
	names, unnamed := ports.Free(used, planned)
	for _, name := range names {
		rows = append(rows, portRow{device: d, name: name})
	}
	if unnamed > 0 {
		rows = append(rows, portRow{device: d, unnamed: unnamed})
	}
	return rows
}

// isManagement reports whether a switch's port is for management, by what the switch said or else by its name.
func (p *portRow) isManagement() bool {
	saidSo := p.facts != nil && p.facts.Detail != nil && p.facts.Detail.Management
	return saidSo || portname.IsManagement(p.name, true)
}

func switchPortsSheet(b *workbook) xlsx.Sheet {
	type row = *portRow
	// A miswired cable may end in a port that the plan does not use. This maps such a port to the cable's other end.
	reached := map[report.Endpoint]report.Endpoint{}
	for c := range eachWhere(b.report.Cables, func(c *report.Cable) bool { return c.Status == report.Miswired }) {
		for _, end := range [2]*report.CableEnd{&c.A, &c.Z} {
			if end.Found != nil {
				reached[*end.Found] = end.Endpoint
			}
		}
	}
	foundAt := func(p row) (report.Endpoint, bool) {
		if p.near != nil && p.near.Found != nil {
			return *p.near.Found, true
		}
		peer, ok := reached[report.Endpoint{Device: p.device.Name, Port: p.name}]
		return peer, ok
	}
	far := func(title string, text func(row) string) sheetColumn[row] {
		return textColumn(b.word(title), func(p row) string {
			if p.cable == nil {
				return ""
			}
			return text(p)
		})
	}
	link := func(title string, cell func(*plan.Link) xlsx.Cell) sheetColumn[row] {
		return cellColumn(b.word(title), func(p row) xlsx.Cell {
			if p.cable == nil || p.cable.Link == nil {
				return xlsx.Cell{}
			}
			return cell(p.cable.Link)
		})
	}
	isSwitch := func(d *report.Device) bool {
		audited := b.report.Plan == nil && d.State == report.Read
		return d.Role != plan.Host && (d.Planned || audited)
	}
	sheet := listSheet(b.word("sheet-switch-ports"), b.portRows(isSwitch, true),
		textColumn(b.word("switch"), func(p row) string { return p.device.Name }),
		textColumn(b.word("port"), func(p row) string { return p.name }),
		cellColumn(b.word("use"), func(p row) xlsx.Cell {
			if p.cable != nil {
				return b.cabledUse(p.cable)
			}
			_, miswired := foundAt(p)
			return b.portUse(p, miswired)
		}),
		far("peer-device", func(p row) string { return p.far.Device }),
		far("peer-port", func(p row) string { return p.far.Port }),
		far("peer-rack", func(p row) string { return p.peer.Rack }),
		link("label", func(l *plan.Link) xlsx.Cell { return xlsx.Cell{Text: l.Label} }),
		link("speed", func(l *plan.Link) xlsx.Cell { return xlsx.Cell{Text: b.speed(l.SpeedMbps)} }),
		link("network", func(l *plan.Link) xlsx.Cell { return xlsx.Cell{Text: l.Network} }),
		link("rail", func(l *plan.Link) xlsx.Cell { return optionalNumber(l.Rail) }),
		textColumn(b.word("found-peer"), func(p row) string {
			peer, _ := foundAt(p)
			return portLabel(peer)
		}),
	)
	sheet.Frozen = 2
	return sheet
}

func (b *workbook) cabledUse(c *report.Cable) xlsx.Cell {
	if b.judged {
		return b.status(c.Status)
	}
	return xlsx.Cell{Text: b.word("use-planned")}
}

// portUse is that of a port which none of the report's cables should use.
func (b *workbook) portUse(p *portRow, miswired bool) xlsx.Cell {
	switch {
	case miswired:
		return b.status(report.Miswired)
	case p.unnamed > 0:
		return xlsx.Cell{Text: b.opts.Say(message.New("sheet.more-free", "count", p.unnamed)), Look: xlsx.Faint}
	case p.isManagement():
		return xlsx.Cell{Text: b.word("use-management"), Look: xlsx.Faint}
	case p.facts != nil && p.facts.Oper == snapshot.Up:
		return xlsx.Cell{Text: b.word("use-up")}
	case p.facts != nil && p.facts.Oper == snapshot.Down || !b.judged:
		return xlsx.Cell{Text: b.word("use-free"), Look: xlsx.Faint}
	}
	return xlsx.Cell{Text: b.word("use-free-unseen"), Look: xlsx.Faint}
}
