package fabric_test

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func wantCutOff(t *testing.T, r *report.Report) {
	t.Helper()
	testhall.WantLines(t, "cables", testhall.NotOK(r), "gpu12:eth0 unverified cut-off")
	testhall.WantLines(t, "jobs", testhall.JobLines(r))
	testhall.WantDocumented(t, r)
}

func TestAPlanWhoseLastCellMayBeCut(t *testing.T) {
	for column, text := range map[string]string{"z_port": "swp1", "z_device": "leaf1"} {
		h := testhall.New("gpu1:eth0 leaf1:swp12", "gpu2:eth0 leaf12:swp1", "gpu12:eth0 leaf12:swp12")
		seen := h.Snapshot()
		last := &h.Plan.Links[2]
		last.Source.Row = 4
		*map[string]*string{"z_port": &last.Z.Port, "z_device": &last.Z.Device}[column] = text
		h.Plan.LastCells = []plan.LastCell{{Source: last.Source, Column: column, Text: text}}
		wantCutOff(t, testhall.MustRun(t, h.Plan, seen, verify.Options{}))
		if len(h.Plan.Problems) > 0 || len(h.Plan.LastCells) != 1 {
			t.Error("the run changed its plan")
		}
	}
}

func TestAWholeLastCellIsJudged(t *testing.T) {
	h := testhall.New("gpu1:eth0 leaf1:swp12", "gpu2:eth0 leaf1:swp1")
	h.Plan.Links[1].Source.Row = 3
	h.Plan.LastCells = []plan.LastCell{{Source: plan.Source{Row: 3}, Column: "z_port", Text: "swp1"}}
	h.Swap("leaf1:swp1", "leaf1:swp12") // another row names swp12, so this one cannot have
	if r := h.Run(t, verify.Options{}); r.Summary.Miswired != 2 {
		t.Errorf("got %+v", r.Summary)
	}
}

func TestATableWhoseLastCellMayBeCut(t *testing.T) {
	for _, cut := range []snapshot.Neighbor{
		{LocalPort: "swp12", SystemName: "gpu1", PortID: "eth0", LastCell: snapshot.FarDevice},
		{LocalPort: "swp12", SystemName: "gpu12", PortID: "et", LastCell: snapshot.FarPort},
		{LocalPort: "swp1", SystemName: "gpu12", PortID: "eth0", LastCell: snapshot.OwnPort},
	} {
		h := testhall.New("gpu1:eth0 leaf1:swp1", "gpu12:eth0 leaf1:swp12")
		h.Unread("gpu1", "gpu12")
		*h.Heard("leaf1:swp12") = cut
		wantCutOff(t, h.Run(t, verify.Options{}))
	}
}

func TestAPlanWithARefusedRowHasNoCableTakenOut(t *testing.T) {
	h := testhall.TwoHosts()
	h.Plug("gpu1:eth1", "leaf1:swp9")
	for _, refused := range []bool{false, true} {
		if refused {
			h.Plan.Problems = []plan.Problem{{Kind: plan.Refused}}
		}
		r := h.Run(t, verify.Options{})
		if len(r.Findings) != 1 || strings.Contains(r.Findings[0].Message.String(), "Take it out") == refused {
			t.Errorf("refused %v: %v", refused, testhall.FindingLines(r))
		}
	}
}
