package render

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/table"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const suspectsListed = 10

var layerStyles = map[report.LayerState]string{
	report.LayerSuspect: ansiRed, report.LayerClean: ansiGreen, report.LayerNotSeen: ansiYellow, report.LayerExplained: ansiYellow,
}

// diagnosis writes the answer, and then each layer from the bottom.
func (t *terminal) diagnosis() {
	r := t.report
	t.line(t.styled(verdictStyles[r.Verdict], t.Say(words.Verdict(r))) + " " + words.Summary(r, t.Lang))
	findings, number := r.FindingsByID(), 0
	for _, layer := range r.Job.Layers {
		t.line("")
		name, state := t.Say(message.New("diagnose.layer-"+string(layer.Name))), t.Say(message.New("diagnose.state-"+string(layer.State)))
		t.line(t.styled(ansiBold, table.Pad(name, len("Congestion  "))) + t.styled(layerStyles[layer.State], state))
		listed := shortList(t, layer.Suspects, suspectsListed)
		for i, suspect := range listed {
			t.suspect(number+i+1, suspect, findings)
		}
		t.more(indent, len(layer.Suspects)-len(listed))
		number += len(layer.Suspects)
		t.listFindings(indent, layer.Others, findings, func(text plan.Text) plan.Text { return text })
		for _, note := range layer.Notes {
			t.line(indent + t.Say(note))
		}
		for _, unseen := range layer.Unseen {
			t.line(indent + t.styled(ansiDim, t.Say(unseen)))
		}
	}
	if len(r.Job.Paths) > 0 {
		t.heading(message.New("diagnose.paths"))
	}
	for _, path := range r.Job.Paths {
		t.line(indent + t.Say(path))
	}
	t.notChecked()
}

func (t *terminal) suspect(number int, suspect report.Suspect, findings map[string]*report.Finding) {
	label := indent + strconv.Itoa(number) + ". "
	margin := table.Pad("", len(label))
	t.line(label + t.Say(findings[suspect.Findings[0]].Message))
	t.listFindings(margin, suspect.Findings[1:], findings, func(text plan.Text) plan.Text { return text })
	t.listFindings(margin, suspect.Symptoms, findings, func(text plan.Text) plan.Text {
		return message.New("diagnose.symptom", "symptom", text)
	})
	if i := slices.IndexFunc(t.report.Fixes, func(fix report.Fix) bool { return fix.ID == suspect.Fix }); i >= 0 {
		t.line(margin + t.Say(message.New("diagnose.fix", "job", t.report.Fixes[i].Message)))
	}
}

func (t *terminal) listFindings(margin string, ids []string, findings map[string]*report.Finding, word func(plan.Text) plan.Text) {
	listed := shortList(t, ids, alikeListed)
	for _, id := range listed {
		t.line(margin + t.Say(word(findings[id].Message)))
	}
	t.more(margin, len(ids)-len(listed))
}

// shortList cuts a list that is longer than its count would be.
func shortList[T any](t *terminal, items []T, most int) []T {
	if t.All || len(items) <= most+1 {
		return items
	}
	return items[:most]
}

func (t *terminal) more(margin string, rest int) {
	if rest > 0 {
		t.shortened = true
		t.line(margin + t.styled(ansiDim, t.Say(message.New("report.more-alike", "count", rest))))
	}
}
