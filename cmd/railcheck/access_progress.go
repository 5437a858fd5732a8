package main

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/railcheck/railcheck/collectors"
	"github.com/railcheck/railcheck/collectors/access"
	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
)

// collectLive reads the targets, with a progress bar on a terminal. After Ctrl-C it returns no error:
// it keeps what was read, and each device that was not has a reading that says so.
func (a *app) collectLive(ctx context.Context, targets []access.Target, opts collectors.Options) ([]*snapshot.Reading, error) {
	finish := func() {}
	if isTerminal(a.stderr) {
		opts.Progress, finish = a.progressBar()
	}
	var readings []*snapshot.Reading
	err := collectors.Collect(ctx, targets, opts, func(reading *snapshot.Reading) { readings = append(readings, reading) })
	finish()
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

func (a *app) progressBar() (advance func(done, total int), finish func()) {
	screen := mpb.New(mpb.WithOutput(a.stderr), mpb.WithWidth(40))
	bar := screen.AddBar(0, mpb.BarRemoveOnComplete(),
		mpb.PrependDecorators(decor.Name(a.say(message.New("access.reading")), decor.WCSyncSpaceR)),
		mpb.AppendDecorators(decor.CountersNoUnit("%d / %d")))
	advance = func(done, total int) {
		bar.SetTotal(int64(total), false)
		bar.SetCurrent(int64(done))
	}
	return advance, func() {
		bar.Abort(true)
		screen.Wait()
	}
}
