package xlsx

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/railcheck/railcheck/internal/textfile"
)

const bufferBytes = 256 << 10

// A cell's name, such as B7, is optional where no cell is left out. Without the names a sheet compresses to a third of the
// size in under half the time. Some simple viewers need them, so only a worksheet that is too long for those goes without.
const mostRowsWithNames = 100_000

// rowWriter writes the rows of one worksheet.
type rowWriter struct {
	*layout
	styles *styleTable
	// starts holds how each shown column's cells start, up to the row's number.
	starts []string
	number int
	line   []byte
}

// write writes the worksheet that excelize made, with the rows in place of its empty cells.
func (l *layout) write(w io.Writer, nextRow func() (Row, bool), styles *styleTable) error {
	head, rest, _ := bytes.Cut(l.frame, []byte("<sheetData>"))
	_, tail, found := bytes.Cut(rest, []byte("</sheetData>"))
	if !found {
		return errors.New("excelize wrote a worksheet without sheetData")
	}
	rows := rowWriter{layout: l, styles: styles}
	for i := range l.shown {
		rows.starts = append(rows.starts, `<c r="`+columnName(i+1))
	}
	out := bufio.NewWriterSize(w, bufferBytes)
	out.Write(head)
	out.WriteString("<sheetData>")
	if l.Columns != nil {
		out.Write(rows.encode(l.header()))
	}
	for range l.count {
		row, _ := nextRow() // they have been counted
		if _, err := out.Write(rows.encode(row)); err != nil {
			return err
		}
	}
	out.WriteString("</sheetData>")
	out.Write(tail)
	return out.Flush()
}

func (l *layout) header() Row {
	row := Row{Cells: make([]Cell, len(l.Columns)), Height: 32}
	for place, i := range l.shown {
		row.Cells[i] = Cell{Text: l.Columns[i].Title, Look: Header}
		if l.amounts[place] {
			row.Cells[i].Look = AmountHeader
		}
	}
	return row
}

func (r *rowWriter) encode(row Row) []byte {
	r.number++
	number := strconv.AppendInt(make([]byte, 0, 8), int64(r.number), 10)
	b := append(append(append(r.line[:0], `<row r="`...), number...), '"')
	b = append(strconv.AppendInt(append(b, ` ht="`...), int64(r.height(row)+0.5), 10), `" customHeight="1">`...)
	for place, i := range r.shown {
		if i >= len(row.Cells) {
			break
		}
		cell := &row.Cells[i]
		// A spreadsheet keeps only 15 digits of a number.
		kind, isNumber := 0, cell.Number && len(cell.Text) <= 15
		if isNumber {
			kind = 1
		}
		if r.count <= mostRowsWithNames {
			b = append(append(append(b, r.starts[place]...), number...), `" s="`...)
		} else {
			b = append(b, `<c s="`...)
		}
		b = strconv.AppendInt(b, int64(r.styles[cell.Look][kind]), 10)
		switch {
		case cell.Text == "":
			b = append(b, `"/>`...)
		case isNumber:
			b = append(r.appendText(append(b, `"><v>`...), cell.Text), `</v></c>`...)
		case cell.Text[0] == ' ' || cell.Text[len(cell.Text)-1] == ' ':
			b = append(r.appendText(append(b, `" t="inlineStr"><is><t xml:space="preserve">`...), cell.Text), `</t></is></c>`...)
		default:
			b = append(r.appendText(append(b, `" t="inlineStr"><is><t>`...), cell.Text), `</t></is></c>`...)
		}
	}
	r.line = append(b, "</row>"...)
	return r.line
}

var (
	markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// A spreadsheet reads _x0041_ as the letter A, unless its underscore is itself written that way.
	characterCode = regexp.MustCompile(`_(x[0-9A-Fa-f]{4})`)
)

// isPlain reports whether a text can go into a cell as it is, which nearly all can.
func isPlain(s string) bool {
	for i := range len(s) {
		c := s[i]
		if c < ' ' || c > '~' || c == '&' || c == '<' || c == '>' || c == '_' && strings.HasPrefix(s[i:], "_x") {
			return false
		}
	}
	return len(s) <= mostCellBytes
}

func (r *rowWriter) appendText(b []byte, s string) []byte {
	if isPlain(s) {
		return append(b, s...)
	}
	if !r.Editable {
		s = textfile.Printable(s)
	}
	if len(s) > mostCellBytes {
		s = strings.ToValidUTF8(s[:mostCellBytes-1], "") + "…"
	}
	if strings.Contains(s, "_x") {
		s = characterCode.ReplaceAllString(s, "_x005F_$1")
	}
	for _, letter := range markup.Replace(s) {
		if isBarredFromXML(letter) {
			b = fmt.Appendf(b, "_x%04X_", letter)
		} else {
			b = utf8.AppendRune(b, letter)
		}
	}
	return b
}

// isBarredFromXML also covers the carriage return, which a parser would turn into a line feed.
func isBarredFromXML(letter rune) bool {
	if letter < ' ' {
		return letter != '\n' && letter != '\t'
	}
	return letter == 0xfffe || letter == 0xffff
}
