package verify_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestVerdicts(t *testing.T) {
	for name, test := range map[string]struct {
		arrange func(*testhall.Hall)
		want    report.Verdict
	}{
		"all right":    {func(*testhall.Hall) {}, report.Pass},
		"a swap":       {func(h *testhall.Hall) { h.Swap("leaf1:swp1", "leaf1:swp2") }, report.Fail},
		"a cable down": {func(h *testhall.Hall) { h.Unplug("leaf1:swp1") }, report.Fail},
		"unplanned":    {func(h *testhall.Hall) { h.Plug("gpu1:eth1", "leaf1:swp3") }, report.Pass},
		"unverified":   {func(h *testhall.Hall) { h.Deafen("gpu1:eth0", "leaf1:swp1") }, report.Incomplete},
		"no evidence":  {func(h *testhall.Hall) { h.Unread("gpu1", "gpu2", "leaf1") }, report.Incomplete},
		"a refused row": {func(h *testhall.Hall) {
			h.Plan.Problems = []plan.Problem{{Kind: plan.Refused, Message: message.New("cable.no-evidence")}}
		}, report.Incomplete},
	} {
		h := testhall.TwoHosts()
		test.arrange(h)
		if got := h.Run(t, verify.Options{}).Verdict; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestWaivers(t *testing.T) {
	const id = "down@gpu1:eth0~leaf1:swp1"
	for _, test := range []struct {
		waiver  report.Waiver
		state   string
		verdict report.Verdict
		jobs    int
	}{
		{report.Waiver{ID: id, Expires: testhall.HallTime.Add(time.Hour)}, "applied", report.Pass, 0},
		{report.Waiver{ID: id, Expires: testhall.HallTime.Add(-time.Hour)}, "expired", report.Fail, 1},
		{report.Waiver{ID: "down@gpu2:eth0~leaf1:swp2"}, "unused", report.Fail, 1},
	} {
		h := testhall.TwoHosts()
		h.Unplug("gpu1:eth0")
		r := h.Run(t, verify.Options{Now: testhall.HallTime, Waivers: []report.Waiver{test.waiver}})
		if r.Waivers[0].State != test.state || r.Verdict != test.verdict || len(r.Fixes) != test.jobs || r.Cables[0].Status != report.Down {
			t.Errorf("%s: got %s, %s, %q, %s", test.state,
				r.Waivers[0].State, r.Verdict, testhall.JobLines(r), r.Cables[0].Status)
		}
	}
}

func gapReasons(r *report.Report) []string {
	var reasons []string
	for _, gap := range r.NotChecked {
		reasons = append(reasons, strings.TrimSpace(gap.Reason+" "+gap.Device))
	}
	return reasons
}

func TestEvidenceThatNeverArrived(t *testing.T) {
	unread := func() []plan.Text { return []plan.Text{message.Verbatim("leaf9.txt is empty")} }
	for _, test := range []struct {
		reason     string
		opts       verify.Options
		run, drift report.Verdict
	}{
		{"unreadable-file", verify.Options{Unread: unread}, report.Pass, report.Incomplete},
		{"interrupted", verify.Options{Interrupted: true}, report.Incomplete, report.Incomplete},
	} {
		h := testhall.TwoHosts()
		r := h.Run(t, test.opts)
		testhall.WantLines(t, "not checked", gapReasons(r)[len(r.NotChecked)-1:], test.reason)
		changes, err := verify.Drift(h.Plan, slices.Values([]*snapshot.Snapshot{h.Snapshot(), h.Snapshot()}), test.opts)
		if err != nil {
			t.Fatal(err)
		}
		if r.Verdict != test.run || changes.Verdict != test.drift {
			t.Errorf("%s: Run gives %s and Drift %s", test.reason, r.Verdict, changes.Verdict)
		}
	}
}

func TestEvidenceAboutTheFabricIsNoDevice(t *testing.T) {
	seen := testhall.TwoHosts().Snapshot()
	ranks := []snapshot.Rank{{Server: "gpu9"}, {Server: "gpu9", GPU: 1}}
	seen.Readings = append(seen.Readings,
		&snapshot.Reading{Fabric: &snapshot.Fabric{Ranks: ranks}},
		&snapshot.Reading{
			Fabric:  &snapshot.Fabric{Sweep: &snapshot.Sweep{Host: "gpu1", Adapter: "mlx5_0"}},
			Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
		})
	r := testhall.MustRun(t, nil, seen, verify.Options{})
	if len(r.Devices) != 3 {
		t.Errorf("%d devices, want two hosts and a leaf", len(r.Devices))
	}
	testhall.WantLines(t, "findings", testhall.FindingLines(r), "rank-table gpu9", "unreachable gpu1:mlx5_0")
	testhall.WantLines(t, "not checked", gapReasons(r), "unreachable gpu1:mlx5_0", "rank-server-unknown gpu9")
}

func TestAPlanAloneHasNoVerdict(t *testing.T) {
	r, err := verify.PlanOnly(testhall.TwoHosts().Plan, verify.Options{Only: []string{"device=gpu1"}})
	if err != nil {
		t.Fatal(err)
	}
	if !r.PlanOnly() || len(r.Cables) != 1 || len(r.NotChecked) > 0 {
		t.Errorf("verdict %q, %d cables, not checked %v", r.Verdict, len(r.Cables), gapReasons(r))
	}
}
