package page

import (
	"cmp"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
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
	// Scope says what --only chose. It is among the notes too.
	Scope   string `json:"scope,omitempty"`
	Time    int64  `json:"time,omitempty"`
	Planned bool   `json:"planned"`
}

func headOf(r *report.Report, opts render.Options) head {
	cover := opts.Cover
	notes := []string{}
	if networks := words.NetworkVerdicts(r, opts.Lang); networks != "" {
		notes = append(notes, networks)
	}
	if r.Acceptance && r.Soak != nil {
		notes = append(notes, opts.Say(r.Soak.Text))
	}
	if !r.Covers.IsZero() {
		notes = append(notes, opts.Say(message.New("report.covers", "what", r.Covers)))
	}
	var scope string
	if len(r.Scope) > 0 {
		scope = opts.Say(message.New("report.scope", "selectors", r.Scope))
		notes = append(notes, scope)
	}
	for _, field := range []struct{ name, text string }{
		{"site", cover.Site}, {"customer", cover.Customer}, {"contractor", cover.Contractor},
		{"supervisor", cover.Supervisor}, {"notes", cover.Notes},
	} {
		if field.text != "" {
			notes = append(notes, opts.Say(message.New("html.cover-"+field.name, "text", field.text)))
		}
	}
	title := message.New("html.title")
	switch {
	case r.Drift != nil:
		title = message.New("drift.page-title")
	case r.Job != nil:
		title = message.New("diagnose.page-title")
	}
	return head{
		Title:       cmp.Or(textfile.Printable(cover.Project), opts.Say(title)),
		Verdict:     r.Verdict,
		VerdictWord: opts.Say(words.Verdict(r)),
		Summary:     words.Summary(r, opts.Lang),
		Notes:       notes,
		Scope:       scope,
		Time:        seconds(r.Time),
		Planned:     r.Plan != nil,
	}
}

// remarks is the part "remarks": all that a report says besides its cables and jobs.
type remarks struct {
	Findings   []remark   `json:"findings,omitempty"`
	NotChecked []remark   `json:"notChecked,omitempty"`
	Waivers    []remark   `json:"waivers,omitempty"`
	Coverage   []coverage `json:"coverage,omitempty"`
	Limits     []pair     `json:"limits,omitempty"`
	Inputs     []pair     `json:"inputs,omitempty"`
	// Diagnosis is set for a slow job. It holds the findings, by layer.
	Diagnosis []titledList `json:"diagnosis,omitempty"`
}

// remark is a line of a list. Lines of one kind fold together when there are many.
type remark struct {
	Severity   report.Severity `json:"severity,omitempty"`
	Kind       string          `json:"kind"`
	Text       string          `json:"text"`
	Device     string          `json:"device,omitempty"`
	Cables     []int           `json:"cables,omitempty"`
	InsideHost bool            `json:"insideHost,omitempty"`
}

func remarkOf(f *report.Finding, opts render.Options) remark {
	return remark{
		Severity: f.Severity, Kind: f.Kind, Text: opts.Say(f.Message), Device: textfile.Printable(f.Device),
		Cables: f.Cables, InsideHost: f.InsideHost(),
	}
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
	if r.Job != nil {
		all.Diagnosis = diagnosisOf(r, opts)
	}
	for _, f := range words.FindingsWithoutJob(r) {
		all.Findings = append(all.Findings, remarkOf(f, opts))
	}
	for _, n := range r.NotChecked {
		all.NotChecked = append(all.NotChecked, remark{Kind: n.Reason, Text: opts.Say(words.Gap(n)), Device: textfile.Printable(n.Device)})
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
