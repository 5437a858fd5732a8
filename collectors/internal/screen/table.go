package screen

import (
	"iter"
	"slices"
	"strings"
)

// Table is a table whose columns are made with blanks.
type Table struct {
	// Titles are the columns' headings in the order of the output, and Starts their places in the line.
	Titles []string
	Starts []int
	// Body is the lines under the header. FindTable sets it.
	Body string
	// countsLetters is set if places count letters, as programs in Python pad. A switch's CLI pads by bytes.
	countsLetters bool
}

// Row is one line of a table.
type Row struct {
	titles, cells []string
}

// Get is the cell under the first of these titles that the table has.
func (r Row) Get(titles ...string) string {
	for _, title := range titles {
		if i := slices.Index(r.titles, title); i >= 0 {
			return r.cells[i]
		}
	}
	return ""
}

// First is the first column's title and cell.
func (r Row) First() (title, cell string) { return r.titles[0], r.cells[0] }

// FindTable finds the header that has all of the titles, in any order.
func FindTable(text string, titles ...string) (t Table, ok bool) {
	end := 0
	for line := range strings.Lines(text) {
		end += len(line)
		if slices.ContainsFunc(titles, func(title string) bool { return !strings.Contains(line, title) }) {
			continue
		}
		t = Table{Titles: slices.Clone(titles), Body: text[end:]}
		slices.SortFunc(t.Titles, func(a, b string) int { return strings.Index(line, a) - strings.Index(line, b) })
		for _, title := range t.Titles {
			t.Starts = append(t.Starts, strings.Index(line, title))
		}
		return t, true
	}
	return t, false
}

// Split parts a line into cells. A cell may be empty, hold blanks or overflow its column, and a table that went
// through a mail program may have lost its alignment, so each way is tried until one gives a row that is valid.
func (t Table) Split(line string, valid func(Row) bool) (Row, bool) {
	placed, overflows := t.CutAtColumns(line)
	ways := [][]string{cutAtGaps(line), placed, strings.Fields(line)}
	if overflows {
		ways[1], ways[2] = ways[2], ways[1]
	}
	for _, cells := range ways {
		if row := (Row{t.Titles, cells}); len(cells) == len(t.Titles) && valid(row) {
			return row, true
		}
	}
	return Row{}, false
}

// cells is Split for a caller that cannot tell a valid row. Single blanks are then too weak a sign of a cell's end.
func (t Table) cells(line string) []string {
	cells := cutAtGaps(line)
	if len(cells) != len(t.Starts) {
		cells, _ = t.CutAtColumns(line)
	}
	return cells
}

// cutAtGaps cuts a line wherever it has a tab, or two blanks or more.
func cutAtGaps(line string) []string {
	var cells []string
	for piece := range strings.SplitSeq(strings.ReplaceAll(line, "\t", "  "), "  ") {
		if cell := strings.TrimSpace(piece); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// CutAtColumns cuts a line under its titles. A word that runs over the edge of its column pushes the later ones along.
func (t Table) CutAtColumns(line string) (cells []string, overflows bool) {
	line = strings.TrimRight(line, " \n")
	start, shift := 0, 0
	for _, edge := range t.edges(line) {
		end := min(max(edge+shift, start), len(line))
		for end > 0 && end < len(line) && line[end-1] != ' ' {
			end++
			shift++
		}
		cells = append(cells, strings.TrimSpace(line[start:end]))
		start = end
	}
	return append(cells, strings.TrimSpace(line[start:])), shift > 0
}

// edges gives the byte of a line at which each column but the first starts.
func (t Table) edges(line string) []int {
	starts := t.Starts[1:]
	if !t.countsLetters {
		return starts
	}
	edges := make([]int, 0, len(starts))
	letters := 0
	for at := range line {
		if len(edges) < len(starts) && letters == starts[len(edges)] {
			edges = append(edges, at)
		}
		letters++
	}
	for len(edges) < len(starts) {
		edges = append(edges, len(line))
	}
	return edges
}

// ruled makes a table of a header and the line under it, if that is a rule of dashes with two columns or more.
// Its titles are in lower case.
func ruled(header, rule string) (t Table, ok bool) {
	if !strings.HasPrefix(strings.TrimLeft(rule, " "), "-") || strings.Trim(rule, "-… \n") != "" {
		return t, false
	}
	t.countsLetters = true
	previous := ' '
	for i, c := range []rune(rule) {
		if c == '-' && previous == ' ' {
			t.Starts = append(t.Starts, i)
		}
		previous = c
	}
	if len(t.Starts) < 2 {
		return t, false
	}
	t.Titles = t.cells(strings.ToLower(header))
	return t, true
}

// Titles is the titles of the first ruled table in lower case, joined by "|" and with one at each end.
// It looks only at the start of a text.
func Titles(text string) string {
	above := ""
	for line := range strings.Lines(text[:min(len(text), 2000)]) {
		if t, ok := ruled(above, line); ok && above != "" {
			return "|" + strings.Join(t.Titles, "|") + "|"
		}
		above = line
	}
	return ""
}

// Rows yields the rows of every ruled table in a text. A last line with no end may be cut short, and is left out.
func Rows(text string) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		var table Table
		// A line is held back until the next shows that it is not the header of another table.
		held := ""
		release := func() bool {
			return table.Titles == nil || held == "" || yield(Row{table.Titles, table.cells(held)})
		}
		for line := range strings.Lines(text[:strings.LastIndexByte(text, '\n')+1]) {
			if next, ok := ruled(held, line); ok {
				table, held = next, ""
				continue
			}
			if !release() {
				return
			}
			held = line
			if strings.Trim(line, "-= \n") == "" {
				table, held = Table{}, ""
			}
		}
		release()
	}
}
