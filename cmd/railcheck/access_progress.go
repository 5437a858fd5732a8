package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// collectLive reads the targets, with a progress bar on a terminal. After Ctrl-C it returns no error:
// it keeps what was read, and each device that was not has a reading that says so.
func (a *app) collectLive(ctx context.Context, targets []access.Target, opts collectors.Options) ([]*snapshot.Reading, error) {
	step := a.startStep(message.New("progress.devices"))
	opts.Progress = step.advance
	var readings []*snapshot.Reading
	err := collectors.Collect(ctx, targets, opts, func(reading *snapshot.Reading) { readings = append(readings, reading) })
	step.end()
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		a.tell(message.New("access.interrupted"))
		err = nil
	}
	slices.SortFunc(readings, func(x, y *snapshot.Reading) int {
		return cmp.Or(
			cmp.Compare(x.FiledAs, y.FiledAs),
			cmp.Compare(x.Source.Kind, y.Source.Kind),
			cmp.Compare(x.Source.Location, y.Source.Location),
		)
	})
	return readings, err
}
