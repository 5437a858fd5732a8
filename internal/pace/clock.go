// Package pace measures timeouts by a clock that slows down when railcheck is short of processor time.
//
// Suppose that a switch answers in 20 ms, and its reply then waits 3 s because the machine is busy, the process was
// stopped, or a thousand other replies came first. By the wall clock, the switch was silent for 3 s. By this one it was not.
package pace

import (
	"runtime"
	"sync"
	"time"
)

// The clock moves in steps. Each step sleeps and then queues for a processor, as the work on a device's reply does.
const (
	step = 10 * time.Millisecond
	// longestStep allows for the lateness of a sleep on an idle machine.
	longestStep = step + 3*time.Millisecond
	// lateStep is what a longer step counts for. It is not zero, so a dead device times out on any machine in the end.
	lateStep = 2 * time.Millisecond
)

// Clock keeps up with the wall clock while railcheck gets a processor whenever it needs one. It runs while it has timers.
type Clock struct {
	queue func()

	mu      sync.Mutex
	now     time.Duration
	timers  map[*Timer]bool
	running bool
}

// NewClock makes a clock. Queue returns when the goroutines that are ready have had a turn.
func NewClock(queue func()) *Clock { return &Clock{queue: queue, timers: map[*Timer]bool{}} }

// Process is the clock of this process. All reads share it, as they share the processors.
var Process = NewClock(runtime.Gosched)

func (c *Clock) run() {
	for last, more := time.Now(), true; more; {
		time.Sleep(step)
		c.queue()
		took := time.Since(last)
		last = last.Add(took)
		if took > longestStep {
			took = lateStep
		}
		more = c.advance(took)
	}
}

// advance fires the timers that are due, and reports whether any is left.
func (c *Clock) advance(by time.Duration) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now += by
	for t := range c.timers {
		if t.left() <= 0 {
			delete(c.timers, t)
			go t.fire()
		}
	}
	c.running = len(c.timers) > 0
	return c.running
}

// Timer is a time.Timer on a Clock. It is right to within one step.
type Timer struct {
	clock         *Clock
	fire          func()
	start, length time.Duration
}

// AfterFunc calls fire in a goroutine of its own, once the clock has moved on by d.
func (c *Clock) AfterFunc(d time.Duration, fire func()) *Timer {
	t := &Timer{clock: c, fire: fire}
	t.Reset(d)
	return t
}

// Reset starts the timer again, whether or not it has fired.
func (t *Timer) Reset(d time.Duration) {
	c := t.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	t.start, t.length = c.now, d
	c.timers[t] = true
	if !c.running {
		c.running = true
		go c.run()
	}
}

// Stop keeps the timer from firing, if it has not yet.
func (t *Timer) Stop() {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	delete(t.clock.timers, t)
}

// Left is the time until the timer is due. It is zero after that.
func (t *Timer) Left() time.Duration {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	return max(0, t.left())
}

func (t *Timer) left() time.Duration { return t.length - (t.clock.now - t.start) }
