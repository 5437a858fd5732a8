package collectors

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestPlaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		all := newPlaces(1)
		start := time.Now()
		slow := all.take()
		second := all.take()
		if waited := time.Since(start); waited != patience {
			t.Fatalf("a silent device kept its place for %v", waited)
		}
		second.keep()
		slow.keep()

		third := make(chan *place, 1)
		go func() { third <- all.take() }()
		second.leave()
		time.Sleep(time.Hour)
		if len(third) > 0 {
			t.Fatal("a device started while one that had answered late was still at work")
		}
		slow.leave()
		slow.keep()
		(<-third).leave()
		if all.free != 1 {
			t.Errorf("%d places are free at the end, want 1", all.free)
		}
	})
}
