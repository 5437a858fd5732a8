package board

import (
	"fmt"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/verify/report"
)

func TestALinkThatKeepsGoingDownIsNoLongerTakenForWork(t *testing.T) {
	var (
		state    linkState
		restart  bool
		restarts int
		now      = time.Now()
	)
	for range 10 {
		for _, status := range []report.Status{report.Down, report.Unverified, report.Down, report.OK} {
			now = now.Add(5 * time.Second)
			state, restart = state.next(status, false, now)
		}
		if restart {
			t.Fatal("a link that is up starts again")
		}
		if _, again := state.next(report.Down, false, now); again {
			restarts++
		}
	}
	if restarts != mostReplugs-1 {
		t.Errorf("%d outages after the first were taken for work, want %d", restarts, mostReplugs-1)
	}
	if _, restart := state.next(report.Degraded, true, now.Add(steadyAfter+time.Second)); !restart {
		t.Error("a link that has settled is still flapping")
	}
}

func TestFirstCountsStartAgainAfterAClearingOrAReboot(t *testing.T) {
	start := time.Now()
	var first firstCounts
	for minute, c := range []struct {
		errors uint64
		uptime int64
		want   uint64
	}{{100, 9000, 100}, {150, 9060, 100}, {3, 9120, 3}, {9, 9180, 3}, {20, 30, 20}} {
		at := start.Add(time.Duration(minute) * time.Minute)
		counters := &snapshot.Counters{CRCErrors: snapshot.Counter{Value: c.errors, Bits: 64}}
		first.add(&snapshot.Reading{
			Time: at, System: snapshot.System{UptimeSeconds: c.uptime}, Ports: []snapshot.Port{{Name: "swp1", Counters: counters}},
		}, at)
		if got := first.readings[0].Ports[0].Counters.CRCErrors.Value; len(first.readings) != 1 || got != c.want {
			t.Errorf("minute %d: %d readings, counting from %d, want one from %d", minute, len(first.readings), got, c.want)
		}
	}
}

func TestACutIsToldFromAnEdit(t *testing.T) {
	const whole = "a,b\r\ngpu1,swp12\r\ngpu2,swp34"
	for text, want := range map[string]bool{
		"a,b\r\ngpu1,swp1": true, "a,b\r\ngpu1,": true, whole: false, "a,b\r\ngpu1,swp12": false, "a,b\r\ngpu1,swp12\r\n": false,
		"a,b\r\ngpu1,swp12\r\ngpu2,swp3": false, "a,b\r\ngpu1,swp7": false,
	} {
		if got := isCutShort([]byte(text), []byte(whole)); got != want {
			t.Errorf("%q: cut short is %t", text, got)
		}
	}
}

func TestRecordsFollowASpellingOnlyWhereItIsSure(t *testing.T) {
	records := map[string]int{"gpu01": 1, "leaf1.pod1": 2, "leaf1.pod2": 3, "sw1.2": 4}
	respell(records, map[string]bool{"GPU1.example.com": true, "leaf1": true, "sw1.3": true}, plainName)
	if got, want := fmt.Sprint(records), "map[GPU1.example.com:1 leaf1.pod1:2 leaf1.pod2:3 sw1.2:4]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
