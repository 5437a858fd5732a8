package grid

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode/utf8"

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
		for row := range textRows(head, candidate) {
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

func newReader(data []byte, separator rune) *csv.Reader {
	r := csv.NewReader(bytes.NewReader(data))
	r.Comma, r.FieldsPerRecord, r.ReuseRecord, r.TrimLeadingSpace = separator, -1, true, separator != '\t'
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
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			size := int(reader.InputOffset()) - used
			used += size
			if err != nil {
				// A stray quote costs its own line at most. Read leniently, it would swallow the rows after it.
				size = len(rest)
				if end := bytes.IndexByte(rest, '\n'); end >= 0 {
					size = end + 1
				}
				lenient := newReader(rest[:size], separator)
				lenient.LazyQuotes = true
				cells, _ = lenient.Read()
				reader, used = newReader(rest[size:], separator), 0
			}
			for i, cell := range cells {
				cells[i] = unguard(Trim(cell))
			}
			rest, number = rest[size:], number+1
			if !yield(Row{Number: number, Cells: cells, Unfinished: len(rest) == 0 && data[len(data)-1] != '\n'}, nil) {
				return
			}
		}
	}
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
