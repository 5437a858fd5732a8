package render

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

func wantSamples(t *testing.T, r *report.Report, series int, samples ...string) {
	t.Helper()
	var out strings.Builder
	if err := Prometheus(&out, r, Options{}); err != nil {
		t.Fatal(err)
	}
	for _, sample := range samples {
		if !strings.Contains(out.String(), "\nrailcheck_"+sample+"\n") {
			t.Errorf("no %s", sample)
		}
	}
	if got := strings.Count(out.String(), "\nrailcheck_finding{"); got != series {
		t.Errorf("%d series of railcheck_finding, want %d", got, series)
	}
}

func TestMetricsOfOpenAndWaivedFaults(t *testing.T) {
	down := func(host, label string) report.Cable {
		return report.Cable{
			A: report.CableEnd{Endpoint: report.Endpoint{Device: host}}, Z: report.CableEnd{Endpoint: report.Endpoint{Device: "tor"}},
			Status: report.Down, Link: &plan.Link{Label: label},
		}
	}
	open := report.Finding{Kind: report.KindDown, Severity: report.Error, Device: "tor", Port: "e2", Cables: []int{1}}
	wantSamples(t, &report.Report{
		Summary: report.Summary{Down: 2},
		Cables:  []report.Cable{down("n1", "L1"), down("n2", "L2")},
		Devices: []report.Device{
			{Name: "tor", Rack: "R7", Readings: []*snapshot.Reading{{}, {Time: time.Unix(900, 0)}, {Time: time.Unix(5000, 0)}}},
			{Name: "n1", Readings: []*snapshot.Reading{{Time: time.Unix(4000, 0)}}},
		},
		Findings: []report.Finding{
			open, open,
			{Kind: report.KindDown, Severity: report.Error, Device: "tor", Port: "e1", Cables: []int{0}, Waived: true},
			{Kind: report.KindRebooted, Severity: report.Info, Device: "tor"},
		},
	}, 1,
		`finding{kind="down",severity="error",device="tor",port="e2",rack="R7",peer="n2",label="L2"} 1`,
		`cables{status="down"} 1`, `cables{status="waived"} 1`, `evidence_timestamp_seconds 900`,
		`findings{kind="mtu",severity="error"} 0`, `findings{kind="rebooted",severity="info"} 1`, `findings_omitted 0`)
}

func TestFindingSeriesAreCapped(t *testing.T) {
	r := &report.Report{}
	for i := range 1003 {
		r.Findings = append(r.Findings, report.Finding{Kind: report.KindDown, Severity: report.Error, Device: fmt.Sprint("n", i)})
	}
	wantSamples(t, r, 1000, `findings_omitted 3`, `findings{kind="down",severity="error"} 1003`)
}
