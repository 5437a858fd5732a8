package drift_test

import (
	"slices"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestDriftOnUnclearNeighbours(t *testing.T) {
	byMAC := func(h *testhall.Hall) {
		h.Announce("gpu1", func(n *snapshot.Neighbor) { n.PortID, n.PortKind = testhall.MACOf(n.PortID), snapshot.MAC })
	}
	swapped := func(then func(*testhall.Hall)) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Swap("leaf1:swp1", "leaf1:swp2")
			then(h)
		}
	}
	guest := func(h *testhall.Hall) { h.Hear("leaf1:swp1", "app7:ens3") }
	nothing := func(*testhall.Hall) {}
	for name, test := range map[string]struct {
		before, after func(*testhall.Hall)
		want          report.Verdict
	}{
		"ports known by MAC": {byMAC, byMAC, report.Pass},
		"the same, swapped":  {byMAC, swapped(byMAC), report.Fail},
		"a new guest":        {nothing, guest, report.Pass},
		"a guest has left":   {guest, nothing, report.Pass},
		"guests in the host's place": {nothing, func(h *testhall.Hall) {
			h.Deafen("leaf1:swp1")
			guest(h)
			h.Hear("leaf1:swp1", "app8:ens3")
		}, report.Incomplete},
	} {
		var weeks []*snapshot.Snapshot
		for week, arrange := range []func(*testhall.Hall){test.before, test.after} {
			h := testhall.New("gpu1:eth0 leaf1:swp1", "gpu1:eth1 leaf1:swp2")
			arrange(h)
			h.Unread("gpu1")
			h.Reading("leaf1").Time = testhall.HallTime.Add(time.Duration(week) * 7 * 24 * time.Hour)
			weeks = append(weeks, h.Snapshot())
		}
		r, err := verify.Drift(nil, slices.Values(weeks), verify.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if r.Verdict != test.want {
			t.Errorf("%s: %s, want %s: %q", name, r.Verdict, test.want, testhall.FindingLines(r))
		}
	}
}
