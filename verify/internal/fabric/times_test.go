package fabric_test

import (
	"slices"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

const day = 24 * time.Hour

// readBefore gives these devices the readings that they had in another hall, some time ago.
func readBefore(h, then *testhall.Hall, ago time.Duration, devices ...string) {
	h.Unread(devices...)
	for _, device := range devices {
		r := then.Reading(device)
		r.Time = testhall.HallTime.Add(-ago)
		h.Extra = append(h.Extra, r)
	}
}

func swappedHosts() *testhall.Hall {
	h := testhall.TwoHosts()
	h.Swap("leaf1:swp1", "leaf1:swp2")
	return h
}

func twoLeaves() *testhall.Hall { return testhall.New("gpu1:eth0 leaf1:swp1", "gpu2:eth0 leaf2:swp1") }

func TestTheNewestReadingCounts(t *testing.T) {
	silentToday := func(ago time.Duration) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Deafen("leaf1:swp1")
			readBefore(h, testhall.TwoHosts(), ago, "gpu1")
		}
	}
	movedToSpare := func(ago time.Duration) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Move("leaf1:swp1", "leaf2:swp9")
			readBefore(h, twoLeaves(), ago, "gpu1", "leaf1")
		}
	}
	old := []string{"gpu1:eth0 unverified old-evidence"}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "left out of a later table", Hall: testhall.TwoHosts, Arrange: silentToday(3 * time.Hour), Cables: old},
		{Name: "a silent end of the same time", Hall: testhall.TwoHosts, Arrange: silentToday(8 * time.Minute)},
		{
			Name: "one new end beats two old ones", Hall: twoLeaves, Arrange: movedToSpare(2 * day),
			Cables: []string{"gpu1:eth0 miswired"}, Findings: []string{"wrong-device gpu1"},
			Fixes: []string{"move: leaf1: move the cable in leaf2 swp9 to leaf1 swp1."},
		},
		{
			Name: "a third end of the same time", Hall: twoLeaves, Arrange: movedToSpare(0),
			Cables: []string{"gpu1:eth0 unverified ends-disagree"}, Findings: []string{"ends-disagree gpu1"},
		},
		{
			Name: "a swap that has been undone", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) { readBefore(h, swappedHosts(), 3*day, "leaf1", "gpu2") },
			Cables:  []string{"gpu2:eth0 unverified old-evidence"},
		},
		{
			Name: "the same, with the old neighbour lingering", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				h.Hear("gpu1:eth0", "leaf1:swp2")
				readBefore(h, swappedHosts(), 3*day, "leaf1", "gpu2")
			},
			Cables: []string{"gpu1:eth0 unverified settling", "gpu2:eth0 unverified old-evidence"},
		},
		{
			Name: "a port that has come up since", Hall: testhall.TwoHosts, Cables: old,
			Arrange: func(h *testhall.Hall) {
				then := testhall.TwoHosts()
				then.Unplug("gpu1:eth0")
				h.Deafen("leaf1:swp1")
				readBefore(h, then, day, "gpu1")
			},
		},
		{Name: "a speed that has been put right since", Hall: testhall.TwoHosts, Arrange: func(h *testhall.Hall) {
			then := testhall.TwoHosts()
			then.Port("gpu1:eth0").SpeedMbps = 100000
			readBefore(h, then, day, "gpu1")
		}},
		{
			Name: "a down link beats a neighbour of minutes later", Hall: testhall.TwoHosts,
			Arrange: func(h *testhall.Hall) {
				then := testhall.TwoHosts()
				then.Unplug("gpu1:eth0")
				h.Reading("leaf1").Ports = nil
				readBefore(h, then, 90*time.Second, "gpu1")
			},
			Cables: []string{"gpu1:eth0 down no-link"}, Findings: []string{"down gpu1"},
			Fixes: []string{"plug-in: gpu1 eth0: plug in the cable from leaf1 swp1."},
		},
	})
}

func TestEvidenceWeeksOlderThanTheRest(t *testing.T) {
	lastHeard := func(then func() *testhall.Hall, ago time.Duration) func(*testhall.Hall) {
		return func(h *testhall.Hall) {
			h.Unread("leaf1", "leaf2")
			readBefore(h, then(), ago, "gpu1")
		}
	}
	misplugged := func() *testhall.Hall {
		h := twoLeaves()
		h.Move("leaf1:swp1", "leaf1:swp7")
		return h
	}
	old := []string{"gpu1:eth0 unverified old-evidence"}
	testhall.RunScenarios(t, []testhall.Scenario{
		{Name: "a week", Hall: twoLeaves, Arrange: lastHeard(twoLeaves, 7*day)},
		{Name: "two weeks", Hall: twoLeaves, Arrange: lastHeard(twoLeaves, 14*day), Cables: old},
		{Name: "gives no job either", Hall: twoLeaves, Arrange: lastHeard(misplugged, 40*day), Cables: old},
		{Name: "all of it is as old", Hall: twoLeaves, Opts: verify.Options{Now: testhall.HallTime.Add(400 * day)}},
		{Name: "one copied file seems new", Hall: twoLeaves, Arrange: func(h *testhall.Hall) {
			r := h.Reading("leaf2")
			r.Time, r.Clock = r.Time.Add(90*day), snapshot.FileClock
		}},
	})
}

func TestOldPortsDoNotCoverTodaysHealth(t *testing.T) {
	for ago, want := range map[time.Duration]bool{day: true, 30 * day: false} {
		h := twoLeaves()
		devices := []string{"gpu1", "leaf1", "leaf2"}
		for _, name := range devices {
			ports := *h.Reading(name)
			ports.Time, ports.Neighbors, ports.Tables.Neighbors = ports.Time.Add(-ago), nil, snapshot.Table{}
			h.Extra = append(h.Extra, &ports)
			h.Reading(name).Ports, h.Reading(name).Tables.Ports = nil, snapshot.Table{}
		}
		r := h.Run(t, verify.Options{})
		speed := r.Coverage[slices.IndexFunc(r.Coverage, func(c report.Coverage) bool { return c.Check == "speed" })]
		isTold := slices.ContainsFunc(r.NotChecked, func(gap report.NotChecked) bool { return gap.Reason == "old-evidence" })
		if covered := speed.Checked == speed.Of; covered != want || isTold == want {
			t.Errorf("with ports %v older: speed covers %d of %d, told: %v", ago, speed.Checked, speed.Of, isTold)
		}
	}
}

func TestAnAuditWithOldEvidenceIsIncomplete(t *testing.T) {
	for ago, want := range map[time.Duration]report.Verdict{day: report.Pass, 30 * day: report.Incomplete} {
		h := twoLeaves()
		h.Unread("leaf1")
		readBefore(h, twoLeaves(), ago, "gpu1")
		if got := h.Audit(t).Verdict; got != want {
			t.Errorf("with a reading %v older: %s, want %s", ago, got, want)
		}
	}
}

func TestReadingsOfOneTimeMustAgree(t *testing.T) {
	asFile := func(r *snapshot.Reading, name string, later time.Duration) *snapshot.Reading {
		r.Source, r.Clock = snapshot.Source{Kind: snapshot.FromFile, Location: name}, snapshot.FileClock
		r.Time = r.Time.Add(later)
		return r
	}
	changed := func(change func(*snapshot.Port)) func() *testhall.Hall {
		return func() *testhall.Hall {
			h := testhall.TwoHosts()
			change(h.Port("leaf1:swp1"))
			return h
		}
	}
	for name, other := range map[string]func() *testhall.Hall{
		"neighbours": swappedHosts,
		"state":      changed(func(p *snapshot.Port) { p.Oper = snapshot.Down }),
		"speed":      changed(func(p *snapshot.Port) { p.SpeedMbps = 100000 }),
	} {
		for later, want := range map[time.Duration]report.Verdict{
			0: report.Incomplete, 5 * time.Minute: report.Incomplete, time.Hour: report.Pass,
		} {
			for _, file := range []string{"a.txt", "z.txt"} {
				h := testhall.TwoHosts()
				right, wrong := asFile(h.Reading("leaf1"), file, later), asFile(other().Reading("leaf1"), "m.txt", 0)
				readings := []*snapshot.Reading{right, wrong}
				for range 2 {
					r := testhall.MustRun(t, h.Plan, &snapshot.Snapshot{Readings: readings}, verify.Options{})
					if r.Verdict != want || want == report.Incomplete && r.Cables[0].Reason != "readings-disagree" {
						t.Errorf("%s, with the right ones %v later in %s: %s %q", name, later, file, r.Verdict, testhall.NotOK(r))
					}
					slices.Reverse(readings)
				}
			}
		}
	}
}
