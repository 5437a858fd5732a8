package sheet

import (
	"errors"
	"io"

	"github.com/mattn/go-runewidth"
	"github.com/xuri/excelize/v2"
)

// Table is a sheet to write.
type Table struct {
	Name   string
	Titles []string
	Rows   int
	Cell   func(row, column int) string
}

// WriteWorkbook writes each table as a sheet with a frozen, filtered header. Every cell is formatted as
// text, the empty ones too, so that Excel makes no date of a port that is typed later.
func WriteWorkbook(w io.Writer, tables ...Table) error {
	book := excelize.NewFile()
	defer book.Close() //nolint:errcheck // it only removes scratch files
	const textFormat = 49
	text, err := book.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	title, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Family: "Calibri", Size: 11}, Fill: excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{"DDE4EC"}}})
	if err != nil {
		return err
	}
	if err := book.SetSheetName(book.GetSheetName(0), tables[0].Name); err != nil {
		return err
	}
	for _, table := range tables {
		if err := table.write(book, title, text); err != nil {
			return err
		}
	}
	return book.Write(w)
}

func (t Table) start(book *excelize.File, textStyle int) (*excelize.StreamWriter, error) {
	if _, err := book.NewSheet(t.Name); err != nil {
		return nil, err
	}
	corner, err := excelize.CoordinatesToCellName(len(t.Titles), t.Rows+1)
	if err != nil {
		return nil, err
	}
	if err := book.AutoFilter(t.Name, "A1:"+corner, nil); err != nil {
		return nil, err
	}
	if err := t.setUpPage(book); err != nil {
		return nil, err
	}
	stream, err := book.NewStreamWriter(t.Name)
	if err != nil {
		return nil, err
	}
	if err := stream.SetColStyle(1, len(t.Titles), textStyle); err != nil {
		return nil, err
	}
	const measured, filterButton, widest = 2000, 4, 60
	for column, title := range t.Titles {
		width := runewidth.StringWidth(title) + filterButton
		for row := 0; row < t.Rows; row += 1 + t.Rows/measured {
			width = max(width, runewidth.StringWidth(t.Cell(row, column))+2)
		}
		if err := stream.SetColWidth(column+1, column+1, float64(min(width, widest))); err != nil {
			return nil, err
		}
	}
	return stream, stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
}

// setUpPage prints the sheet one landscape A4 page wide, with its header on every page.
func (t Table) setUpPage(book *excelize.File) error {
	const a4 = 9
	return errors.Join(
		book.SetSheetProps(t.Name, &excelize.SheetPropsOptions{FitToPage: new(true)}),
		book.SetPageLayout(t.Name, &excelize.PageLayoutOptions{Size: new(a4), Orientation: new("landscape"), FitToWidth: new(1), FitToHeight: new(0)}),
		book.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Titles", RefersTo: "'" + t.Name + "'!$1:$1", Scope: t.Name}),
	)
}

func (t Table) write(book *excelize.File, titleStyle, textStyle int) error {
	stream, err := t.start(book, textStyle)
	if err != nil {
		return err
	}
	cells := make([]any, len(t.Titles))
	for i, title := range t.Titles {
		cells[i] = excelize.Cell{StyleID: titleStyle, Value: title}
	}
	if err := stream.SetRow("A1", cells); err != nil {
		return err
	}
	for row := range t.Rows {
		for column := range cells {
			cells[column] = nil
			if text := t.Cell(row, column); text != "" {
				cells[column] = excelize.Cell{StyleID: textStyle, Value: text}
			}
		}
		first, _ := excelize.CoordinatesToCellName(1, row+2) // start has checked the last row
		if err := stream.SetRow(first, cells); err != nil {
			return err
		}
	}
	return stream.Flush()
}
