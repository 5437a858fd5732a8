package heat

import (
	"fmt"
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// hallOf has four hosts in each rack, which are numbered from the bottom up.
func hallOf(hosts int, tests ...report.Test) *report.Report {
	r := &report.Report{Plan: &plan.Plan{}, Traffic: &report.Traffic{Tests: tests}}
	for i := range hosts {
		host := plan.Device{Name: fmt.Sprint("gpu", i), Role: plan.Host, Rack: fmt.Sprint("R", i/4+1), U: i%4 + 1}
		r.Plan.Devices, r.Cables = append(r.Plan.Devices, host), append(r.Cables, report.Cable{})
		r.Cables[i].A.Device = host.Name
	}
	return r
}

func flow(a, z string, gbps float64, judgement report.Judgement) report.Test {
	return report.Test{
		A: report.Endpoint{Device: a}, Z: report.Endpoint{Device: z},
		Judgement: judgement, LeastGbps: 340, Result: &snapshot.Test{Gbps: &gbps},
	}
}

func drawn(m *Map) string {
	var cells []string
	for row, a := range m.Groups {
		for column, z := range m.Groups {
			if worst := m.Cells[row][column].Worst; worst != nil {
				cells = append(cells, a.Name+">"+z.Name+" "+LevelOf(worst).Sign()+m.Figure(worst))
			}
		}
	}
	return strings.Join(cells, ", ")
}

func TestCellsShowTheWorstInRackOrder(t *testing.T) {
	tests := []report.Test{
		flow("gpu0", "gpu36", 388, report.TestFast), flow("gpu0", "gpu36", 380, report.TestFast), flow("gpu0", "gpu36", 190, report.TestShared),
		flow("gpu1", "gpu36", 388, report.TestFast), flow("gpu1", "gpu36", 300, report.TestSlow),
		flow("gpu36", "gpu4", 399, report.TestFailed), flow("gpu4", "gpu0", 399, report.TestUnjudged),
		flow("stranger", "gpu0", 1, report.TestUnjudged),
	}
	for hosts, want := range map[int]string{
		40:  "gpu1>gpu36 !300, gpu0>gpu36 380, gpu4>gpu0 ?, gpu36>gpu4 ×",
		41:  "R1>R10 !300, R2>R1 ?, R10>R2 ×",
		200: "R1–R2>R1–R2 ?, R1–R2>R9–R10 !300, R9–R10>R1–R2 ×",
	} {
		if got := drawn(New(hallOf(hosts, tests...))); got != want {
			t.Errorf("%d hosts: got %q, want %q", hosts, got, want)
		}
	}
	if New(hallOf(4, tests[len(tests)-1])) != nil {
		t.Error("a map was drawn of no known pair")
	}
}
