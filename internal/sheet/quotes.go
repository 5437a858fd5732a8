package sheet

import (
	"slices"
	"strings"
)

// splitLine reads one line as people type it, where a quote that stands alone is a ditto mark.
// Any other quote that opens a cell and does not close it stays in the cell, and sets badQuote.
func splitLine(line string, separator rune) (cells []string, badQuote bool) {
	mark := string(separator)
	for more := true; more; {
		if separator != '\t' {
			line = strings.TrimLeft(line, " ")
		}
		cell, rest, found := strings.Cut(line, mark)
		if strings.HasPrefix(cell, `"`) && strings.TrimSpace(cell) != `"` {
			quoted, after, closed := cutQuoted(line)
			if separator != ' ' {
				after = strings.TrimLeft(after, " ")
			}
			if closed && (after == "" || strings.HasPrefix(after, mark)) {
				cell, rest, found = quoted, strings.TrimPrefix(after, mark), after != ""
			} else {
				badQuote = true
			}
		}
		cells = append(cells, Trim(cell))
		line, more = rest, found
	}
	return cells, badQuote
}

// cutQuoted reads the quoted cell that a text starts with.
func cutQuoted(text string) (cell, after string, closed bool) {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] != '"':
		case strings.HasPrefix(text[i+1:], `"`):
			i++
		default:
			return strings.ReplaceAll(text[1:i], `""`, `"`), text[i+1:], true
		}
	}
	return "", "", false
}

// quoting is what the quotes of a record that is valid CSV turn out to be.
type quoting int

const (
	properQuotes quoting = iota
	// dittoMarks stand alone in their cells. CSV takes two of them for the quotes around all that lies between.
	dittoMarks
	// quotedRows is a cell of several lines, some of which look like rows of the table.
	quotedRows
)

// judgeQuotes is given a record's text, the cells that CSV finds in it, and the width of the table so far.
func judgeQuotes(record string, cells []string, width int, separator rune) quoting {
	first, later, _ := strings.Cut(strings.TrimRight(record, "\n"), "\n")
	if width < 2 || later == "" && len(cells) >= width {
		return properQuotes
	}
	typed, _ := splitLine(first, separator)
	hasMark := slices.Contains(typed, `"`)
	if later == "" && hasMark && len(typed) <= width {
		return dittoMarks
	}
	mark := string(separator)
	beforeQuote, _, _ := strings.Cut(first, `"`)
	for _, cell := range cells {
		if !strings.Contains(cell, "\n") {
			continue
		}
		// A note has a blank after each comma, and a row has none unless the whole table is written so.
		separators := strings.Count(cell, mark)
		if !strings.Contains(beforeQuote, mark+" ") {
			separators -= strings.Count(cell, mark+" ")
		}
		holdsData := isData(strings.FieldsFunc(cell, func(c rune) bool { return c == separator || c == '\n' }))
		endsInMark := strings.HasSuffix(strings.TrimRight(cell, " "), mark) || strings.HasSuffix(cell, "\n")
		switch {
		case hasMark && separators > 0 && (holdsData || endsInMark):
			return dittoMarks
		case separators >= max(width-1, 2) && holdsData:
			return quotedRows
		}
	}
	return properQuotes
}
