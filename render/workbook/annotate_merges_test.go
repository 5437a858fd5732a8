package workbook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
)

// mergedSheet has eight rows for each host, whose name is in one merged cell, under a title that reaches to column F.
func mergedSheet(t testing.TB, hosts int) []byte {
	t.Helper()
	f := excelize.NewFile()
	defer f.Close()
	rows, err := f.NewStreamWriter("Sheet1")
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(rows.SetRow("A1", []any{"Hall 2"}), rows.SetRow("A2", []any{"A device", "A port", "Z device", "Z port"}))
	for i := range 8 * hosts {
		host, rail, at := i/8, i%8, fmt.Sprint("A", i+3)
		cells := []any{nil, fmt.Sprint("rail", rail), fmt.Sprint("leaf", host/32*8+rail), fmt.Sprint("swp", host%32+1)}
		if rail == 0 {
			cells[0] = fmt.Sprint("gpu", host)
			err = errors.Join(err, rows.MergeCell(at, fmt.Sprint("A", i+10)))
		}
		err = errors.Join(err, rows.SetRow(at, cells))
	}
	var out bytes.Buffer
	if err := errors.Join(err, rows.MergeCell("A1", "F1"), rows.Flush(), f.Write(&out)); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestAnnotateKeepsEveryMergedRange(t *testing.T) {
	book, err := excelize.OpenReader(bytes.NewReader(annotateBook(t, mergedSheet(t, 3), false, "en")))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	merges, err := book.GetMergeCells("Sheet1")
	if got, want := fmt.Sprint(merges), "[[A3:A10 gpu0] [A11:A18 gpu1] [A19:A26 gpu2] [A1:F1 Hall 2]]"; err != nil || got != want {
		t.Errorf("the merged ranges are %s, want %s (%v)", got, want, err)
	}
	if title, err := book.GetCellValue("Sheet1", "H2"); title != "Check result" {
		t.Errorf("the second column after the merged title is headed %q (%v)", title, err)
	}
}

// BenchmarkAnnotate takes a sheet with a merged cell for each host. Ten times the cables should take at most 12 times as long.
func BenchmarkAnnotate(b *testing.B) {
	var small time.Duration
	for _, cables := range []int{3072, 30_720, 307_200} {
		b.Run(fmt.Sprint(cables, "-cables"), func(b *testing.B) {
			original, path := mergedSheet(b, cables/8), filepath.Join(b.TempDir(), "plan.xlsx")
			if err := os.WriteFile(path, original, 0o600); err != nil {
				b.Fatal(err)
			}
			p, err := plan.Load(path, plan.LoadOptions{})
			if err != nil {
				b.Fatal(err)
			}
			r := newHandOver(p).report(b)
			for b.Loop() {
				if err := Annotate(io.Discard, bytes.NewReader(original), r, render.Options{}); err != nil {
					b.Fatal(err)
				}
			}
			took := b.Elapsed() / time.Duration(b.N)
			b.ReportMetric(float64(took)/float64(cmp.Or(small, took)), "x-tenth")
			small = took
		})
	}
}
