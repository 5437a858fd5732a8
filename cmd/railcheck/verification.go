package main

import (
	"context"
	"time"

	"github.com/railcheck/railcheck/cmd/railcheck/internal/bundle"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// verification gathers the plan, the evidence and the settings of one run, which are what evidence.zip stores.
type verification struct {
	bundle.Bundle
	// live is set when the run reads devices, and not only files.
	live bool
	// bundleSum is the SHA-256 of evidence.zip, once that has been written or if the run is of one.
	bundleSum string
}

// finishReading records the time, and what the run did and did not read. Only some outputs list the inputs.
func (a *app) finishReading(ctx context.Context, v *verification, listInputs bool) {
	v.Options.Now = time.Now().UTC().Truncate(time.Second)
	v.Options.Interrupted = ctx.Err() != nil
	v.Options.Unread = a.unreadFiles
	if listInputs {
		v.Inputs = a.checksummedInputs()
	}
}

// run makes the report. With no snapshot, it is a report of the plan only, which has no verdict.
func (v *verification) run() (r *report.Report, err error) {
	paceHeap(checkingPace)
	defer paceHeap(usualPace)
	if v.Snapshot == nil {
		r, err = verify.PlanOnly(v.Plan, v.Options)
	} else {
		r, err = verify.Run(v.Plan, v.Snapshot, v.Options)
	}
	if err != nil {
		return nil, err
	}
	r.Inputs = v.Inputs
	return r, nil
}
