package render

import (
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

func wordJob(r *report.Report, opts Options) any {
	word := func(texts []plan.Text) (lines []string) {
		for _, text := range texts {
			lines = append(lines, text.In(opts.Lang))
		}
		return lines
	}
	type layer struct {
		report.Layer
		Notes  []string `json:"notes,omitempty"`
		Unseen []string `json:"not_seen,omitempty"`
	}
	var layers []layer
	for _, l := range r.Job.Layers {
		layers = append(layers, layer{l, word(l.Notes), word(l.Unseen)})
	}
	return struct {
		*report.Job
		Answer string   `json:"answer"`
		Layers []layer  `json:"layers"`
		Paths  []string `json:"paths,omitempty"`
	}{r.Job, words.Summary(r, opts.Lang), layers, word(r.Job.Paths)}
}
