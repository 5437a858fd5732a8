package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// tableReader reads the rows under one header.
type tableReader struct {
	*loader
	*heading.Table
	source Source
	// width counts the header's cells, and margin is the index after the last column that has a title.
	width, margin int
	// firstCellAbove is that of the last cable's row.
	firstCellAbove string
	// ragged is set once a row has had fewer cells than the header, after which a short one means nothing.
	ragged  bool
	columns []tableColumn
	// Few tables have any of these, so the rows of the others cost nothing. A column of remarks is in both lists.
	mayHoldSecrets, mayHoldMarks []heading.Column
	// The columns that others depend on. Each may be nil.
	names                     [4]*heading.Column
	slots                     [2]*heading.Column
	name, lengthUnit, rowKind *heading.Column
	// lastFilled holds, by index, the last value of each column in which a blank means "as above".
	lastFilled map[int]string
}

// tableColumn is a column with the field that it sets, if any.
type tableColumn struct {
	heading.Column
	link   *field[Link]
	end    *field[End]
	device *field[Device]
}

func (l *loader) newTableReader(table *heading.Table, source Source, width int) *tableReader {
	t := &tableReader{
		loader: l, Table: table, source: source, width: width,
		name:       table.Find(heading.None, heading.Device),
		lengthUnit: table.Find(heading.None, heading.LengthUnit),
		rowKind:    table.Find(heading.None, heading.RowKind),
		lastFilled: map[int]string{},
	}
	for _, side := range []heading.Side{heading.A, heading.Z} {
		t.names[2*side] = table.Find(side, heading.Device)
		t.names[2*side+1] = table.Find(side, heading.Port)
		t.slots[side] = table.Find(side, heading.Slot)
	}
	for _, fill := range l.named.Fill {
		if c := table.Find(fill.Side, fill.Field); c != nil {
			t.lastFilled[c.Index] = ""
		}
	}
	for _, c := range table.Columns {
		column := tableColumn{Column: c}
		if c.Side == heading.None && table.Kind == heading.Links {
			column.link = fieldNamed(l.linkFields, c.Field)
		} else {
			column.end = fieldNamed(l.endFields, c.Field)
			column.device = fieldNamed(l.deviceFields, c.Field)
		}
		t.columns = append(t.columns, column)
		if c.Use == heading.SecretUse || c.Use == heading.RemarkUse {
			t.mayHoldSecrets = append(t.mayHoldSecrets, c)
		}
		if c.Use == heading.StatusUse || c.Use == heading.RemarkUse || c.Use == heading.CancelUse {
			t.mayHoldMarks = append(t.mayHoldMarks, c)
		}
		t.margin = max(t.margin, c.Index+1)
		if c.Field == "" && (c.Use == heading.NoUse || c.Use == heading.RemarkUse) && !heading.IsPreset(c.Title) {
			l.noteIgnored(c.Title)
		}
	}
	return t
}

func (l *loader) noteIgnored(title string) {
	const most = 1024
	if len(l.IgnoredColumns) < most && !slices.Contains(l.IgnoredColumns, title) {
		l.IgnoredColumns = append(l.IgnoredColumns, strings.Clone(title))
	}
}

// value is a row's text in a column, which may be nil.
func (t *tableReader) value(row sheet.Row, c *heading.Column) string {
	if c == nil {
		return ""
	}
	text := cmp.Or(row.Cell(c.Index), t.lastFilled[c.Index])
	for _, index := range c.More {
		more := row.Cell(index)
		switch {
		case c.Field == heading.Port:
			text = cell.JoinPort(text, more)
		case text != "" && more != "":
			text += "-" + more
		default:
			text += more
		}
	}
	return text
}

// isPlainRow reports whether a row is clearly data. Most are, and need not be tried as the header of a new table.
func (t *tableReader) isPlainRow(row sheet.Row) bool {
	if t.Kind != heading.Links {
		return cell.HasDigit(row.Cell(t.name.Index))
	}
	for _, c := range t.names {
		text := row.Cell(c.Index)
		if text == "" {
			return false
		}
		if c.Field == heading.Port && (!cell.HasDigit(text) || text == c.Title) {
			return false
		}
	}
	return true
}

// read is given the columns in which the row is struck through, and those with a ditto mark under no value.
func (t *tableReader) read(row sheet.Row, struck, unresolved []int) {
	t.source.Row = row.Number
	t.hideSecrets(row)
	isFilled := func(c heading.Column) bool { return row.Cell(c.Index) != "" || slices.Contains(unresolved, c.Index) }
	if !slices.ContainsFunc(t.Columns, isFilled) {
		return
	}
	switch {
	case t.Kind != heading.Links && slices.Contains(struck, t.name.Index):
		t.skip("cancelled", t.source)
	case t.Kind == heading.Panels:
		t.readPanelRow(row)
	case t.Kind == heading.Devices:
		t.readDeviceRow(row, t.name)
	case t.value(row, t.rowKind) == heading.Device:
		t.readDeviceRow(row, t.names[0])
	default:
		t.readLinkRow(row, struck, unresolved)
	}
}

func (t *tableReader) readPanelRow(row sheet.Row) {
	text := func(field string) string { return sheet.Narrow(t.value(row, t.Find(heading.None, field))) }
	front := panelPort{text(heading.Device), text(heading.FrontPort), frontFace}
	position, ok := value.ParseWhole(cmp.Or(text(heading.Position), "1"))
	if !ok || front.device == "" || front.port == "" || text(heading.RearPort) == "" {
		t.skip("no-mapping", t.source)
	} else if len(t.rears) < maxRows {
		t.rears[front] = rearPort{text(heading.RearPort), position}
	}
}

func (t *tableReader) readDeviceRow(row sheet.Row, column *heading.Column) {
	name := sheet.Narrow(t.value(row, column))
	// A merged heading repeats in every cell.
	merged := len(row.Cells) > 2 && !slices.ContainsFunc(row.Cells, func(c string) bool { return c != row.Cells[0] })
	if merged || !mayBeDeviceName(name) {
		t.skip("no-device", t.source)
		return
	}
	list := rangeOf(name)
	if list == nil || list.Count() > maxRange {
		t.describeDevice(row, name, column.Side)
		return
	}
	for one := range list.Names() {
		if !t.full() {
			t.describeDevice(row, one, column.Side)
		}
	}
}

// mayBeDeviceName is false for a ruled line, a comment, a paragraph and a total.
func mayBeDeviceName(text string) bool {
	return strings.Trim(text, "-=") != "" && text[0] != '#' && len(text) <= maxNameBytes && !sheet.Row{Cells: []string{text}}.IsTotal()
}

// notRoles are what Arista's AVD writes as the type of a peer, where it means the use of the link.
var notRoles = []string{"mlag_peer", "l3_interface", "network_port"}

// describeDevice reads the columns of one side that describe its device.
func (t *tableReader) describeDevice(row sheet.Row, name string, side heading.Side) {
	d := t.device(name)
	for i := range t.columns {
		c := &t.columns[i]
		if c.Side != side {
			continue
		}
		text, f := t.value(row, &c.Column), c.device
		switch {
		case text == "":
			continue
		case c.Field == heading.DeviceExtra, c.Field == "":
			t.keepExtra(&d.Extra, c.Title, text)
		case c.Field == heading.Type:
			t.takeTypeAsRole(d, text)
		case c.Field == heading.Location:
			if _, _, isUnit := value.ParseU(text); isUnit {
				f = fieldNamed(t.deviceFields, "u")
			} else {
				f = fieldNamed(t.deviceFields, "room")
			}
		}
		if f == nil || f.get(d) == text || cell.Empty(text) { // most rows repeat what an earlier one said
			continue
		}
		understood := t.describe(d, f, sheet.Narrow(text), t.source)
		if !understood && d.Extra[c.Title] == "" { // one warning is enough for a device
			t.badValue(&d.Extra, c, text)
		}
	}
}

// takeTypeAsRole uses a column "Type" where it says more than is known. It is often vague, so it never contradicts a role.
func (t *tableReader) takeTypeAsRole(d *Device, text string) {
	if isTermination(text) || slices.Contains(notRoles, text) || cell.Empty(text) {
		return
	}
	role := ParseRole(text)
	if d.Role == "" || !d.Role.isKnown() && role.isKnown() {
		d.Role = Role(t.keep(string(role)))
	}
}

// badValue keeps a value that cannot be read as an unknown column, and says so.
func (t *tableReader) badValue(extra *map[string]string, c *tableColumn, text string) {
	t.keepExtra(extra, c.Title, text)
	// A trunk's list of VLANs and a negotiated setting are no mistakes, only nothing to check.
	if c.Field != "vlan" && !strings.EqualFold(text, "auto") {
		t.note(Conflict, "bad-value", t.source, message.New("plan.bad-value", "column", c.Title, "value", t.keep(text)))
	}
}
