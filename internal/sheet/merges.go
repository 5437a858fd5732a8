package sheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// merge is a merged range. Rows count from 1 and columns from 0.
type merge struct {
	top, bottom, left, right int
	value                    string
}

func parseMerge(ref string) (merge, bool) {
	first, last, _ := strings.Cut(ref, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(last)
	return merge{top: top, bottom: bottom, left: left - 1, right: min(right, maxColumns) - 1}, firstErr == nil && lastErr == nil
}

// mergedCells follows a sheet's merged ranges down its rows.
type mergedCells struct {
	// waiting start below the present row, the highest first. The present row is inside those that are open.
	waiting, open []merge
}

func newMergedCells(merges []merge) *mergedCells {
	slices.SortFunc(merges, func(a, b merge) int { return cmp.Compare(a.top, b.top) })
	return &mergedCells{waiting: merges}
}

// repeatInto gives each merged cell of the next row the value of its range's top left cell.
func (c *mergedCells) repeatInto(row *Row) {
	for len(c.waiting) > 0 && c.waiting[0].top <= row.Number {
		m := c.waiting[0]
		c.waiting = c.waiting[1:]
		m.value = row.Cell(m.left)
		if m.value != "" && len(c.open) < maxColumns {
			c.open = append(c.open, m)
		}
	}
	for _, m := range c.open {
		for len(row.Cells) <= m.right {
			row.Cells = append(row.Cells, "")
		}
		for i := m.left; i <= m.right; i++ {
			row.Cells[i] = m.value
		}
	}
	c.open = slices.DeleteFunc(c.open, func(m merge) bool { return m.bottom <= row.Number })
}
