package render

import (
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

// isNews reports whether a finding of drift is shown by default. A change that only informs is not.
func isNews(f *report.Finding) bool {
	return !f.Waived && (f.Trend != report.Change || f.Severity != report.Info)
}

func driftSummary(r *report.Report, opts Options) string {
	counts := map[report.Trend]int{}
	for i := range r.Findings {
		if isNews(&r.Findings[i]) {
			counts[r.Findings[i].Trend]++
		}
	}
	counts["unread"] = len(r.NotChecked)
	var parts []string
	for _, trend := range [...]report.Trend{report.Change, report.NewFault, report.Fixed, report.OpenFault, "unread"} {
		if counts[trend] > 0 {
			parts = append(parts, opts.say(message.New("drift.count-"+string(trend), "count", counts[trend])))
		}
	}
	if len(parts) == 0 {
		return opts.say(message.New("drift.no-change"))
	}
	return strings.Join(parts, noteSeparator)
}

// drift lists the changes and then the faults, each the worst first, and the jobs that clear them.
func (t *terminal) drift() {
	var changes, faults []kindLine
	for _, trend := range [...]report.Trend{report.Change, report.NewFault, report.OpenFault, report.Fixed} {
		for _, f := range t.report.Findings {
			switch {
			case f.Trend != trend || f.Waived || !isNews(&f) && !t.All:
			case trend == report.Change:
				changes = append(changes, kindLine{f.Kind, f.Message})
			default:
				faults = append(faults, kindLine{string(trend), f.Message})
			}
		}
	}
	t.section(message.New("drift.title-change"), changes)
	t.section(message.New("drift.title-faults"), faults)
	t.jobs()
}
