package access

import (
	"context"
	"sync"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

const (
	// maxRefusals is two below the five failures at which login servers commonly lock an account.
	maxRefusals = 3
	// retryAfter keeps a polling caller from asking a device again soon after it refused.
	retryAfter = 10 * time.Minute
	// trustFor is how long an acceptance shows that the password is still right. It may be changed between two polls.
	trustFor = 2 * time.Second
)

// Outcome is what a device made of a password.
type Outcome int

// The outcomes. Undecided is for a login that broke off before the device gave its answer.
const (
	Undecided Outcome = iota
	Accepted
	Refused
)

// Guard keeps a wrong password from locking its account. The zero Guard is ready to use.
//
// One acceptance proves little. Suppose that a host has a local account with this password, and the switches ask a
// login server that has another. The host accepts, and each switch that refuses counts towards the lock.
// So the guard sorts devices into classes that are likely to ask the same server, and follows three rules:
//   - Logins run only while all of them could be refused without passing maxRefusals.
//   - A class is trusted once three more of its devices have accepted than refused. It may then run as many logins
//     at once as that lead, for as long as none is refused.
//   - An acceptance in a trusted class clears that class's refusals, as it does on the login server.
type Guard struct {
	mu      sync.Mutex
	classes map[string]*class
	devices map[string]lastAnswer
	// running counts all logins in progress, and untrusted those that run under the first rule.
	running, untrusted int
	// finished is closed and replaced when a login ends.
	finished chan struct{}
}

type class struct {
	// lead is the number of devices whose last answer was yes, less those whose last answer was no.
	lead         int
	lastAccepted time.Time
	running      int
	// refusals counts those that have not been cleared. Of them, revoked came from devices that had accepted before.
	refusals, revoked int
}

func (c *class) trusted() bool { return c.lead >= maxRefusals }

type lastAnswer struct {
	outcome Outcome
	time    time.Time
}

// attempt is one login that the guard has allowed.
type attempt struct {
	device  string
	class   *class
	trusted bool
}

// Try waits for permission to send the password to a device of a class, and is best called once the device has answered.
// The caller reports the outcome to done, exactly once. A nil Guard allows everything.
func (g *Guard) Try(ctx context.Context, device, className string) (done func(Outcome), err error) {
	if g == nil {
		return func(Outcome) {}, nil
	}
	for {
		allowed, wait, err := g.admit(device, className)
		if err != nil {
			return nil, err
		}
		if wait == nil {
			return func(outcome Outcome) { g.record(allowed, outcome) }, nil
		}
		select {
		case <-wait:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// admit allows a login, says what to wait for before asking again, or says why the password is not to be sent.
func (g *Guard) admit(device, className string) (allowed attempt, wait <-chan struct{}, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.classes == nil {
		g.classes, g.devices, g.finished = map[string]*class{}, map[string]lastAnswer{}, make(chan struct{})
	}
	if g.classes[className] == nil {
		g.classes[className] = new(class)
	}
	c, last := g.classes[className], g.devices[device]
	if last.outcome == Refused && time.Since(last.time) < retryAfter {
		return attempt{}, nil, message.Error("live.password-resting", "wait", retryAfter)
	}
	accepting := c.refusals == 0 && !c.lastAccepted.IsZero()
	trusted := accepting && c.trusted() && time.Since(c.lastAccepted) < trustFor
	refusals, limit := g.refusalsAgainst(last), maxRefusals
	if accepting {
		limit++ // so that the switches' refusals do not stop the hosts
	}
	switch {
	case trusted && c.running < c.lead:
	case !trusted && refusals+g.untrusted < limit:
		g.untrusted++
	case g.running > 0:
		return attempt{}, g.finished, nil
	default:
		return attempt{}, nil, message.Error("live.password-stopped", "count", refusals)
	}
	g.running++
	c.running++
	return attempt{device, c, trusted}, nil, nil
}

// refusalsAgainst counts the refusals that speak against trying a device. One that has accepted the password
// will do so again, unless others like it show that the password has been changed.
func (g *Guard) refusalsAgainst(last lastAnswer) int {
	count := 0
	for _, c := range g.classes {
		if last.outcome == Accepted {
			count += c.revoked
		} else {
			count += c.refusals
		}
	}
	return count
}

// vote is what an answer adds to a class's lead.
var vote = [...]int{Undecided: 0, Accepted: 1, Refused: -1}

func (g *Guard) record(a attempt, outcome Outcome) {
	g.mu.Lock()
	defer g.mu.Unlock()
	c, before := a.class, g.devices[a.device].outcome
	g.running--
	c.running--
	if !a.trusted {
		g.untrusted--
	}
	close(g.finished)
	g.finished = make(chan struct{})
	if outcome == Undecided {
		return
	}
	g.devices[a.device] = lastAnswer{outcome, time.Now()}
	c.lead += vote[outcome] - vote[before]
	if outcome == Accepted {
		c.lastAccepted = time.Now()
		if c.trusted() {
			c.refusals, c.revoked = 0, 0
		}
		return
	}
	c.refusals++
	if before == Accepted {
		c.revoked++
	}
}
