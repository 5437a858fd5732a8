// Package heading tells from a header row what the columns of a table hold.
package heading

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/sheet"
)

// cell is a header cell on its way to being a Column.
type cell struct {
	word
	index int
	title string
}

// Reader recognises headers. It remembers the cells that it has seen, since most rows are asked about in vain.
type Reader struct {
	seen   map[string]word
	secret map[string]bool
}

const mostRemembered = 1 << 16

func (r *Reader) parse(title string) word {
	w, ok := r.seen[title]
	if !ok {
		if r.seen == nil || len(r.seen) > mostRemembered {
			r.seen = map[string]word{}
		}
		w = parse(title)
		r.seen[title] = w
	}
	return w
}

// IsTitle reports whether a cell could be a header.
func (r *Reader) IsTitle(cell string) bool { return r.parse(cell).field != "" }

// HoldsValues reports whether a row is data, although some of its cells, such as "Leaf" and "Server", could be headers.
func (r *Reader) HoldsValues(row []string) bool {
	titles, values := 0, 0
	for _, text := range row {
		if r.IsTitle(text) {
			titles++
		} else if sheet.IsValue(text) {
			values++
		}
	}
	return values >= 3 && values > titles
}

// Tables recognises a header row, helped by the row above it. Tables may stand side by side.
// For a row that is no header, nearest is what it came to as a table of links, or nil if that is nothing.
func (r *Reader) Tables(row, above []string) (tables []*Table, nearest *Table) {
	if !slices.ContainsFunc(row, r.IsTitle) || r.HoldsValues(row) {
		return nil, nil
	}
	cells := r.cells(row, above)
	tables = sideBySide(cells)
	if tables != nil {
		return tables, nil
	}
	if table := listOf(cells); table != nil {
		return []*Table{table}, nil
	}
	return nil, links(cells)
}

// cells reads a row's titles. Where the row above says "Source" and "Destination", each gives its side to the titles below it.
func (r *Reader) cells(row, above []string) []cell {
	var groups [2]bool
	for _, title := range above {
		if w := r.parse(title); w.group && w.side != None {
			groups[w.side] = true
		}
	}
	grouped := groups[A] && groups[Z]
	if grouped && len(above) > len(row) {
		row = append(slices.Clone(row), make([]string, len(above)-len(row))...)
	}
	var cells []cell
	group := word{side: None}
	for i, title := range row {
		if i < len(above) && above[i] != "" {
			group = r.parse(above[i])
			if grouped && title == "" && !group.group {
				title = above[i]
			}
		}
		c := cell{r.parse(title), i, title}
		mayBeOfEnd := !c.ofLink() || c.field == "unit" // under an end, "Unit" is the rack unit
		if grouped && group.group && c.side == None && mayBeOfEnd {
			c.side = group.side
		}
		if title != "" {
			cells = append(cells, c)
		}
	}
	return cells
}

// sideBySide recognises one table of links, or several whose headers start with the same title.
func sideBySide(cells []cell) []*Table {
	for i := 4; i+4 <= len(cells); i++ {
		if cells[i].title != cells[0].title {
			continue
		}
		if left := links(cells[:i]); len(left.Missing()) == 0 {
			if right := sideBySide(cells[i:]); right != nil {
				return append([]*Table{left}, right...)
			}
			break
		}
	}
	if table := links(cells); len(table.Missing()) == 0 {
		return []*Table{table}
	}
	return nil
}

// namesEnd reports whether a field is one of the two that every end of a link needs.
func namesEnd(field string) bool { return field == Device || field == Port }

// choose gives each field its best cell, and keeps the others as unknown columns.
func choose(kind Kind, cells []cell) *Table {
	type place struct {
		side  Side
		field string
	}
	table, best, titles := &Table{Kind: kind}, map[place]cell{}, map[string]int{}
	for _, c := range cells {
		held, ok := best[place{c.side, c.field}]
		if ok && held.title == c.title && !c.group && namesEnd(c.field) {
			table.Doubled = c.title
		}
		bothOnlyNameSide := c.rank == sideRank && held.rank == sideRank // then the later one wins
		if !ok || c.rank < held.rank || bothOnlyNameSide {
			best[place{c.side, c.field}] = c
		}
		titles[c.title]++
	}
	kept := map[string]int{}
	for _, c := range cells {
		column := Column{Index: c.index, Title: c.title, Side: c.side, Field: c.field, Unit: c.unit}
		if titles[c.title] > 1 && c.side != None {
			column.Title = [2]string{"a_", "z_"}[c.side] + c.title
		}
		kept[column.Title]++
		if kept[column.Title] > 1 {
			column.Title += " " + strconv.Itoa(kept[column.Title])
		}
		prefix, name, ofDevice := strings.Cut(c.title, DeviceExtraPrefix)
		switch {
		case c.field == ignored:
			continue
		case ofDevice && kind == Links && (prefix == "a" || prefix == "z"):
			column.Side = words().sides[prefix]
			column.Field = DeviceExtra
			column.Title = name
		case c.field == "" || best[place{c.side, c.field}].index != c.index:
			column.Side, column.Field = None, ""
			column.Title = cmp.Or(presetName(column.Title), strings.TrimPrefix(column.Title, ExtraPrefix), column.Title)
		}
		column.Use, _ = UseOf(c.title)
		if (column.Field == "" || column.Field == DeviceExtra) && isSecret(c.title) {
			column.Use = SecretUse
		}
		table.NetBox = table.NetBox || c.netBox
		table.Columns = append(table.Columns, column)
	}
	return table
}
