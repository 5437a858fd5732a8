package main

import (
	"context"
	"fmt"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// countDown waits until the soak is over or ctx ends.
func (a *app) countDown(ctx context.Context, soak time.Duration) {
	end, done := time.Now().Add(soak), time.After(soak)
	var tick <-chan time.Time
	a.tell(message.New("run.soaking", "time", soak))
	if isTerminal(a.stderr) {
		tick = time.Tick(time.Second)
		defer a.overwriteLine("")
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-done:
			return
		case <-tick:
			left := int(time.Until(end).Round(time.Second).Seconds())
			a.overwriteLine(a.say(message.New("run.soak-left", "clock", fmt.Sprintf("%d:%02d", left/60, left%60))))
		}
	}
}

func (a *app) overwriteLine(line string) {
	_, _ = fmt.Fprint(a.stderr, "\r\x1b[K", line) // a countdown is not worth failing for
}
