package xlsx

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"
)

// Excel's limits.
const (
	mostRows       = 1<<20 - 1 // below a header
	mostPageBreaks = 1023
	mostCellBytes  = 32767
	tallestRow     = 409
)

const (
	widestColumn = 60
	// padding is the room beside a cell's text, and filterButton what a header needs besides.
	padding, filterButton = 2, 2
	rowHeight, lineHeight = 18, 13.5
)

// layout is what must be known of a worksheet before its rows are written.
type layout struct {
	*Sheet
	name, mark string
	// part is the worksheet's file, and frame what excelize put there.
	part  string
	frame []byte
	// count is how many of the sheet's rows the worksheet holds.
	count int
	// shown lists the cells of a row that are written. The widths and amounts are theirs.
	shown   []int
	widths  []float64
	amounts []bool
	// wrapping lists the places in shown where a text may need a second line.
	wrapping []int
	merges   []merge
	breaks   []int
}

// merge joins the cells of a row from its first column to its last. All three count from 1.
type merge struct{ row, first, last int }

// measure lays out a sheet. A table of more rows than most is continued on further worksheets.
func measure(s *Sheet, most int) []*layout {
	whole := layout{Sheet: s, name: s.Name, mark: s.Mark}
	if s.Columns == nil {
		whole.measurePage()
	} else {
		whole.measureTable()
	}
	var parts []*layout
	for skip := 0; skip < whole.count; skip += most {
		part := whole
		part.count = min(most, whole.count-skip)
		if skip > 0 {
			number := strconv.Itoa(len(parts) + 1)
			part.name += " " + number
			part.merges, part.breaks = nil, nil
			if part.mark != "" {
				part.mark += "_" + number
			}
		}
		parts = append(parts, &part)
	}
	return parts
}

func (l *layout) measurePage() {
	l.widths = l.Widths
	for i := range l.Widths {
		l.shown = append(l.shown, i)
	}
	l.wrapping = l.shown
	for row := range l.Rows {
		l.count++
		if row.NewPage && l.count > 1 && len(l.breaks) < mostPageBreaks {
			l.breaks = append(l.breaks, l.count)
		}
		for i, cell := range row.Cells {
			if cell.Span > 0 {
				l.merges = append(l.merges, merge{l.count, i + 1, i + 1 + int(cell.Span)})
			}
		}
	}
}

func (l *layout) measureTable() {
	widest, amounts := make([]float64, len(l.Columns)), make([]bool, len(l.Columns))
	measured := make([]Cell, len(l.Columns))
	for row := range l.Rows {
		l.count++
		for i := range row.Cells {
			// Most cells need no measuring: they repeat the last one, or are short. No letter is wider than 1.5.
			if cell := &row.Cells[i]; 1.5*float64(len(cell.Text)) > widest[i] && *cell != measured[i] {
				measured[i] = *cell
				widest[i] = max(widest[i], cell.width())
				amounts[i] = amounts[i] || cell.Look == Amount
			}
		}
	}
	for i, column := range l.Columns {
		if widest[i] == 0 && column.Blank == 0 && !l.Editable {
			continue
		}
		ofCells := min(widest[i], cmp.Or(float64(column.Widest), widestColumn))
		fitted := max(ofCells, titleWidth(column.Title)+filterButton, float64(column.Blank))
		if widest[i] > math.Ceil(fitted) {
			l.wrapping = append(l.wrapping, len(l.shown))
		}
		l.shown = append(l.shown, i)
		l.widths = append(l.widths, math.Ceil(fitted)+padding)
		l.amounts = append(l.amounts, amounts[i])
	}
}

func (c *Cell) width() float64 {
	if c.Look == Amount {
		return float64(len(c.Text)+len(c.Text)/3) + 2
	}
	return Width(c.Text)
}

// Width estimates how many digits would fill the room that a text takes.
func Width(s string) float64 {
	total := 0.0
	for _, r := range s {
		switch {
		case r >= 0x1100 && isWide(r):
			total += 2
		case r == 'm' || r == 'w' || r == 'M' || r == 'W':
			total += 1.5
		case r >= 'A' && r <= 'Z':
			total += 1.2
		default:
			total++
		}
	}
	return total
}

// letterWidths is fixed. The library's default follows the locale, and a workbook must not.
var letterWidths = &runewidth.Condition{}

func isWide(r rune) bool { return letterWidths.RuneWidth(r) == 2 }

// titleWidth lets a long title take two lines, so that it does not widen a column of short cells.
func titleWidth(title string) float64 {
	whole := Width(title)
	if whole <= 10 || whole <= 12 && strings.ContainsFunc(title, isWide) {
		return whole
	}
	if !strings.Contains(title, " ") && !strings.ContainsFunc(title, isWide) {
		return min(whole, widestColumn)
	}
	best := whole
	for i, r := range title {
		if r == ' ' || isWide(r) {
			best = min(best, max(Width(title[:i]), Width(strings.TrimSpace(title[i:]))))
		}
	}
	return min(best, widestColumn)
}

// height is that of a row. No spreadsheet fits a row to merged cells, and not all fit one to wrapped text on opening.
func (l *layout) height(row Row) float64 {
	if row.Height > 0 {
		return row.Height
	}
	lines := 1.0
	for _, place := range l.wrapping {
		i := l.shown[place]
		if i >= len(row.Cells) || 1.5*float64(len(row.Cells[i].Text)) <= l.widths[place]-padding {
			continue
		}
		room := -float64(padding)
		for _, w := range l.widths[place : place+1+int(row.Cells[i].Span)] {
			room += w
		}
		if cell := &row.Cells[i]; !cell.Look.isBlock() {
			lines = max(lines, wrappedLines(cell.Text, room*cell.Look.density()))
		}
	}
	return min(rowHeight+(lines-1)*lineHeight, tallestRow)
}

// wrappedLines counts the lines of a text that breaks at spaces, and anywhere in a word too long for a line.
func wrappedLines(s string, room float64) float64 {
	lines, used := 1.0, -1.0
	for word := range strings.SplitSeq(s, " ") {
		need := Width(word)
		if used > 0 && used+1+need > room && !strings.ContainsFunc(word, isWide) {
			lines++
			used = -1
		}
		used += 1 + need
		for used > max(room, 1) {
			used -= max(room, 1)
			lines++
		}
	}
	return lines
}
