package access

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// hall is devices that try one password. Each takes a tenth of a second to answer.
type hall struct {
	guard Guard
	wait  sync.WaitGroup

	accepted, refused, withheld atomic.Int32
}

// start has some devices of a class ask for the password, in order and without waiting for each other.
func (h *hall) start(t *testing.T, class, prefix string, count int, outcome Outcome) {
	for i := range count {
		h.wait.Go(func() {
			done, err := h.guard.Try(t.Context(), fmt.Sprint(prefix, i), class)
			if err != nil {
				h.withheld.Add(1)
				return
			}
			time.Sleep(100 * time.Millisecond)
			if outcome == Accepted {
				h.accepted.Add(1)
			} else {
				h.refused.Add(1)
			}
			done(outcome)
		})
		synctest.Wait()
	}
}

func (h *hall) run(t *testing.T, class, prefix string, count int, outcome Outcome) {
	h.start(t, class, prefix, count, outcome)
	h.wait.Wait()
}

func (h *hall) want(t *testing.T, accepted, mostRefused int32) {
	t.Helper()
	if h.accepted.Load() != accepted || h.refused.Load() > mostRefused {
		t.Errorf("%d accepted, %d refused and %d were not asked; want %d accepted and at most %d refused",
			h.accepted.Load(), h.refused.Load(), h.withheld.Load(), accepted, mostRefused)
	}
}

func TestGuard(t *testing.T) {
	for name, test := range map[string]func(*testing.T, *hall){
		"a wrong password": func(t *testing.T, h *hall) {
			h.run(t, "leaf", "leaf", 50, Refused)
			h.want(t, 0, 3)
		},
		"one device has a local account": func(t *testing.T, h *hall) {
			h.run(t, "leaf", "local", 1, Accepted)
			h.run(t, "leaf", "leaf", 50, Refused)
			h.want(t, 1, 4)
		},
		"polling a few local accounts clears nothing": func(t *testing.T, h *hall) {
			for range 10 {
				h.run(t, "leaf", "local", 3, Accepted)
				h.run(t, "leaf", "leaf", 50, Refused)
			}
			h.want(t, 30, 4)
		},
		"every host accepts and every switch refuses": func(t *testing.T, h *hall) {
			h.run(t, "host", "first", 1, Accepted)
			h.start(t, "leaf", "leaf", 50, Refused)
			h.run(t, "host", "gpu", 200, Accepted)
			h.run(t, "spine", "spine", 50, Refused)
			h.want(t, 201, 4)
		},
		"a few switches that are not set up stop no other": func(t *testing.T, h *hall) {
			for rack := range 10 {
				h.run(t, "leaf", fmt.Sprint("rack", rack, "-"), 20, Accepted)
				h.run(t, "leaf", fmt.Sprint("new", rack, "-"), 2, Refused)
			}
			h.want(t, 200, 20)
		},
		"devices that accepted are still polled after many refusals": func(t *testing.T, h *hall) {
			for range 3 {
				h.run(t, "leaf", "leaf", 50, Accepted)
				h.run(t, "leaf", "new", 8, Refused)
				time.Sleep(10 * time.Second)
			}
			h.want(t, 150, 8)
		},
		"the password is changed between two polls": func(t *testing.T, h *hall) {
			h.run(t, "leaf", "leaf", 50, Accepted)
			time.Sleep(10 * time.Second)
			h.run(t, "leaf", "leaf", 50, Refused)
			h.want(t, 50, 4)
		},
		"a right password is soon sent to many at once": func(t *testing.T, h *hall) {
			start := time.Now()
			h.run(t, "host", "gpu", 128, Accepted)
			h.want(t, 128, 0)
			if rounds := time.Since(start) / (100 * time.Millisecond); rounds > 7 { // on synctest's clock
				t.Errorf("128 logins took %d rounds", rounds)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, new(hall)) })
		})
	}
}
