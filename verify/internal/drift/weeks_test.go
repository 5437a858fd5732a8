package drift_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

// weeksOf reads the lab once a week, and lets a function change each week.
func weeksOf(count int, change func(week int, l testhall.Lab)) []testhall.Lab {
	weeks := make([]testhall.Lab, count)
	for i := range weeks {
		weeks[i] = testhall.ReadLab(time.Duration(i) * oneWeek)
		change(i, weeks[i])
	}
	return weeks
}

// verdictsOf gives the first letter of the verdict of each week from the second on.
func verdictsOf(t *testing.T, p *plan.Plan, opts verify.Options, weeks []testhall.Lab) string {
	t.Helper()
	letters := ""
	for last := 2; last <= len(weeks); last++ {
		r := driftOf(t, p, opts, weeks[:last]...)
		testhall.WantDocumented(t, r)
		letters += string(r.Verdict[0])
	}
	return letters
}

func dim(l testhall.Lab, dBm float64) {
	for i := range l.Port("h1 eth0").Optic.Lanes {
		l.Port("h1 eth0").Optic.Lanes[i].RxMW = testhall.Milliwatts(dBm)
	}
}

func takeOut(l testhall.Lab, device string) {
	for _, n := range slices.Clone(l.Device(device).Neighbors) {
		l.Unplug(device + " " + n.LocalPort)
	}
	l.LeaveOut(device)
}

func failedReading(l testhall.Lab, device string, via snapshot.SourceKind) {
	l.Readings = append(l.Readings, &snapshot.Reading{
		FiledAs: device, Source: snapshot.Source{Kind: via}, Time: l.Time(), Failure: &snapshot.Failure{Cause: snapshot.CauseLogin},
	})
}

func withoutHost(name string) *plan.Plan {
	p := testhall.LabPlan()
	p.Devices = slices.DeleteFunc(p.Devices, func(d plan.Device) bool { return d.Name == name })
	p.Links = slices.DeleteFunc(p.Links, func(link plan.Link) bool { return link.A.Device == name })
	return p
}

func TestVerdictsOverWeeks(t *testing.T) {
	lab := testhall.LabPlan()
	inRepair := func(device string) func(int, testhall.Lab) {
		return func(week int, l testhall.Lab) {
			if week == 1 || week == 2 {
				takeOut(l, device)
				failedReading(l, device, snapshot.FromSSH)
			}
		}
	}
	retired := func(week int, l testhall.Lab) {
		if week > 0 {
			takeOut(l, "h4")
		}
	}
	for _, test := range []struct {
		name   string
		plan   *plan.Plan
		waived string
		change func(week int, l testhall.Lab)
		want   string
	}{
		{"light fades, and then stays", lab, "", func(week int, l testhall.Lab) { dim(l, -0.8*float64(min(week, 4))) }, "ppffp"},
		{"light fades across a repair", nil, "", func(week int, l testhall.Lab) {
			dim(l, -0.8*float64(week))
			if week == 1 {
				l.Unplug("h1 eth0")
			}
		}, "fff"},
		{"light only wavers", lab, "", func(week int, l testhall.Lab) { dim(l, -0.9*float64(week%2)) }, "pppp"},
		{"BER triples each week", nil, "", func(week int, l testhall.Lab) {
			l.Port("h1 eth0").Counters.PreFECBER = new(1e-9 * math.Pow(3, float64(week)))
		}, "ppff"},
		{"a tiny BER swings", lab, "", func(week int, l testhall.Lab) {
			l.Port("h1 eth0").Counters.PreFECBER = new(1e-14 * math.Pow(1000, float64(week%2)))
		}, "ppp"},
		{"a second transport fails for two weeks", lab, "", func(week int, l testhall.Lab) {
			if week == 1 || week == 2 {
				failedReading(l, "h1", snapshot.FromGNMI)
				return
			}
			second := *l.Device("h1")
			second.Source.Kind = snapshot.FromGNMI
			l.Readings = append(l.Readings, &second)
		}, "iip"},
		{"a transport never answered", lab, "", func(_ int, l testhall.Lab) { failedReading(l, "h1", snapshot.FromGNMI) }, "pp"},
		{"a table goes", lab, "", func(week int, l testhall.Lab) {
			if week == 1 {
				l.Device("leaf0").Tables.Optics = snapshot.Table{}
			}
		}, "ip"},
		{"GPUDirect goes on every host", lab, "", func(week int, l testhall.Lab) {
			for _, host := range []string{"h1", "h2", "h3", "h4"} {
				l.Device(host).Host = &snapshot.Host{GPUDirect: []string{"nvidia_peermem", "none", "none"}[week]}
			}
		}, "fp"},
		{"a host in repair", lab, "h[2-3]", inRepair("h2"), "ppp"},
		{"a spine in repair", lab, "spine1", inRepair("spine1"), "ppp"},
		{"a host in repair, with no plan", nil, "h2", inRepair("h2"), "ppp"},
		{"another host's waiver", lab, "h3", inRepair("h2"), "fif"},
		{"a host leaves the plan", withoutHost("h4"), "", retired, "ppp"},
		{"a host leaves, with no plan", nil, "", retired, "fpp"},
		{"a planned host leaves", lab, "", retired, "fii"},
	} {
		t.Run(test.name, func(t *testing.T) {
			var opts verify.Options
			if test.waived != "" {
				opts.Waivers = []report.Waiver{{Device: test.waived, Reason: "in repair"}}
			}
			if got := verdictsOf(t, test.plan, opts, weeksOf(len(test.want)+1, test.change)); got != test.want {
				t.Errorf("the verdicts are %s, want %s", got, test.want)
			}
		})
	}
}

func TestAWaiverEndsWhenItsFaultWorsens(t *testing.T) {
	for _, test := range []struct {
		name                 string
		set                  func(l testhall.Lab, value float64)
		first, alike, graver float64
	}{
		{"light", dim, -11, -11.3, -12.5},
		{"BER", func(l testhall.Lab, ber float64) { l.Port("h1 eth0").Counters.PreFECBER = &ber }, 2e-5, 3e-5, 4e-4},
		{"speed", func(l testhall.Lab, mbps float64) { l.Port("h1 eth0").SpeedMbps = int(mbps) }, 200_000, 200_000, 100_000},
	} {
		for value, want := range map[float64]string{test.alike: "applied", test.graver: "worse"} {
			before, now := testhall.ReadLab(0), testhall.ReadLab(oneWeek)
			test.set(before, test.first)
			test.set(now, value)
			id := testhall.MustRun(t, testhall.LabPlan(), before.Snapshot, verify.Options{}).Findings[0].ID
			opts := verify.Options{Baseline: before.Snapshot, Waivers: []report.Waiver{{ID: id}}, JudgeFabric: true}
			changes := driftOf(t, testhall.LabPlan(), opts, before, now)
			for _, r := range []*report.Report{testhall.MustRun(t, testhall.LabPlan(), now.Snapshot, opts), changes, changes.Drift.Fabric} {
				if r.Waivers[0].State != want || (r.Verdict == report.Pass) != (want == "applied") {
					t.Errorf("%s at %g: the waiver is %s and the verdict %s, want %s", test.name, value, r.Waivers[0].State, r.Verdict, want)
				}
			}
		}
	}
}

func TestRenamedHostsAreOneFindingAndAnAmendedPlan(t *testing.T) {
	weeks := weeksOf(3, func(week int, l testhall.Lab) {
		testhall.WithMACs(l)
		if week > 0 {
			l.Rename("h1", "blue-007")
			l.Rename("h3", "green-019")
		}
	})
	r := driftOf(t, testhall.LabPlan(), verify.Options{}, weeks[:2]...)
	testhall.WantLabReport(t, r, "new warning renamed h1")
	testhall.WantLabReport(t, driftOf(t, testhall.LabPlan(), verify.Options{}, weeks...), "open warning renamed h1")
	testhall.WantLabReport(t, driftOf(t, nil, verify.Options{}, weeks[:2]...), "change warning renamed blue-007")
	amended := r.AmendedPlan()
	testhall.WantLabReport(t, testhall.MustRun(t, amended, weeks[1].Snapshot, verify.Options{}))
	testhall.WantLabReport(t, driftOf(t, amended, verify.Options{}, weeks...))
	testhall.WantLabReport(t, driftOf(t, amended, verify.Options{}, weeks[:2]...), "change warning renamed blue-007")
}

func TestNewSoftwareAndANewNICAreLines(t *testing.T) {
	weeks := weeksOf(2, func(week int, l testhall.Lab) {
		testhall.WithMACs(l)
		for _, host := range []string{"h1", "h2", "h3", "h4"} {
			l.Device(host).Host = &snapshot.Host{GPUDriver: []string{"550.1", "575.2"}[week]}
		}
	})
	weeks[1].Port("h2 eth1").MAC = "02:aa:00:00:00:01"
	weeks[1].Device("leaf1").Neighbors[1].PortID = "02:aa:00:00:00:01"
	r := driftOf(t, testhall.LabPlan(), verify.Options{}, weeks...)
	testhall.WantLabReport(t, r, "change info upgraded h1", "change info nic-replaced h2")
	if text := r.Findings[0].Message.String(); !strings.Contains(text, "575.2") || len(r.Findings[0].Devices) != 4 {
		t.Errorf("the upgrade reads %q, of %v", text, r.Findings[0].Devices)
	}
}

func TestForecastGivesTheDayOfTheLimit(t *testing.T) {
	// The lab warns at -8 dBm, which half a dB a week reaches in week 16.
	r := driftOf(t, nil, verify.Options{}, weeksOf(4, func(week int, l testhall.Lab) { dim(l, -0.5*float64(week)) })...)
	if got := r.Drift.Forecasts; len(got) != 1 || !got[0].Date.Equal(testhall.LabStart.Add(16*oneWeek)) {
		t.Errorf("the forecasts are %+v", got)
	}
	r = driftOf(t, nil, verify.Options{}, weeksOf(8, func(week int, l testhall.Lab) { dim(l, -float64(week%2)) })...)
	if len(r.Drift.Forecasts) > 0 {
		t.Errorf("light that wavers has the forecasts %+v", r.Drift.Forecasts)
	}
}
