package words

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Verdict is the report's verdict in one word.
func Verdict(r *report.Report) plan.Text {
	if r.Job != nil {
		return message.New("diagnose.verdict-" + string(r.Verdict))
	}
	if r.Drift != nil && r.Verdict == report.Pass && HasNews(r) {
		return message.New("drift.verdict-noted")
	}
	if r.Drift != nil {
		return message.New("drift.verdict-" + string(r.Verdict))
	}
	return message.New("report.verdict-" + string(r.Verdict))
}

// Summary is the line of counts that follows the verdict.
func Summary(r *report.Report, lang string) string {
	if r.Drift != nil {
		return driftSummary(r, lang)
	}
	if r.Job != nil {
		return Line(answer(r, lang), lang)
	}
	s := r.Summary
	var parts []string
	if s.Planned > 0 {
		parts = append(parts, Line(message.New("report.cables-right", "ok", s.OK, "planned", s.Planned), lang))
	} else {
		read := 0
		for i := range r.Devices {
			if r.Devices[i].State == report.Read {
				read++
			}
		}
		parts = append(parts, Line(message.New("report.devices-read", "count", read), lang))
	}
	add := func(what string, count int) {
		if count > 0 {
			parts = append(parts, Line(message.New("report.count-"+what, "count", count), lang))
		}
	}
	add("miswired", s.Miswired)
	add("down", s.Down)
	add("degraded", s.Degraded)
	add("unverified", s.Unverified)
	add("pending", s.Pending)
	add("unplanned", s.Unplanned)
	// Without these, a run that fails on a host or an uplink would read "FAIL, all cables right".
	if s.Miswired+s.Down+s.Degraded == 0 {
		add("errors", countFindings(r, report.Error))
		add("warnings", countFindings(r, report.Warning))
	}
	return strings.Join(parts, Separator)
}

// countFindings counts the findings of a severity that are not waived.
func countFindings(r *report.Report, severity report.Severity) int {
	count := 0
	for i := range r.Findings {
		if f := &r.Findings[i]; f.Severity == severity && !f.Waived {
			count++
		}
	}
	return count
}

// IsShown reports whether a finding of drift is shown by default. A routine change is not, nor one that a fault tells.
func IsShown(f *report.Finding) bool {
	isRoutine := f.Trend == report.Change && f.Severity == report.Info && !f.Notable
	return !f.Waived && !isRoutine && len(f.ToldBy) == 0
}

// HasNews reports whether drift has more to show than the faults that are still open.
func HasNews(r *report.Report) bool {
	isNews := func(f report.Finding) bool { return IsShown(&f) && f.Trend != report.OpenFault }
	return r.Verdict != report.Pass || slices.ContainsFunc(r.Findings, isNews)
}

func driftSummary(r *report.Report, lang string) string {
	counts := map[report.Trend]int{}
	for i := range r.Findings {
		if IsShown(&r.Findings[i]) {
			counts[r.Findings[i].Trend]++
		}
	}
	for _, gap := range r.NotChecked {
		if !gap.Waived {
			counts["unread"]++
		}
	}
	var parts []string
	for _, trend := range [...]report.Trend{report.Change, report.NewFault, report.Fixed, report.OpenFault, "unread"} {
		if counts[trend] > 0 {
			parts = append(parts, Line(message.New("drift.count-"+string(trend), "count", counts[trend]), lang))
		}
	}
	if len(parts) == 0 {
		return Line(message.New("drift.no-change"), lang)
	}
	return strings.Join(parts, Separator)
}
