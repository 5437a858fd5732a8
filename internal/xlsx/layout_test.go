package xlsx

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func TestRowsGrowWithTheirText(t *testing.T) {
	for text, lines := range map[string]float64{
		"short": 1, "eleven char": 2, "aaaaaa bbbbbb cccccc": 3, strings.Repeat("端", 11): 3, strings.Repeat("x", 1e5): 0,
	} {
		row := Row{Cells: []Cell{{Text: text}}}
		l := measure(&Sheet{Columns: []Column{{Title: "T", Widest: 10}}, Rows: slices.Values([]Row{row})}, mostRows)[0]
		want := rowHeight + (lines-1)*lineHeight
		if lines == 0 {
			want = tallestRow
		}
		if got := l.height(row); got != want {
			t.Errorf("%.20q: the row is %v points high, want %v", text, got, want)
		}
	}
}

func TestALongTableIsContinued(t *testing.T) {
	var rows []Row
	for _, text := range strings.Fields("a b c d e") {
		rows = append(rows, Row{Cells: []Cell{{Text: text}}})
	}
	parts := measure(&Sheet{Name: "Cables", Mark: "mark", Columns: []Column{{Title: "Port"}}, Rows: slices.Values(rows)}, 2)
	nextRow, stop := iter.Pull(slices.Values(rows))
	defer stop()
	var got []string
	for _, part := range parts {
		var xml strings.Builder
		part.frame = []byte("<sheetData></sheetData>")
		if err := part.write(&xml, nextRow, &styleTable{}); err != nil {
			t.Fatal(err)
		}
		got = append(got, part.name, part.mark)
		for _, cell := range strings.Split(xml.String(), "<t>")[1:] {
			got = append(got, cell[:strings.IndexByte(cell, '<')])
		}
	}
	if want := "Cables,mark,Port,a,b,Cables 2,mark_2,Port,c,d,Cables 3,mark_3,Port,e"; strings.Join(got, ",") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestCellsWithoutNamesKeepTheirColumns(t *testing.T) {
	rows := func(yield func(Row) bool) {
		for i := range mostRowsWithNames + 1 {
			if !yield(Row{Cells: []Cell{{}, {}, {Text: strconv.Itoa(i), Number: true}}}) {
				return
			}
		}
	}
	var data bytes.Buffer
	book := Book{Sheets: []Sheet{{Name: "Cables", Columns: []Column{{Title: "Blank", Blank: 5}, {Title: "Unused"}, {Title: "N"}}, Rows: rows}}}
	if err := book.Write(&data); err != nil {
		t.Fatal(err)
	}
	read, err := excelize.OpenReader(&data)
	if err != nil {
		t.Fatal(err)
	}
	defer read.Close()
	if got, err := read.GetCellValue("Cables", cellName(2, mostRowsWithNames+2)); got != strconv.Itoa(mostRowsWithNames) || err != nil {
		t.Errorf("the last cell holds %q, %v", got, err)
	}
}
