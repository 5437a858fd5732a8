package plan

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// maxHeaderRow is how far down a sheet its first header is looked for.
const maxHeaderRow = 10_000

// fileFindings is what the sheets of one file turned out to hold.
type fileFindings struct {
	sheetNames         []string
	hasLinks, hasLists bool
	closest            *nearMiss
}

// readSheets reads a workbook, or a text as one sheet with no name.
func (l *loader) readSheets(path string, forEachSheet func(func(sheet.Sheet) error) error) error {
	var found fileFindings
	err := forEachSheet(func(one sheet.Sheet) error { return l.readSheet(path, one, &found) })
	l.hasTables = l.hasTables || found.hasLinks
	if err != nil {
		return err
	}
	for _, asked := range l.named.Sheets {
		matches := func(name string) bool { return name == "" || strings.EqualFold(name, asked) }
		if !l.inFolder && !slices.ContainsFunc(found.sheetNames, matches) {
			return message.Error("plan.no-such-sheet", "name", asked, "sheets", found.sheetNames)
		}
	}
	switch {
	case found.hasLinks, found.hasLists && l.inFolder:
		return nil
	case found.closest == nil:
		return &fault{source: Source{File: path}, cause: message.New("plan.no-cables"), notAPlan: true}
	}
	return &fault{source: found.closest.source, cause: found.closest.text(), notAPlan: !found.closest.likelyLinks()}
}

func (l *loader) readSheet(path string, one sheet.Sheet, found *fileFindings) error {
	s := sheetReader{loader: l, source: Source{File: path, Sheet: one.Name}, mostRows: one.MostRows}
	found.sheetNames = append(found.sheetNames, one.Name)
	asked := slices.ContainsFunc(l.named.Sheets, func(name string) bool { return strings.EqualFold(name, one.Name) })
	if one.Hidden && !asked {
		l.skip("hidden-sheet", s.source)
		return nil
	}
	s.skipLinks = len(l.named.Sheets) > 0 && one.Name != "" && !asked
	err := s.read(one)
	found.hasLinks = found.hasLinks || s.hasLinks
	found.hasLists = found.hasLists || s.hasLists
	if s.hasLinks || s.closest == nil {
		return err
	}
	s.closest.cables = readLikeCables(s.beforeHeader)
	if !s.skipLinks && s.closest.closerThan(found.closest) {
		found.closest = s.closest
	}
	if s.closest.likelyLinks() && !s.skipLinks {
		l.note(Refused, "unknown-sheet", s.closest.source, s.closest.text())
	} else if !s.hasLists {
		l.skip("other-sheet", s.source)
	}
	return err
}

// headerTest tells the separator of a text: it is the one under which a header appears.
func (l *loader) headerTest() func(sheet.Row) bool {
	s := sheetReader{loader: l}
	return func(row sheet.Row) bool {
		tables, _ := s.header(row)
		s.above = slices.Clone(row.Cells)
		return tables != nil
	}
}

// sheetReader finds the tables of one sheet, which may stand under and beside each other.
type sheetReader struct {
	*loader
	source             Source
	mostRows           int
	skipLinks          bool // --columns names other sheets, so only lists of devices and panels are read
	tables             []*tableReader
	above              []string    // the previous row, unless that was a cable
	titles             sheet.Row   // the present header
	beforeHeader       []sheet.Row // the rows of data above the first header
	dittos             sheet.Dittos
	closest            *nearMiss
	hasLinks, hasLists bool // a list is a table of devices or of panels
}

func (s *sheetReader) read(one sheet.Sheet) error {
	for row, err := range one.Rows {
		if err != nil {
			// A file that is no text at all may well have a very long first line.
			return &fault{source: s.source, cause: message.Of(err), notAPlan: one.Name == "" && s.tables == nil}
		}
		if s.full() || s.tables == nil && row.Number > max(maxHeaderRow, s.named.Header) {
			break
		}
		if row.Blank() {
			continue
		}
		if s.tables != nil {
			row = row.SplitPasted(s.titles)
		}
		struck := row.Unstrike()
		plain := len(s.tables) > 0 && s.tables[0].isPlainRow(row)
		if plain || !s.startTables(row) {
			s.readRow(row, struck)
		}
		s.above = nil
		if !plain {
			s.above = slices.Clone(row.Cells)
		}
	}
	return nil
}

func (s *sheetReader) readRow(row sheet.Row, struck []int) {
	if s.tables == nil {
		const mostKept = 100 // one refused row is enough to keep the plan from passing
		if len(s.beforeHeader) < mostKept && s.headings.HoldsValues(row.Cells) {
			s.beforeHeader = append(s.beforeHeader, sheet.Row{Number: row.Number, Cells: slices.Clone(row.Cells)})
		}
		return
	}
	unresolved := s.dittos.Resolve(row)
	for _, table := range s.tables {
		table.read(row, struck, unresolved)
	}
}

// startTables reports whether the row is a header and holds no data.
func (s *sheetReader) startTables(row sheet.Row) bool {
	tables, isData := s.header(row)
	if tables == nil {
		return false
	}
	s.tables = []*tableReader{}
	s.titles.Cells, s.dittos = slices.Clone(row.Cells), sheet.Dittos{}
	for _, table := range tables {
		switch {
		case table.Kind != heading.Links:
			s.hasLists = true
		case s.skipLinks:
			continue
		default:
			s.hasLinks = true
			s.Links = slices.Grow(s.Links, min(s.mostRows, maxRows))
			s.mostRows = 0
		}
		s.tables = append(s.tables, s.newTableReader(table, s.source, len(row.Cells)))
	}
	if len(s.tables) > 0 && s.named.Header < 0 {
		s.tables[0].refuseRowsAbove(s.beforeHeader)
	}
	s.beforeHeader = nil
	return !isData
}

// header recognises a row, and notes how near it came if it is no header.
// The row also holds data where --columns describes a sheet that has no header.
func (s *sheetReader) header(row sheet.Row) (tables []*heading.Table, isData bool) {
	if table, isData := s.namedHeader(row); table != nil {
		return []*heading.Table{table}, isData
	}
	tables, nearest := s.headings.Tables(row.Cells, s.above)
	miss := &nearMiss{source: s.source, missing: endColumns[:], isData: s.headings.HoldsValues(row.Cells)}
	miss.source.Row = row.Number
	miss.titles = slices.DeleteFunc(slices.Clone(row.Cells), func(title string) bool { return title == "" })
	switch {
	case nearest != nil:
		miss.missing = nearest.Missing()
	case tables == nil || tables[0].Kind != heading.Links:
	case !s.named.AllowsHeaderAt(row.Number):
		tables = nil
	case tables[0].Doubled != "":
		miss.missing, miss.doubled = nil, tables[0].Doubled
		tables = nil
	}
	if miss.closerThan(s.closest) {
		s.closest = miss
	}
	return tables, false
}

// namedHeader reads a row as the header that --columns describes, or returns nil.
func (s *sheetReader) namedHeader(row sheet.Row) (table *heading.Table, isData bool) {
	if !s.named.HasColumns() || s.skipLinks || !s.named.AllowsHeaderAt(row.Number) {
		return nil, false
	}
	table, certain := s.named.Table(&s.headings, row.Cells, s.above)
	if table == nil {
		return nil, false
	}
	if certain {
		return table, s.named.Header == 0
	}
	// Columns that are given by letter or number fit every row, so only the first can be the header.
	if s.tables != nil {
		return nil, false
	}
	holdsPort := func(side heading.Side) bool { return cell.HasDigit(row.Cell(table.Find(side, heading.Port).Index)) }
	return table, holdsPort(heading.A) || holdsPort(heading.Z)
}
