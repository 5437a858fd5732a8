package workbook

import (
	"iter"
	"strconv"

	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/render/internal/table"
)

// sheetColumn is a column of a sheet that lists Ts. It is left out if no row fills it.
type sheetColumn[T any] struct {
	xlsx.Column
	cell func(T) xlsx.Cell
}

// cellColumn is a column whose cells may have a look, or be numbers.
func cellColumn[T any](title string, cell func(T) xlsx.Cell) sheetColumn[T] {
	return sheetColumn[T]{xlsx.Column{Title: title}, cell}
}

// wrappedAt keeps a column of sentences from shrinking the printed page.
func (c sheetColumn[T]) wrappedAt(width int) sheetColumn[T] {
	c.Widest = width
	return c
}

// textColumn is a column of plain text.
func textColumn[T any](title string, text func(T) string) sheetColumn[T] {
	return cellColumn(title, func(item T) xlsx.Cell { return xlsx.Cell{Text: text(item)} })
}

// numberColumn is a column of numbers whose zero means unknown.
func numberColumn[T any](title string, number func(T) int) sheetColumn[T] {
	return cellColumn(title, func(item T) xlsx.Cell { return xlsx.Cell{Text: table.NonZero(number(item)), Number: true} })
}

// listSheet is a table with a row for each item. The items are ranged over more than once.
func listSheet[T any](name string, items iter.Seq[T], columns ...sheetColumn[T]) xlsx.Sheet {
	sheet := xlsx.Sheet{Name: name}
	for _, column := range columns {
		sheet.Columns = append(sheet.Columns, column.Column)
	}
	sheet.Rows = func(yield func(xlsx.Row) bool) {
		cells := make([]xlsx.Cell, len(columns))
		for item := range items {
			for i := range columns {
				cells[i] = columns[i].cell(item)
			}
			if !yield(xlsx.Row{Cells: cells}) {
				return
			}
		}
	}
	return sheet
}

// eachWhere ranges over the items that keep accepts, or over all of them if it is nil.
func eachWhere[T any](items []T, keep func(*T) bool) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := range items {
			if (keep == nil || keep(&items[i])) && !yield(&items[i]) {
				return
			}
		}
	}
}

func optionalNumber(n *int) xlsx.Cell {
	if n == nil {
		return xlsx.Cell{}
	}
	return xlsx.Cell{Text: strconv.Itoa(*n), Number: true}
}
