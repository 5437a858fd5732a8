package collectors

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/railcheck/railcheck/internal/pace"
)

func TestSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Second) // for the clock to stop
		all := newSlots(1, pace.NewClock(func() {}))
		start := time.Now()
		slow := all.take()
		second := all.take()
		if waited := time.Since(start); waited != silenceLimit {
			t.Fatalf("a silent device kept its slot for %v", waited)
		}
		second.hold()
		slow.hold()

		third := make(chan *slot, 1)
		go func() { third <- all.take() }()
		second.finish()
		time.Sleep(time.Hour)
		if len(third) > 0 {
			t.Fatal("a device started while one that had answered late was still at work")
		}
		slow.finish()
		slow.hold()
		(<-third).finish()
		if all.free != 1 {
			t.Errorf("%d slots are free at the end, want 1", all.free)
		}
	})
}

func TestAStarvedProcessorStartsNoMoreDevices(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Second) // for the clock to stop
		starvedUntil := time.Now().Add(10 * time.Second)
		all := newSlots(1, pace.NewClock(func() {
			if time.Now().Before(starvedUntil) {
				time.Sleep(200 * time.Millisecond)
			}
		}))
		defer all.take().finish()
		all.take().finish()
		if after := time.Since(starvedUntil); after < 0 || after > 2*silenceLimit {
			t.Errorf("the second device started %v after the processor was free", after)
		}
	})
}
