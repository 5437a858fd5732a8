package main

import (
	"context"
	"fmt"
	"time"

	"github.com/railcheck/railcheck/internal/message"
)

// countDown waits until the soak is over or ctx ends.
func (a *app) countDown(ctx context.Context, soak time.Duration) {
	a.tell(message.New("run.soaking", "time", soak))
	timeLeft := func(left time.Duration) message.Text {
		seconds := int(left.Round(time.Second).Seconds())
		return message.New("run.soak-left", "clock", fmt.Sprintf("%d:%02d", seconds/60, seconds%60))
	}
	step := a.startStep(timeLeft(soak))
	defer step.end()
	end, done, tick := time.Now().Add(soak), time.After(soak), time.Tick(time.Second)
	for {
		select {
		case <-ctx.Done():
			return
		case <-done:
			return
		case <-tick:
			step.title.Store(timeLeft(time.Until(end)))
		}
	}
}
