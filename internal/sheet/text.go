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

// notSeparators are those that encoding/csv refuses.
const notSeparators = "\"\n\r\x00\ufffd"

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
		stated, _ := utf8.DecodeRune(rest)
		if !strings.ContainsRune(notSeparators, stated) {
			return stated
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
	r.rows.Comma = separator
	r.rows.FieldsPerRecord = -1
	r.rows.ReuseRecord = true
	r.rows.TrimLeadingSpace = separator != '\t'
	return r
}

// textReader gives the records of a text one by one.
type textReader struct {
	rest      []byte
	separator rune
	// reader is replaced after a record that it cannot parse. It has parsed as many bytes as parsed says.
	reader *rowReader
	parsed int
	// number is that of the last row. Empty lines count, although encoding/csv skips them.
	number int
	// width is the most cells that a row has had.
	width int
}

// next returns io.EOF after the last record.
func (t *textReader) next() (cells []string, badQuote bool, err error) {
	for len(t.rest) > 0 && t.rest[0] == '\n' {
		t.rest = t.rest[1:]
		t.parsed++
		t.number++
	}
	t.number++
	t.reader.start = t.parsed
	cells, err = t.reader.rows.Read()
	if errors.Is(err, io.EOF) {
		return nil, false, err
	}
	if err != nil {
		return t.typedLine()
	}
	end := int(t.reader.rows.InputOffset())
	if record := t.rest[:end-t.parsed]; bytes.IndexByte(record, '"') >= 0 {
		switch judgeQuotes(string(record), cells, t.width, t.separator) {
		case dittoMarks:
			return t.typedLine()
		case quotedRows:
			badQuote = true
		case properQuotes:
		}
	}
	t.rest = t.rest[end-t.parsed:]
	t.parsed = end
	t.width = max(t.width, len(cells))
	return cells, badQuote, nil
}

// typedLine reads one line whose quotes are not those of CSV, so that they do not swallow the rows after it.
func (t *textReader) typedLine() (cells []string, badQuote bool, err error) {
	line, rest, _ := bytes.Cut(t.rest, []byte("\n"))
	if len(line) >= maxRowBytes {
		return nil, false, tooWide(t.number)
	}
	cells, badQuote = splitLine(string(line), t.separator)
	t.rest = rest
	t.reader, t.parsed = newReader(rest, t.separator), 0
	return cells, badQuote, nil
}

func textRows(data []byte, separator rune) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		t := textReader{rest: data, separator: separator, reader: newReader(data, separator)}
		for {
			cells, badQuote, err := t.next()
			if errors.Is(err, io.EOF) {
				return
			}
			for i, cell := range cells {
				cells[i] = unguard(Trim(cell))
			}
			cells, fits := narrow(cells)
			if !fits {
				err = tooWide(t.number)
			}
			if err != nil {
				yield(Row{}, err)
				return
			}
			unfinished := len(t.rest) == 0 && data[len(data)-1] != '\n'
			if last := len(cells) - 1; unfinished && last >= 0 {
				cells[last] = strings.TrimRight(cells[last], "\ufffd") // half of a character
			}
			if !yield(Row{Number: t.number, Cells: cells, Unfinished: unfinished, BadQuote: badQuote}, nil) {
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
	case len(cell) > 2 && strings.HasPrefix(cell, `="`) && strings.IndexByte(cell[2:], '"') == len(cell)-3:
		return cell[2 : len(cell)-1]
	case strings.IndexByte(cell, '\'') >= 0:
		return textfile.UnguardCell(cell)
	}
	return cell
}
