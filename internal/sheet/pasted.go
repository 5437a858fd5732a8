package sheet

import (
	"slices"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/internal/portname"
)

// pastedSeparators are those that a row from another file may bring along.
const pastedSeparators = "\t;,|，；"

// SplitPasted parts a row that was pasted with another separator, and so lies whole in one cell, if that gives
// exactly the cells of the header. It returns any other row as it is.
func (r Row) SplitPasted(header Row) Row {
	index, isOneCell := r.SoleText()
	if !isOneCell {
		return r
	}
	// A spreadsheet may have saved blank cells after the last title.
	least := len(header.Cells)
	for least > 0 && header.Cells[least-1] == "" {
		least--
	}
	for _, separator := range pastedSeparators {
		cells, _ := splitLine(r.Cells[index], separator)
		isProse := !isData(cells) && (strings.Contains(r.Cells[index], string(separator)+" ") || separator > unicode.MaxASCII)
		if width := index + len(cells); len(cells) > 1 && width >= least && width <= len(header.Cells) && !isProse {
			r.Cells = append(make([]string, index), cells...)
			break
		}
	}
	return r
}

// HoldsPastedRow reports whether a cell looks like several cells of data, parted by something other than the separator.
func HoldsPastedRow(cell string) bool {
	byMarks := strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(pastedSeparators, c) })
	if len(byMarks) >= 3 && isData(byMarks) {
		return true
	}
	// Prose has blanks too, so here all four of device, port, device and port must follow each other.
	words := strings.FieldsFunc(cell, func(c rune) bool { return strings.ContainsRune(pastedSeparators+" \u3000:<>=→↔", c) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == "to" || strings.Trim(word, "-") == "" })
	for i := 0; i+4 <= len(words); i++ {
		four := words[i : i+4]
		if !slices.ContainsFunc(four, func(word string) bool { return !hasDigit(word) }) && isData(four) {
			return true
		}
	}
	return false
}

// IsValue reports whether a cell is one word with a digit, as the name of a device or a port nearly always is.
func IsValue(cell string) bool {
	return hasDigit(cell) && !strings.Contains(strings.TrimSpace(cell), " ")
}

// isData reports whether cells hold values of two kinds. Prose does not, nor does a list such as "A01, A02, A03".
func isData(cells []string) bool {
	first := ""
	for _, cell := range cells {
		if !IsValue(cell) {
			continue
		}
		stem := portname.Stem(strings.TrimSpace(cell))
		if first != "" && stem != first {
			return true
		}
		first = stem
	}
	return false
}
