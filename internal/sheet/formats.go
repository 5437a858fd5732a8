package sheet

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"slices"

	"github.com/xuri/excelize/v2"
)

// openFrame has excelize open a workbook without its cells. It still knows the sheets' names and the number formats.
func openFrame(archive *zip.Reader, sheetParts map[string]string) (*excelize.File, error) {
	const emptySheet = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData/></worksheet>`
	isSheet := map[string]bool{}
	for _, part := range sheetParts {
		isSheet[part] = true
	}
	var data bytes.Buffer
	frame := zip.NewWriter(&data)
	for _, file := range archive.File {
		var err error
		if isSheet[partName(file)] {
			var part io.Writer
			if part, err = frame.CreateHeader(&zip.FileHeader{Name: file.Name}); err == nil {
				_, err = io.WriteString(part, emptySheet)
			}
		} else if isWholePart(file) {
			err = frame.Copy(file)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := frame.Close(); err != nil {
		return nil, err
	}
	return excelize.OpenReader(&data, excelize.Options{ShortDatePattern: "yyyy-mm-dd"})
}

func isWholePart(file *zip.File) bool {
	return slices.Contains(wholeParts, baseName(file)) || path.Ext(baseName(file)) == ".rels"
}

// numberFormats shows values as Excel does. It puts each into an empty sheet with its style, and has excelize read it back.
type numberFormats struct {
	frame *excelize.File
	sheet string
	known map[styledValue]string
	// changesText says of each style that has been tried whether it changes a text, as the format "swp"@ does.
	changesText map[int]bool
}

type styledValue struct {
	style int
	value any
}

// storedNumber is a number as a sheet writes it.
type storedNumber string

func newNumberFormats(frame *excelize.File, sheet string) *numberFormats {
	return &numberFormats{frame, sheet, map[styledValue]string{}, map[int]bool{}}
}

func (f *numberFormats) text(style int, text string) (string, error) {
	changes, tried := f.changesText[style]
	if !tried {
		const sample = "Sample 1"
		shown, err := f.show(style, sample)
		if err != nil {
			return "", err
		}
		changes = shown != sample
		f.changesText[style] = changes
	}
	if changes {
		return f.show(style, text)
	}
	return text, nil
}

// show takes a string, a storedNumber or a time.
func (f *numberFormats) show(style int, value any) (string, error) {
	const cell, mostKnown = "A1", 1 << 16
	if shown, ok := f.known[styledValue{style, value}]; ok {
		return shown, nil
	}
	var err error
	if stored, ok := value.(storedNumber); ok {
		err = f.frame.SetCellDefault(f.sheet, cell, string(stored))
	} else {
		err = f.frame.SetCellValue(f.sheet, cell, value)
	}
	// A style that the workbook lacks is no style.
	if err == nil && f.frame.SetCellStyle(f.sheet, cell, cell, style) != nil {
		_ = f.frame.SetCellStyle(f.sheet, cell, cell, 0) // it fails only if the workbook has no styles at all
	}
	if err != nil {
		return "", damaged(err)
	}
	shown, err := f.frame.GetCellValue(f.sheet, cell)
	if err != nil {
		return "", damaged(err)
	}
	if len(f.known) < mostKnown {
		f.known[styledValue{style, value}] = shown
	}
	return shown, nil
}
