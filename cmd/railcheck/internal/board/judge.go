package board

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// routine is how often a hall in which nothing has changed is judged, which keeps its ages fresh.
	routine = 2 * time.Second
	// gather is how long news waits for more, since the two ends of a cable are read moments apart.
	gather = 150 * time.Millisecond
	// changesShown is how much of the timeline the page gets.
	changesShown = 300
)

func (b *Board) keepJudging(ctx context.Context) {
	var took time.Duration
	for {
		select {
		case <-ctx.Done():
			return
		case <-b.viewers.changed:
			b.poller.setHot(b.viewers.hot(b.latest.Load().report))
			continue
		case <-b.news:
			pause(ctx, gather)
		case <-time.After(time.Until(b.latest.Load().report.Time.Add(max(routine, min(10*took, 5*routine))))):
		}
		select {
		case <-b.news: // this judgement covers it
		default:
		}
		start := time.Now()
		if err := b.judge(); err != nil {
			b.setTrouble(&b.planTrouble, err)
			pause(ctx, routine)
		}
		// A large hall in flux must leave the poller its share of the processor.
		took = time.Since(start)
		pause(ctx, took/2)
	}
}

func (b *Board) judge() error {
	hall, seen, opts := b.hall.Load(), b.poller.snapshot(), b.config.Verify
	opts.Now, opts.BringUp, opts.Installed = time.Now().UTC().Truncate(time.Millisecond), true, b.history.installed()
	report, err := verify.Run(hall.Plan, seen, opts)
	if err != nil {
		return err
	}
	report.Inputs = hall.Inputs
	worked := b.history.note(report)
	v := &verdict{report: report, shown: withToDo(report, worked), seen: seen, alarms: []int{}}
	for i := range report.Cables {
		if worked[i] && isBroken(report.Cables[i].Status) {
			v.alarms = append(v.alarms, i)
		}
	}
	if before := b.latest.Swap(v); before != nil {
		b.poller.catchUp(endsOfChanged(before.report, report), report.Time)
	}
	b.poller.setHot(b.viewers.hot(report))
	b.feed.publish(b.page(v))
	return nil
}

// endsOfChanged names the devices that have a say on the cables whose status has just changed.
func endsOfChanged(before, now *report.Report) []string {
	if before.Plan != now.Plan {
		return nil
	}
	var names []string
	for i := range min(len(before.Cables), len(now.Cables)) {
		if c := &now.Cables[i]; c.Link != nil && c.Status != before.Cables[i].Status {
			for _, end := range [...]*report.Endpoint{&c.A.Endpoint, &c.Z.Endpoint, c.A.Found, c.Z.Found} {
				if end != nil {
					names = append(names, end.Device)
				}
			}
		}
	}
	return names
}

// withToDo copies a report, with the cables that are down and have never been right as work still to do.
func withToDo(r *report.Report, worked []bool) *report.Report {
	shown := *r
	shown.Cables = slices.Clone(r.Cables)
	for i := range shown.Cables {
		if c := &shown.Cables[i]; c.Status == report.Down && !worked[i] {
			c.Status = report.Pending
			shown.Summary.Down--
			shown.Summary.Pending++
		}
	}
	allToDo := func(cables []int) bool {
		return len(cables) > 0 && !slices.ContainsFunc(cables, func(i int) bool { return shown.Cables[i].Status != report.Pending })
	}
	// A disabled port or a misplaced plug is more than a cable to run, so those jobs stay.
	shown.Fixes = slices.DeleteFunc(slices.Clone(r.Fixes), func(fix report.Fix) bool {
		return fix.Owner == report.Crew && allToDo(fix.Cables) && !slices.ContainsFunc(fix.Moves, func(m report.Move) bool { return m.From != nil })
	})
	shown.Findings = slices.DeleteFunc(slices.Clone(r.Findings), func(f report.Finding) bool { return allToDo(f.Cables) })
	isError := func(f report.Finding) bool { return f.Severity == report.Error && !f.Waived }
	if r.Verdict == report.Fail && !slices.ContainsFunc(shown.Findings, isError) {
		shown.Verdict = report.Incomplete
	}
	return &shown
}

// page adds the board's own parts, which live.js reads, to the report's.
func (b *Board) page(v *verdict) *page.Page {
	troubles := []string{}
	for _, text := range [...]*plan.Text{b.planTrouble.Load(), b.saveTrouble.Load()} {
		if text != nil {
			troubles = append(troubles, b.say(*text))
		}
	}
	p := page.New(v.shown, b.config.Render)
	p.Parts["alarms"] = encode(v.alarms)
	p.Parts["timeline"] = encode(b.timeline(changesShown))
	p.Parts["board"] = encode(map[string]any{
		"troubles": troubles, "demo": b.config.Simulator != nil,
		"pace": b.say(message.New("board.pace", "open", b.config.MinInterval, "rest", b.poller.sweep())),
	})
	return p
}

// entry is a line of the timeline, worded.
type entry struct {
	At     int64  `json:"at"`
	Kind   string `json:"kind"`
	Alarm  bool   `json:"alarm"`
	Device string `json:"device,omitempty"`
	Text   string `json:"text"`
}

// timeline lists the latest changes, the newest first.
func (b *Board) timeline(most int) []entry {
	entries := []entry{}
	for _, c := range slices.Backward(b.history.latest(most)) {
		entries = append(entries, entry{c.At.Unix(), c.Kind, c.Kind == kindBroke, textfile.Printable(c.Device), b.say(c.Text)})
	}
	return entries
}

func (b *Board) say(text plan.Text) string { return textfile.Printable(text.In(b.config.Render.Lang)) }

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // strings, integers and booleans always encode
	return data
}
