package verify_test

import (
	"slices"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/internal/testhall"
	"github.com/railcheck/railcheck/verify/report"
)

func TestADeviceThatStopsAfterItsNeighbours(t *testing.T) {
	for name, test := range map[string]struct {
		cause snapshot.Cause
		// again is when another transport read the device whole, if one did.
		again time.Duration
		only  []string
		want  report.Verdict
	}{
		"it timed out":             {cause: snapshot.CauseTimeout, want: report.Incomplete},
		"it offers no ports":       {cause: snapshot.CauseUnavailable, want: report.Pass},
		"it is out of scope":       {cause: snapshot.CauseTimeout, only: []string{"device=gpu2"}, want: report.Pass},
		"another transport did it": {cause: snapshot.CauseTimeout, again: -time.Second, want: report.Pass},
		"it was whole yesterday":   {cause: snapshot.CauseTimeout, again: -24 * time.Hour, want: report.Incomplete},
	} {
		h := testhall.TwoHosts()
		stopped := h.Reading("gpu1")
		if test.again != 0 {
			whole := *stopped
			whole.Source.Kind, whole.Time = snapshot.FromSSH, stopped.Time.Add(test.again)
			h.Extra = append(h.Extra, &whole)
		}
		stopped.Ports = nil
		stopped.Tables.Ports = snapshot.Table{State: snapshot.Failed, Failure: &snapshot.Failure{Cause: test.cause}}
		if r := h.Run(t, verify.Options{Only: test.only}); r.Verdict != test.want {
			t.Errorf("%s: got %s, want %s; not checked: %v", name, r.Verdict, test.want, gapReasons(r))
		}
	}
}

func TestASoakTakesTwoReadings(t *testing.T) {
	round := func(after time.Duration, silent string) []*snapshot.Reading {
		readings := testhall.TwoHosts().Snapshot().Readings
		for _, r := range readings {
			r.Time, r.Tables.Counters.State = r.Time.Add(after), snapshot.Complete
			for i := range r.Ports {
				r.Ports[i].Counters = &snapshot.Counters{CRCErrors: snapshot.Counter{Bits: 64}}
			}
			if r.Name == silent {
				*r = snapshot.Reading{
					FiledAs: silent, Source: r.Source, Time: r.Time, Clock: r.Clock,
					Failure: &snapshot.Failure{Cause: snapshot.CauseTimeout},
				}
			}
		}
		return readings
	}
	for silent, want := range map[[2]string]report.Verdict{
		{}: report.Pass, {"gpu1", "gpu1"}: report.Pass, {"leaf1", ""}: report.Incomplete, {"", "gpu2"}: report.Incomplete,
	} {
		seen := &snapshot.Snapshot{Readings: append(round(0, silent[0]), round(10*time.Minute, silent[1])...)}
		r := testhall.MustRun(t, testhall.TwoHosts().Plan, seen, verify.Options{SoakStart: testhall.HallTime})
		if r.Verdict != want {
			t.Errorf("silent in each round %q: got %s, want %s; not checked: %v", silent, r.Verdict, want, gapReasons(r))
		}
	}
	if r := testhall.TwoHosts().Run(t, verify.Options{SoakStart: testhall.HallTime}); r.Verdict != report.Incomplete {
		t.Errorf("a soak of devices that give no counters: %s", r.Verdict)
	}
}

func TestACutFileIsListedOnce(t *testing.T) {
	h := testhall.TwoHosts()
	cut, cause := h.Reading("gpu1"), message.New("saved.cut-short")
	cut.Source = snapshot.Source{Kind: snapshot.FromFile, Location: "gpu1.log"}
	cut.Tables.Optics = snapshot.Table{State: snapshot.Partial, Failure: &snapshot.Failure{Cause: snapshot.CauseCutShort, Message: cause}}
	for file, want := range map[string]bool{"gpu1.log": false, "other.log": true} {
		unread := func() []message.Text { return []message.Text{message.New("saved.at", "file", file, "cause", cause)} }
		r := h.Run(t, verify.Options{Unread: unread})
		got := slices.ContainsFunc(r.NotChecked, func(gap report.NotChecked) bool { return gap.Reason == "unreadable-file" })
		if got != want || r.Verdict != report.Incomplete {
			t.Errorf("with a warning about %s: %s, not checked: %v", file, r.Verdict, gapReasons(r))
		}
	}
}
