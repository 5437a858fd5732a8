package health_test

import (
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestCountersThatAreNoPhysicalErrors(t *testing.T) {
	type counters = *snapshot.Counters
	count := testhall.Count
	stopped := snapshot.Counter{Value: 65535, Bits: 16, Saturated: true}
	for _, test := range []struct {
		name          string
		plant         func(was, now counters)
		kind          string
		failsByItself bool
		// lacks is the check that the acceptance profile finds incomplete.
		lacks string
	}{
		{name: "discards on sending", kind: "discards", plant: func(was, now counters) {
			was.TxDiscards, now.TxDiscards = count(7), count(900)
		}},
		{name: "discards on receiving", kind: "discards", plant: func(was, now counters) {
			was.RxDiscards, now.RxDiscards = count(0), count(40_000)
		}},
		{name: "discards after a clearing", kind: "discards", plant: func(was, now counters) {
			was.TxDiscards, now.TxDiscards = count(90_000), count(5000)
		}},
		{name: "receive errors that are no CRC errors", kind: "discards", plant: func(was, now counters) {
			was.RxErrors, now.RxErrors = count(0), count(5000)
		}},
		{name: "transmit errors", kind: "discards", plant: func(was, now counters) {
			was.TxErrors, now.TxErrors = count(0), count(5000)
		}},
		{name: "frames of spanning tree", plant: func(was, now counters) { was.RxDiscards, now.RxDiscards = count(0), count(300) }},
		{name: "old discards", plant: func(was, now counters) { was.TxDiscards, now.TxDiscards = count(1e6), count(1e6) }},
		{name: "stopped", kind: "saturated", lacks: "traffic", plant: func(was, now counters) {
			was.SymbolErrors, now.SymbolErrors = stopped, stopped
		}},
		{name: "errors across a clearing", kind: "errors", lacks: "traffic", plant: func(was, now counters) {
			was.CRCErrors, now.CRCErrors = count(9000), count(4000)
		}},
		{name: "an extended counter passes 16 bits", kind: "errors", failsByItself: true, plant: func(was, now counters) {
			was.SymbolErrors, now.SymbolErrors = snapshot.Counter{Value: 3, Bits: 16}, count(70_000)
		}},
		{name: "corrected codewords show the BER", kind: "ber", failsByItself: true, plant: func(was, now counters) {
			was.FECCorrected, now.FECCorrected = count(0), count(600*400e9*2e-5)
		}},
		{name: "few corrected codewords", plant: func(was, now counters) {
			was.FECCorrected, now.FECCorrected = count(0), count(1e6)
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := testhall.ReadLab(0), testhall.ReadLab(10*time.Minute)
			test.plant(before.Port("h1 eth0").Counters, now.Port("h1 eth0").Counters)
			opts := verify.Options{Baseline: before.Snapshot, Now: testhall.LabStart.Add(time.Hour)}
			r := testhall.MustRun(t, testhall.LabPlan(), now.Snapshot, opts)
			kind := ""
			for _, finding := range r.Findings {
				kind += finding.Kind
			}
			if kind != test.kind || (r.Verdict == report.Fail) != test.failsByItself {
				t.Errorf("%s with %q, want %q", r.Verdict, kind, test.kind)
			}
			if covered := isCovered(r, "errors"); covered == (test.kind == "saturated") {
				t.Errorf("errors are covered: %t", covered)
			}
			opts.Profile.Acceptance = true
			r = testhall.MustRun(t, testhall.LabPlan(), now.Snapshot, opts)
			fails := test.kind != "" && test.lacks == ""
			if (r.Verdict == report.Fail) != fails || isCovered(r, "traffic") != (test.lacks == "") {
				t.Errorf("for acceptance: %s, coverage %v", r.Verdict, r.Coverage)
			}
		})
	}
}

func TestOneSourcesZeroHidesNoOthersErrors(t *testing.T) {
	read := func(after time.Duration, errors uint64) *snapshot.Snapshot {
		l := testhall.ReadLab(after)
		driver := *l.Device("h1")
		driver.Source.Format, driver.Time = "ethtool", driver.Time.Add(-time.Second)
		driver.Tables, driver.Neighbors = snapshot.Tables{}, nil
		driver.Ports = []snapshot.Port{{Name: "eth0", Counters: &snapshot.Counters{CRCErrors: testhall.Count(errors)}}}
		l.Readings = append(l.Readings, &driver)
		return l.Snapshot
	}
	testhall.WantLabReport(t, testhall.MustRun(t, testhall.LabPlan(), read(0, 70), verify.Options{}), "warning errors h1 eth0")
	testhall.WantLabReport(t, testhall.MustRun(t, testhall.LabPlan(), read(time.Hour, 900), verify.Options{Baseline: read(0, 70)}),
		"error errors h1 eth0", "crew: h1 eth0: clean or replace the cable.")
}

func TestTheFirmwaresDiagnosis(t *testing.T) {
	l := testhall.ReadLab(0)
	l.Port("h1 eth0").Detail.Diagnosis, l.Port("h2 eth0").Detail.Diagnosis = new("Bad signal integrity"), new("")
	testhall.WantLabReport(t, testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{}), "warning signal h1 eth0")
}
