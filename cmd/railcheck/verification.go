package main

import (
	"context"
	"time"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// verification gathers the plan, the evidence and the settings of one run, which are what evidence.zip stores.
type verification struct {
	bundle.Bundle
	// live is set when the run reads devices, and not only files.
	live bool
}

// finishReading records the time, and what the run did and did not read. Only some outputs list the inputs.
func (a *app) finishReading(ctx context.Context, v *verification, listInputs bool) {
	v.Options.Now = time.Now().UTC().Truncate(time.Second)
	v.Interrupted = ctx.Err() != nil
	v.Unread = a.unread
	if listInputs {
		v.Inputs = a.checksummedInputs()
	}
}

func (v *verification) run() (*report.Report, error) {
	r, err := verify.Run(v.Plan, v.Snapshot, v.Options)
	if err == nil {
		v.annotate(r)
	}
	return r, err
}

// annotate adds what only the command knows: its files, and whether it ran to the end.
func (v *verification) annotate(r *report.Report) {
	r.Inputs = v.Inputs
	for _, why := range v.Unread {
		r.NotChecked = append(r.NotChecked, report.NotChecked{Reason: "unreadable-file", Message: why})
	}
	if v.Interrupted {
		r.NotChecked = append(r.NotChecked, report.NotChecked{Reason: "interrupted", Message: message.New("run.interrupted")})
		if r.Verdict == report.Pass {
			r.Verdict = report.Incomplete
		}
	}
}
