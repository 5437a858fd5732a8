package render

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/placement"
)

func TestWorkbookHasRanksWhenAsked(t *testing.T) {
	p, err := plan.Load("../samples/plans/plan.csv", plan.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := verify.Run(p, &snapshot.Snapshot{}, verify.Options{})
	if err != nil {
		t.Fatal(err)
	}
	topology, err := placement.Build(r, placement.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ranks, err := topology.Ranks(placement.Parallelism{Tensor: 2, Pipeline: 1})
	if err != nil {
		t.Fatal(err)
	}
	rowsOf := func(opts Options, sheet string) [][]string {
		book, err := excelize.OpenReader(bytes.NewReader(workbookBytes(t, r, opts)))
		if err != nil {
			t.Fatal(err)
		}
		defer book.Close()
		rows, _ := book.GetRows(sheet) // a sheet that is not there has none
		return rows
	}
	if rows := rowsOf(Options{}, "Ranks"); len(rows) > 0 {
		t.Errorf("ranks that nobody asked for: %v", rows)
	}
	rows := rowsOf(Options{Lang: "zh", Ranks: ranks}, "Rank 表")
	if len(rows) != 9 || fmt.Sprint(rows[8]) != "[7 gpu04 1 rail1 rail1 leaf02 1 1 0 3 主机内 同一 Leaf]" {
		t.Errorf("got %v", rows)
	}
	wantWords(t, fmt.Sprint(rowsOf(Options{Ranks: ranks}, "Summary")), "Data-parallel groups: 2 stay under one leaf")
}
