package render

import (
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// drift lists the changes and then the faults, each the worst first, and the jobs that clear them.
func (t *terminal) drift() {
	var changes, faults []kindLine
	for _, trend := range [...]report.Trend{report.Change, report.NewFault, report.OpenFault, report.Fixed} {
		for _, f := range t.report.Findings {
			switch {
			case f.Trend != trend || f.Waived || !words.IsNews(&f) && !t.All:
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
