package access

import (
	"context"
	"sync"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	// maxRefusals is below the five failures at which login servers commonly lock an account.
	maxRefusals = 3
	// retryAfter keeps a polling caller from knocking at a device that has said no.
	retryAfter = 10 * time.Minute
)

// Outcome is what a device made of a password.
type Outcome int

// The outcomes. Undecided is for a login that broke off before the device gave its answer.
const (
	Undecided Outcome = iota
	Accepted
	Refused
)

// Guard keeps one mistyped password from locking its account. Until some device has accepted the password,
// only as many logins run at once as may still be refused. The zero Guard is ready to use.
type Guard struct {
	mu       sync.Mutex
	changed  chan struct{}
	proven   bool
	refusals int
	running  int
	accepted map[string]bool
	refused  map[string]time.Time
}

// Try waits for leave to send the password to a device, and is best called once the device has answered.
// The caller reports the outcome to done, exactly once. A nil Guard allows everything.
func (g *Guard) Try(ctx context.Context, device string) (done func(Outcome), err error) {
	if g == nil {
		return func(Outcome) {}, nil
	}
	for {
		wait, err := g.admit(device)
		if err != nil {
			return nil, err
		}
		if wait == nil {
			return func(outcome Outcome) { g.record(device, outcome) }, nil
		}
		select {
		case <-wait:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (g *Guard) admit(device string) (wait <-chan struct{}, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.changed == nil {
		g.changed, g.accepted, g.refused = make(chan struct{}), map[string]bool{}, map[string]time.Time{}
	}
	switch when, refused := g.refused[device]; {
	case refused && time.Since(when) < retryAfter:
		return nil, message.Error("live.password-resting", "wait", retryAfter)
	case !g.proven && g.refusals >= maxRefusals:
		return nil, message.Error("live.password-stopped", "count", g.refusals)
	case !g.proven && g.refusals+g.running >= maxRefusals:
		return g.changed, nil
	}
	g.running++
	return nil, nil
}

func (g *Guard) record(device string, outcome Outcome) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.running--
	switch outcome {
	case Accepted:
		g.proven, g.refusals, g.accepted[device] = true, 0, true
	case Refused:
		// A refusal where the password once worked means that it has been changed.
		g.proven = g.proven && !g.accepted[device]
		g.refused[device] = time.Now()
		if !g.proven {
			g.refusals++
		}
	case Undecided:
	}
	close(g.changed)
	g.changed = make(chan struct{})
}
