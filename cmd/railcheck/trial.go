package main

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

// trial is all that a verdict follows from. A bundle stores it, so that the verdict can be reached again.
type trial struct {
	Format  string          `json:"format"`
	Time    time.Time       `json:"time"`
	Only    []string        `json:"only,omitempty"`
	BringUp bool            `json:"bring_up,omitempty"`
	Profile report.Profile  `json:"profile"`
	Aliases []report.Alias  `json:"aliases,omitempty"`
	Waivers []report.Waiver `json:"waivers,omitempty"`
	Cover   render.Cover    `json:"cover"`
	Inputs  []report.Input  `json:"inputs"`
	// Unread says why files were not read.
	Unread      []plan.Text `json:"unread,omitempty"`
	Interrupted bool        `json:"interrupted,omitempty"`

	plan           *plan.Plan
	seen, baseline *snapshot.Snapshot
	raw            []rawReply
	rawLock        sync.Mutex
	live           bool
}

type rawReply struct {
	device, name string
	data         []byte
}

func (t *trial) options() verify.Options {
	return verify.Options{
		Now: t.Time, Baseline: t.baseline, BringUp: t.BringUp, Only: t.Only,
		Aliases: t.Aliases, Waivers: t.Waivers, Profile: t.Profile,
	}
}

// closeEvidence records, once all is read, the time and what the run did and did not read.
func (a *app) closeEvidence(ctx context.Context, t *trial, listInputs bool) {
	t.Time, t.Interrupted, t.Unread = time.Now().UTC().Truncate(time.Second), ctx.Err() != nil, a.unread
	if listInputs {
		t.Inputs = a.checksummedInputs()
	}
}

// judge reaches the verdict.
func (t *trial) judge() (*report.Report, error) {
	result, err := verify.Run(t.plan, t.seen, t.options())
	if err == nil {
		t.annotate(result)
	}
	return result, err
}

// annotate adds what only the command knows: its files, and whether it ran to the end.
func (t *trial) annotate(result *report.Report) {
	result.Inputs = t.Inputs
	for _, why := range t.Unread {
		result.NotChecked = append(result.NotChecked, report.NotChecked{Reason: "unreadable-file", Message: why})
	}
	if t.Interrupted {
		result.NotChecked = append(result.NotChecked, report.NotChecked{Reason: "interrupted", Message: message.New("run.interrupted")})
		if result.Verdict == report.Pass {
			result.Verdict = report.Incomplete
		}
	}
}

// keepRaw may be called for several devices at once.
func (t *trial) keepRaw(device, name string, data []byte) {
	t.rawLock.Lock()
	defer t.rawLock.Unlock()
	t.raw = append(t.raw, rawReply{device, name, bytes.Clone(data)})
}
