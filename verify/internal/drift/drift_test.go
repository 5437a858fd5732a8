package drift_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

const oneWeek = 7 * 24 * time.Hour

func driftOf(t *testing.T, p *plan.Plan, opts verify.Options, weeks ...testhall.Lab) *report.Report {
	t.Helper()
	var snapshots []*snapshot.Snapshot
	for _, week := range weeks {
		snapshots = append(snapshots, week.Snapshot)
	}
	r, err := verify.Drift(p, slices.Values(snapshots), opts)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func swapRails(l testhall.Lab) {
	l.Plug("h1 eth0", "leaf1 swp1")
	l.Plug("h1 eth1", "leaf0 swp1")
}

func TestAnAuditMissesTheLinksOfItsBaseline(t *testing.T) {
	before, now := testhall.ReadLab(0), testhall.ReadLab(oneWeek)
	now.Unplug("h1 eth0")
	testhall.WantLabReport(t, testhall.MustRun(t, nil, now.Snapshot,
		verify.Options{Baseline: before.Snapshot}), "error link-down h1 eth0")
}

func TestDriftWithoutAPlan(t *testing.T) {
	for _, test := range []struct {
		name    string
		plant   func(before, now testhall.Lab)
		verdict report.Verdict
		want    []string
	}{
		{"nothing", func(testhall.Lab, testhall.Lab) {}, report.Pass, nil},
		{"old errors", func(before, now testhall.Lab) {
			before.Port("h1 eth0").Counters.CRCErrors = testhall.Count(9)
			now.Port("h1 eth0").Counters.CRCErrors = testhall.Count(9)
		}, report.Pass, nil},
		{"a swap is one change", func(_, now testhall.Lab) {
			swapRails(now)
		}, report.Fail, []string{"change error moved h1 eth0"}},
		{"two hosts that change places are one", func(_, now testhall.Lab) {
			for rail := range 4 {
				now.Plug(fmt.Sprint("h1 eth", rail), fmt.Sprintf("leaf%d swp2", rail))
				now.Plug(fmt.Sprint("h2 eth", rail), fmt.Sprintf("leaf%d swp1", rail))
			}
		}, report.Fail, []string{"change error moved h1 eth0"}},
		{"a move and an MTU are two", func(_, now testhall.Lab) {
			now.Plug("h1 eth0", "leaf0 swp9")
			now.Port("h1 eth0").Counters.Transitions = testhall.Count(3)
			now.Port("leaf2 swp3").MTU = 1500
		}, report.Fail, []string{"change error moved h1 eth0", "change warning mtu-changed leaf2 swp3"}},
		{"down", func(_, now testhall.Lab) { now.Unplug("h1 eth0") }, report.Fail, []string{"change error link-down h1 eth0"}},
		{"added", func(before, _ testhall.Lab) {
			before.Unplug("h1 eth0")
		}, report.Fail, []string{"change warning added h1 eth0"}},
		{"a dead host is one line", func(_, now testhall.Lab) {
			for _, port := range []string{"h1 eth0", "h1 eth1", "h1 eth2", "h1 eth3"} {
				now.Unplug(port)
			}
			now.LeaveOut("h1")
		}, report.Fail, []string{"change error lost h1"}},
		{"an unread device keeps its cables", func(_, now testhall.Lab) {
			now.LeaveOut("leaf0")
			now.LeaveOut("h1")
		}, report.Incomplete, nil},
		{"a silent one too", func(_, now testhall.Lab) {
			*now.Device("h1") = snapshot.Reading{
				Name: "h1", Time: testhall.LabStart.Add(oneWeek),
				Source: snapshot.Source{Kind: snapshot.FromSSH}, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
			}
		}, report.Incomplete, nil},
		{"a cut-off table loses nothing", func(_, now testhall.Lab) {
			now.LeaveOut("h1")
			now.Device("leaf0").Neighbors = nil
			now.Device("leaf0").Tables.Neighbors.State = snapshot.Partial
		}, report.Incomplete, nil},
		{"a peer known only by its MAC has not moved", func(before, now testhall.Lab) {
			for _, l := range []testhall.Lab{before, now} {
				l.Port("h1 eth0").MAC = "02:00:00:00:00:01"
				heard := &l.Device("leaf0").Neighbors[0]
				heard.PortID, heard.PortKind = "02:00:00:00:00:01", snapshot.MAC
			}
			now.LeaveOut("h1")
		}, report.Incomplete, nil},
		{"slowed", func(_, now testhall.Lab) {
			now.Port("h1 eth0").SpeedMbps = 200_000
			now.Port("leaf0 swp1").SpeedMbps = 200_000
		},
			report.Fail, []string{"change error slowed h1 eth0"}},
		{"FEC", func(_, now testhall.Lab) {
			now.Port("h1 eth0").FEC = plan.FECOff
		}, report.Fail, []string{"change warning fec-changed h1 eth0"}},
		{"an optic swapped", func(_, now testhall.Lab) {
			now.Port("h1 eth0").Optic.Serial = "NEW"
		}, report.Fail, []string{"change warning optic-swapped h1 eth0"}},
		{"an optic fading", func(_, now testhall.Lab) {
			now.Port("h1 eth0").Optic.Lanes[1].RxMW = testhall.Milliwatts(-2.5)
		}, report.Fail, []string{"change warning fading h1 eth0"}},
		{"errors growing", func(_, now testhall.Lab) { now.Port("h1 eth0").Counters.CRCErrors = testhall.Count(5) },
			report.Fail, []string{"change error errors h1 eth0", "crew: h1 eth0: clean or replace the cable."}},
		{"replaced", func(_, now testhall.Lab) {
			now.Device("leaf0").System.Serial = "OTHER"
		}, report.Fail, []string{"change warning replaced leaf0"}},
		{"a host renamed", func(before, now testhall.Lab) {
			testhall.WithMACs(before, now)
			now.Rename("h1", "node7")
		}, report.Fail, []string{"change warning renamed node7"}},
		{"a host renamed that only its leaves hear", func(before, now testhall.Lab) {
			testhall.WithMACs(before, now)
			before.LeaveOut("h1")
			now.LeaveOut("h1")
			now.Rename("h1", "node7")
		}, report.Fail, []string{"change warning renamed node7"}},
		{"a host replaced that only its leaves hear", func(before, now testhall.Lab) {
			testhall.WithMACs(before, now)
			before.LeaveOut("h1")
			now.LeaveOut("h1")
			now.EachEntryOf("h1", func(n *snapshot.Neighbor) { n.ChassisID, n.PortID = "04"+n.ChassisID[2:], "04"+n.PortID[2:] })
		}, report.Fail, []string{"change warning replaced h1"}},
		{"an interface renamed has not moved", func(before, now testhall.Lab) {
			testhall.WithMACs(before, now)
			now.Port("h1 eth0").Name = "ens1"
			now.Device("h1").Neighbors[0].LocalPort = "ens1"
		}, report.Pass, nil},
		{"counters that could not be read", func(_, now testhall.Lab) {
			now.Device("h1").Tables.Counters = snapshot.Table{
				State: snapshot.Failed, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
			}
		}, report.Incomplete, nil},
		{"errors since a restart", func(_, now testhall.Lab) {
			now.Device("h1").System.UptimeSeconds = 500_000
			now.Port("h1 eth0").Counters.CRCErrors = testhall.Count(5e6)
		}, report.Fail, []string{"change warning errors h1 eth0", "change info rebooted h1"}},
		{"the few errors of a restart", func(_, now testhall.Lab) {
			now.Device("leaf0").System.UptimeSeconds = 900
			now.Port("leaf0 swp1").Counters.CRCErrors = testhall.Count(3)
			now.Port("h1 eth0").Counters.CRCErrors = testhall.Count(2)
		}, report.Pass, []string{"change info rebooted leaf0"}},
		{"an upgrade only informs", func(_, now testhall.Lab) {
			now.Device("leaf0").System.OSVersion = "2.0"
			now.Device("leaf0").System.UptimeSeconds = 900
		},
			report.Pass, []string{"change info rebooted leaf0", "change info upgraded leaf0"}},
		{"a fault follows its module", func(before, now testhall.Lab) {
			before.Port("leaf0 swp1").Counters.CRCErrors = testhall.Count(800)
			now.Port("leaf0 swp1").Counters.CRCErrors = testhall.Count(800)
			now.Port("leaf0 swp1").Optic, now.Port("leaf0 swp2").Optic = now.Port("leaf0 swp2").Optic, now.Port("leaf0 swp1").Optic
			now.Port("leaf0 swp2").Counters.CRCErrors = testhall.Count(700)
		}, report.Fail, []string{
			"change error faulty-part leaf0 swp2", "change warning optic-swapped leaf0 swp1",
			"change warning errors leaf0 swp2", "change warning optic-swapped leaf0 swp2",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := testhall.ReadLab(0), testhall.ReadLab(oneWeek)
			test.plant(before, now)
			r := driftOf(t, nil, verify.Options{}, before, now)
			testhall.WantLabReport(t, r, test.want...)
			if r.Verdict != test.verdict {
				t.Errorf("the verdict is %s, want %s", r.Verdict, test.verdict)
			}
		})
	}
}

func TestDriftFollowsFaultsAgainstAPlan(t *testing.T) {
	weeks := []testhall.Lab{
		testhall.ReadLab(0), testhall.ReadLab(oneWeek), testhall.ReadLab(2 * oneWeek), testhall.ReadLab(3 * oneWeek),
	}
	for _, week := range weeks[1:] {
		week.Port("h2 eth0").FEC = plan.FECOff
	}
	weeks[2].LeaveOut("h2")
	weeks[2].Port("h3 eth0").MTU = 1500
	weeks[3].Port("h4 eth0").MTU = 1500
	r := driftOf(t, testhall.LabPlan(), verify.Options{}, weeks...)
	testhall.WantLabReport(t, r, "open error fec h2 eth0", "new error mtu h4 eth0",
		"change warning mtu-changed h3 eth0", "change warning mtu-changed h4 eth0", "fixed info mtu h3 eth0",
		"network: h2 eth0: set FEC to RS.", "network: h4 eth0: set the MTU to 9000.")
	if since := r.Findings[0].Since; !since.Equal(testhall.LabStart.Add(oneWeek)) {
		t.Errorf("the FEC fault is open since %v, want the second week", since)
	}
}

func TestAnOpenFaultIsNoChange(t *testing.T) {
	before, now := testhall.ReadLab(0), testhall.ReadLab(oneWeek)
	swapRails(before)
	swapRails(now)
	if r := driftOf(t, testhall.LabPlan(), verify.Options{}, before, now); r.Verdict != report.Pass || len(r.Findings) == 0 {
		t.Errorf("the verdict is %s with %d findings, want a pass that lists the open faults", r.Verdict, len(r.Findings))
	}
}

func TestDriftComparesADeviceWithItsLastAnswer(t *testing.T) {
	weeks := []testhall.Lab{testhall.ReadLab(0), testhall.ReadLab(oneWeek), testhall.ReadLab(2 * oneWeek)}
	weeks[1].LeaveOut("h1")
	weeks[2].Port("h1 eth0").Optic.Serial = "NEW"
	testhall.WantLabReport(t, driftOf(t, nil, verify.Options{}, weeks...), "change warning optic-swapped h1 eth0")

	weeks[2].LeaveOut("h1")
	if r := driftOf(t, nil, verify.Options{}, weeks...); r.Verdict != report.Incomplete {
		t.Errorf("a device that stays unread gives %s", r.Verdict)
	}
}

func TestWaiversAndSelectorsApplyToChanges(t *testing.T) {
	before, now := testhall.ReadLab(0), testhall.ReadLab(oneWeek)
	swapRails(now)
	id := driftOf(t, nil, verify.Options{}, before, now).Findings[0].ID
	if id != "moved@h1:eth0=leaf1:swp1" {
		t.Errorf("the id is %q", id)
	}
	for _, opts := range []verify.Options{{Waivers: []report.Waiver{{ID: id, Reason: "agreed"}}}, {Only: []string{"device=h2"}}} {
		if r := driftOf(t, nil, opts, before, now); r.Verdict != report.Pass {
			t.Errorf("with %+v the verdict is %s", opts, r.Verdict)
		}
	}
}

func TestDriftNeedsTwoSnapshots(t *testing.T) {
	if _, err := verify.Drift(nil, slices.Values([]*snapshot.Snapshot{testhall.ReadLab(0).Snapshot}), verify.Options{}); err == nil {
		t.Error("one snapshot was enough")
	}
}

func TestAFaultIsNotFixedByBecomingTheBaseline(t *testing.T) {
	weeks := []testhall.Lab{testhall.ReadLab(0), testhall.ReadLab(oneWeek), testhall.ReadLab(2 * oneWeek)}
	for _, week := range weeks {
		week.Port("leaf0 swp12").Detail.LAG = "bond1"
	}
	weeks[0].Port("leaf0 swp11").Detail.LAG = "bond1"
	testhall.WantLabReport(t, driftOf(t, testhall.LabPlan(), verify.Options{}, weeks...))
}
