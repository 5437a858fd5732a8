package check

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

// Reasons says why a job is needed that clears a finding for each of several cables. Where the findings differ only in
// their ports, the first speaks for all. Otherwise each gives its own measurement.
func Reasons(findings []report.Finding) plan.Text {
	if len(findings) == 1 {
		return findings[0].Message
	}
	withoutPorts := func(f report.Finding) string {
		blank := func(string) string { return "" }
		return f.Message.Rewrite("port", blank).Rewrite("far", blank).String()
	}
	first := withoutPorts(findings[0])
	if !slices.ContainsFunc(findings[1:], func(f report.Finding) bool { return withoutPorts(f) != first }) {
		return words.Sentences(findings[0].Message, message.New("job.more-alike", "count", len(findings)-1))
	}
	return Messages(findings)
}

// Messages joins what the findings say.
func Messages(findings []report.Finding) plan.Text {
	texts := make([]plan.Text, len(findings))
	for i := range findings {
		texts[i] = findings[i].Message
	}
	return words.Sentences(texts...)
}
