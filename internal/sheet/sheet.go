// Package sheet reads the rows of delimited text and of workbooks. It knows nothing of what they mean.
package sheet

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Row is one row of a sheet. Its cells are trimmed, and are valid only until the next row is read.
type Row struct {
	// Number is the row's number as a spreadsheet shows it.
	Number int
	Cells  []string
	// Unfinished marks the last row of a text that does not end with a line break.
	Unfinished bool
	// CutShort marks such a row that also lacks cells which the rows above it have. Only UnderHeader sets it.
	CutShort bool
	// BadQuote marks a row of text in which a quoted cell is never closed, goes on after its closing quote,
	// or holds lines that look like further rows. Its cells are a best guess.
	BadQuote bool
}

// Cell is the cell at an index, or "" beyond the row's end.
func (r Row) Cell(index int) string {
	if index < 0 || index >= len(r.Cells) {
		return ""
	}
	return r.Cells[index]
}

// Blank reports whether no cell holds anything.
func (r Row) Blank() bool {
	for _, cell := range r.Cells {
		if cell != "" {
			return false
		}
	}
	return true
}

// IsTotal reports whether a row starts with a word such as "Total".
func (r Row) IsTotal() bool {
	word := strings.ToLower(strings.TrimRight(r.Cell(0), ":："))
	return slices.Contains([]string{"total", "totals", "subtotal", "grand total", "合计", "总计", "小计"}, word)
}

// IsNote reports whether a row is a comment, a total or a line of prose. A row pasted with another separator is none.
func (r Row) IsNote() bool {
	index, isOneCell := r.SoleText()
	isProse := isOneCell && strings.Contains(r.Cell(index), " ") && !HoldsPastedRow(r.Cell(index))
	return isProse && !r.BadQuote || r.IsTotal() || strings.HasPrefix(r.Cell(0), "#")
}

// Sheet is a run of rows. That of a text has no name.
type Sheet struct {
	Name   string
	Hidden bool
	// MostRows is an upper bound on the rows, or 0 if it is not known.
	MostRows int
	Rows     iter.Seq2[Row, error]
}

// Trim drops the spaces and invisible marks that pasting leaves around a cell.
func Trim(s string) string {
	isVisibleASCII := func(c byte) bool { return c > ' ' && c < utf8.RuneSelf }
	if s == "" || isVisibleASCII(s[0]) && isVisibleASCII(s[len(s)-1]) {
		return s
	}
	return strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) || r == 0 || r == '\x1a' })
}
