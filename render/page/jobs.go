package page

import (
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// job is a part "job/ID". The part "jobs" lists the ids in walking order.
type job struct {
	ID     string `json:"id"`
	What   string `json:"what"`
	Why    string `json:"why,omitempty"`
	Notes  string `json:"notes,omitempty"`
	Rack   string `json:"rack"`
	Device string `json:"device"`
	Cables []int  `json:"cables,omitempty"`
	Moves  []move `json:"moves"`
	// Findings are those that the job clears, each with its own measurement.
	Findings []remark    `json:"findings"`
	Sketch   hall.Sketch `json:"sketch"`
}

// move takes a plug from one port to another. Label is that of the cable which belongs in To.
type move struct {
	Label string          `json:"label,omitempty"`
	From  report.Endpoint `json:"from"`
	To    report.Endpoint `json:"to"`
}

func jobsOf(h *hall.Hall, opts render.Options) []job {
	r := h.Report
	numbers := words.JobNumbers(r)
	findings := make(map[string]*report.Finding, len(r.Findings))
	for i := range r.Findings {
		findings[r.Findings[i].ID] = &r.Findings[i]
	}
	jobs := make([]job, len(r.Fixes))
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		jobs[i] = job{
			ID:       textfile.Printable(fix.ID),
			What:     opts.Say(fix.Message),
			Why:      opts.Say(fix.Why),
			Notes:    words.JobNotes(r, fix, numbers, opts.Lang),
			Rack:     textfile.Printable(fix.Rack),
			Device:   textfile.Printable(fix.Device),
			Cables:   fix.Cables,
			Moves:    movesOf(h, fix),
			Findings: []remark{},
			Sketch:   h.Sketch(fix.Cables, fix),
		}
		for _, id := range fix.Findings {
			if f := findings[id]; f != nil {
				jobs[i].Findings = append(jobs[i].Findings, remarkOf(f, opts))
			}
		}
	}
	return jobs
}

// movesOf is empty for a job that also runs a cable or takes one out, since a list of its moves would not be all of it.
func movesOf(h *hall.Hall, fix *report.Fix) []move {
	// The moves of this job are only another way to do it, which its words do not ask for.
	if fix.Pattern == "device-swap" {
		return []move{}
	}
	moves := []move{}
	for _, m := range fix.Moves {
		if m.From == nil || m.To == nil {
			return []move{}
		}
		moves = append(moves, move{Label: textfile.Printable(m.Label), From: h.Shown(*m.From), To: h.Shown(*m.To)})
	}
	return moves
}
