package plan

import (
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func TestLoadWorkbookAsPeopleKeepIt(t *testing.T) {
	book := excelize.NewFile()
	var failures []error
	put := func(sheet, corner string, rows ...[]any) {
		_, err := book.NewSheet(sheet)
		column, top, _ := excelize.CellNameToCoordinates(corner)
		for i, row := range rows {
			first, _ := excelize.CoordinatesToCellName(column, top+i)
			failures = append(failures, err, book.SetSheetRow(sheet, first, &row))
		}
	}
	day := func(month time.Month, day int) time.Time { return time.Date(2026, month, day, 0, 0, 0, 0, time.UTC) }
	put("Cover", "A1", []any{"Hall 2"})
	put("Compute", "C3", []any{"Source", nil, "Destination"}, []any{"Name", "Port", "Name", "Port"},
		[]any{"h1", 1, "s1", day(1, 1)}, []any{nil, 2, "s1", day(3, 4)}, []any{nil, 3, "s1", 9}, []any{"Rack B13"})
	put("Old", "A1", []any{"From", "Port", "To", "Port"}, []any{"h9", 1, "s9", 1})
	put("Storage", "A1", []any{"From", "Port", "To", "Hole"}, []any{"h8", 1, "s8", 1})
	put("Nodes", "A1", []any{"Name", "Rack", "U", "IP", "Serial"}, []any{"s1", "B12", 42, "10.0.0.1", "X1"})
	dayMonth, err := book.NewStyle(&excelize.Style{NumFmt: 16})
	path := filepath.Join(t.TempDir(), "cutsheet.xls")
	if err := errors.Join(append(failures, err, book.SetCellStyle("Compute", "F5", "F6", dayMonth), book.SetSheetVisible("Old", false),
		book.MergeCell("Compute", "C3", "D3"), book.MergeCell("Compute", "E3", "F3"), book.MergeCell("Compute", "C5", "C7"),
		book.MergeCell("Compute", "C8", "F8"), book.SaveAs(path+"x"), os.Rename(path+"x", path))...); err != nil {
		t.Fatal(err)
	}
	for columns, want := range map[string]string{
		"":          "h1 1 > s1 1/1; h1 3 > s1 9; 0 skipped other-sheet; 6 refused date; 8 skipped no-cable; 0 skipped hidden-sheet; 1 refused unknown-sheet",
		"sheet=old": "h9 1 > s9 1; 0 skipped other-sheet; 0 skipped other-sheet; 0 skipped other-sheet",
	} {
		p, err := Load(path, LoadOptions{Columns: columns})
		if err != nil {
			t.Fatal(err)
		}
		if got := outline(p); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if columns != "" {
			continue
		}
		if s1 := p.Devices[1]; s1.Rack != "B12" || s1.U != 42 || s1.Address != "10.0.0.1" || s1.Serial != "X1" {
			t.Errorf("the device sheet gave %+v", s1)
		}
		if got := p.Links[1].Source; got != (Source{path, "Compute", 7}) {
			t.Errorf("the second cable is from %v", got)
		}
	}
}

func TestLoadCorpus(t *testing.T) {
	if testing.Short() {
		t.Skip("reads every real plan")
	}
	const corpus = "../../shared/corpus/plans"
	list, err := os.Open(filepath.Join(corpus, "SOURCES.tsv"))
	if err != nil {
		t.Skip("the corpus of real plans is not here")
	}
	defer list.Close()
	reader := csv.NewReader(list)
	reader.Comma, reader.LazyQuotes = '\t', true
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	// The labels count every row. These files also list power cords, panels, fake nodes or disabled ports.
	networkCables := map[string]int{"import-brisbane.csv": 3, "import-power-only.csv": 0, "export-style-datacentre.csv": 254,
		"air-leaf-spine.dot": 34, "dc1-fabric-topology.csv": 82,
		"cray-shcd-mug.xlsx": 0, // its hosts have no ports
	}
	columns := map[string]string{"intel-detailed-topology.xlsx": "sheet=Fabric Links,fill=a_port"}
	for _, row := range rows[1:] {
		want, ok := networkCables[filepath.Base(row[0])]
		if !ok {
			want, _ = strconv.Atoi(row[6])
		}
		p, err := Load(filepath.Join(corpus, row[0]), LoadOptions{Columns: columns[filepath.Base(row[0])]})
		if (err != nil) != (want == 0) {
			t.Errorf("%s: want %d cables, got the error %v", row[0], want, err)
		} else if err == nil && len(p.Links) != want {
			t.Errorf("%s: %d cables, want %d", row[0], len(p.Links), want)
		}
	}
}
