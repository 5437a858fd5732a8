// Package xlsx writes a workbook that is ready to print, from rows that are produced as they are written.
//
// excelize makes everything but the rows. Its own stream writer would keep them in the temporary folder,
// or in memory where that is read-only, which for the largest plans is over a gigabyte.
package xlsx

import (
	"bytes"
	"io"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

// Book is a workbook. Title heads every printed page, and Footer ends it.
type Book struct {
	Title, Footer string
	// Font is the name of the typeface of every cell.
	Font   string
	Time   time.Time
	Sheets []Sheet
}

// Sheet is a table if it has Columns, and otherwise a page laid out over Widths.
type Sheet struct {
	Name    string
	Columns []Column
	// Widths are in characters.
	Widths []float64
	// Rows is ranged over more than once. A row need only last until the next. A sheet with none is left out.
	Rows iter.Seq[Row]
	// Frozen is the number of a table's columns that stay in view.
	Frozen int
	// OnePage shrinks the sheet to print on a single page.
	OnePage bool
	// Mark is a defined name by which a program can find the sheet in any language.
	Mark string
	// Editable is for a table that people extend and a program reads back. It keeps its empty columns and any control
	// characters. The cells below it are formatted as text too, so that Excel makes no date of a port that is typed there.
	Editable bool
}

// Column is a column of a table. Its width is fitted, and it is left out if no row fills it.
type Column struct {
	Title string
	// Blank is the width of a column for people to fill in, which is kept although it is empty.
	Blank int
	// Widest is the width past which its text wraps, if not the usual.
	Widest int
	// Choices are offered in each of its cells.
	Choices []string
}

// Row is a row of cells.
type Row struct {
	Cells []Cell
	// Height is in points. Zero fits the text.
	Height float64
	// NewPage starts a printed page.
	NewPage bool
}

// Cell is text, which no spreadsheet will run or convert, unless Number says that it is a decimal number.
type Cell struct {
	Text   string
	Look   Look
	Number bool
	// Span merges the cell with so many of those after it, on a page.
	Span uint8
}

// Write writes the workbook. The same book gives the same bytes.
func (b *Book) Write(w io.Writer) error {
	bySheet := make([][]*layout, len(b.Sheets))
	for i := range b.Sheets {
		bySheet[i] = measure(&b.Sheets[i], mostRows)
	}
	layouts := slices.Concat(bySheet...)
	frame, styles, err := b.frame(layouts)
	if err != nil {
		return err
	}
	parts, err := unzip(frame)
	if err != nil {
		return err
	}
	for i, l := range layouts {
		l.part, l.frame = sheetPart(i), parts[sheetPart(i)]
		delete(parts, l.part)
	}
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	// Programs that tell a file's type by its content expect [Content_Types].xml first.
	for _, name := range slices.Sorted(maps.Keys(parts)) {
		part, err := out.Create(name)
		if err != nil {
			return err
		}
		if _, err := part.Write(parts[name]); err != nil {
			return err
		}
	}
	for i := range b.Sheets {
		if err := writeSheet(out, &b.Sheets[i], bySheet[i], styles); err != nil {
			return err
		}
	}
	return out.Close()
}

func unzip(data []byte) (map[string][]byte, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	parts := map[string][]byte{}
	for _, file := range archive.File {
		if parts[file.Name], err = fs.ReadFile(archive, file.Name); err != nil {
			return nil, err
		}
	}
	return parts, nil
}

// writeSheet goes through a sheet's rows once, however many worksheets they fill.
func writeSheet(out *zip.Writer, s *Sheet, worksheets []*layout, styles *styleTable) error {
	nextRow, stop := iter.Pull(s.Rows)
	defer stop()
	for _, l := range worksheets {
		part, err := out.Create(l.part)
		if err != nil {
			return err
		}
		if err := pipeTo(part, func(w io.Writer) error { return l.write(w, nextRow, styles) }); err != nil {
			return err
		}
	}
	return nil
}

// pipeTo runs write beside the writer that takes its output, so that one core makes rows while another compresses them.
func pipeTo(w io.Writer, write func(io.Writer) error) error {
	from, to := io.Pipe()
	copied := make(chan error)
	go func() {
		_, err := io.CopyBuffer(w, from, make([]byte, bufferBytes))
		from.CloseWithError(err)
		copied <- err
	}()
	to.CloseWithError(write(to))
	return <-copied
}
