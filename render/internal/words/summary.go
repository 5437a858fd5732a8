package words

import (
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Verdict is the report's verdict in one word.
func Verdict(r *report.Report) plan.Text {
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

// IsNews reports whether a finding of drift is shown by default. A change that only informs is not.
func IsNews(f *report.Finding) bool {
	return !f.Waived && (f.Trend != report.Change || f.Severity != report.Info)
}

func driftSummary(r *report.Report, lang string) string {
	counts := map[report.Trend]int{}
	for i := range r.Findings {
		if IsNews(&r.Findings[i]) {
			counts[r.Findings[i].Trend]++
		}
	}
	counts["unread"] = len(r.NotChecked)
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
