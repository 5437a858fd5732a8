// Package page writes a report as one web page, which the live board also serves.
package page

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/graph"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/page"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Write writes the report as one page that needs no other file and no network.
func Write(w io.Writer, r *report.Report, opts render.Options) error {
	h := hall.New(r)
	p := newPage(h, opts)
	if len(r.Cables) > 0 {
		var svg strings.Builder
		opts.GraphView, opts.GraphFormat = "overview", "svg"
		if err := graph.WriteHall(&svg, h, opts); err != nil {
			return err
		}
		p.Parts["graph"] = page.Encode(svg.String())
	}
	if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.InsideHost() }) {
		var svg strings.Builder
		opts.GraphView, opts.GraphFormat = "hosts", "svg"
		if err := graph.WriteHall(&svg, h, opts); err != nil {
			return err
		}
		p.Parts["hosts"] = page.Encode(svg.String())
	}
	return p.Write(w)
}

// Page is what Write writes, less the graph, for a server that keeps it up to date.
type Page struct {
	// Parts is the page's data. A change to the report changes few parts, so a server need send only those.
	// Their names and shapes are private to one release. A part named "live" makes the page follow its server.
	Parts map[string]json.RawMessage

	shell page.Shell
}

// New words a report for the page.
func New(r *report.Report, opts render.Options) *Page { return newPage(hall.New(r), opts) }

// Write writes the page with its parts as they are now.
func (p *Page) Write(w io.Writer) error { return page.Write(w, p.shell, p.Parts) }

func newPage(h *hall.Hall, opts render.Options) *Page {
	r := h.Report
	head, jobs := pageHead(r, opts), pageJobs(r, opts)
	parts := page.Layout(h, opts.Say)
	ids := make([]string, len(jobs))
	for i, job := range jobs {
		ids[i] = textfile.Printable(r.Fixes[i].ID)
		parts["job/"+ids[i]] = page.Encode(job)
	}
	parts["head"], parts["jobs"], parts["remarks"] = page.Encode(head), page.Encode(ids), page.Encode(pageRemarks(r, opts))
	return &Page{Parts: parts, shell: page.Shell{Lang: cmp.Or(opts.Lang, message.English), Head: head, Jobs: jobs}}
}

func pageHead(r *report.Report, opts render.Options) page.Head {
	head := page.Head{
		Title:   cmp.Or(textfile.Printable(opts.Cover.Project), opts.Say(message.New("html.title"))),
		Verdict: r.Verdict, VerdictWord: opts.Say(words.Verdict(r)), Summary: words.Summary(r, opts.Lang),
		Planned: r.Plan != nil, Notes: []string{},
	}
	if !r.Time.IsZero() {
		head.Time = r.Time.Unix()
	}
	if !r.Covers.IsZero() {
		head.Notes = append(head.Notes, opts.Say(message.New("report.covers", "what", r.Covers)))
	}
	if len(r.Scope) > 0 {
		head.Notes = append(head.Notes, opts.Say(message.New("report.scope", "selectors", r.Scope)))
	}
	for _, party := range [][2]string{
		{"site", opts.Cover.Site}, {"customer", opts.Cover.Customer}, {"contractor", opts.Cover.Contractor}, {"notes", opts.Cover.Notes},
	} {
		if party[1] != "" {
			head.Notes = append(head.Notes, opts.Say(message.New("html.cover-"+party[0], "text", party[1])))
		}
	}
	return head
}

func pageJobs(r *report.Report, opts render.Options) []page.Job {
	numbers := words.JobNumbers(r)
	jobs := make([]page.Job, len(r.Fixes))
	for i := range r.Fixes {
		fix := &r.Fixes[i]
		jobs[i] = page.Job{
			What: opts.Say(fix.Message), Why: opts.Say(fix.Why), Notes: words.JobNotes(r, fix, numbers, opts.Lang),
			Rack: textfile.Printable(fix.Rack), Device: textfile.Printable(fix.Device),
			Cables: append([]int{}, fix.Cables...), Sketch: hall.NewSketch(r, fix.Cables, fix).Printable(),
		}
	}
	return jobs
}

func pageRemarks(r *report.Report, opts render.Options) page.Remarks {
	var remarks page.Remarks
	for _, f := range words.FindingsWithoutJob(r) {
		remarks.Findings = append(remarks.Findings, page.Finding{
			Severity: f.Severity, Kind: f.Kind, Text: opts.Say(f.Message), Device: textfile.Printable(f.Device), Cables: f.Cables,
		})
	}
	for _, c := range r.Coverage {
		remarks.Coverage = append(remarks.Coverage, page.Coverage{Title: opts.Say(c.Title), Checked: c.Checked, Of: c.Of})
	}
	for _, n := range r.NotChecked {
		remarks.NotChecked = append(remarks.NotChecked, page.Finding{Kind: n.Reason, Text: opts.Say(n.Message), Device: textfile.Printable(n.Device)})
	}
	for _, w := range r.Waivers {
		remarks.Waivers = append(remarks.Waivers, page.Finding{Kind: w.State, Text: opts.Say(words.Waiver(w))})
	}
	for _, l := range r.Limits {
		remarks.Limits = append(remarks.Limits, [2]string{opts.Say(l.Title), textfile.Printable(l.Value)})
	}
	for _, input := range r.Inputs {
		remarks.Inputs = append(remarks.Inputs, [2]string{textfile.Printable(input.File), input.SHA256})
	}
	return remarks
}
