package textfile

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	// formulaStarts has the wide forms too, which Excel takes for the narrow ones in Chinese and Japanese.
	formulaStarts = "=+-@＝＋－＠"
	// cellEnds start a new cell, even inside quotes, where a spreadsheet splits on something else than commas.
	// In much of Europe, Excel splits on semicolons.
	cellEnds = ";\t\r\n"
)

// GuardCell keeps a CSV cell from being run as a formula, by putting an apostrophe wherever one could start:
// "=1" becomes "'=1", and "x;=1" becomes "x;'=1". UnguardCell undoes it exactly.
func GuardCell(s string) string {
	s = afterCellEnds(s, func(rest string) string { return "'" + rest })
	if looksLikeFormula(s) {
		return "'" + s
	}
	return s
}

// UnguardCell removes the apostrophes that GuardCell added.
func UnguardCell(s string) string {
	if rest, ok := strings.CutPrefix(s, "'"); ok && looksLikeFormula(rest) {
		s = rest
	}
	return afterCellEnds(s, func(rest string) string { return strings.TrimPrefix(rest, "'") })
}

func looksLikeFormula(s string) bool {
	s = strings.TrimLeft(s, "'")
	if len(s) < 2 || !startsWithAny(s, formulaStarts+"\t\r") {
		return false
	}
	_, err := strconv.ParseFloat(s, 64)
	return err != nil && !isListWithGap(s)
}

// isListWithGap knows "-1.5 ? -1.2", which no spreadsheet can work out. Without the gap it would be added up to -2.7.
func isListWithGap(s string) bool {
	return strings.Contains(s, " ?") && strings.Trim(s, "0123456789.- ?") == ""
}

// afterCellEnds changes each piece that follows one of cellEnds and starts like a formula.
// A number counts too, because the spreadsheet's cell runs on into the rest of the row.
func afterCellEnds(s string, change func(piece string) string) string {
	if !strings.ContainsAny(s, cellEnds) {
		return s
	}
	var out strings.Builder
	for s != "" {
		end := strings.IndexAny(s, cellEnds) + 1
		if end == 0 {
			end = len(s)
		}
		piece := s[:end]
		if out.Len() > 0 && startsWithAny(strings.TrimLeft(piece, `'" `), formulaStarts) {
			piece = change(piece)
		}
		out.WriteString(piece)
		s = s[end:]
	}
	return out.String()
}

func startsWithAny(s, letters string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return strings.ContainsRune(letters, first)
}
