package plan

import (
	"encoding/csv"
	"io"
	"maps"
	"slices"

	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/internal/xlsx"
	"github.com/railcheck/railcheck/plan/internal/heading"
)

// used leaves out the columns in which no row has a value.
func used[T any](rows []T, columns []field[T]) []field[T] {
	return slices.DeleteFunc(columns, func(c field[T]) bool {
		for i := range rows {
			if c.get(&rows[i]) != "" {
				return false
			}
		}
		return true
	})
}

// extraColumns are the unknown columns of the rows, in order of name.
func extraColumns[T any](rows []T, extra func(*T) map[string]string, title func(key string) string) []field[T] {
	keys := map[string]bool{}
	for i := range rows {
		for key := range extra(&rows[i]) {
			keys[key] = true
		}
	}
	var columns []field[T]
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		columns = append(columns, field[T]{name: title(key), get: func(row *T) string { return extra(row)[key] }})
	}
	return columns
}

func deviceExtra(d *Device) map[string]string { return d.Extra }

// linkColumns lists the columns of the links. Those of each end's device are taken from devices.
func (p *Plan) linkColumns(devices []Device) []field[Link] {
	var columns []field[Link]
	for i, name := range endColumns {
		columns = append(columns, field[Link]{name: name, get: func(l *Link) string { return l.names()[i] }})
	}
	columns = append(columns, used(p.Links, linkFields())...)
	byName := make(map[string]*Device, len(devices))
	for i := range devices {
		byName[devices[i].Name] = &devices[i]
	}
	facts := used(devices, deviceFields())
	extras := extraColumns(devices, deviceExtra, func(key string) string { return heading.DeviceExtraPrefix[1:] + key })
	for side, prefix := range sides {
		for _, f := range slices.Concat(facts, extras) {
			columns = append(columns, field[Link]{name: prefix + "_" + f.name, get: func(l *Link) string {
				if d := byName[l.end(side).Device]; d != nil {
					return f.get(d)
				}
				return ""
			}})
		}
		var ofEnd []field[Link]
		for _, f := range endFields() {
			ofEnd = append(ofEnd, field[Link]{name: prefix + "_" + f.name, get: func(l *Link) string { return f.get(l.end(side)) }})
		}
		columns = append(columns, used(p.Links, ofEnd)...)
	}
	return append(columns, extraColumns(p.Links, func(l *Link) map[string]string { return l.Extra }, func(key string) string {
		if heading.Known(key) {
			return heading.ExtraPrefix + key
		}
		return key
	})...)
}

// unlinked is a row for each device that no link names, since a CSV file has no second sheet for them.
func (p *Plan) unlinked() []Link {
	linked := make(map[string]bool, len(p.Devices))
	for i := range p.Links {
		linked[p.Links[i].A.Device], linked[p.Links[i].Z.Device] = true, true
	}
	var rows []Link
	for _, d := range p.Devices {
		if !linked[d.Name] {
			rows = append(rows, Link{A: End{Device: d.Name}})
		}
	}
	return rows
}

func (p *Plan) writeCSV(w io.Writer) error {
	columns, unlinked := p.linkColumns(p.Devices), p.unlinked()
	if len(unlinked) > 0 {
		columns = append(columns, field[Link]{name: heading.RowKind, get: func(l *Link) string {
			if l.Z.Device == "" {
				return heading.Device
			}
			return ""
		}})
	}
	return writeRows(w, columns, p.Links, unlinked)
}

func writeRows[T any](w io.Writer, columns []field[T], lists ...[]T) error {
	out, cells := csv.NewWriter(w), make([]string, len(columns))
	for i, c := range columns {
		cells[i] = textfile.GuardCell(c.name)
	}
	_ = out.Write(cells) // the writer keeps its first error for Error
	for _, rows := range lists {
		for r := range rows {
			for i, c := range columns {
				cells[i] = textfile.GuardCell(c.get(&rows[r]))
			}
			_ = out.Write(cells)
		}
	}
	out.Flush()
	return out.Error()
}

func (p *Plan) writeXLSX(w io.Writer) error {
	var titles heading.Reader
	devices := slices.Concat([]field[Device]{{name: heading.Device, get: func(d *Device) string { return d.Name }}}, deviceFields(),
		extraColumns(p.Devices, deviceExtra, func(key string) string {
			if titles.IsTitle(key) || heading.Known(key) {
				return heading.ExtraPrefix + key
			}
			return key
		}))
	book := xlsx.Book{Font: "Calibri", Sheets: []xlsx.Sheet{
		sheetOf("Links", p.Links, p.linkColumns(nil)),
		sheetOf("Devices", p.Devices, devices),
	}}
	return book.Write(w)
}

func sheetOf[T any](name string, rows []T, columns []field[T]) xlsx.Sheet {
	table := xlsx.Sheet{Name: name, Editable: true}
	for _, c := range columns {
		table.Columns = append(table.Columns, xlsx.Column{Title: c.name})
	}
	table.Rows = func(yield func(xlsx.Row) bool) {
		row := xlsx.Row{Cells: make([]xlsx.Cell, len(columns))}
		for i := range rows {
			for j, c := range columns {
				row.Cells[j].Text = c.get(&rows[i])
			}
			if !yield(row) {
				return
			}
		}
	}
	return table
}
