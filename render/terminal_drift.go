package render

import (
	"slices"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// IsWorthMail reports whether a report of drift has news, or open faults of which nobody was reminded this week.
func IsWorthMail(r *report.Report) bool {
	return words.HasNews(r) || !r.Drift.Reminded && !reminder(r).IsZero()
}

// reminder is the one line about the faults that are still open. It is empty if there is none.
func reminder(r *report.Report) plan.Text {
	var devices []string
	count, oldest := 0, r.Drift.To
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Trend != report.OpenFault || f.Waived || f.Traits().SideEffect {
			continue
		}
		count++
		devices = append(devices, f.Device)
		if f.Since.Before(oldest) {
			oldest = f.Since
		}
	}
	if count == 0 {
		return plan.Text{}
	}
	devices = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(devices))), func(name string) bool { return name == "" })
	return message.New("drift.reminder", "count", count, "devices", words.FirstFew(devices), "date", oldest.Format(time.DateOnly))
}

// drift says each thing once: a fault that has a job is told by the job, and a change that made a fault by the fault.
func (t *terminal) drift() {
	r, stillOpen := t.report, reminder(t.report)
	if !t.All && !words.HasNews(r) && !stillOpen.IsZero() {
		t.line(t.Say(stillOpen))
		return
	}
	t.verdict()
	jobs := slices.DeleteFunc(slices.Clone(r.Fixes), func(fix report.Fix) bool { return !t.All && fix.Trend == report.OpenFault })
	t.jobs(jobs)
	lines := map[report.Trend][]kindLine{}
	for _, f := range words.FindingsWithoutJob(r) {
		if words.IsShown(f) || t.All && len(f.ToldBy) == 0 {
			lines[f.Trend] = append(lines[f.Trend], kindLine{f.Kind, f.Message})
		}
	}
	t.section(message.New("drift.title-new"), lines[report.NewFault], jobsListed)
	t.section(message.New("drift.title-change"), lines[report.Change], jobsListed)
	t.section(message.New("drift.title-fixed"), lines[report.Fixed], jobsListed)
	t.notChecked()
	if t.All {
		t.section(message.New("drift.title-open"), lines[report.OpenFault], jobsListed)
		t.waivers()
		return
	}
	var ended []kindLine
	for _, w := range r.Waivers {
		if w.State == "expired" || w.State == "worse" {
			ended = append(ended, kindLine{w.State, words.Waiver(w)})
		}
	}
	t.section(message.New("drift.title-expired"), ended, jobsListed)
	if !stillOpen.IsZero() {
		t.line("")
		t.line(t.Say(stillOpen))
	}
}
