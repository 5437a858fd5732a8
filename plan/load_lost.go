package plan

import (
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
	holdsRow := func(c *heading.Column) bool { return sheet.HoldsPastedRow(row.Cell(c.Index)) }
	_, isAlone := row.SoleText()
	switch {
	case slices.ContainsFunc(t.names[:], holdsRow), isAlone && slices.ContainsFunc(row.Cells, sheet.HoldsPastedRow):
		t.note(Refused, "other-separator", t.source, message.New("plan.other-separator"))
	case t.source.Sheet == "" && slices.ContainsFunc(row.Cells[min(t.width, len(row.Cells)):], sheet.IsValue):
		t.note(Refused, "long-row", t.source, message.New("plan.long-row"))
	default:
		t.skip(reason, t.source)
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
