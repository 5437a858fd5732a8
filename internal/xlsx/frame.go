package xlsx

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/textfile"
)

// sheetPart is the file in which excelize keeps a new workbook's sheet.
func sheetPart(index int) string { return fmt.Sprintf("xl/worksheets/sheet%d.xml", index+1) }

// frame is the workbook without its rows.
func (b *Book) frame(layouts []*layout) ([]byte, *styleTable, error) {
	f := excelize.NewFile()
	defer f.Close()
	stamp := b.Time.UTC().Format(time.RFC3339)
	if b.Time.IsZero() {
		stamp = ""
	}
	styles, err := newStyleTable(f, b.Font)
	if err != nil {
		return nil, nil, err
	}
	err = f.SetDocProps(&excelize.DocProperties{
		Title: textfile.Printable(b.Title), Creator: "railcheck", Created: stamp, Modified: stamp,
	})
	for i, l := range layouts {
		if failed := addSheet(f, i, l.name); failed != nil {
			return nil, nil, failed
		}
		if l.Columns != nil {
			err = errors.Join(err, l.setTable(f))
		}
		if l.Editable {
			err = errors.Join(err, f.SetColStyle(l.name, "A:"+columnName(len(l.shown)), styles[Bare][0]))
		}
		// The page comes last, because excelize's AutoFilter forgets that a sheet is fitted to it.
		err = errors.Join(err, l.setGrid(f), l.setPage(f, b))
	}
	if err != nil {
		return nil, nil, err
	}
	frame, err := f.WriteToBuffer()
	return frame.Bytes(), styles, err
}

// addSheet renames the first sheet, which a new workbook already has, and adds the others.
func addSheet(f *excelize.File, index int, name string) error {
	if index == 0 {
		return f.SetSheetName(f.GetSheetName(0), name)
	}
	_, err := f.NewSheet(name)
	return err
}

func columnName(number int) string {
	name, _ := excelize.ColumnNumberToName(number) // a plan has fewer columns than a sheet may
	return name
}

func cellName(column, row int) string { return fmt.Sprint(columnName(column), row) }

// area is the range that the worksheet fills.
func (l *layout) area() string {
	rows := l.count
	if l.Columns != nil {
		rows++
	}
	return "A1:" + cellName(len(l.shown), rows)
}

func (l *layout) setGrid(f *excelize.File) error {
	failures := []error{
		f.SetSheetDimension(l.name, l.area()),
		f.SetSheetView(l.name, 0, &excelize.ViewOptions{ShowGridLines: new(false)}),
		// A port named "1" is text on purpose.
		f.AddIgnoredErrors(l.name, l.area(), excelize.IgnoredErrorsNumberStoredAsText),
	}
	for i, width := range l.widths {
		failures = append(failures, f.SetColWidth(l.name, columnName(i+1), columnName(i+1), width))
	}
	for _, m := range l.merges {
		failures = append(failures, f.MergeCell(l.name, cellName(m.first, m.row), cellName(m.last, m.row)))
	}
	for _, row := range l.breaks {
		failures = append(failures, f.InsertPageBreak(l.name, cellName(1, row)))
	}
	return errors.Join(failures...)
}

func (l *layout) setTable(f *excelize.File) error {
	frozen, pane := min(l.Frozen, len(l.shown)-1), "bottomLeft"
	if frozen > 0 {
		pane = "bottomRight"
	}
	failures := []error{
		f.SetPanes(l.name, &excelize.Panes{
			Freeze: true, XSplit: frozen, YSplit: 1, TopLeftCell: cellName(frozen+1, 2), ActivePane: pane,
		}),
		f.AutoFilter(l.name, l.area(), nil),
		f.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + l.name + "'!$1:$1", Scope: l.name}),
	}
	if l.mark != "" {
		failures = append(failures, f.SetDefinedName(&excelize.DefinedName{Name: l.mark, RefersTo: "'" + l.name + "'!$A$1"}))
	}
	for place, i := range l.shown {
		if choices := l.Columns[i].Choices; choices != nil {
			list := excelize.NewDataValidation(true)
			list.Sqref = cellName(place+1, 2) + ":" + cellName(place+1, l.count+1)
			failures = append(failures, list.SetDropList(choices), f.AddDataValidation(l.name, list))
		}
	}
	return errors.Join(failures...)
}

// setPage fits the columns to the width of the smallest page on which they stay legible.
func (l *layout) setPage(f *excelize.File, b *Book) error {
	const a3, a4 = 8, 9
	const small = "&9&K" + grey
	total := 0.0
	for _, width := range l.widths {
		total += width
	}
	paper, orientation := a4, "portrait"
	wideTable := l.Columns != nil && total > 110
	// LibreOffice does not shrink a lone column to fit, but cuts it off.
	wideLoneColumn := len(l.widths) == 1 && total > 80
	if wideTable || wideLoneColumn {
		orientation = "landscape"
	}
	if total > 210 {
		paper = a3
	}
	pages := 0 // as many as it takes
	if l.OnePage {
		pages = 1
	}
	return errors.Join(
		f.SetSheetProps(l.name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		f.SetPageLayout(l.name, &excelize.PageLayoutOptions{
			Size: &paper, Orientation: &orientation, FitToWidth: new(1), FitToHeight: &pages,
		}),
		f.SetPageMargins(l.name, &excelize.PageLayoutMarginsOptions{
			Left: new(0.5), Right: new(0.5), Top: new(0.75), Bottom: new(0.7),
			Header: new(0.4), Footer: new(0.35), Horizontally: new(true),
		}),
		f.SetHeaderFooter(l.name, &excelize.HeaderFooterOptions{
			OddHeader: "&L" + small + marginText(b.Title) + "&R" + small + "&A",
			OddFooter: "&L" + small + marginText(b.Footer) + "&R" + small + "&P / &N",
		}),
	)
}

// marginText is text for a page's header or footer, where & starts a code and 255 characters is the limit.
func marginText(s string) string {
	const most = 100
	letters := []rune(textfile.Printable(s))
	if len(letters) > most {
		letters = append(letters[:most], '…')
	}
	return strings.ReplaceAll(string(letters), "&", "&&")
}
