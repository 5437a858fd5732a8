package workbook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

// cutSheet is a customer's workbook: a merged title, a styled header, a formula, a comment, a filter,
// a print area, a port that became a date, and a sheet of other things.
func cutSheet(t *testing.T) []byte {
	t.Helper()
	f := excelize.NewFile()
	defer f.Close()
	const sheet = "Compute"
	bold, err := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true, Color: "AA0000"}})
	_, second := f.NewSheet("Costs")
	err = errors.Join(err, second, f.SetSheetName("Sheet1", sheet))
	for i, row := range [][]any{
		{"Hall 2 cabling"}, {}, {"A device", "A port", "Z device", "Z port", "Spare metres"},
		{"gpu01", "rail0", "leaf01", "swp1", 2}, {"gpu01", "rail1", "leaf02", "swp1", 3},
		{"gpu02", "rail0", "leaf01", "swp2", 4}, {"gpu02", "rail1", "leaf02", "swp2", 5},
		{"gpu03", "rail0", "leaf01", "3-Apr", 6}, {"leaf01", "swp1", "gpu01", "rail0", 7},
	} {
		err = errors.Join(err, f.SetSheetRow(sheet, fmt.Sprint("A", i+1), &row))
	}
	out, last := new(bytes.Buffer), errors.Join(err,
		f.MergeCell(sheet, "A1", "E1"), f.SetCellStyle(sheet, "A3", "E3", bold), f.SetColWidth(sheet, "A", "A", 31),
		f.AddComment(sheet, excelize.Comment{Cell: "B4", Author: "Site", Text: "rear left"}), f.AutoFilter(sheet, "A3:E9", nil),
		f.SetDefinedName(&excelize.DefinedName{Name: "_xlnm.Print_Area", RefersTo: "Compute!$A$1:$E$9", Scope: sheet}),
		f.SetSheetProps(sheet, &excelize.SheetPropsOptions{FitToPage: new(true), TabColorRGB: new("FFAA0000")}),
		f.SetCellStr("Costs", "A1", "Total"), f.SetCellFormula("Costs", "B1", "SUM(Compute!E4:E9)"))
	if err := errors.Join(last, f.Write(out)); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

// annotateBook checks a workbook against a hall in which gpu02's cables are swapped, or are right.
func annotateBook(t *testing.T, original []byte, swapped bool, lang string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "plan.xlsx")
	if err := os.WriteFile(path, original, 0o600); err != nil {
		t.Fatal(err)
	}
	p, err := plan.Load(path, plan.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	h := newHandOver(p)
	if swapped {
		h.swap("gpu02", "rail0", "rail1")
	}
	var out bytes.Buffer
	if err := Annotate(&out, bytes.NewReader(original), h.report(t), render.Options{Lang: lang}); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func annotatedCutSheet(t *testing.T) (original, annotated []byte) {
	t.Helper()
	original = cutSheet(t)
	return original, annotateBook(t, original, true, "en")
}

func TestAnnotateAddsThreeColumns(t *testing.T) {
	_, annotated := annotatedCutSheet(t)
	b := openBook(t, annotated)
	rows := b.rows("Compute")
	wantCells(t, [][]string{rows[2][5:], rows[3][5:], rows[5][5:7], rows[7][6:7], rows[8][5:7]},
		[]string{"As built", "Check result", "Checked at"}, []string{"As planned", "OK", "2026-03-04 10:00:00 UTC"},
		[]string{"gpu02 rail0 → leaf02 swp2; leaf01 swp2 → gpu02 rail1", "Miswired"},
		[]string{"Row not read"}, []string{"As planned", "OK"})
	wantWords(t, fmt.Sprint(b.GetDefinedName()), "$A$1:$H$9", "$A$3:$H$9")
}

func TestAnnotateLeavesTheRestUntouched(t *testing.T) {
	original, annotated := annotatedCutSheet(t)
	describe := func(b readBook) (facts []any) {
		for _, sheet := range b.GetSheetList() {
			merges, _ := b.GetMergeCells(sheet)
			comments, _ := b.GetComments(sheet)
			width, _ := b.GetColWidth(sheet, "A")
			props, _ := b.GetSheetProps(sheet)
			facts = append(facts, sheet, merges, comments, width, props)
			for i := range 5 * 10 {
				at, _ := excelize.CoordinatesToCellName(1+i%5, 1+i/5)
				value, _ := b.GetCellValue(sheet, at)
				kind, _ := b.GetCellType(sheet, at)
				formula, _ := b.GetCellFormula(sheet, at)
				id, _ := b.GetCellStyle(sheet, at)
				style, _ := b.GetStyle(id)
				facts = append(facts, at, value, kind, formula, style)
			}
		}
		return facts
	}
	before := describe(openBook(t, original))
	wantWords(t, fmt.Sprint(before), "SUM(Compute!E4:E9)", "rear left", "31")
	if diff := cmp.Diff(before, describe(openBook(t, annotated))); diff != "" {
		t.Errorf("(-original +annotated):\n%s", diff)
	}
}

func TestAnnotateAgainReplacesItsColumns(t *testing.T) {
	_, first := annotatedCutSheet(t)
	rows := openBook(t, annotateBook(t, first, false, "zh")).rows("Compute")
	wantCells(t, [][]string{rows[2][5:], rows[5][5:7]}, []string{"实际连接", "核验结果", "核验时间"}, []string{"与规划一致", "正确"})
}

func TestAnnotateRefusesWhatIsNoWorkbook(t *testing.T) {
	err := Annotate(io.Discard, strings.NewReader("a_device,a_port"), faultyHandOver(t).report(t), render.Options{})
	if err == nil || !strings.Contains(err.Error(), ".xlsx") {
		t.Errorf("got %v", err)
	}
}

func TestAnnotateTakesAFontWithNoName(t *testing.T) {
	book, err := excelize.OpenReader(bytes.NewReader(cutSheet(t)))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	book.Styles.Fonts.Font[0].Name = nil
	original, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	annotated, err := excelize.OpenReader(bytes.NewReader(annotateBook(t, original.Bytes(), true, "en")))
	if err != nil {
		t.Fatal(err)
	}
	defer annotated.Close()
	if title, _ := annotated.GetCellValue("Compute", "G3"); title != "Check result" {
		t.Errorf("the second added column is %q", title)
	}
}
