package words

import (
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// answer is what follows the verdict of a diagnosis: the first suspect, or why there is none.
func answer(r *report.Report, lang string) plan.Text {
	if suspects := r.Job.Suspects(); len(suspects) > 0 {
		first := message.Verbatim(firstSentence(r.FindingsByID()[suspects[0].Findings[0]].Message.In(lang)))
		if len(suspects) == 1 {
			return first
		}
		return message.New("diagnose.first-suspect", "suspect", first, "count", len(suspects)-1)
	}
	if r.Verdict == report.Pass {
		return message.New("diagnose.cleared", "cables", len(r.Cables), "hosts", len(r.Job.Hosts))
	}
	if unknown := r.Job.UnknownHosts; len(unknown) > 0 {
		return message.New("diagnose.lacks-hosts", "names", FirstFew(unknown))
	}
	if unseen := r.Summary.Unverified; unseen > 0 {
		return message.New("diagnose.lacks-cables", "count", unseen, "cables", len(r.Cables))
	}
	return message.New("diagnose.lacks-evidence")
}

func firstSentence(text string) string {
	for _, stop := range [...]string{". ", "。"} {
		if first, _, found := strings.Cut(text, stop); found {
			text = first + strings.TrimSpace(stop)
		}
	}
	return text
}
