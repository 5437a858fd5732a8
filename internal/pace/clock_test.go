package pace

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestATimeoutCountsLittleOfTheTimeWithoutAProcessor(t *testing.T) {
	const timeout = time.Second
	for name, c := range map[string]struct {
		// The first steps each wait so long for a processor.
		steps int
		wait  time.Duration
		want  time.Duration
	}{
		"an idle machine":       {want: timeout},
		"sleeps that end late":  {steps: 1000, wait: time.Millisecond, want: timeout},
		"stopped for an hour":   {steps: 1, wait: time.Hour, want: time.Hour + timeout},
		"starved for 5 seconds": {steps: 10, wait: 490 * time.Millisecond, want: 5*time.Second + timeout},
		"starved for good":      {steps: 1000, wait: 90 * time.Millisecond, want: 50 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				clock := NewClock(func() {
					if c.steps > 0 {
						c.steps--
						time.Sleep(c.wait)
					}
				})
				start := time.Now()
				ctx, cancel := clock.WithTimeout(t.Context(), timeout)
				defer cancel()
				<-ctx.Done()
				if took := time.Since(start); (took - c.want).Abs() > 2*step {
					t.Errorf("it ended after %v, want %v", took, c.want)
				}
			})
		})
	}
}

func TestATimeoutIsToldFromAnInterrupt(t *testing.T) {
	for _, want := range []error{context.DeadlineExceeded, context.Canceled} {
		synctest.Test(t, func(t *testing.T) {
			run, interrupt := context.WithCancel(t.Context())
			defer interrupt()
			device, cancel := NewClock(func() {}).WithTimeout(run, time.Minute)
			defer cancel()
			call, end := context.WithCancel(device)
			defer end()
			time.Sleep(20*time.Second + step/2)
			if left, limited := Left(call); left != 40*time.Second || !limited || device.Err() != nil {
				t.Errorf("after 20 s, %v are left, and the error is %v", left, device.Err())
			}
			if errors.Is(want, context.Canceled) {
				interrupt()
			}
			time.Sleep(time.Hour)
			for _, err := range []error{device.Err(), context.Cause(device), call.Err(), context.Cause(call)} {
				if !errors.Is(err, want) {
					t.Errorf("got %v, want %v", err, want)
				}
			}
		})
	}
}

func TestATimerIsStoppedAndReset(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fired := make(chan time.Time, 2)
		timer := NewClock(func() {}).AfterFunc(time.Second, func() { fired <- time.Now() })
		timer.Stop()
		time.Sleep(time.Hour)
		start := time.Now()
		timer.Reset(time.Minute)
		if after := (<-fired).Sub(start); after != time.Minute || timer.Left() != 0 {
			t.Errorf("it fired after %v, with %v left", after, timer.Left())
		}
	})
}
