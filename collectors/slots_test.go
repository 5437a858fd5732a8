package collectors

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestSlots(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := newSlots(1)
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
