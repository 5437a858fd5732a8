package labels

import (
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// CSV writes a row for each plug of each planned cable, for a label printer's own program to lay out.
func CSV(w io.Writer, r *report.Report) error {
	labels := plugLabels(r)
	type row = plugLabel
	columns := slices.Concat(
		[]table.Column[row]{
			table.Text("label", func(l row) string { return l.name() }),
			table.Text("end", func(l row) string { return l.end }),
		},
		placeColumns("", func(l row) plugPlace { return l.near }),
		placeColumns("to_", func(l row) plugPlace { return l.far }),
		[]table.Column[row]{
			table.Number("legs", func(l row) string { return strconv.Itoa(l.legs) }),
			table.Text("speed", func(l row) string { return words.Speed(l.link.SpeedMbps) }),
			table.Text("media", func(l row) string { return l.link.Media }),
			table.Number("length_m", func(l row) string { return l.metres() }),
			table.Text("qr", func(l row) string { return l.code() }),
		})
	t := table.Of("labels", slices.Values(labels), columns)
	// Those programs, like Excel, take a file without a byte order mark for one in the system's code page.
	if !isASCII(t) {
		if _, err := io.WriteString(w, "\ufeff"); err != nil {
			return err
		}
	}
	return t.CSV(w)
}

func placeColumns(prefix string, place func(plugLabel) plugPlace) []table.Column[plugLabel] {
	type row = plugLabel
	return []table.Column[row]{
		table.Text(prefix+"device", func(l row) string { return place(l).Name }),
		table.Text(prefix+"port", func(l row) string { return place(l).port }),
		table.Text(prefix+"panel_label", func(l row) string { return place(l).panel }),
		table.Text(prefix+"room", func(l row) string { return place(l).Room }),
		table.Text(prefix+"rack", func(l row) string { return place(l).Rack }),
		table.Number(prefix+"u", func(l row) string { return table.NonZero(place(l).U) }),
	}
}

func isASCII(t table.Table) bool {
	for row := range t.Rows {
		if strings.ContainsFunc(strings.Join(row, ""), func(r rune) bool { return r > unicode.MaxASCII }) {
			return false
		}
	}
	return true
}
