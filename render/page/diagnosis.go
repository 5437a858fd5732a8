package page

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/verify/report"
)

// titledList is a section of the page.
type titledList struct {
	Title string   `json:"title"`
	Lines []remark `json:"lines"`
}

// diagnosisOf gives a section to each layer of a slow job, and one to its paths.
func diagnosisOf(r *report.Report, opts render.Options) []titledList {
	findings := r.FindingsByID()
	plain := func(texts []plan.Text) (lines []remark) {
		for _, text := range texts {
			lines = append(lines, remark{Text: opts.Say(text)})
		}
		return lines
	}
	var sections []titledList
	for _, layer := range r.Job.Layers {
		var lines []remark
		add := func(id string, text plan.Text) {
			line := remarkOf(findings[id], opts)
			line.Kind, line.Text = "", opts.Say(text) // lines of one kind keep their order
			lines = append(lines, line)
		}
		for _, suspect := range layer.Suspects {
			for _, id := range suspect.Findings {
				add(id, findings[id].Message)
			}
			for _, id := range suspect.Symptoms {
				add(id, message.New("diagnose.symptom", "symptom", findings[id].Message))
			}
		}
		for _, id := range layer.Others {
			add(id, findings[id].Message)
		}
		title := message.New("diagnose.heading",
			"layer", message.New("diagnose.layer-"+string(layer.Name)), "state", message.New("diagnose.state-"+string(layer.State)))
		sections = append(sections, titledList{opts.Say(title), slices.Concat(lines, plain(layer.Notes), plain(layer.Unseen))})
	}
	return append(sections, titledList{opts.Say(message.New("diagnose.paths")), plain(r.Job.Paths)})
}
