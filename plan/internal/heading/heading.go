// Package heading tells from a header row what the columns of a table hold.
package heading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Side is an end of a link.
type Side int

// The two ends, and the side of a column that belongs to neither.
const (
	A Side = iota
	Z
	None
)

// The fields that are not plain columns of a plan.
const (
	Device      = "device"
	Port        = "port"
	Slot        = "slot"        // the first part of a port that is only a number
	Type        = "type"        // a role, or in NetBox a kind of termination
	Termination = "termination" // interface, front port, power outlet and so on
	Location    = "location"    // a rack unit or a room
	LengthUnit  = "length_unit"
	Status      = "status"
	Result      = "result"  // what a report found
	Purpose     = "purpose" // data, power or console
	Enabled     = "enabled"
	RowKind     = "row_kind" // "device" on a row that describes a device with no cable
	FrontPort   = "front_port"
	RearPort    = "rear_port"
	Position    = "rear_port_position"
	DeviceExtra = "device_extra"

	cableID = "cable_id"
	panel   = "panel"
	ignored = "ignored"
)

// The prefixes that mark a kept column of a link, and after "a_" or "z_" one of a device.
const (
	ExtraPrefix       = "extra."
	DeviceExtraPrefix = "_device."
)

// Kind is what a table lists.
type Kind int

// The kinds of table.
const (
	Links Kind = iota
	Devices
	Panels // the front ports of patch panels, each with its rear port
)

// Column is a column of a table. One with no Field is unknown, and is kept under its Title.
type Column struct {
	Index int
	// More lists the further columns that the value is spread over.
	More  []int
	Title string
	Side  Side
	Field string
	// Unit is that of a bare number, where the header gives it.
	Unit string
}

// Table is a recognised header.
type Table struct {
	Kind    Kind
	Columns []Column
	// Native is set for railcheck's own four headers, and NetBox for those of NetBox's export.
	Native, NetBox bool
	// Doubled is the title of a device or port column that occurs twice, so that neither can be trusted.
	Doubled string
}

// Find is the column of a field, or nil.
func (t *Table) Find(side Side, field string) *Column {
	for i := range t.Columns {
		if t.Columns[i].Side == side && t.Columns[i].Field == field {
			return &t.Columns[i]
		}
	}
	return nil
}

// Missing lists which of a link's four columns the table lacks.
func (t *Table) Missing() []string {
	var missing []string
	for side, prefix := range []string{"a_", "z_"} {
		for _, field := range []string{Device, Port} {
			if t.Find(Side(side), field) == nil {
				missing = append(missing, prefix+field)
			}
		}
	}
	return missing
}

// cell is a header cell on its way to being a Column.
type cell struct {
	word
	index int
	title string
}

// Reader recognises headers. It remembers the cells that it has seen, since most rows are asked about in vain.
type Reader struct{ seen map[string]word }

func (r *Reader) parse(title string) word {
	w, ok := r.seen[title]
	if !ok {
		if r.seen == nil || len(r.seen) > 1<<16 {
			r.seen = map[string]word{}
		}
		w = parse(title)
		r.seen[title] = w
	}
	return w
}

// IsTitle reports whether a cell could be a header.
func (r *Reader) IsTitle(cell string) bool { return r.parse(cell).field != "" }

// Tables recognises a header row, helped by the row above it. Tables may stand side by side.
// For a row that is no header, nearest is what it came to as a table of links, or nil if that is nothing.
func (r *Reader) Tables(row, above []string) (tables []*Table, nearest *Table) {
	if !slices.ContainsFunc(row, r.IsTitle) {
		return nil, nil
	}
	cells := r.cells(row, above)
	if tables = sideBySide(cells); tables != nil {
		return tables, nil
	}
	if table := listOf(cells); table != nil {
		return []*Table{table}, nil
	}
	return nil, links(cells)
}

func (r *Reader) cells(row, above []string) []cell {
	var groups [2]bool
	for _, title := range above {
		if w := r.parse(title); w.group && w.side != None {
			groups[w.side] = true
		}
	}
	grouped := groups[A] && groups[Z]
	if grouped && len(above) > len(row) {
		row = append(slices.Clone(row), make([]string, len(above)-len(row))...)
	}
	var cells []cell
	group := word{side: None}
	for i, title := range row {
		if i < len(above) && above[i] != "" {
			if group = r.parse(above[i]); grouped && title == "" && !group.group {
				title = above[i]
			}
		}
		c := cell{r.parse(title), i, title}
		if grouped && group.group && c.side == None && (!c.ofLink() || c.field == "unit") {
			c.side = group.side
		}
		if title != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

func sideBySide(cells []cell) []*Table {
	for i := 4; i+4 <= len(cells); i++ {
		if cells[i].title != cells[0].title {
			continue
		}
		if left := links(cells[:i]); len(left.Missing()) == 0 {
			if right := sideBySide(cells[i:]); right != nil {
				return append([]*Table{left}, right...)
			}
			break
		}
	}
	if table := links(cells); len(table.Missing()) == 0 {
		return []*Table{table}
	}
	return nil
}

// listOf recognises a table of devices, or of the ports of patch panels.
func listOf(cells []cell) *Table {
	cells = slices.Clone(cells)
	count := map[string]int{}
	for _, c := range cells {
		if c.side != None && c.field != "" && c.field != ignored {
			return nil
		}
		count[c.field]++
	}
	if count[RearPort] > 0 {
		for i, c := range cells {
			if c.field == panel {
				cells[i].field = Device
			} else if squash(c.title) == "name" {
				cells[i].field = FrontPort
			}
		}
		if table := choose(Panels, cells); table.Find(None, Device) != nil && table.Find(None, FrontPort) != nil {
			return table
		}
		return nil
	}
	for i, c := range cells {
		switch {
		case c.field == "ip" && count["address"] == 0:
			cells[i].field = "address"
		case c.field == Type && count["role"] == 0:
			cells[i].field = "role"
		case c.field == Type && count["model"] == 0:
			cells[i].field = "model"
		case c.field == Device, c.field == Location, c.field == ignored:
		case !c.ofEnd(), slices.Contains([]string{"mac", "ip", "gpu", "speed", Slot, Type, Termination}, c.field):
			cells[i].field = ""
		}
	}
	table := choose(Devices, cells)
	name := table.Find(None, Device)
	if name == nil || count[Port] > 0 || table.Doubled != "" {
		return nil
	}
	// "Name" and "Role" also head a list of people.
	telling := count["rack"]+count["u"]+count["address"]+count["ip"]+count["serial"]+count["platform"] > 0
	if vague := squash(name.Title) == "name" || name.Title == "名称"; !telling && (vague || count["role"]+count["room"]+count["model"]+count[Type]+count["height"]+count["port_count"] == 0) {
		return nil
	}
	return table
}

// choose gives each field its best cell, and keeps the others as unknown columns.
func choose(kind Kind, cells []cell) *Table {
	type place struct {
		side  Side
		field string
	}
	table, best, titles := &Table{Kind: kind}, map[place]cell{}, map[string]int{}
	for _, c := range cells {
		held, ok := best[place{c.side, c.field}]
		if ok && held.title == c.title && !c.group && (c.field == Device || c.field == Port) {
			table.Doubled = c.title
		}
		if !ok || c.rank < held.rank || c.rank == sideRank && held.rank == sideRank {
			best[place{c.side, c.field}] = c
		}
		titles[c.title]++
	}
	kept := map[string]int{}
	for _, c := range cells {
		column := Column{Index: c.index, Title: c.title, Side: c.side, Field: c.field, Unit: c.unit}
		if titles[c.title] > 1 && c.side != None {
			column.Title = [2]string{"a_", "z_"}[c.side] + c.title
		}
		if kept[column.Title]++; kept[column.Title] > 1 {
			column.Title += " " + strconv.Itoa(kept[column.Title])
		}
		prefix, name, ofDevice := strings.Cut(c.title, DeviceExtraPrefix)
		switch {
		case c.field == ignored:
			continue
		case ofDevice && kind == Links && (prefix == "a" || prefix == "z"):
			column.Side, column.Field, column.Title = words().sides[prefix], DeviceExtra, name
		case c.field == "" || best[place{c.side, c.field}].index != c.index:
			column.Side, column.Field = None, ""
			column.Title = cmp.Or(presetColumns[column.Title], strings.TrimPrefix(column.Title, ExtraPrefix), column.Title)
		}
		table.NetBox = table.NetBox || c.netBox
		table.Columns = append(table.Columns, column)
	}
	return table
}
