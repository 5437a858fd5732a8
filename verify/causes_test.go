package verify_test

import (
	"strings"
	"testing"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestACauseIsToldOnceAndTruly(t *testing.T) {
	rails := []string{"h1 eth0", "h1 eth1", "h1 eth2", "h1 eth3"}
	for _, test := range []struct {
		name  string
		plant func(l testhall.Lab)
		want  []string
		says  string
	}{
		{"zeros that pad a name", func(l testhall.Lab) {
			l.LeaveOut("h1")
			l.Rename("h1", "H001.example.net")
			l.Rename("leaf0", "leaf00")
		}, nil, ""},
		{"two switches that bear each other's name", func(l testhall.Lab) {
			l.Device("leaf0").FiledAs, l.Device("leaf1").FiledAs = "leaf0", "leaf1"
			l.Rename("leaf0", "other")
			l.Rename("leaf1", "leaf0")
			l.Rename("other", "leaf1")
		}, []string{
			"error wrong-box leaf0", "error wrong-box leaf1", "error device-swap leaf0",
			"crew: leaf0 and leaf1 are in each other's place, or have each other's names: exchange the names or the devices.",
		}, ""},
		{"two hosts that announce one name", func(l testhall.Lab) {
			testhall.WithMACs(l)
			l.LeaveOut("h1")
			l.LeaveOut("h2")
			l.Rename("h1", "h2")
		}, []string{"warning wrong-box h1", "info inferred h1", "info inferred h2"}, "cabled as h1 has the name h2"},
		{"a host whose like links are all slow", func(l testhall.Lab) {
			for i, end := range rails[1:] {
				l.Port(end).SpeedMbps = 200_000
				l.Port("leaf" + "123"[i:i+1] + " swp1").SpeedMbps = 200_000
			}
		}, []string{
			"error speed leaf1 swp1", "error speed leaf2 swp1", "error speed leaf3 swp1",
			"network: h1 eth1, eth2 and eth3: set the speed to 400G at both ends.",
		}, ""},
		{"no light from three of a host's cables", func(l testhall.Lab) {
			for i, end := range rails[:3] {
				l.Unplug(end)
				l.Port("leaf" + "0123"[i:i+1] + " swp1").Optic.Lanes = []snapshot.Lane{{RxMW: new(0.0)}}
			}
			l.LeaveOut("h1")
		}, []string{
			"error down h1 eth0", "error down h1 eth1", "error down h1 eth2",
			"crew: h1: plug in the 3 cables of eth0, eth1 and eth2, at both ends.",
		}, ""},
		{"a dead host on a dead leaf", func(l testhall.Lab) {
			for _, end := range append(rails, "h2 eth0", "h3 eth0", "h4 eth0", "leaf0 swp11", "leaf0 swp12") {
				l.Unplug(end)
			}
			l.LeaveOut("h1")
			l.LeaveOut("leaf0")
		}, []string{
			"error device-down h1", "error device-down leaf0",
			"crew: h1: check that it is installed and has power.", "crew: leaf0: check that it is installed and has power.",
		}, "h1 seems to be off: none of its 4 cables"},
		{"a table cut short", func(l testhall.Lab) {
			l.LeaveOut("h1")
			leaf := l.Device("leaf0")
			leaf.Neighbors = leaf.Neighbors[1:]
			leaf.Tables.Neighbors.State = snapshot.Partial
		}, nil, "leaf0 swp1 is up, but"},
	} {
		t.Run(test.name, func(t *testing.T) {
			l := testhall.ReadLab(0)
			test.plant(l)
			r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, verify.Options{})
			testhall.WantLabReport(t, r, test.want...)
			wantWords(t, r, test.says)
		})
	}
}

func wantWords(t *testing.T, r *report.Report, words string) {
	t.Helper()
	var all []string
	for _, f := range r.Findings {
		all = append(all, f.Message.String())
	}
	for _, n := range r.NotChecked {
		all = append(all, n.Message.String())
	}
	if !strings.Contains(strings.Join(all, " "), words) {
		t.Errorf("the report lacks %q: %q", words, all)
	}
}

func TestEvidenceOfAnotherHallIsNamed(t *testing.T) {
	other := &plan.Plan{
		Devices: []plan.Device{{Name: "a"}, {Name: "b"}},
		Links:   []plan.Link{{A: plan.End{Device: "a", Port: "eth0"}, Z: plan.End{Device: "b", Port: "swp1"}}},
	}
	wantWords(t, testhall.MustRun(t, other, testhall.ReadLab(0).Snapshot, verify.Options{}),
		"10 devices that the plan does not name")
}

func TestAnAuditWarnsOfAPortThatAFaultDisabled(t *testing.T) {
	l := testhall.ReadLab(0)
	l.Unplug("h1 eth0")
	l.Port("leaf0 swp1").Detail.DownReason = snapshot.ErrorDisabled
	testhall.WantLabReport(t, testhall.MustRun(t, nil, l.Snapshot, verify.Options{}), "warning down leaf0 swp1")
}
