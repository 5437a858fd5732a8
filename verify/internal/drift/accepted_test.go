package drift_test

import (
	"testing"
	"time"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestAWaiverCoversAFaultOnlyAsItWasAccepted(t *testing.T) {
	speed := func(l testhall.Lab, gbps float64) { l.Port("h1 eth0").SpeedMbps = int(gbps * 1000) }
	const never = -1
	for _, test := range []struct {
		name, kind string
		set        func(l testhall.Lab, value float64)
		values     []float64
		// acceptedIn is the week of the waiver's date.
		acceptedIn int
		want       string
	}{
		{"it stays worse", report.KindSpeed, speed, []float64{200, 100, 100, 100}, never, "worse"},
		{"it recovers", report.KindSpeed, speed, []float64{200, 100, 200}, never, "applied"},
		{"it comes back worse", report.KindSpeed, speed, []float64{200, 400, 100, 100}, never, "worse"},
		{"it is accepted again", report.KindSpeed, speed, []float64{200, 100, 100, 100}, 1, "applied"},
		{"it is accepted today", report.KindSpeed, speed, []float64{200, 200, 100}, 2, "applied"},
		{"it gets worse after that", report.KindSpeed, speed, []float64{200, 100, 50, 50}, 1, "worse"},
		{"it gets worse slowly", report.KindOptics, dim, []float64{-11, -11.4, -11.8, -12.2}, never, "worse"},
		{"light has stopped fading", report.KindFading, dim, []float64{0, -3.5, -3.5, -3.6}, never, "applied"},
		{"light faded further", report.KindFading, dim, []float64{0, -3.5, -5, -5}, never, "worse"},
	} {
		t.Run(test.name, func(t *testing.T) {
			weeks := weeksOf(len(test.values), func(week int, l testhall.Lab) { test.set(l, test.values[week]) })
			opts := verify.Options{JudgeFabric: true}
			for _, finding := range driftOf(t, testhall.LabPlan(), opts, weeks...).Findings {
				waiver := report.Waiver{ID: finding.ID}
				if test.acceptedIn != never {
					waiver.Accepted = testhall.LabStart.Add(time.Duration(test.acceptedIn)*oneWeek + time.Hour)
				}
				if finding.Kind == test.kind {
					opts.Waivers = append(opts.Waivers, waiver)
				}
			}
			if len(opts.Waivers) != 1 {
				t.Fatalf("the waivers are %v", opts.Waivers)
			}
			r := driftOf(t, testhall.LabPlan(), opts, weeks...)
			if r.Waivers[0].State != test.want || r.Drift.Fabric.Waivers[0].State != test.want {
				t.Errorf("the waiver is %s, and %s in the metrics", r.Waivers[0].State, r.Drift.Fabric.Waivers[0].State)
			}
			if test.want == "worse" && r.Verdict != report.Fail {
				t.Errorf("the verdict is %s", r.Verdict)
			}
		})
	}
}
