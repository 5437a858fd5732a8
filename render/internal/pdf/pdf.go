// Package pdf writes text and plain shapes to a PDF, page by page, for the labels and the certificate.
//
// The PDF libraries for Go cannot embed the CFF fonts and the collections in which systems ship Chinese: fpdf 0.12 and
// gopdf 0.38 both refuse Debian's NotoSansCJK-Regular.ttc. They also keep every page in memory, and the labels
// of the largest plans fill 30,000 pages.
package pdf

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/zlib"
	"golang.org/x/image/font/sfnt"
)

// The objects that pages refer to before they are written.
const (
	catalogueID = iota + 1
	pagesID
	resourcesID
)

// Document is a PDF being written. Lengths are in points, from the page's top left corner.
type Document struct {
	out           *bufio.Writer
	written       int
	offsets       []int
	width, height float64

	page   []byte
	pages  []int
	zipped bytes.Buffer
	zipper *zlib.Writer

	fallback *sfnt.Font
	glyphs   map[glyphKey]*glyph
	// ascii repeats the commonest glyphs, regular and bold, where they are quicker to find.
	ascii [2][utf8.RuneSelf]*glyph
	// order lists the glyphs as they were first used. Each 256 of them are one font.
	order []*glyph
}

// New starts a document. Letters that the built-in fonts lack come from fallback, or if that is nil from
// the system's Chinese font.
func New(w io.Writer, width, height float64, fallback *sfnt.Font) *Document {
	zipper, _ := zlib.NewWriterLevel(nil, 2) // fails only on a bad level
	d := &Document{
		out: bufio.NewWriter(w), offsets: make([]int, resourcesID), width: width, height: height,
		zipper: zipper, fallback: fallback, glyphs: map[glyphKey]*glyph{},
	}
	d.printf("%%PDF-1.6\n%%\xe2\xe3\xcf\xd3\n")
	return d
}

// Grid is a square of dark and light cells, which can be drawn many times.
type Grid struct {
	// Cells is the length of each side.
	Cells int
	path  []byte
}

// NewGrid makes a rectangle of each run of dark cells in a row.
func NewGrid(cells int, dark func(column, row int) bool) *Grid {
	path := make([]byte, 0, 4*cells*cells)
	for row := range cells {
		for start, end := 0, 0; end <= cells; end++ {
			if end < cells && dark(end, row) {
				continue
			}
			if end > start {
				path = append(appendWhole(appendWhole(appendWhole(path, start), row), end-start), "1 re\n"...)
			}
			start = end + 1
		}
	}
	return &Grid{cells, path}
}

// Squares fills the dark cells of a grid, each of which is cell points wide.
func (d *Document) Squares(x, y, cell float64, grid *Grid) {
	d.page = append(d.page, "q "...)
	d.operate("cm", cell, 0, 0, -cell, x, d.height-y)
	d.page = append(append(d.page, grid.path...), "f Q\n"...)
}

// Rule draws a thin horizontal line.
func (d *Document) Rule(x, y, length float64) {
	d.operate("re f", x, d.height-y, length, 0.4)
}

func (d *Document) operate(operator string, operands ...float64) {
	d.page = operation(d.page, operator, operands...)
}

func operation(b []byte, operator string, operands ...float64) []byte {
	for _, n := range operands {
		if n == math.Trunc(n) {
			b = appendWhole(b, int(n))
		} else {
			b = append(strconv.AppendFloat(b, n, 'f', 3, 64), ' ')
		}
	}
	return append(append(b, operator...), '\n')
}

func appendWhole(b []byte, n int) []byte { return append(strconv.AppendInt(b, int64(n), 10), ' ') }

// EndPage writes out what was drawn, and starts the next page.
func (d *Document) EndPage() error {
	content := d.stream(d.page)
	page := fmt.Sprintf("<</Type/Page/Parent %d 0 R/Resources %d 0 R/Contents %d 0 R>>", pagesID, resourcesID, content)
	d.pages = append(d.pages, d.object(0, page))
	d.page = d.page[:0]
	return d.out.Flush()
}

// Close ends the document. It asks viewers to print it at its true size.
func (d *Document) Close(title string) error {
	d.object(resourcesID, "<</Font<<"+d.writeFonts()+">>>>")
	var kids []byte
	for _, id := range d.pages {
		kids = fmt.Appendf(kids, "%d 0 R\n", id)
	}
	d.object(pagesID, fmt.Sprintf("<</Type/Pages/Count %d/MediaBox[0 0 %.2f %.2f]/Kids[%s]>>", len(d.pages), d.width, d.height, kids))
	d.object(catalogueID, fmt.Sprintf("<</Type/Catalog/Pages %d 0 R/ViewerPreferences<</PrintScaling/None>>>>", pagesID))
	info := d.object(0, "<</Producer(railcheck)/Title<feff"+utf16Hex(title)+">>>")
	start := d.written
	d.printf("xref\n0 %d\n0000000000 65535 f \n", len(d.offsets)+1)
	for _, offset := range d.offsets {
		d.printf("%010d 00000 n \n", offset)
	}
	d.printf("trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n", len(d.offsets)+1, catalogueID, info, start)
	return d.out.Flush()
}

func (d *Document) printf(format string, args ...any) {
	n, _ := fmt.Fprintf(d.out, format, args...) // Flush returns the error
	d.written += n
}

// object writes the object with this id, or with the next if it is 0, and returns the id.
func (d *Document) object(id int, body string) int {
	if id == 0 {
		d.offsets = append(d.offsets, 0)
		id = len(d.offsets)
	}
	d.offsets[id-1] = d.written
	d.printf("%d 0 obj\n%s\nendobj\n", id, body)
	return id
}

func (d *Document) stream(data []byte) int {
	d.zipped.Reset()
	d.zipper.Reset(&d.zipped)
	_, _ = d.zipper.Write(data) // a buffer does not fail
	_ = d.zipper.Close()
	return d.object(0, fmt.Sprintf("<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream", d.zipped.Len(), d.zipped.Bytes()))
}

func utf16Hex(s string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		b = fmt.Appendf(b, "%04x", unit)
	}
	return string(b)
}
