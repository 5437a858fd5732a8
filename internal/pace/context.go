package pace

import (
	"context"
	"errors"
	"time"
)

// WithTimeout is context.WithTimeout on this clock. The context has no Deadline of its own, since nobody knows yet
// when it will end. Ask Left for the time that remains.
func (c *Clock) WithTimeout(parent context.Context, d time.Duration) (context.Context, context.CancelFunc) {
	inner, cancel := context.WithCancelCause(parent)
	timer := c.AfterFunc(d, func() { cancel(context.DeadlineExceeded) })
	return &timeout{inner, context.WithValue(parent, timerKey{}, timer)}, func() {
		timer.Stop()
		cancel(nil)
	}
}

type timerKey struct{}

// Left is the time until a context from WithTimeout ends, or else until the context's deadline if it has one.
func Left(ctx context.Context) (left time.Duration, limited bool) {
	if timer, ok := ctx.Value(timerKey{}).(*Timer); ok {
		return timer.Left(), true
	}
	deadline, limited := ctx.Deadline()
	return time.Until(deadline), limited
}

// timeout is a context that is cancelled by a timer, and then says that its deadline was exceeded.
type timeout struct {
	context.Context
	values context.Context
}

func (t *timeout) Err() error {
	err := t.Context.Err()
	if err != nil && errors.Is(context.Cause(t.Context), context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return err
}

// Value hides the inner context. A context made from this one would find it there, and take its error: Canceled.
func (t *timeout) Value(key any) any { return t.values.Value(key) }

// AfterFunc saves a goroutine for each context that is made from this one.
func (t *timeout) AfterFunc(f func()) (stop func() bool) { return context.AfterFunc(t.Context, f) }
