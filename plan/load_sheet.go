package plan

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/sheet"
	"github.com/railcheck/railcheck/plan/internal/cell"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// maxHeaderRow is how far down a sheet its first header is looked for.
const maxHeaderRow = 10_000

// nearMiss is the row that came closest to being a header of links.
type nearMiss struct {
	source  Source
	titles  []string
	missing []string
	doubled string
}

func (m *nearMiss) text() Text {
	if m.doubled != "" {
		return message.New("plan.column-twice", "title", m.doubled)
	}
	const most = 24
	var titles, flag []string
	for _, title := range m.titles[:min(len(m.titles), most)] {
		runes := []rune(title)
		titles = append(titles, strconv.Quote(string(runes[:min(len(runes), 40)])))
	}
	for _, column := range m.missing {
		flag = append(flag, column+"=HEADER")
	}
	return message.New("plan.unknown-sheet", "titles", titles, "flag", strings.Join(flag, ","))
}

func (m *nearMiss) closerThan(other *nearMiss) bool {
	if other == nil || len(m.missing) != len(other.missing) {
		return other == nil || len(m.missing) < len(other.missing)
	}
	return len(m.titles) > len(other.titles)
}

// likelyLinks reports whether so little is missing that the sheet is better taken for cables that were not read.
func (m *nearMiss) likelyLinks() bool { return len(m.missing) <= 1 }

func (l *loader) readSheets(path string, sheets func(each func(sheet.Sheet) error) error) error {
	var closest *nearMiss
	var names []string
	hasLinks, hasLists := false, false
	err := sheets(func(one sheet.Sheet) error {
		s := sheetReader{loader: l, source: Source{File: path, Sheet: one.Name}, mostRows: one.MostRows}
		names = append(names, one.Name)
		asked := slices.ContainsFunc(l.named.Sheets, func(name string) bool { return strings.EqualFold(name, one.Name) })
		if one.Hidden && !asked {
			l.skip("hidden-sheet", s.source)
			return nil
		}
		s.listsOnly = len(l.named.Sheets) > 0 && one.Name != "" && !asked
		err := s.read(one)
		hasLinks, hasLists = hasLinks || s.hasLinks, hasLists || s.hasLists
		if s.hasLinks || s.closest == nil {
			return err
		}
		if !s.listsOnly && s.closest.closerThan(closest) {
			closest = s.closest
		}
		if s.closest.likelyLinks() && !s.listsOnly {
			l.note(Refused, "unknown-sheet", s.closest.source, s.closest.text())
		} else if !s.hasLists {
			l.skip("other-sheet", s.source)
		}
		return err
	})
	l.hasTables = l.hasTables || hasLinks
	absent := slices.IndexFunc(l.named.Sheets, func(asked string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return name == "" || strings.EqualFold(name, asked) })
	})
	switch {
	case err == nil && absent >= 0 && !l.inFolder:
		return message.Error("plan.no-such-sheet", "name", l.named.Sheets[absent], "sheets", names)
	case err != nil || hasLinks:
		return err
	case hasLists && l.inFolder:
		return nil
	case closest == nil:
		return &fault{Source{File: path}, message.New("plan.no-cables"), true}
	}
	return &fault{closest.source, closest.text(), !closest.likelyLinks()}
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
	listsOnly          bool
	tables             []*tableReader
	above              []string // the previous row, unless that was a cable
	closest            *nearMiss
	hasLinks, hasLists bool
}

func (s *sheetReader) read(one sheet.Sheet) error {
	for row, err := range one.Rows {
		if err != nil {
			// A file that is no text at all may well have a very long first line.
			return &fault{source: s.source, cause: message.Of(err), foreign: one.Name == "" && s.tables == nil}
		}
		if s.full() || s.tables == nil && row.Number > max(maxHeaderRow, s.named.Header) {
			break
		}
		if row.Blank() {
			continue
		}
		plain := len(s.tables) > 0 && s.tables[0].isPlainRow(row)
		if plain || !s.startTables(row) {
			for _, table := range s.tables {
				table.read(row)
			}
		}
		if s.above = nil; !plain {
			s.above = slices.Clone(row.Cells)
		}
	}
	return nil
}

// startTables reports whether the row is a header and holds no data.
func (s *sheetReader) startTables(row sheet.Row) bool {
	tables, isData := s.header(row)
	if tables == nil {
		return false
	}
	s.tables = []*tableReader{}
	for _, table := range tables {
		switch {
		case table.Kind != heading.Links:
			s.hasLists = true
		case s.listsOnly:
			continue
		default:
			s.hasLinks = true
			s.Links = slices.Grow(s.Links, min(s.mostRows, maxRows))
			s.mostRows = 0
		}
		s.tables = append(s.tables, s.newTableReader(table, s.source, len(row.Cells)))
	}
	return !isData
}

// header recognises a row. It also holds data where --columns describes a sheet that has no header.
func (s *sheetReader) header(row sheet.Row) (tables []*heading.Table, isData bool) {
	if s.named.HasColumns() && !s.listsOnly && (s.named.Header <= 0 || s.named.Header == row.Number) {
		if table, certain := s.named.Table(&s.headings, row.Cells, s.above); table != nil && (certain || s.tables == nil) {
			port := func(side heading.Side) string { return row.Cell(table.Find(side, heading.Port).Index) }
			return []*heading.Table{table}, s.named.Header == 0 || !certain && (cell.HasDigit(port(heading.A)) || cell.HasDigit(port(heading.Z)))
		}
	}
	tables, nearest := s.headings.Tables(row.Cells, s.above)
	miss := &nearMiss{source: s.source, titles: slices.DeleteFunc(slices.Clone(row.Cells), func(c string) bool { return c == "" }), missing: endColumns[:]}
	miss.source.Row = row.Number
	switch {
	case nearest != nil:
		miss.missing = nearest.Missing()
	case tables == nil || tables[0].Kind != heading.Links:
	case s.named.Header > 0 && s.named.Header != row.Number:
		tables = nil
	case tables[0].Doubled != "":
		miss.missing, miss.doubled, tables = nil, tables[0].Doubled, nil
	}
	if miss.closerThan(s.closest) {
		s.closest = miss
	}
	return tables, false
}
