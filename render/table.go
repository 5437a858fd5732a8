package render

import (
	"bufio"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/width"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
)

// table is rows of cells under fixed column names. An empty cell is unknown.
type table struct {
	header []string
	// rows may be ranged over more than once, and its reader may change the cells.
	rows iter.Seq[[]string]
	// numeric names the columns that JSON writes as numbers.
	numeric map[string]bool
	// name is the key of the rows in JSON, and the middle of its format: railcheck-NAME/1.
	name string
}

func (t table) write(w io.Writer, format string) error {
	switch format {
	case "", "text":
		return t.text(w)
	case "csv":
		return t.csv(w)
	case "json":
		return t.json(w)
	}
	return message.Error("report.unknown-format", "format", format, "known", []string{"text", "csv", "json"})
}

// text aligns the columns, and leaves out those that no row fills.
func (t table) text(w io.Writer) error {
	widths, empty := make([]int, len(t.header)), true
	for row := range t.rows {
		empty = false
		for i, cell := range row {
			widths[i] = max(widths[i], columns(textfile.Printable(cell)))
		}
	}
	for i, name := range t.header {
		if empty || widths[i] > 0 {
			widths[i] = max(widths[i], len(name))
		}
	}
	out := bufio.NewWriter(w)
	writeRow := func(row []string) {
		var line strings.Builder
		for i, cell := range row {
			if widths[i] > 0 {
				line.WriteString(padded(textfile.Printable(cell), widths[i]+2))
			}
		}
		_, _ = out.WriteString(strings.TrimRight(line.String(), " ") + "\n") // Flush returns the error
	}
	writeRow(t.header)
	for row := range t.rows {
		writeRow(row)
	}
	return out.Flush()
}

func (t table) json(w io.Writer) error {
	out := newJSONStream(w)
	out.raw("{\n" + `"format":"railcheck-` + t.name + `/1",` + "\n" + `"` + t.name + `":[`)
	separator := "\n "
	for row := range t.rows {
		b := append(append(out.w.AvailableBuffer(), separator...), '{')
		for i, cell := range row {
			if cell == "" {
				continue
			}
			if b[len(b)-1] != '{' {
				b = append(b, ',')
			}
			b = append(appendString(b, t.header[i]), ':')
			if t.numeric[t.header[i]] {
				b = append(b, cell...)
			} else {
				b = appendString(b, cell)
			}
		}
		out.write(append(b, '}'))
		separator = ",\n "
	}
	out.raw("\n]\n}\n")
	return out.close()
}

// columns is how many terminal cells a line fills: a Chinese character takes two.
func columns(s string) int {
	total := 0
	for _, r := range s {
		total++
		if r < 0x1100 {
			continue
		}
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			total++
		}
	}
	return total
}

func padded(s string, to int) string { return s + strings.Repeat(" ", max(0, to-columns(s))) }
