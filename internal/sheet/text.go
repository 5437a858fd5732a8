package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// separators are tried in this order.
const separators = ",\t;|，；~^: "

// sniffBytes is how much of a text is searched for its header when the separator is chosen.
const sniffBytes = 256 << 10

// Text reads UTF-8 text with "\n" line ends. Its separator is the one under which isHeader accepts a row,
// else the one that splits the most rows.
func Text(data []byte, isHeader func(Row) bool) Sheet {
	return Sheet{MostRows: min(bytes.Count(data, []byte("\n"))+1, len(data)/8), Rows: textRows(data, separator(data, isHeader))}
}

func separator(data []byte, isHeader func(Row) bool) rune {
	head := data[:min(len(data), sniffBytes)]
	if rest, ok := bytes.CutPrefix(head, []byte("sep=")); ok {
		if r, _ := utf8.DecodeRune(rest); r != '"' && r != '\n' && r != '\r' && r != 0 && r != utf8.RuneError {
			return r
		}
	}
	best, most := ',', 0
	for _, candidate := range separators {
		if !bytes.ContainsRune(head, candidate) {
			continue
		}
		split := 0
		for row, err := range textRows(head, candidate) {
			if err != nil {
				break
			}
			if isHeader(row) {
				return candidate
			}
			if len(row.Cells) > 3 {
				split++
			}
		}
		if split > most && candidate != ' ' && candidate != ':' {
			best, most = candidate, split
		}
	}
	return best
}

// maxRowBytes bounds a row, whose cells take dozens of times its size in memory.
const maxRowBytes = 1 << 20

// rowReader fails where a row grows past the limit.
type rowReader struct {
	rows *csv.Reader
	text []byte
	// given is how much of the text the CSV reader has taken, and start is where its present row starts.
	given, start int
}

// Read feeds the CSV reader.
func (r *rowReader) Read(p []byte) (int, error) {
	switch {
	case r.given == len(r.text):
		return 0, io.EOF
	case r.given-r.start > maxRowBytes:
		return 0, io.ErrShortBuffer
	}
	n := copy(p, r.text[r.given:])
	r.given += n
	return n, nil
}

func newReader(data []byte, separator rune) *rowReader {
	r := &rowReader{text: data}
	r.rows = csv.NewReader(r)
	r.rows.Comma, r.rows.FieldsPerRecord, r.rows.ReuseRecord, r.rows.TrimLeadingSpace = separator, -1, true, separator != '\t'
	return r
}

func textRows(data []byte, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		rest, number := data, 0
		reader, used := newReader(rest, separator), 0
		for {
			for ; len(rest) > 0 && rest[0] == '\n'; rest = rest[1:] {
				number, used = number+1, used+1
			}
			reader.start = used
			cells, err := reader.rows.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			size := int(reader.rows.InputOffset()) - used
			used += size
			if err != nil {
				// A stray quote costs its own line at most. Read leniently, it would swallow the rows after it.
				size = len(rest)
				if end := bytes.IndexByte(rest, '\n'); end >= 0 {
					size = end + 1
				}
				if size > maxRowBytes {
					yield(Row{}, tooWide(number+1))
					return
				}
				lenient := newReader(rest[:size], separator)
				lenient.rows.LazyQuotes = true
				cells, _ = lenient.rows.Read()
				reader, used = newReader(rest[size:], separator), 0
			}
			for i, cell := range cells {
				cells[i] = unguard(Trim(cell))
			}
			rest, number = rest[size:], number+1
			cells, fits := narrow(cells)
			if !fits {
				yield(Row{}, tooWide(number))
				return
			}
			unfinished := len(rest) == 0 && data[len(data)-1] != '\n'
			if !yield(Row{Number: number, Cells: cells, Unfinished: unfinished, BadQuote: errors.Is(err, csv.ErrQuote)}, nil) {
				return
			}
		}
	}
}

// narrow drops the blank cells past the last column, which a spreadsheet saves when whole rows were formatted.
func narrow(cells []string) (_ []string, fits bool) {
	if len(cells) <= maxColumns {
		return cells, true
	}
	return cells[:maxColumns], Row{Cells: cells[maxColumns:]}.Blank()
}

func tooWide(row int) error {
	return message.Error("spreadsheet.too-wide", "row", row, "columns", maxColumns, "limit", maxRowBytes>>20)
}

// unguard undoes the two ways of keeping Excel's hands off a cell: an apostrophe, and ="1/1".
func unguard(cell string) string {
	switch {
	case len(cell) < 2:
	case cell[0] == '\'':
		return textfile.UnguardCell(cell)
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.IndexByte(cell[2:], '"') == len(cell)-3:
		return cell[2 : len(cell)-1]
	}
	return cell
}
