package screen

import (
	"iter"
	"strings"
)

// Row is one line of a table.
type Row struct {
	titles, cells []string
}

// Get is the cell under the first of these titles that the table has. Titles are given in lower case.
func (r Row) Get(titles ...string) string {
	for _, title := range titles {
		for i, own := range r.titles {
			if own == title {
				return r.cells[i]
			}
		}
	}
	return ""
}

// First is the first column's title and cell.
func (r Row) First() (title, cell string) { return r.titles[0], r.cells[0] }

// Titles is the first table's titles in lower case, joined by "|" and with one at each end. It looks at little of a text.
func Titles(text string) string {
	above := ""
	for line := range strings.Lines(text[:min(len(text), 2000)]) {
		if starts := rule(line); starts != nil && above != "" {
			return "|" + strings.ToLower(strings.Join(cellsOf(above, starts), "|")) + "|"
		}
		above = line
	}
	return ""
}

// Rows yields the rows of every table in a text. A last line with no end may be cut short, and is left out.
func Rows(text string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var (
			starts []int
			titles []string
			held   string
		)
		// A line is held back until the next shows that it is no table's titles.
		release := func() bool {
			return starts == nil || held == "" || yield(Row{titles, cellsOf(held, starts)})
		}
		for line := range strings.Lines(text[:strings.LastIndexByte(text, '\n')+1]) {
			if found := rule(line); found != nil {
				starts, titles, held = found, cellsOf(strings.ToLower(held), found), ""
				continue
			}
			if !release() {
				return
			}
			if held = line; strings.Trim(line, "-= \n") == "" {
				starts, held = nil, ""
			}
		}
		release()
	}
}

// rule gives where each column starts, if a line is a rule of two or more.
func rule(line string) []int {
	if !strings.HasPrefix(strings.TrimLeft(line, " "), "-") || strings.Trim(line, "-… \n") != "" {
		return nil
	}
	var starts []int
	previous := ' '
	for i, c := range []rune(line) {
		if c == '-' && previous == ' ' {
			starts = append(starts, i)
		}
		previous = c
	}
	if len(starts) < 2 {
		return nil
	}
	return starts
}

// cellsOf goes by the gaps where they give a cell for each column, since pasting often shifts a table's lines.
func cellsOf(line string, starts []int) []string {
	cells := make([]string, 0, len(starts))
	for cell := range strings.SplitSeq(line, "  ") {
		if cell = strings.TrimSpace(cell); cell != "" {
			cells = append(cells, cell)
		}
	}
	if len(cells) == len(starts) {
		return cells
	}
	cells = cells[:0]
	runes := []rune(line)
	for i, start := range starts {
		end := len(runes)
		if i+1 < len(starts) {
			end = min(end, starts[i+1])
		}
		if i == 0 {
			start = 0
		}
		cells = append(cells, strings.TrimSpace(string(runes[min(start, end):end])))
	}
	return cells
}
