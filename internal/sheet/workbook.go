package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	maxUnzippedBytes = 2 << 30
	maxColumns       = 1024
	// planSheetName starts the defined names by which a report marks the sheets that hold its plan.
	planSheetName = "railcheck_plan"
)

// Workbook calls each for every sheet of an XLSX file. Merged cells repeat their value, and a number
// comes as Excel shows it. A cell that is struck through is marked for Row.Unstrike.
// A workbook that marks the sheets of its plan gives only those.
func Workbook(data []byte, each func(Sheet) error) (err error) {
	defer func() {
		// excelize indexes by numbers from the file, and a damaged one can make it panic.
		if cause := recover(); cause != nil {
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return damaged(err)
	}
	// The reader holds each part to the size that the archive states.
	var unzipped uint64
	for _, file := range archive.File {
		unzipped += min(file.UncompressedSize64, maxUnzippedBytes+1)
		if unzipped > maxUnzippedBytes {
			return message.Error("spreadsheet.unpacks-too-large", "limit", maxUnzippedBytes>>20)
		}
	}
	if err := expansion.CheckZip(archive, int64(len(data))); err != nil {
		return err
	}
	if err := checkWholeParts(archive); err != nil {
		return err
	}
	parts, err := sheetParts(archive)
	if err != nil {
		return message.Error("spreadsheet.not-workbook")
	}
	styles, err := readStrikeStyles(archive)
	if err != nil {
		return err
	}
	options := excelize.Options{UnzipSizeLimit: maxUnzippedBytes, UnzipXMLSizeLimit: 64 << 20, ShortDatePattern: "yyyy-mm-dd"}
	book, err := excelize.OpenReader(bytes.NewReader(data), options)
	if err != nil {
		return damaged(err)
	}
	defer book.Close() //nolint:errcheck // it only removes scratch files
	marked := markedSheets(book)
	for _, name := range book.GetSheetList() {
		if len(marked) > 0 && !slices.Contains(marked, name) {
			continue
		}
		visible, _ := book.GetSheetVisible(name) // fails only on a name that the book lacks
		sheet := Sheet{Name: name, Hidden: !visible, Rows: func(yield func(Row, error) bool) {
			surveyed, err := surveySheet(archive, parts[name], styles)
			if err == nil {
				err = streamRows(book, name, surveyed, yield)
			}
			if err != nil {
				yield(Row{}, err)
			}
		}}
		if err := each(sheet); err != nil {
			return err
		}
	}
	return nil
}

func damaged(cause error) error { return message.Error("spreadsheet.damaged-workbook", "cause", cause) }

func markedSheets(book *excelize.File) []string {
	var names []string
	for _, defined := range book.GetDefinedName() {
		sheet, _, _ := strings.Cut(defined.RefersTo, "!")
		if strings.HasPrefix(defined.Name, planSheetName) && !strings.Contains(defined.RefersTo, "#REF") {
			names = append(names, strings.Trim(sheet, "'"))
		}
	}
	return names
}

func streamRows(book *excelize.File, name string, surveyed *survey, yield func(Row, error) bool) error {
	merged := newMergedCells(surveyed.merges)
	rows, err := book.Rows(name)
	if err != nil {
		return damaged(err)
	}
	defer rows.Close() //nolint:errcheck // it was only read
	number := 1
	for ; rows.Next() && number <= excelize.TotalRows; number++ {
		cells, err := rows.Columns()
		if err != nil {
			return damaged(err)
		}
		row := Row{Number: number, Cells: cells[:min(len(cells), maxColumns)]}
		for i, cell := range row.Cells {
			row.Cells[i] = Trim(cell)
		}
		surveyed.strikes.mark(row)
		merged.repeatInto(&row)
		if !yield(row, nil) {
			return nil
		}
	}
	if err := rows.Error(); err != nil {
		return damaged(err)
	}
	if number <= surveyed.lastRow {
		return brokenAt(number - 1)
	}
	return nil
}
