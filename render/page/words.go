package page

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// head is the part "head": the verdict and what it rests on.
type head struct {
	Title       string         `json:"title"`
	Verdict     report.Verdict `json:"verdict"`
	VerdictWord string         `json:"verdictWord"`
	Summary     string         `json:"summary"`
	Notes       []string       `json:"notes"`
	Time        int64          `json:"time,omitempty"`
	Planned     bool           `json:"planned"`
}

func headOf(r *report.Report, opts render.Options) head {
	cover := opts.Cover
	notes := []string{}
	if !r.Covers.IsZero() {
		notes = append(notes, opts.Say(message.New("report.covers", "what", r.Covers)))
	}
	if len(r.Scope) > 0 {
		notes = append(notes, opts.Say(message.New("report.scope", "selectors", r.Scope)))
	}
	for _, field := range []struct{ name, text string }{
		{"site", cover.Site}, {"customer", cover.Customer}, {"contractor", cover.Contractor}, {"notes", cover.Notes},
	} {
		if field.text != "" {
			notes = append(notes, opts.Say(message.New("html.cover-"+field.name, "text", field.text)))
		}
	}
	return head{
		Title:       cmp.Or(textfile.Printable(cover.Project), opts.Say(message.New("html.title"))),
		Verdict:     r.Verdict,
		VerdictWord: opts.Say(words.Verdict(r)),
		Summary:     words.Summary(r, opts.Lang),
		Notes:       notes,
		Time:        seconds(r.Time),
		Planned:     r.Plan != nil,
	}
}

// job is a part "job/ID". The part "jobs" lists the ids in walking order.
type job struct {
	ID     string      `json:"id"`
	What   string      `json:"what"`
	Why    string      `json:"why,omitempty"`
	Notes  string      `json:"notes,omitempty"`
	Rack   string      `json:"rack"`
	Device string      `json:"device"`
	Cables []int       `json:"cables,omitempty"`
	Sketch hall.Sketch `json:"sketch"`
}

func jobsOf(r *report.Report, opts render.Options) []job {
	numbers := words.JobNumbers(r)
	jobs := make([]job, len(r.Fixes))
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		jobs[i] = job{
			ID:     textfile.Printable(fix.ID),
			What:   opts.Say(fix.Message),
			Why:    opts.Say(fix.Why),
			Notes:  words.JobNotes(r, fix, numbers, opts.Lang),
			Rack:   textfile.Printable(fix.Rack),
			Device: textfile.Printable(fix.Device),
			Cables: fix.Cables,
			Sketch: hall.NewSketch(r, fix.Cables, fix).Printable(),
		}
	}
	return jobs
}

// remarks is the part "remarks": all that a report says besides its cables and jobs.
type remarks struct {
	Findings   []remark   `json:"findings,omitempty"`
	NotChecked []remark   `json:"notChecked,omitempty"`
	Waivers    []remark   `json:"waivers,omitempty"`
	Coverage   []coverage `json:"coverage,omitempty"`
	Limits     []pair     `json:"limits,omitempty"`
	Inputs     []pair     `json:"inputs,omitempty"`
}

// remark is a line of a list. Lines of one kind fold together when there are many.
type remark struct {
	Severity report.Severity `json:"severity,omitempty"`
	Kind     string          `json:"kind"`
	Text     string          `json:"text"`
	Device   string          `json:"device,omitempty"`
	Cables   []int           `json:"cables,omitempty"`
}

type coverage struct {
	Title   string `json:"title"`
	Checked int    `json:"checked"`
	Of      int    `json:"of"`
}

type pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func remarksOf(r *report.Report, opts render.Options) remarks {
	var all remarks
	for _, f := range words.FindingsWithoutJob(r) {
		all.Findings = append(all.Findings, remark{
			Severity: f.Severity, Kind: f.Kind, Text: opts.Say(f.Message), Device: textfile.Printable(f.Device), Cables: f.Cables,
		})
	}
	for _, n := range r.NotChecked {
		all.NotChecked = append(all.NotChecked, remark{Kind: n.Reason, Text: opts.Say(n.Message), Device: textfile.Printable(n.Device)})
	}
	for _, w := range r.Waivers {
		all.Waivers = append(all.Waivers, remark{Kind: w.State, Text: opts.Say(words.Waiver(w))})
	}
	for _, c := range r.Coverage {
		all.Coverage = append(all.Coverage, coverage{opts.Say(c.Title), c.Checked, c.Of})
	}
	for _, limit := range r.Limits {
		all.Limits = append(all.Limits, pair{opts.Say(limit.Title), textfile.Printable(limit.Value)})
	}
	for _, input := range r.Inputs {
		all.Inputs = append(all.Inputs, pair{textfile.Printable(input.File), input.SHA256})
	}
	return all
}
