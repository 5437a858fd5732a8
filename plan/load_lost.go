package plan

import (
	"regexp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// isCutShort reports whether a text ends in the middle of a cable's row. A last line such as "End of list" is no such row.
func (t *tableReader) isCutShort(row sheet.Row) bool {
	if !row.Unfinished || len(t.Links) == 0 {
		return false
	}
	lacksName := slices.ContainsFunc(t.names[:], func(c *heading.Column) bool { return c.Index >= len(row.Cells) })
	lacksCells := lacksName || len(row.Cells) < t.width && !t.ragged
	startsLikeRowAbove := strings.HasPrefix(t.firstCellAbove, row.Cells[0]) && row.Cells[0] != ""
	return row.BadQuote || lacksCells && (startsLikeRowAbove || slices.ContainsFunc(row.Cells, sheet.IsValue))
}

// noteLastCell records the cell in which a text ends, where losing its end would change what is checked.
func (t *tableReader) noteLastCell(row sheet.Row) {
	last := len(row.Cells) - 1
	record := func(column string, c *heading.Column) {
		if c != nil && c.Index == last {
			t.LastCells = append(t.LastCells, LastCell{Source: t.source, Column: column, Text: t.keep(row.Cells[last])})
		}
	}
	for i, c := range t.names {
		record(endColumns[i], c)
	}
	for _, column := range []string{"speed", "mtu"} {
		record(column, t.Find(heading.None, column))
	}
}

// skipUnlessMisplaced skips a row that lacks an end, unless the end seems to be there in the wrong cells.
func (t *tableReader) skipUnlessMisplaced(row sheet.Row, reason string) {
	if !t.refuseMisplaced(row) {
		t.skip(reason, t.source)
	}
}

// refuseMisplaced reports whether it refused the row.
func (t *tableReader) refuseMisplaced(row sheet.Row) bool {
	holdsRow := func(c *heading.Column) bool { return sheet.HoldsPastedRow(row.Cell(c.Index)) }
	_, isAlone := row.SoleText()
	switch {
	case slices.ContainsFunc(t.names[:], holdsRow), isAlone && slices.ContainsFunc(row.Cells, sheet.HoldsPastedRow):
		t.note(Refused, "other-separator", t.source, message.New("plan.other-separator"))
	case t.source.Sheet == "" && slices.ContainsFunc(row.Cells[min(t.width, len(row.Cells)):], sheet.IsValue):
		t.note(Refused, "long-row", t.source, message.New("plan.long-row"))
	default:
		return false
	}
	return true
}

var (
	undecided = regexp.MustCompile(`(?i)^(?:tb[cd]|待定|[?？]*)$`)
	// sparePort leaves out "open", which as a status means that work remains. A name such as nc-gpu02 is no mark either.
	sparePort = regexp.MustCompile(`(?i)^[(（]?(?:(?:spare|unused|free|empty|not (?:used|connected)|n/?c)(?:$|[ ,.;:)）])|` +
		`空闲|空置|备用|未使用|未用|未接|空$)`)
)

// noteOneEnd is for a row that names a port and no peer. That is a spare port if the row says so. Otherwise it may be
// a cable whose other end was never typed, and no run may pass without it.
func (t *tableReader) noteOneEnd(row sheet.Row, names [4]string) {
	given, blank := 0, 2
	if names[0] == "" && names[1] == "" {
		given, blank = 2, 0
	}
	device, port := names[given], names[given+1]
	_, isKnown := t.index[device]
	namesPort := (isKnown || sheet.IsValue(device)) && cell.HasDigit(port) // and is no note such as "Date, 2026-01-05"
	isUndecided := undecided.MatchString(row.Cell(t.names[blank].Index)) && undecided.MatchString(row.Cell(t.names[blank+1].Index))
	// AVD's tables and an SHCD list the ports that have no cable too.
	listsAllPorts := t.Find(heading.None, heading.Enabled) != nil || t.slots[heading.A] != nil && t.Find(heading.A, heading.Location) != nil
	switch {
	case !namesPort, !isUndecided, listsAllPorts, slices.ContainsFunc(row.Cells, sparePort.MatchString):
		t.skipUnlessMisplaced(row, "no-peer")
	case !t.refuseMisplaced(row):
		t.note(Refused, "one-end", t.source, message.New("plan.one-end", "device", t.keep(device), "port", t.keep(port)))
	}
}

// refuseRowsAbove reports the cables that stand above a sheet's first header, as they do after sorting it with its rows.
func (t *tableReader) refuseRowsAbove(rows []sheet.Row) {
	for _, row := range rows {
		lacksName := func(c *heading.Column) bool { return !sheet.IsValue(row.Cell(c.Index)) }
		_, isHeading := row.SoleText()
		if t.Kind == heading.Links && !isHeading && !slices.ContainsFunc(t.names[:], lacksName) && !isComment(row.Cells[0], "") {
			source := t.source
			source.Row = row.Number
			t.note(Refused, "above-header", source, message.New("plan.above-header"))
		}
	}
}

// isUnknownHeader reports whether a row starts another table, whose columns could not all be recognised.
func (t *tableReader) isUnknownHeader(names [4]string) bool {
	titles := 0
	for _, name := range names {
		if name == "" || cell.HasDigit(name) {
			return false
		}
		if t.headings.IsTitle(name) {
			titles++
		}
	}
	return titles >= 2
}
