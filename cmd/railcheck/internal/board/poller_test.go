package board

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
)

// readsOver runs a poller by a clock of its own, and returns when each device's reads began. Their context
// has ended, so nothing is contacted.
func readsOver(devices int, span time.Duration, eachTick func(*poller)) map[string][]time.Time {
	p := newPoller(Config{MinInterval: 2 * time.Second, Interval: 15 * time.Second}, func() {})
	targets := make([]access.Target, devices)
	for i := range targets {
		targets[i] = access.Target{Device: fmt.Sprint("leaf", i), Address: "127.0.0.1"}
	}
	p.setTargets(targets)
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	reads, start := map[string][]time.Time{}, time.Now()
	for now := start; now.Sub(start) < span; now = now.Add(tick) {
		eachTick(p)
		p.dispatch(ended, now)
		p.running.Wait()
		for name, d := range p.byName {
			if d.started.Equal(now) {
				reads[name] = append(reads[name], now)
			}
		}
	}
	return reads
}

func TestOpenRacksAreReadOftenAndNoDeviceTooOften(t *testing.T) {
	reads := readsOver(5, time.Minute, func(p *poller) {
		p.setWatched([]string{"leaf0", "LEAF1", "leaf1"})
		p.recheck([]string{"leaf1", "leaf2"})
	})
	for name, want := range map[string]int{"leaf0": 30, "leaf1": 30, "leaf2": 30, "leaf3": 4, "leaf4": 4} {
		if len(reads[name]) != want {
			t.Errorf("%s was read %d times in a minute, want %d", name, len(reads[name]), want)
		}
		for i := 1; i < len(reads[name]); i++ {
			if gap := reads[name][i].Sub(reads[name][i-1]); gap < 2*time.Second {
				t.Errorf("two reads of %s began %s apart", name, gap)
			}
		}
	}
}

func TestOpenRacksStarveNoOtherDevice(t *testing.T) {
	var open []string
	for i := range 300 {
		open = append(open, fmt.Sprint("leaf", i))
	}
	reads := readsOver(400, 40*time.Second, func(p *poller) { p.setWatched(open) })
	for i := range 400 {
		if name := fmt.Sprint("leaf", i); len(reads[name]) < 2 {
			t.Errorf("%s was read %d times", name, len(reads[name]))
		}
	}
}

func TestPollerBacksOffOnAFullProcessorAndRecovers(t *testing.T) {
	for parallel, want := range map[int][2]int{0: {fewestSlots, defaultParallel}, 2: {2, 2}} {
		p := newPoller(Config{Collect: collectors.Options{Parallel: parallel}}, nil)
		for i, sinceLastTick := range []time.Duration{5 * tick, tick} {
			for range 200 {
				p.adapt(sinceLastTick)
			}
			if p.slots != want[i] {
				t.Errorf("with --parallel %d and ticks of %s there are %d slots, want %d", parallel, sinceLastTick, p.slots, want[i])
			}
		}
	}
}

func TestOpenRacksComeBeforeABacklog(t *testing.T) {
	reads := readsOver(2000, 5*time.Second, func(p *poller) {
		p.slots = fewestSlots
		p.setWatched([]string{"leaf1999"})
		for _, d := range p.devices[:1999] {
			d.urgent = true
		}
	})
	if got := len(reads["leaf1999"]); got != 3 {
		t.Errorf("the open device was read %d times in 5 s, want 3", got)
	}
}
