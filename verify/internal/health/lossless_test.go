package health_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func onFor(priorities ...int) *snapshot.Feature {
	return &snapshot.Feature{On: len(priorities) > 0, Priorities: priorities}
}

func mapping(key, value int) snapshot.Mapping { return snapshot.Mapping("").With(key, value) }

var dscp40 = report.RoCE{DSCP: 40, Priority: 5}

// losslessLab carries DSCP 40 in priority 5, which has queue 2 on the switches.
func losslessLab(after time.Duration) testhall.Lab {
	l := testhall.ReadLab(after)
	l.EachPort(func(device string, p *snapshot.Port) {
		p.Detail.QoS = &snapshot.QoS{Trust: snapshot.TrustDSCP, Priorities: mapping(40, 5), Queues: mapping(5, 2)}
		p.Detail.PFC, p.Detail.ECN = onFor(5), onFor(2)
		if strings.HasPrefix(device, "h") {
			p.Detail.ECN = onFor(0, 1, 2, 3, 4, 5, 6, 7)
		}
	})
	return l
}

func runLossless(t *testing.T, l testhall.Lab, baseline *snapshot.Snapshot, stated ...report.RoCE) *report.Report {
	t.Helper()
	opts := verify.Options{Profile: report.Profile{RoCE: stated}, Baseline: baseline}
	r := testhall.MustRun(t, testhall.LabPlan(), l.Snapshot, opts)
	testhall.WantDocumented(t, r)
	return r
}

func wantIDs(t *testing.T, r *report.Report, want string) {
	t.Helper()
	var got []string
	errors := 0
	for _, f := range r.Findings {
		got = append(got, string(f.Severity)+" "+f.ID)
		if f.Severity == report.Error {
			errors++
		}
	}
	if strings.Join(got, "; ") != want || len(r.Fixes) != errors {
		t.Errorf("found %q with %d jobs, want %q", got, len(r.Fixes), want)
	}
	for _, text := range testhall.TextsOf(r) {
		if testhall.HasPlaceholder(text.In("en") + text.In("zh")) {
			t.Errorf("worded %q", text)
		}
	}
}

func TestLosslessSettings(t *testing.T) {
	type detail = *snapshot.PortDetail
	for _, test := range []struct {
		name, ports      string
		change           func(detail)
		stated, unstated string
	}{
		{"healthy", "", nil, "", ""},
		{
			"a NIC trusts PCP", "h2 eth1", func(d detail) { d.QoS.Trust = snapshot.TrustPCP },
			"error lossless@h2:eth1:dscp40-trust-pcp", "warning lossless@h2:eth1:trust-pcp",
		},
		{
			"an uplink maps elsewhere", "spine0 swp1", func(d detail) { d.QoS.Priorities = mapping(40, 1) },
			"error lossless@spine0:swp1:dscp40-priority-1", "warning lossless@spine0:swp1:map",
		},
		{
			"a switch lacks PFC", "leaf1 ", func(d detail) { d.PFC = onFor() },
			"error lossless@leaf1:dscp40-pfc-5", "warning lossless@leaf1:pfc-off",
		},
		{"PFC elsewhere in the whole hall", " ", func(d detail) { d.PFC = onFor(3) }, "error lossless@hall:dscp40-pfc-5", ""},
		{"a switch has more lossless priorities", "leaf0 swp2", func(d detail) { d.PFC = onFor(4, 5) }, "", ""},
		{
			"a buffer group without PFC", "leaf0 swp2", func(d detail) { d.QoS.Groups = mapping(5, 0) },
			"error lossless@leaf0:swp2:dscp40-group-0", "",
		},
		{"another queue marks", "leaf0 swp2", func(d detail) { d.ECN = onFor(5) }, "error lossless@leaf0:swp2:dscp40-ecn-2", ""},
		{
			"DCQCN is off", "h3 ", func(d detail) { d.ECN = onFor() },
			"error lossless@h3:dscp40-dcqcn-5", "warning lossless@h3:ecn-off",
		},
		{
			"a NIC maps to the queue of another priority", "h1 eth0",
			func(d detail) { d.QoS = &snapshot.QoS{DSCPQueues: mapping(40, 0), Queues: "00000200"} },
			"error lossless@h1:eth0:dscp40-priority-0", "",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			l := losslessLab(0)
			l.EachPort(func(device string, p *snapshot.Port) {
				if test.change != nil && strings.Contains(device+" "+p.Name, test.ports) {
					test.change(p.Detail)
				}
			})
			wantIDs(t, runLossless(t, l, nil, dscp40), test.stated)
			wantIDs(t, runLossless(t, l, nil), test.unstated)
		})
	}
}

func TestADesignMayDoWithoutPFCOrECN(t *testing.T) {
	l := losslessLab(0)
	l.EachPort(func(_ string, p *snapshot.Port) { p.Detail.PFC, p.Detail.ECN = onFor(), onFor() })
	wantIDs(t, runLossless(t, l, nil, report.RoCE{DSCP: 40, Priority: 5, NoPFC: true, NoECN: true}), "")
}

func TestAPortsOwnSettingsGoBeforeItsSwitchs(t *testing.T) {
	l := losslessLab(0)
	l.Device("leaf0").QoS = &snapshot.DeviceQoS{PFC: onFor(3)}
	l.Port("leaf0 swp3").Detail.PFC = nil
	wantIDs(t, runLossless(t, l, nil, dscp40), "error lossless@leaf0:swp3:dscp40-pfc-5")
}

func TestASettingThatWasNotReadIsNotChecked(t *testing.T) {
	l := losslessLab(0)
	l.Port("h4 eth0").Detail.QoS = nil
	r := runLossless(t, l, nil, dscp40)
	wantIDs(t, r, "")
	row := r.Coverage[slices.IndexFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == "lossless" })]
	if row.Checked != 23 || row.Of != 24 {
		t.Errorf("checked %d of %d cables, want 23 of 24", row.Checked, row.Of)
	}
	namesHost := func(n report.NotChecked) bool {
		return strings.Contains(n.Message.String(), "DSCP map was not read on h4.")
	}
	if !slices.ContainsFunc(r.NotChecked, namesHost) {
		t.Errorf("not checked: %v", r.NotChecked)
	}
}

func TestDropsAndStorms(t *testing.T) {
	type queues = snapshot.QueueCounters
	in := func(queue int, count uint64) snapshot.QueueCounts {
		return snapshot.QueueCounts{{Queue: queue, Count: testhall.Count(count)}}
	}
	const drops, storm = "error lossless-drops@leaf0:swp1", "error pause-storm@leaf0:swp1"
	for name, test := range map[string]struct {
		was, now *queues
		want     string
	}{
		"drops on arrival":        {&queues{RxDrops: in(5, 1)}, &queues{RxDrops: in(5, 9)}, drops},
		"drops in its queue":      {&queues{TxDrops: in(2, 1)}, &queues{TxDrops: in(2, 9)}, drops},
		"drops in a lossy queue":  {&queues{TxDrops: in(5, 1)}, &queues{TxDrops: in(5, 9)}, ""},
		"old drops":               {&queues{RxDrops: in(5, 9)}, &queues{RxDrops: in(5, 9)}, ""},
		"drops in a lone reading": {nil, &queues{RxDrops: in(5, 9)}, ""},
		"marks":                   {&queues{Marks: in(2, 1)}, &queues{Marks: in(2, 1e9)}, ""},
		"in a storm":              {nil, &queues{Stormed: onFor(2)}, storm},
		"the first storm":         {nil, &queues{Storms: in(2, 1)}, storm},
		"an old storm":            {&queues{Storms: in(2, 4), Stormed: onFor(2)}, &queues{Storms: in(2, 4)}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			was, now := losslessLab(0), losslessLab(time.Hour)
			was.Device("leaf0").QoS = &snapshot.DeviceQoS{ListsStorms: true}
			was.Port("leaf0 swp1").Counters.Queues, now.Port("leaf0 swp1").Counters.Queues = test.was, test.now
			wantIDs(t, runLossless(t, now, was.Snapshot, dscp40), test.want)
			wantIDs(t, runLossless(t, now, was.Snapshot), test.want)
		})
	}
}
