package workbook

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

// annotation is what is added to a row: as built, the result and the time.
type annotation [3]xlsx.Cell

var annotationWords = [len(annotation{})]string{"as-built", "result", "checked-at"}

// Annotate copies the workbook that the report's plan was read from, and adds three columns to each sheet of
// cables: as built, the result, and the time. Every cell that was there keeps its place, value and style.
func Annotate(w io.Writer, original io.Reader, r *report.Report, opts render.Options) (err error) {
	defer func() {
		// excelize takes some parts of a workbook for granted, and panics on one that a script wrote without them.
		if cause := recover(); cause != nil {
			err = message.Error("spreadsheet.damaged-workbook", "cause", fmt.Sprint(cause))
		}
	}()
	const mostUnzipped = 4 << 30
	book, err := excelize.OpenReader(original, excelize.Options{UnzipSizeLimit: mostUnzipped, UnzipXMLSizeLimit: mostUnzipped})
	if err != nil {
		return message.Error("workbook.no-workbook")
	}
	defer book.Close()
	merges := hideMerges(book)
	a := annotator{workbook: newWorkbook(r, opts), book: book, styles: map[xlsx.Look]int{}}
	bySheet := a.annotations()
	if len(bySheet) == 0 {
		return message.Error("workbook.no-workbook")
	}
	for _, sheet := range slices.Sorted(maps.Keys(bySheet)) {
		if err := a.annotate(sheet, bySheet[sheet]); err != nil {
			return message.Error("sheet.in-sheet", "sheet", sheet, "cause", err)
		}
	}
	return merges.write(w, book)
}

type annotator struct {
	*workbook
	book   *excelize.File
	styles map[xlsx.Look]int
}

// annotations gives each sheet's annotations by row. A row that is not reported on gets an empty one,
// which clears that of an earlier run.
func (a *annotator) annotations() map[string]map[int]annotation {
	bySheet := map[string]map[int]annotation{}
	add := func(at plan.Source, note annotation) {
		if at.Sheet == "" || at.Row == 0 {
			return
		}
		if bySheet[at.Sheet] == nil {
			bySheet[at.Sheet] = map[int]annotation{}
		}
		bySheet[at.Sheet][at.Row] = bySheet[at.Sheet][at.Row].with(note)
	}
	if a.report.Plan == nil {
		return nil
	}
	for link := range eachWhere(a.report.Plan.Links, nil) {
		add(link.Source, annotation{})
	}
	for c := range eachWhere(a.report.Cables, func(c *report.Cable) bool { return c.Link != nil }) {
		add(c.Link.Source, annotation{{Text: a.asBuilt(c)}, a.status(c.Status), a.timeCell(c.SeenAt)})
	}
	for _, p := range a.report.Plan.Problems {
		// A sheet for each switch lists every cable twice, and an empty result would read as not checked.
		if p.Kept.Row > 0 && p.Kept != p.Source {
			add(p.Source, bySheet[p.Kept.Sheet][p.Kept.Row])
		}
	}
	for _, p := range a.report.Plan.Problems {
		if p.Kind == plan.Refused && bySheet[p.Source.Sheet] != nil {
			add(p.Source, annotation{{Text: p.Message.In(a.opts.Lang)}, {Text: a.word("row-not-read"), Look: xlsx.Caution}})
		}
	}
	return bySheet
}

// with joins the annotations of two cables in one row, as where tables stand side by side. The worse colour wins.
func (n annotation) with(other annotation) annotation {
	for i, cell := range other {
		if n[i].Text != "" && cell.Text != "" {
			cell.Text = n[i].Text + " | " + cell.Text
		}
		if badness(n[i].Look) > badness(cell.Look) {
			cell.Look = n[i].Look
		}
		n[i] = xlsx.Cell{Text: cmp.Or(cell.Text, n[i].Text), Look: cell.Look}
	}
	return n
}

func badness(look xlsx.Look) int {
	switch look {
	case xlsx.Bad:
		return 2
	case xlsx.Caution:
		return 1
	}
	return 0
}

func (a *annotator) annotate(sheet string, notes map[int]annotation) error {
	numbers := slices.Sorted(maps.Keys(notes))
	header, first, err := a.locate(sheet, numbers[0])
	if err != nil {
		return err
	}
	for i, word := range annotationWords {
		column, err := excelize.ColumnNumberToName(first + i)
		if err != nil {
			return err
		}
		width := xlsx.Width(a.word(word))
		for _, row := range numbers {
			width = max(width, xlsx.Width(notes[row][i].Text))
			if err := a.put(sheet, fmt.Sprint(column, row), notes[row][i]); err != nil {
				return err
			}
		}
		if header > 0 {
			err = a.title(sheet, first, i, header)
		}
		if err := errors.Join(err, a.book.SetColWidth(sheet, column, column, min(width+4, 100))); err != nil {
			return err
		}
	}
	return a.widenRanges(sheet, first)
}

// locate finds the header's row, which is 0 if there is none, and the first column to write in:
// that of an earlier annotation, else the first that is empty from top to bottom.
func (a *annotator) locate(sheet string, firstCable int) (header, column int, err error) {
	rows, err := a.book.Rows(sheet)
	if err != nil {
		return 0, 0, err
	}
	defer rows.Close()
	skipped := map[int]bool{}
	for _, p := range a.report.Plan.Problems {
		if p.Source.Sheet == sheet {
			skipped[p.Source.Row] = true
		}
	}
	var titles []string
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns()
		if err != nil {
			return 0, 0, err
		}
		column = max(column, len(cells))
		if number < firstCable && !skipped[number] && mayBeHeader(cells) {
			header, titles = number, cells
		}
	}
	if at := earlierAnnotation(titles); at >= 0 {
		return header, at + 1, rows.Error()
	}
	// A merged title may reach past the last cell that holds anything.
	merges, err := a.book.GetMergeCells(sheet, true)
	for _, m := range merges {
		if right, _, err := excelize.CellNameToCoordinates(m.GetEndAxis()); err == nil {
			column = max(column, right)
		}
	}
	return header, column + 1, errors.Join(err, rows.Error())
}

// mayBeHeader is false for a title above the header, which has few cells or the same text in all of them.
func mayBeHeader(cells []string) bool {
	const leastTitles = 4 // two devices and two ports
	filled, differ := 0, false
	for _, cell := range cells {
		if cell != "" {
			filled++
		}
		if cell != cells[0] {
			differ = true
		}
	}
	return filled >= leastTitles && differ
}

// earlierAnnotation gives the index of the columns that an earlier run added, in either language, or -1.
func earlierAnnotation(titles []string) int {
	for _, lang := range []string{message.English, message.Chinese} {
		var ours []string
		for _, name := range annotationWords {
			ours = append(ours, message.New("workbook."+name).In(lang))
		}
		at := slices.Index(titles, ours[0])
		if at >= 0 && slices.Equal(titles[at:min(at+len(ours), len(titles))], ours) {
			return at
		}
	}
	return -1
}

func (a *annotator) put(sheet, at string, cell xlsx.Cell) error {
	style, known := a.styles[cell.Look]
	if !known {
		look := cell.Look.Style(a.defaultFont(), false)
		look.Alignment.WrapText = false // the customer's rows keep their height
		var err error
		style, err = a.book.NewStyle(look)
		if err != nil {
			return err
		}
		a.styles[cell.Look] = style
	}
	return errors.Join(a.book.SetCellStr(sheet, at, textfile.Printable(cell.Text)), a.book.SetCellStyle(sheet, at, at, style))
}

// defaultFont is the font of a cell that has no style. The format lets a font have no name, on which GetDefaultFont panics.
func (a *annotator) defaultFont() string {
	if style, err := a.book.GetStyle(0); err == nil && style.Font != nil && style.Font.Family != "" {
		return style.Font.Family
	}
	return "Calibri"
}

// title heads a new column, in the style of the nearest styled title to its left.
func (a *annotator) title(sheet string, first, offset, row int) error {
	name := func(column int) string {
		name, _ := excelize.CoordinatesToCellName(column, row) // annotate has checked the column
		return name
	}
	at := name(first + offset)
	if err := a.book.SetCellStr(sheet, at, a.word(annotationWords[offset])); err != nil {
		return err
	}
	for column := first - 1; column > 0; column-- {
		style, err := a.book.GetCellStyle(sheet, name(column))
		if err != nil {
			return err
		}
		if style != 0 {
			return a.book.SetCellStyle(sheet, at, at, style)
		}
	}
	return nil
}

// widenRanges adds the new columns to a print area or a filter that ended just before them.
// Otherwise the results would not be printed, and sorting would separate them from their rows.
func (a *annotator) widenRanges(sheet string, first int) error {
	last, _ := excelize.ColumnNumberToName(first - 1) // a sheet of cables has columns
	wider, _ := excelize.ColumnNumberToName(first + len(annotation{}) - 1)
	for _, name := range a.book.GetDefinedName() {
		if name.Scope != sheet || !strings.Contains(name.RefersTo, ":$"+last+"$") {
			continue
		}
		refersTo := strings.ReplaceAll(name.RefersTo, ":$"+last+"$", ":$"+wider+"$")
		var err error
		switch name.Name {
		case "_xlnm.Print_Area":
			err = a.book.DeleteDefinedName(&name)
			name.RefersTo = refersTo
			err = errors.Join(err, a.book.SetDefinedName(&name))
		case "_xlnm._FilterDatabase":
			err = a.filter(sheet, strings.ReplaceAll(refersTo[strings.LastIndexByte(refersTo, '!')+1:], "$", ""))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// filter sets a sheet's filter. In doing so excelize drops the tab's colour and the fit to the page, so they are put back.
func (a *annotator) filter(sheet, cells string) error {
	props, err := a.book.GetSheetProps(sheet)
	if err != nil {
		return err
	}
	return errors.Join(a.book.AutoFilter(sheet, cells, nil), a.book.SetSheetProps(sheet, &props))
}
