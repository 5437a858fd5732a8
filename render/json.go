package render

import (
	"io"

	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const reportFormat = "railcheck-report/1"

// JSON writes the report that scripts read. It is streamed, with one list item to a line.
func JSON(w io.Writer, r *report.Report, opts Options) error {
	out := newJSONStream(w)
	out.raw(`{` + "\n" + `"format":"` + reportFormat + `"`)
	out.field("verdict", r.Verdict)
	if !r.Time.IsZero() {
		out.field("time", r.Time)
	}
	if r.Drift != nil {
		out.field("drift", r.Drift)
	}
	out.field("scope", orEmpty(r.Scope))
	out.field("summary", r.Summary)
	out.field("covers", r.Covers.In(opts.Lang))
	if r.Acceptance {
		out.field("acceptance", true)
	}
	if r.Job != nil {
		out.field("job", wordJob(r, opts))
	}
	if r.Soak != nil {
		out.field("soak", r.Soak)
	}
	jsonList(out, "networks", r.Networks, func(n *report.NetworkResult) any { return wordNetwork(n, opts) })
	jsonList(out, "inputs", r.Inputs, asIs)
	jsonList(out, "coverage", r.Coverage, func(c *report.Coverage) any {
		return struct {
			*report.Coverage
			Title string `json:"title"`
		}{c, c.Title.In(opts.Lang)}
	})
	jsonList(out, "limits", r.Limits, func(l *report.Limit) any {
		return struct {
			*report.Limit
			Title string `json:"title"`
		}{l, l.Title.In(opts.Lang)}
	})
	jsonList(out, "fixes", r.Fixes, func(f *report.Fix) any { return wordFix(r, *f, opts) })
	jsonList(out, "findings", r.Findings, func(f *report.Finding) any {
		return struct {
			*report.Finding
			Message string `json:"message"`
		}{f, f.Message.In(opts.Lang)}
	})
	jsonList(out, "not_checked", r.NotChecked, func(n *report.NotChecked) any {
		return struct {
			*report.NotChecked
			Message string `json:"message"`
		}{n, n.Message.In(opts.Lang)}
	})
	jsonList(out, "waivers", r.Waivers, asIs)
	if r.Traffic != nil {
		jsonTraffic(out, r, opts)
	}
	jsonList(out, "devices", r.Devices, asIs)
	out.raw(",\n" + `"cables":`)
	out.array(len(r.Cables), func(i int) {
		out.write(appendCable(out.w.AvailableBuffer(), &r.Cables[i], opts.Lang))
	})
	out.raw("\n}\n")
	return out.close()
}

func wordNetwork(n *report.NetworkResult, opts Options) any {
	type requirement struct {
		report.Requirement
		Title string `json:"title"`
		Limit string `json:"limit"`
		Worst string `json:"worst,omitempty"`
	}
	var rows []requirement
	for _, row := range n.Requirements {
		rows = append(rows, requirement{row, row.Title.In(opts.Lang), row.Limit.In(opts.Lang), row.Worst.In(opts.Lang)})
	}
	return struct {
		*report.NetworkResult
		Requirements []requirement `json:"requirements,omitempty"`
	}{n, rows}
}

func wordFix(r *report.Report, fix report.Fix, opts Options) any {
	fix.Moves, fix.Findings = orEmpty(fix.Moves), orEmpty(fix.Findings)
	labels, sources := words.JobReferences(r, &fix)
	return struct {
		report.Fix
		Message string        `json:"message"`
		Why     string        `json:"why,omitempty"`
		Labels  []string      `json:"labels"`
		Sources []plan.Source `json:"sources"`
	}{fix, fix.Message.In(opts.Lang), fix.Why.In(opts.Lang), orEmpty(labels), orEmpty(sources)}
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

func asIs[T any](item *T) any { return item }
