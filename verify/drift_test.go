package verify_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

const oneWeek = 7 * 24 * time.Hour

func driftOf(t *testing.T, p *plan.Plan, opts verify.Options, weeks ...lab) *report.Report {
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

func swapRails(l lab) {
	l.plug("h1 eth0", "leaf1 swp1")
	l.plug("h1 eth1", "leaf0 swp1")
}

// withMACs makes the devices known by their MACs, as stock lldpd does.
func withMACs(labs ...lab) {
	for _, l := range labs {
		for i, r := range l.Readings {
			chassis := fmt.Sprintf("02:00:00:00:%02x:ff", i)
			r.IDs = []snapshot.ID{{Kind: snapshot.MAC, Value: chassis}}
			for j := range r.Ports {
				r.Ports[j].MAC = fmt.Sprintf("02:00:00:00:%02x:%02x", i, j)
			}
			l.eachEntryOf(r.Name, func(n *snapshot.Neighbor) {
				n.ChassisID, n.ChassisKind = chassis, snapshot.MAC
				n.PortID, n.PortKind, n.PortDescription = l.port(r.Name+" "+n.PortID).MAC, snapshot.MAC, n.PortID
			})
		}
	}
}

func (l lab) eachEntryOf(name string, change func(*snapshot.Neighbor)) {
	for _, r := range l.Readings {
		for i := range r.Neighbors {
			if r.Neighbors[i].SystemName == name {
				change(&r.Neighbors[i])
			}
		}
	}
}

func (l lab) rename(old, name string) {
	l.eachEntryOf(old, func(n *snapshot.Neighbor) { n.SystemName = name })
	for _, r := range l.Readings {
		if r.Name == old {
			r.Name = name
		}
	}
}

func TestAnAuditMissesTheLinksOfItsBaseline(t *testing.T) {
	before, now := readLab(0), readLab(oneWeek)
	now.unplug("h1 eth0")
	wantLabReport(t, judgeLab(t, nil, now.Snapshot, verify.Options{Baseline: before.Snapshot}), "error link-down h1 eth0")
}

func TestDriftWithoutAPlan(t *testing.T) {
	for _, test := range []struct {
		name    string
		plant   func(before, now lab)
		verdict report.Verdict
		want    []string
	}{
		{"nothing", func(lab, lab) {}, report.Pass, nil},
		{"old errors", func(before, now lab) {
			before.port("h1 eth0").Counters.CRCErrors, now.port("h1 eth0").Counters.CRCErrors = count(9), count(9)
		}, report.Pass, nil},
		{"a swap is one change", func(_, now lab) { swapRails(now) }, report.Fail, []string{"change error moved h1 eth0"}},
		{"two hosts that change places are one", func(_, now lab) {
			for rail := range 4 {
				now.plug(fmt.Sprint("h1 eth", rail), fmt.Sprintf("leaf%d swp2", rail))
				now.plug(fmt.Sprint("h2 eth", rail), fmt.Sprintf("leaf%d swp1", rail))
			}
		}, report.Fail, []string{"change error moved h1 eth0"}},
		{"a move and an MTU are two", func(_, now lab) {
			now.plug("h1 eth0", "leaf0 swp9")
			now.port("h1 eth0").Counters.Transitions = count(3)
			now.port("leaf2 swp3").MTU = 1500
		}, report.Fail, []string{"change error moved h1 eth0", "change warning mtu-changed leaf2 swp3"}},
		{"down", func(_, now lab) { now.unplug("h1 eth0") }, report.Fail, []string{"change error link-down h1 eth0"}},
		{"added", func(before, _ lab) { before.unplug("h1 eth0") }, report.Fail, []string{"change warning added h1 eth0"}},
		{"a dead host is one line", func(_, now lab) {
			for _, port := range []string{"h1 eth0", "h1 eth1", "h1 eth2", "h1 eth3"} {
				now.unplug(port)
			}
			now.leaveOut("h1")
		}, report.Fail, []string{"change error lost h1"}},
		{"an unread device keeps its cables", func(_, now lab) { now.leaveOut("leaf0"); now.leaveOut("h1") }, report.Incomplete, nil},
		{"a silent one too", func(_, now lab) {
			*now.device("h1") = snapshot.Reading{
				Name: "h1", Time: labStart.Add(oneWeek), Source: snapshot.Source{Kind: snapshot.FromSSH}, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
			}
		}, report.Incomplete, nil},
		{"a cut-off table loses nothing", func(_, now lab) {
			now.leaveOut("h1")
			now.device("leaf0").Neighbors, now.device("leaf0").Tables.Neighbors.State = nil, snapshot.Partial
		}, report.Incomplete, nil},
		{"a peer known only by its MAC has not moved", func(before, now lab) {
			for _, l := range []lab{before, now} {
				l.port("h1 eth0").MAC = "02:00:00:00:00:01"
				heard := &l.device("leaf0").Neighbors[0]
				heard.PortID, heard.PortKind = "02:00:00:00:00:01", snapshot.MAC
			}
			now.leaveOut("h1")
		}, report.Incomplete, nil},
		{"slowed", func(_, now lab) { now.port("h1 eth0").SpeedMbps, now.port("leaf0 swp1").SpeedMbps = 200_000, 200_000 },
			report.Fail, []string{"change error slowed h1 eth0"}},
		{"FEC", func(_, now lab) { now.port("h1 eth0").FEC = plan.FECOff }, report.Fail, []string{"change warning fec-changed h1 eth0"}},
		{"an optic swapped", func(_, now lab) { now.port("h1 eth0").Optic.Serial = "NEW" }, report.Fail, []string{"change warning optic-swapped h1 eth0"}},
		{"an optic fading", func(_, now lab) { now.port("h1 eth0").Optic.Lanes[1].RxMW = milliwatts(-2.5) }, report.Fail, []string{"change warning fading h1 eth0"}},
		{"errors growing", func(_, now lab) { now.port("h1 eth0").Counters.CRCErrors = count(5) },
			report.Fail, []string{"change error errors h1 eth0", "crew: h1 eth0: clean or replace the cable."}},
		{"replaced", func(_, now lab) { now.device("leaf0").System.Serial = "OTHER" }, report.Fail, []string{"change warning replaced leaf0"}},
		{"a host renamed", func(before, now lab) { withMACs(before, now); now.rename("h1", "node7") }, report.Fail, []string{"change warning renamed node7"}},
		{"a host renamed that only its leaves hear", func(before, now lab) {
			withMACs(before, now)
			before.leaveOut("h1")
			now.leaveOut("h1")
			now.rename("h1", "node7")
		}, report.Fail, []string{"change warning renamed node7"}},
		{"a host replaced that only its leaves hear", func(before, now lab) {
			withMACs(before, now)
			before.leaveOut("h1")
			now.leaveOut("h1")
			now.eachEntryOf("h1", func(n *snapshot.Neighbor) { n.ChassisID, n.PortID = "04"+n.ChassisID[2:], "04"+n.PortID[2:] })
		}, report.Fail, []string{"change warning replaced h1"}},
		{"an interface renamed has not moved", func(before, now lab) {
			withMACs(before, now)
			now.port("h1 eth0").Name, now.device("h1").Neighbors[0].LocalPort = "ens1", "ens1"
		}, report.Pass, nil},
		{"counters that could not be read", func(_, now lab) {
			now.device("h1").Tables.Counters = snapshot.Table{State: snapshot.Failed, Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout}}
		}, report.Incomplete, nil},
		{"errors since a restart", func(_, now lab) {
			now.device("h1").System.UptimeSeconds, now.port("h1 eth0").Counters.CRCErrors = 500_000, count(5e6)
		}, report.Fail, []string{"change warning errors h1 eth0", "change info rebooted h1"}},
		{"the few errors of a restart", func(_, now lab) {
			now.device("leaf0").System.UptimeSeconds = 900
			now.port("leaf0 swp1").Counters.CRCErrors, now.port("h1 eth0").Counters.CRCErrors = count(3), count(2)
		}, report.Pass, []string{"change info rebooted leaf0"}},
		{"an upgrade only informs", func(_, now lab) {
			now.device("leaf0").System.OSVersion, now.device("leaf0").System.UptimeSeconds = "2.0", 900
		},
			report.Pass, []string{"change info rebooted leaf0", "change info upgraded leaf0"}},
		{"a fault follows its module", func(before, now lab) {
			before.port("leaf0 swp1").Counters.CRCErrors, now.port("leaf0 swp1").Counters.CRCErrors = count(800), count(800)
			now.port("leaf0 swp1").Optic, now.port("leaf0 swp2").Optic = now.port("leaf0 swp2").Optic, now.port("leaf0 swp1").Optic
			now.port("leaf0 swp2").Counters.CRCErrors = count(700)
		}, report.Fail, []string{
			"change error faulty-part leaf0 swp2", "change warning optic-swapped leaf0 swp1", "change warning errors leaf0 swp2", "change warning optic-swapped leaf0 swp2",
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			before, now := readLab(0), readLab(oneWeek)
			test.plant(before, now)
			r := driftOf(t, nil, verify.Options{}, before, now)
			wantLabReport(t, r, test.want...)
			if r.Verdict != test.verdict {
				t.Errorf("the verdict is %s, want %s", r.Verdict, test.verdict)
			}
		})
	}
}

func TestDriftFollowsFaultsAgainstAPlan(t *testing.T) {
	weeks := []lab{readLab(0), readLab(oneWeek), readLab(2 * oneWeek), readLab(3 * oneWeek)}
	for _, week := range weeks[1:] {
		week.port("h2 eth0").FEC = plan.FECOff
	}
	weeks[2].leaveOut("h2")
	weeks[2].port("h3 eth0").MTU = 1500
	weeks[3].port("h4 eth0").MTU = 1500
	r := driftOf(t, labPlan(), verify.Options{}, weeks...)
	wantLabReport(t, r, "open error fec h2 eth0", "new error mtu h4 eth0",
		"change warning mtu-changed h3 eth0", "change warning mtu-changed h4 eth0", "fixed info mtu h3 eth0",
		"network: h2 eth0: set FEC to RS.", "network: h4 eth0: set the MTU to 9000.")
	if since := r.Findings[0].Since; !since.Equal(labStart.Add(oneWeek)) {
		t.Errorf("the FEC fault is open since %v, want the second week", since)
	}
}

func TestAnOpenFaultIsNoChange(t *testing.T) {
	before, now := readLab(0), readLab(oneWeek)
	swapRails(before)
	swapRails(now)
	if r := driftOf(t, labPlan(), verify.Options{}, before, now); r.Verdict != report.Pass || len(r.Findings) == 0 {
		t.Errorf("the verdict is %s with %d findings, want a pass that lists the open faults", r.Verdict, len(r.Findings))
	}
}

func TestDriftComparesADeviceWithItsLastAnswer(t *testing.T) {
	weeks := []lab{readLab(0), readLab(oneWeek), readLab(2 * oneWeek)}
	weeks[1].leaveOut("h1")
	weeks[2].port("h1 eth0").Optic.Serial = "NEW"
	wantLabReport(t, driftOf(t, nil, verify.Options{}, weeks...), "change warning optic-swapped h1 eth0")

	weeks[2].leaveOut("h1")
	if r := driftOf(t, nil, verify.Options{}, weeks...); r.Verdict != report.Incomplete {
		t.Errorf("a device that stays unread gives %s", r.Verdict)
	}
}

func TestWaiversAndSelectorsApplyToChanges(t *testing.T) {
	before, now := readLab(0), readLab(oneWeek)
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
	if _, err := verify.Drift(nil, slices.Values([]*snapshot.Snapshot{readLab(0).Snapshot}), verify.Options{}); err == nil {
		t.Error("one snapshot was enough")
	}
}

func TestAFaultIsNotFixedByBecomingTheBaseline(t *testing.T) {
	weeks := []lab{readLab(0), readLab(oneWeek), readLab(2 * oneWeek)}
	for _, week := range weeks {
		week.port("leaf0 swp12").Detail.LAG = "bond1"
	}
	weeks[0].port("leaf0 swp11").Detail.LAG = "bond1"
	wantLabReport(t, driftOf(t, labPlan(), verify.Options{}, weeks...))
}
