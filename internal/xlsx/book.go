// Package xlsx writes a workbook that is ready to print, from rows that are produced as they are written.
//
// excelize makes everything but the rows. Its own stream writer would keep them in the temporary folder,
// or in memory where that is read-only, which for the largest plans is over a gigabyte.
package xlsx

import (
	"bytes"
	"io"
	"iter"
	"slices"
	"strings"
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
	var layouts []*layout
	for i := range b.Sheets {
		layouts = append(layouts, measure(&b.Sheets[i], mostRows)...)
	}
	frame, styles, err := b.frame(layouts)
	if err != nil {
		return err
	}
	parts, err := zip.NewReader(bytes.NewReader(frame), int64(len(frame)))
	if err != nil {
		return err
	}
	byPart := map[string]*layout{}
	for i, l := range layouts {
		byPart[sheetPart(i)] = l
	}
	out := zip.NewWriter(w)
	out.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })
	// Programs that tell a file's type by its content expect [Content_Types].xml first.
	slices.SortFunc(parts.File, func(a, b *zip.File) int { return strings.Compare(a.Name, b.Name) })
	for _, part := range parts.File {
		if err := copyPart(out, part, byPart[part.Name], styles); err != nil {
			return err
		}
	}
	return out.Close()
}

func copyPart(out *zip.Writer, part *zip.File, l *layout, styles *styleTable) error {
	in, err := part.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	content, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	w, err := out.Create(part.Name)
	if err != nil {
		return err
	}
	if l != nil {
		return pipeTo(w, func(w io.Writer) error { return l.write(w, content, styles) })
	}
	_, err = w.Write(content)
	return err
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
