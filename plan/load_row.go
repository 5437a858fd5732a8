package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
	"github.com/railcheck/railcheck/plan/internal/value"
)

// skipWords gives the reason to skip a row by a word in its column of status, purpose, media or termination.
var skipWords = map[string]string{
	"power": "power", "powercord": "power", "powercable": "power", "电源": "power", "电源线": "power",
	"powerport": "power", "poweroutlet": "power", "powerfeed": "power",
	"console": "console", "consoleport": "console", "consoleserverport": "console", "串口": "console",
	"circuittermination": "outside", "circuit": "outside",
	"decommissioning": "disabled", "decommissioned": "disabled", "removed": "disabled", "已拆除": "disabled", "已退役": "disabled",
	"unplanned": "unplanned", "规划外": "unplanned",
}

var faceWords = map[string]face{"frontport": frontFace, "rearport": rearFace}

var subInterface = regexp.MustCompile(`^(?i:et|swp|gi|te|hu|ge-|xe-|port-channel).*\d\.[1-9]\d*$`)

// isTermination reports whether a cell is NetBox's name for a kind of port, such as "dcim.interface".
func isTermination(text string) bool {
	return strings.HasPrefix(text, "dcim.") || strings.HasPrefix(text, "circuits.")
}

func (t *tableReader) readLinkRow(row sheet.Row, struck, unresolved []int) {
	if i := slices.IndexFunc(t.names[:], func(c *heading.Column) bool { return slices.Contains(unresolved, c.Index) }); i >= 0 {
		t.note(Refused, "ditto", t.source, message.New("plan.ditto", "column", endColumns[i]))
		return
	}
	names, given := t.readNames(row)
	if !t.standsDespiteStrikes(struck) {
		return
	}
	for _, index := range struck {
		row.Cells[index] = ""
	}
	if !t.isCable(row, names, given) {
		return
	}
	faces, reason := t.classify(row, names)
	if reason != "" {
		t.skip(reason, t.source)
		return
	}
	link := Link{A: End{Device: names[0], Port: names[1]}, Z: End{Device: names[2], Port: names[3]}, Source: t.source}
	for side := range sides {
		if !t.readPort(row, link.end(side), side) {
			return
		}
	}
	if !t.bracketSpans(&link) {
		return
	}
	added := t.add(&link)
	for i := range added {
		t.readValues(row, &added[i])
		t.describeDevice(row, added[i].A.Device, heading.A)
		t.describeDevice(row, added[i].Z.Device, heading.Z)
		if faces != [2]face{} {
			t.faces[len(t.Links)-len(added)+i] = faces
		}
	}
	if len(added) > 0 {
		t.noteDoubts(row)
	}
}

// noteDoubts is for a row whose cable has been added.
func (t *tableReader) noteDoubts(row sheet.Row) {
	t.warnOfCancelWord(row)
	if row.Unfinished {
		t.noteLastCell(row)
	}
	if row.BadQuote && slices.ContainsFunc(row.Cells, func(text string) bool { return strings.Contains(text, "\n") }) {
		t.note(Refused, "quoted-rows", t.source, message.New("plan.quoted-rows"))
	}
	// A separator inside a value that is not quoted shifts the cells after it.
	beyondHeader := sheet.Row{Cells: row.Cells[min(t.width, len(row.Cells)):]}
	if t.source.Sheet == "" && !beyondHeader.Blank() {
		t.note(Conflict, "long-row", t.source, message.New("plan.long-row"))
	}
}

// readNames reads the two devices and ports. It also counts those that the row gives itself, and not by "as above".
func (t *tableReader) readNames(row sheet.Row) (names [4]string, given int) {
	for i, c := range t.names {
		text := t.value(row, c)
		if cell.Empty(text) {
			continue
		}
		names[i] = text
		if row.Cell(c.Index) != "" {
			given++
		}
	}
	for i := 0; i < len(names); i += 2 {
		device, port := t.names[i], t.names[i+1]
		if device.Index == port.Index && len(device.More)+len(port.More) == 0 {
			names[i], names[i+1] = cell.SplitEnd(names[i])
		}
	}
	if given > 1 {
		for index := range t.lastFilled {
			t.lastFilled[index] = cmp.Or(row.Cell(index), t.lastFilled[index])
		}
	}
	return names, given
}

// isCable reports whether a row is meant as a cable. If it is not, the plan gets a remark that says why.
func (t *tableReader) isCable(row sheet.Row, names [4]string, given int) bool {
	broken := slices.IndexFunc(names[:], cell.Broken)
	isMergedHeading := names[0] == names[1] && names[1] == names[2] // a merged cell repeats its text
	switch {
	case broken >= 0:
		t.note(Refused, "broken-cell", t.source, message.New("plan.broken-cell", "column", endColumns[broken], "value", names[broken]))
	case isComment(row.Cells[0], names[0]):
		t.skip("comment", t.source)
	case row.IsTotal():
		t.skip("no-cable", t.source)
	case t.isCutShort(row):
		t.note(Refused, "cut-short", t.source, message.New("document.cut-short"))
	case given == 0:
		t.readUnits(row)
		t.skipUnlessMisplaced(row, "no-cable")
	case given == 1 && len(t.lastFilled) == 0, isMergedHeading:
		t.skipUnlessMisplaced(row, "no-cable")
	case t.isUnknownHeader(names):
		t.note(Refused, "unknown-header", t.source, message.New("plan.unknown-header"))
	case t.isMarked(row, names, &cancelled):
		t.skip("cancelled", t.source)
	case t.isMarked(row, names, &forLater):
		t.skip("later", t.source)
	case names[0] == "" && names[1] == "", names[2] == "" && names[3] == "":
		t.noteOneEnd(row, names)
	case row.BadQuote && slices.ContainsFunc(names[:], func(name string) bool { return strings.HasPrefix(name, `"`) }):
		t.note(Refused, "stray-quote", t.source, message.New("plan.stray-quote"))
	default:
		t.ragged = t.ragged || len(row.Cells) < t.width
		t.firstCellAbove = row.Cells[0]
		return true
	}
	return false
}

// isComment needs a space after the "#" unless the first cell is the device's, because a row's number or label may be "#12".
func isComment(firstCell, device string) bool {
	if firstCell == device {
		return strings.HasPrefix(firstCell, "#") || strings.HasPrefix(firstCell, "//")
	}
	return strings.HasPrefix(firstCell, "# ")
}

// readUnits takes the units from a row under the header that holds nothing else.
func (t *tableReader) readUnits(row sheet.Row) {
	for i := range t.columns {
		c := &t.columns[i]
		unit := strings.Trim(row.Cell(c.Index), "()[]")
		if unit != "" && !cell.HasDigit(unit) && isUnitOf(c.Field, unit) {
			c.Unit = unit
		}
	}
}

func isUnitOf(field, unit string) bool {
	if field == "speed" {
		_, isSpeed := value.ParseSpeed("1 " + unit)
		return isSpeed
	}
	return field == "length" && value.IsLengthUnit(strings.ToLower(unit))
}

// classify finds the ends that are on a patch panel, or the reason why the row is no network cable.
func (t *tableReader) classify(row sheet.Row, names [4]string) (faces [2]face, reason string) {
	for i := range t.columns {
		c := &t.columns[i]
		text := row.Cell(c.Index)
		switch {
		case text == "":
		case c.Field == heading.Enabled && strings.EqualFold(text, "false"):
			return faces, "disabled"
		case c.Field == heading.Type && text == "l3_interface" && names[3] == "": // AVD's word for a peer outside the fabric
			return faces, "outside"
		case t.tellsKindOfRow(c, text):
			word := value.Squash(text[strings.IndexByte(text, '.')+1:]) // NetBox writes "dcim.powerport"
			if reason := skipWords[word]; reason != "" {
				return faces, reason
			}
			if c.Side != heading.None {
				faces[c.Side] = faceWords[word]
			}
		}
	}
	for i := 0; i < len(names) && !t.Native; i += 2 {
		if names[i] == "SITE" { // an SHCD's word for the customer's own network
			return faces, "outside"
		}
		if strings.Contains(names[i+1], ".") && subInterface.MatchString(names[i+1]) {
			return faces, "sub-interface"
		}
	}
	return faces, ""
}

// tellsKindOfRow reports whether a cell may hold one of skipWords or faceWords.
func (t *tableReader) tellsKindOfRow(c *tableColumn, text string) bool {
	switch c.Field {
	case heading.Status, heading.Result, heading.Purpose, heading.Termination:
		return true
	case "media":
		return !t.Native
	case heading.Type:
		return isTermination(text)
	}
	return false
}

// readPort undoes what the sheet did to an end's port, and reports whether it could.
func (t *tableReader) readPort(row sheet.Row, end *End, side int) bool {
	typed := sheet.Narrow(end.Port)
	if typed == "" {
		return true // loader.add refuses the row, and names the empty column
	}
	if t.NetBox {
		if strings.Contains(typed, ",") {
			t.note(Refused, "several-ports", t.source, message.New("plan.several-ports", "value", typed))
			return false
		}
		typed, _, _ = strings.Cut(typed, " (") // the port's label
	}
	port, guesses := sheet.RestorePort(typed, t.named.Dates)
	switch {
	case guesses != nil:
		text := message.New("plan.date-ambiguous", "value", typed, "first", guesses[0], "second", guesses[1])
		t.note(Refused, "date", t.source, text)
	case port == "":
		t.note(Refused, "date", t.source, message.New("plan.date", "value", typed))
	default:
		slot := t.value(row, t.slots[side])
		isOnlyNumber := strings.Trim(port, "jJ0123456789") == "" // an SHCD writes jack 3 as "j3"
		if isOnlyNumber && !cell.Empty(slot) {
			port = cell.JoinPort(sheet.Narrow(slot), strings.TrimLeft(port, "jJ"))
		}
	}
	end.Port = port
	return port != ""
}

// readValues reads the columns that describe the link and its ends.
func (t *tableReader) readValues(row sheet.Row, link *Link) {
	for i := range t.columns {
		c := &t.columns[i]
		if c.Field == heading.Device || c.Field == heading.Port || c.device != nil {
			continue
		}
		text := t.value(row, &c.Column)
		switch {
		case text == "":
		case c.Field == heading.Domain:
			t.noteDomain(link, text)
		case c.link != nil || c.end != nil:
			if !t.setValue(row, link, c, text) && !cell.Empty(text) {
				t.badValue(&link.Extra, c, text)
			}
		case c.Field == "", c.Field == heading.Status, c.Field == heading.Purpose && !strings.EqualFold(text, "data"):
			t.keepExtra(&link.Extra, c.Title, text)
		}
	}
}

// setValue reports whether the text could be read. A bare number gets its column's unit.
func (t *tableReader) setValue(row sheet.Row, link *Link, c *tableColumn, text string) bool {
	unit := c.Unit
	switch c.Field {
	case "length":
		unit = cmp.Or(t.value(row, t.lengthUnit), unit)
		fallthrough
	case "speed", "mtu", "rail", "vlan", "gpu", "fec":
		text = sheet.Narrow(text)
		if unit != "" && strings.Trim(text, "0123456789., ") == "" {
			text += unit
		}
	default:
		if !t.Native && cell.Empty(text) {
			return true
		}
		text = t.keep(text)
	}
	if c.end != nil {
		return c.end.set(link.end(int(c.Side)), text)
	}
	return c.link.set(link, text)
}
