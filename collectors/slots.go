package collectors

import (
	"sync"
	"time"

	"github.com/railcheck/railcheck/internal/pace"
)

// silenceLimit is how long a device that has not answered counts against Options.Parallel.
const silenceLimit = 250 * time.Millisecond

// slots is a semaphore for the devices that are being read. A device that is silent for 250 ms releases its slot,
// so dead devices time out together. If it answers later, it takes one back without waiting, because its timeout
// is running. The count may then be negative, and no other device starts until it is positive again.
type slots struct {
	mu    sync.Mutex
	freed sync.Cond
	free  int
	clock *pace.Clock
}

func newSlots(count int, clock *pace.Clock) *slots {
	s := &slots{free: count, clock: clock}
	s.freed.L = &s.mu
	return s
}

// slot is one task's share of the semaphore.
type slot struct {
	all  *slots
	held bool
	// finished keeps a connection that is being closed from taking the slot again with a last packet.
	finished bool
	// silence is running while an answer is awaited.
	silence *pace.Timer
}

// take waits for a free slot.
func (s *slots) take() *slot {
	s.mu.Lock()
	for s.free <= 0 {
		s.freed.Wait()
	}
	taken := &slot{all: s}
	taken.setHeld(true)
	s.mu.Unlock()
	taken.releaseIfSilent()
	return taken
}

// releaseIfSilent releases the slot after silenceLimit, unless hold is called first. The clock is paced, so no more
// devices are started while railcheck is behind: they would only slow down those that are being read.
func (s *slot) releaseIfSilent() {
	s.all.mu.Lock()
	defer s.all.mu.Unlock()
	var timer *pace.Timer
	timer = s.all.clock.AfterFunc(silenceLimit, func() {
		s.all.mu.Lock()
		defer s.all.mu.Unlock()
		if s.silence == timer {
			s.setHeld(false)
		}
	})
	s.silence = timer
}

// hold keeps the slot, or takes it back, for a device that has answered.
func (s *slot) hold() {
	s.all.mu.Lock()
	defer s.all.mu.Unlock()
	if !s.finished {
		s.setHeld(true)
	}
}

// finish releases the slot for good.
func (s *slot) finish() {
	s.all.mu.Lock()
	defer s.all.mu.Unlock()
	s.finished = true
	s.setHeld(false)
}

// setHeld is called with the lock held.
func (s *slot) setHeld(held bool) {
	if s.silence != nil {
		s.silence.Stop()
		s.silence = nil
	}
	switch {
	case held && !s.held:
		s.all.free--
	case !held && s.held:
		s.all.free++
		s.all.freed.Signal()
	}
	s.held = held
}
