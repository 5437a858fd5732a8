// Package table writes rows of cells as aligned text, CSV or JSON.
package table

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// Table is rows of cells under fixed column names. An empty cell is unknown.
type Table struct {
	// Name is the key of the rows in JSON, and the middle of its format: railcheck-NAME/1.
	Name   string
	Header []string
	// Numeric names the columns that JSON writes as numbers.
	Numeric map[string]bool
	// Rows may be ranged over more than once, and its reader may change the cells.
	Rows iter.Seq[[]string]
}

// Column is a column of a table that has a row for each T.
type Column[T any] struct {
	Name    string
	Numeric bool
	Cell    func(T) string
}

// Of makes a table with a row for each item.
func Of[T any](name string, items iter.Seq[T], columns []Column[T]) Table {
	t := Table{Name: name, Numeric: map[string]bool{}}
	for _, column := range columns {
		t.Header = append(t.Header, column.Name)
		t.Numeric[column.Name] = column.Numeric
	}
	t.Rows = func(yield func([]string) bool) {
		row := make([]string, len(columns))
		for item := range items {
			for i, column := range columns {
				row[i] = column.Cell(item)
			}
			if !yield(row) {
				return
			}
		}
	}
	return t
}

// Write writes the table in a format: "text", which is the default, "csv" or "json".
func (t Table) Write(w io.Writer, format string) error {
	switch format {
	case "", "text":
		return t.Text(w)
	case "csv":
		return t.CSV(w)
	case "json":
		return t.json(w)
	}
	return message.Error("report.unknown-format", "format", format, "known", []string{"text", "csv", "json"})
}

// Text aligns the columns, and leaves out those that no row fills.
func (t Table) Text(w io.Writer) error {
	widths, empty := make([]int, len(t.Header)), true
	for row := range t.Rows {
		empty = false
		for i, cell := range row {
			widths[i] = max(widths[i], Width(textfile.Printable(cell)))
		}
	}
	for i, name := range t.Header {
		if empty || widths[i] > 0 {
			widths[i] = max(widths[i], len(name))
		}
	}
	out := bufio.NewWriter(w)
	writeRow := func(row []string) {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString(Pad(textfile.Printable(cell), widths[i]+2))
			}
		}
		_, _ = out.WriteString(strings.TrimRight(line.String(), " ") + "\n") // Flush returns the error
	}
	writeRow(t.Header)
	for row := range t.Rows {
		writeRow(row)
	}
	return out.Flush()
}

// json writes one row to a line, and leaves out the empty cells.
func (t Table) json(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "{\n\"format\":\"railcheck-%s/1\",\n%q:[", t.Name, t.Name)
	fields := make([]field, len(t.Header))
	for i, name := range t.Header {
		fields[i] = field{key: string(AppendJSONString(nil, name)) + ":", numeric: t.Numeric[name]}
	}
	separator := "\n "
	for row := range t.Rows {
		out.WriteString(separator)
		out.Write(appendObject(out.AvailableBuffer(), fields, row))
		separator = ",\n "
	}
	out.WriteString("\n]\n}\n")
	return out.Flush()
}

// field is a column as JSON writes it. Its key is quoted once for all the rows, and ends in the colon.
type field struct {
	key     string
	numeric bool
}

func appendObject(b []byte, fields []field, row []string) []byte {
	b = append(b, '{')
	separator := ""
	for i, cell := range row {
		if cell == "" {
			continue
		}
		b = append(b, separator...)
		b = append(b, fields[i].key...)
		if fields[i].numeric {
			b = append(b, cell...)
		} else {
			b = AppendJSONString(b, cell)
		}
		separator = ","
	}
	return append(b, '}')
}

// AppendJSONString appends a text in quotes.
func AppendJSONString(b []byte, text string) []byte {
	b, _ = jsontext.AppendQuote(b, text) // the error only says that a byte that is not UTF-8 became U+FFFD
	return b
}

// CSV writes the header and the rows. No cell can run as a formula in a spreadsheet.
func (t Table) CSV(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(t.Header); err != nil {
		return err
	}
	for row := range t.Rows {
		for i, cell := range row {
			row[i] = textfile.GuardCell(textfile.Printable(cell))
		}
		if err := out.Write(row); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}
