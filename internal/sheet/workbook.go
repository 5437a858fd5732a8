package sheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/expansion"
	"github.com/railcheck/railcheck/internal/message"
)

const (
	// The report of a million GPUs unpacks to several GiB. Sheets are streamed, and only the other parts are held in memory.
	maxUnzippedBytes = 16 << 30
	maxHeldBytes     = 2 << 30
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
	archive.RegisterDecompressor(zip.Deflate, flate.NewReader)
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
	shared, err := readSharedParts(archive)
	if err != nil {
		return err
	}
	book, err := openFrame(archive, parts)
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
		sheet := readSheet(archive, parts[name], shared, newNumberFormats(book, name), visible)
		sheet.Name = name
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

func readSharedParts(archive *zip.Reader) (*sharedParts, error) {
	s := &sharedParts{struck: map[int]bool{}}
	for _, file := range archive.File {
		var err error
		switch baseName(file) {
		case "styles.xml":
			err = skimFile(file, s.styleReader())
		case "sharedstrings.xml":
			err = skimFile(file, s.stringReader(file.Name))
		}
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

// readSheet goes through a sheet twice: for its limits, its size and its merged cells, and then for its rows.
// A hidden sheet is seldom wanted, and is left alone until its rows are asked for.
func readSheet(archive *zip.Reader, name string, shared *sharedParts, formats *numberFormats, visible bool) Sheet {
	index := slices.IndexFunc(archive.File, func(file *zip.File) bool { return partName(file) == name })
	surveyOnce := sync.OnceValues(func() (*survey, error) {
		if index < 0 {
			return nil, damaged(message.Error("spreadsheet.broken-part", "part", name))
		}
		return surveySheet(archive.File[index])
	})
	sheet := Sheet{Hidden: !visible, Rows: func(yield func(Row, error) bool) {
		surveyed, err := surveyOnce()
		if err == nil {
			rows := cellReader{sharedParts: shared, formats: formats, merged: newMergedCells(surveyed.merges), yield: yield}
			err = skimFile(archive.File[index], rows.add)
		}
		if err != nil && !errors.Is(err, errEnough) {
			yield(Row{}, err)
		}
	}}
	if visible {
		if surveyed, err := surveyOnce(); err == nil {
			sheet.MostRows = surveyed.lastFilledRow
		}
	}
	return sheet
}
