package workbook

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/placement"
)

func TestWorkbookHasRanksWhenAsked(t *testing.T) {
	p, err := plan.Load("../../samples/plans/plan.csv", plan.LoadOptions{})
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
	rowsOf := func(rankTable *placement.RankTable, lang, sheet string) [][]string {
		var out bytes.Buffer
		if err := WriteWithRanks(&out, r, rankTable, render.Options{Lang: lang}); err != nil {
			t.Fatal(err)
		}
		rows, _ := openBook(t, out.Bytes()).GetRows(sheet) // a sheet that is not there has none
		return rows
	}
	if rows := rowsOf(nil, "en", "Ranks"); len(rows) > 0 {
		t.Errorf("ranks that nobody asked for: %v", rows)
	}
	rows := rowsOf(ranks, "zh", "Rank 表")
	if len(rows) != 9 || fmt.Sprint(rows[8]) != "[7 gpu04 1 rail1 rail1 leaf02 1 1 0 3 主机内 同一 Leaf]" {
		t.Errorf("got %v", rows)
	}
	wantWords(t, fmt.Sprint(rowsOf(ranks, "en", "Summary")), "Data-parallel groups: 2 stay under one leaf")
}
