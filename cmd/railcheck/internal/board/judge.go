package board

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/page"
	"github.com/railcheck/railcheck/verify"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// judgeEvery is how often a hall in which nothing has changed is judged, so that the page shows how old each reading is.
	judgeEvery = 2 * time.Second
	// newsDelay is how long news waits for more, since the two ends of a cable are read moments apart.
	newsDelay = 150 * time.Millisecond
	// changesShown is how much of the timeline the page gets.
	changesShown = 300
)

func (b *Board) keepJudging(ctx context.Context) {
	var took time.Duration
	for {
		// A hall that takes long to verify is verified less often.
		wait := min(max(10*took, judgeEvery), 5*judgeEvery)
		due := b.latest.Load().at.Add(wait)
		select {
		case <-ctx.Done():
			return
		case <-b.viewers.changed:
			b.poller.setWatched(b.viewers.watched(b.latest.Load().report))
			continue
		case <-b.news:
			sleep(ctx, newsDelay)
		case <-time.After(time.Until(due)):
		}
		select {
		case <-b.news: // the run below covers it
		default:
		}
		start := time.Now()
		if err := b.judge(); err != nil {
			b.setTrouble(&b.planTrouble, err)
			sleep(ctx, judgeEvery)
		}
		// In a large hall that keeps changing, this pause leaves the poller its share of the processor.
		took = time.Since(start)
		sleep(ctx, took/2)
	}
}

// verify runs verify --bring-up on what is known now. It also reports whether that should be done again, because
// a cable has been replugged and was judged by the counters of before.
func (b *Board) verify() (v *result, outdated bool, err error) {
	hall, opts := b.hall.Load(), b.config.Verify
	v = &result{at: time.Now(), alarms: []int{}, toDo: []int{}}
	seen, sources := b.poller.snapshot()
	readAt := newestTime(seen)
	seen.Readings = append(seen.Readings, b.history.evidence(hall.Plan, readAt))
	opts.Now, opts.BringUp = v.at.UTC().Truncate(time.Millisecond), true
	r, err := verify.Run(hall.Plan, seen, opts)
	if err != nil {
		return nil, false, err
	}
	// A report is as old as its readings. To verify them again does not make it newer.
	r.Time, r.Inputs = cmp.Or(readAt, r.Time), hall.Inputs
	v.report, v.seen = r, seen
	replugged, outdated := b.replugs.follow(r, v.at)
	b.poller.pauseCounts(replugged, sources)
	return v, outdated, nil
}

func newestTime(seen *snapshot.Snapshot) time.Time {
	var newest time.Time
	for _, r := range seen.Readings {
		if r.Time.After(newest) {
			newest = r.Time
		}
	}
	return newest
}

// judge makes a new report, and publishes it.
func (b *Board) judge() error {
	v, outdated, err := b.verify()
	if outdated {
		v, _, err = b.verify()
	}
	if err != nil {
		return err
	}
	r := v.report
	worked := b.history.note(r, v.at)
	for i := range r.Cables {
		if worked[i] && isBroken(r.Cables[i].Status) {
			v.alarms = append(v.alarms, i)
		} else if r.Cables[i].Status == report.Down {
			v.toDo = append(v.toDo, i)
		}
	}
	before := b.latest.Swap(v)
	if before != nil {
		b.poller.catchUp(endsOfChanged(before.report, r), v.at)
	}
	b.poller.setWatched(b.viewers.watched(r))
	b.feed.publish(b.page(v))
	return nil
}

// endsOfChanged names the devices at the planned and found ends of the cables whose status has just changed.
func endsOfChanged(before, now *report.Report) []string {
	if before.Plan != now.Plan {
		return nil
	}
	var names []string
	for i := range min(len(before.Cables), len(now.Cables)) {
		c := &now.Cables[i]
		if c.Link == nil || c.Status == before.Cables[i].Status {
			continue
		}
		for _, end := range [...]*report.Endpoint{&c.A.Endpoint, &c.Z.Endpoint, c.A.Found, c.Z.Found} {
			if end != nil {
				names = append(names, end.Device)
			}
		}
	}
	return names
}

// page adds the board's own parts, which live.js reads, to the report's.
func (b *Board) page(v *result) *page.Page {
	p := page.New(v.report, b.config.Render)
	p.Parts["alarms"] = encode(v.alarms)
	p.Parts["toDo"] = encode(v.toDo)
	p.Parts["timeline"] = encode(b.timeline(changesShown))
	p.Parts["board"] = encode(map[string]any{
		"troubles": b.troubles(v.report), "demo": b.config.Simulator != nil, "overview": overviewKey(v.report),
		"pace": b.say(message.New("board.pace", "open", b.config.MinInterval, "rest", b.poller.roundTime())),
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

func (b *Board) say(text plan.Text) string { return b.config.Render.Say(text) }

func encode(value any) json.RawMessage {
	data, _ := json.Marshal(value) // strings, integers and booleans always encode
	return data
}
