package render

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/scene"
	"github.com/railcheck/railcheck/verify/report"
)

func reportRows(t *testing.T, r *report.Report, opts Options) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(scene.Written(t, CSV, r, opts))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestCSVHasARowPerCable(t *testing.T) {
	s := scene.Small(t, nil)
	rows, links := reportRows(t, judged(t, s), Options{}), s.Plan.Links
	if len(rows) != len(links)+1 {
		t.Fatalf("%d rows for %d cables", len(rows), len(links))
	}
	cell := func(cable int, column string) string { return rows[cable+1][slices.Index(rows[0], column)] }
	for _, c := range [][2]string{
		{cell(0, "status"), "miswired"}, {cell(0, "a_found_device"), links[1].Z.Device}, {cell(0, "z_found_port"), links[1].A.Port},
		{cell(0, "label"), links[0].Label}, {cell(0, "row"), "2"}, {cell(0, "seen_at"), "2026-03-04T10:00:00Z"},
		{cell(2, "status"), "down"}, {cell(3, "status"), "ok"}, {cell(3, "fix"), ""},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if cell(0, "fix") == "" || cell(0, "fix") != cell(1, "fix") {
		t.Errorf("the crossed cables have the jobs %q and %q", cell(0, "fix"), cell(1, "fix"))
	}
	if chinese := reportRows(t, judged(t, s), Options{Lang: "zh"}); !slices.Equal(chinese[0], rows[0]) {
		t.Errorf("the language changed the header: %q", chinese[0])
	}
}

func TestCSVOfAnAuditHasARowPerFinding(t *testing.T) {
	r := &report.Report{Findings: []report.Finding{
		{ID: "f1", Kind: "mtu", Severity: report.Error, Device: "leaf01", Port: "swp1",
			Message: message.New("report.rack", "rack", "B12")},
	}}
	if rows := reportRows(t, r, Options{}); len(rows) != 2 || strings.Join(rows[1], ",") != "f1,mtu,error,leaf01,swp1,false,Rack B12" {
		t.Errorf("%q", rows)
	}
}

func TestCSVKeepsNamesAsText(t *testing.T) {
	rows := reportRows(t, judged(t, scene.Small(t, scene.HostileName)), Options{})
	for _, cell := range slices.Concat(rows...) {
		if strings.HasPrefix(cell, "=") || strings.ContainsAny(cell, "\x1b\n\u202e") {
			t.Errorf("%q", cell)
		}
	}
	if !strings.HasPrefix(rows[1][0], "'"+scene.ShownHostile) {
		t.Errorf("the name is lost: %q", rows[1][0])
	}
}
