package health_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
)

func TestAJobGivesEachRemedy(t *testing.T) {
	l := testhall.ReadLab(0)
	l.Port("h1 eth0").Optic.TemperatureC = new(90.0)
	l.Port("leaf0 swp1").Optic.TemperatureC = new(91.0)
	l.Port("h1 eth0").Counters.PreFECBER = new(2.5e-3)
	r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{})
	const cool = "clear the airflow, and replace the module if it stays hot"
	testhall.WantLines(t, "jobs", testhall.JobLines(r),
		"cool: h1 eth0: "+cool+"; also at leaf0 swp1, "+cool+"; also clean or replace the cable.")
	if why := r.Fixes[0].Why.String(); !strings.Contains(why, "2.5e-03; the limit is 1e-05") {
		t.Error(why)
	}
}

func TestEachCableOfAJobHasItsOwnMeasurement(t *testing.T) {
	for want, speeds := range map[string][2]int{
		"leaf0 swp1 runs at 200G; the plan says 400G. leaf0 swp2 runs at 100G; the plan says 400G.": {200_000, 100_000},
		"leaf0 swp1 runs at 200G; the plan says 400G. The same goes for 1 more cable.":              {200_000, 200_000},
	} {
		l := testhall.ReadLab(0)
		for i, speed := range speeds {
			l.Port(fmt.Sprint("leaf0 swp", i+1)).SpeedMbps = speed
		}
		r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{})
		testhall.WantLines(t, "why", []string{r.Fixes[0].Why.String()}, want)
	}
}

func TestADeviceThatRestartsIsOneJob(t *testing.T) {
	const week, hour, year = 7 * 24 * time.Hour, 3600, 3e7
	for name, test := range map[string]struct {
		uptime int64
		flaps  [4]uint64
		want   []string
	}{
		"all links alike":       {hour, [4]uint64{50, 50, 51, 52}, []string{"restarting spine0"}},
		"no uptime":             {0, [4]uint64{50, 50, 50, 50}, []string{"restarting spine0"}},
		"one link far worse":    {hour, [4]uint64{50, 50, 50, 900}, []string{"reseat leaf3", "restarting spine0"}},
		"one restart, one link": {hour, [4]uint64{1, 50, 1, 1}, []string{"reseat leaf1"}},
		"up all along": {year, [4]uint64{50, 50, 50, 50},
			[]string{"reseat leaf0", "reseat leaf1", "reseat leaf2", "reseat leaf3"}},
	} {
		t.Run(name, func(t *testing.T) {
			before, now := testhall.ReadLab(0), testhall.ReadLab(week)
			now.Device("spine0").System.UptimeSeconds = test.uptime
			for i, flaps := range test.flaps {
				counters := now.Port(fmt.Sprintf("leaf%d swp11", i)).Counters
				counters.Transitions = testhall.Count(1 + 2*flaps)
				if test.want[0] == "restarting spine0" {
					counters.CRCErrors = testhall.Count(10 * flaps) // a link counts a few each time it trains
				}
			}
			r := testhall.MustRun(t, testhall.LabPlan(), now.Snapshot, verify.Options{Baseline: before.Snapshot})
			var got []string
			for _, fix := range r.Fixes {
				got = append(got, fix.Pattern+" "+fix.Device)
			}
			testhall.WantLines(t, "jobs", got, test.want...)
			testhall.WantDocumented(t, r)
		})
	}
}
