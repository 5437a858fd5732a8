package heading

import (
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/internal/message"
)

// Named is what the user said of a sheet with --columns.
type Named struct {
	columns []namedColumn
	// Header is the header's row, 0 for none, or -1 to search for it.
	Header int
	// Sheets lists the only sheets to read links from.
	Sheets []string
	// Fill lists the columns in which a blank means "as above".
	Fill []Column
	// Dates is "month-first" or "day-first": how Excel read a port such as 3/4.
	Dates string
}

type namedColumn struct {
	Column
	refs string
}

// ParseNamed reads "a_device=From,a_port=Slot+Port,z_port=Port#2,z_device=F,header=3".
func ParseNamed(spec string) (*Named, error) {
	named := &Named{Header: -1}
	for item := range strings.SplitSeq(spec, ",") {
		key, value, _ := strings.Cut(item, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		if key == "" && value == "" {
			continue
		}
		if value == "" || !named.set(key, value) {
			return nil, message.Error("plan.bad-columns", "item", item)
		}
	}
	return named, nil
}

func (n *Named) set(key, value string) bool {
	switch key {
	case "header":
		row, err := strconv.Atoi(value)
		n.Header = row
		return err == nil && row >= 0
	case "sheet":
		n.Sheets = append(n.Sheets, value)
		return true
	case "dates":
		n.Dates = value
		return value == "month-first" || value == "day-first"
	case "fill":
		for name := range strings.SplitSeq(value, "+") {
			column, ok := columnNamed(name)
			if !ok {
				return false
			}
			n.Fill = append(n.Fill, column)
		}
		return true
	}
	column, ok := columnNamed(key)
	n.columns = append(n.columns, namedColumn{column, value})
	return ok
}

func columnNamed(name string) (Column, bool) {
	for side, prefix := range []string{"a_", "z_"} {
		if field, ok := strings.CutPrefix(name, prefix); ok {
			return Column{Side: Side(side), Field: field, Title: name}, word{field: field}.ofEnd()
		}
	}
	return Column{Side: None, Field: name, Title: name}, word{field: name}.ofLink() && name != cableID
}

// HasColumns reports whether any column was named.
func (n *Named) HasColumns() bool { return len(n.columns) > 0 }

// AllowsHeaderAt is false if the user named another row as the header.
func (n *Named) AllowsHeaderAt(row int) bool { return n.Header <= 0 || n.Header == row }

// Table reads a row as the header that the user described, recognising the columns that they left out.
// It returns nil if the row is not that header. Certain is false where nothing but its place marks the row as one.
func (n *Named) Table(r *Reader, row, above []string) (table *Table, certain bool) {
	var given []Column
	var taken []int
	for _, named := range n.columns {
		refs := strings.Split(named.refs, "+")
		if _, byTitle := locate(named.refs, row); byTitle {
			refs = []string{named.refs}
		}
		first := len(taken)
		for _, ref := range refs {
			index, byTitle := locate(strings.TrimSpace(ref), row)
			blank := index < 0 || index >= len(row) || row[index] == ""
			needsTitle := n.Header < 0 && namesEnd(named.Field)
			if index < 0 || blank && needsTitle {
				return nil, false
			}
			if byTitle || !blank && r.IsTitle(row[index]) {
				certain = true
			}
			taken = append(taken, index)
		}
		column := named.Column
		column.Index = taken[first]
		column.More = slices.Clone(taken[first+1:])
		if column.Index < len(row) {
			column.Unit = r.parse(row[column.Index]).unit
		}
		given = append(given, column)
	}
	table = &Table{}
	if certain || n.Header > 0 {
		table = links(r.cells(row, above))
	}
	table.Doubled = ""
	table.Columns = slices.DeleteFunc(table.Columns, func(c Column) bool { return slices.Contains(taken, c.Index) })
	for _, column := range given {
		if replaced := table.Find(column.Side, column.Field); replaced != nil {
			replaced.Side, replaced.Field = None, ""
		}
		table.Columns = append(table.Columns, column)
	}
	if len(table.Missing()) > 0 {
		return nil, false
	}
	return table, certain || n.Header >= 0
}

// locate finds a column by its title, by "title#2" for the second of that title, or by its letter or number.
func locate(ref string, row []string) (index int, byTitle bool) {
	title, nth := ref, 1
	if at := strings.LastIndexByte(ref, '#'); at > 0 {
		if n, err := strconv.Atoi(ref[at+1:]); err == nil && !slices.Contains(row, ref) {
			title, nth = ref[:at], n
		}
	}
	if number, err := strconv.Atoi(ref); err == nil {
		return min(number, excelize.MaxColumns) - 1, false
	}
	for i, cell := range row {
		if len(cell) <= 2*longestTitle && cell != "" && squash(cell) == squash(title) {
			nth--
			if nth == 0 {
				return i, true
			}
		}
	}
	number, err := excelize.ColumnNameToNumber(ref)
	if err == nil && len(ref) <= 2 && ref == strings.ToUpper(ref) {
		return number - 1, false
	}
	return -1, false
}
