package words

import (
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// FindingsWithoutJob lists the findings that are not waived and that no job would clear.
func FindingsWithoutJob(r *report.Report) []*report.Finding {
	cleared := map[string]bool{}
	for _, fix := range r.Fixes {
		for _, id := range fix.Findings {
			cleared[id] = true
		}
	}
	var open []*report.Finding
	for i := range r.Findings {
		if f := &r.Findings[i]; !f.Waived && !cleared[f.ID] {
			open = append(open, f)
		}
	}
	return open
}

// JobNumbers gives each job's place in the fix list by its id, counted from 1.
func JobNumbers(r *report.Report) map[string]int {
	numbers := make(map[string]int, len(r.Fixes))
	for i := range r.Fixes {
		numbers[r.Fixes[i].ID] = i + 1
	}
	return numbers
}

// JobNotes says who does a job and when, and how to find its cables. Numbers gives each job's place by id.
func JobNotes(r *report.Report, fix *report.Fix, numbers map[string]int, lang string) string {
	var notes []string
	if fix.Owner == report.Network {
		notes = append(notes, Line(message.New("report.for-network"), lang))
	}
	for _, id := range fix.After {
		notes = append(notes, Line(message.New("report.after-job", "number", numbers[id]), lang))
	}
	labels, sources := JobReferences(r, fix)
	listed := strings.Join(labels, ", ")
	// A job that moves plugs has said where each label goes, and one for a whole device handles none of them.
	if fix.IsAboutDevices() {
		listed = FirstFew(labels)
	} else if slices.ContainsFunc(fix.Moves, func(m report.Move) bool { return m.Label != "" }) {
		listed = ""
	}
	if listed != "" {
		notes = append(notes, Line(message.New("report.labels", "count", len(labels), "labels", listed), lang))
	}
	if len(sources) > 0 {
		notes = append(notes, Line(PlanRows(slices.Compact(sources)), lang))
	}
	return strings.Join(notes, Separator)
}

// JobReferences lists the labels and the plan's rows of a job's cables.
func JobReferences(r *report.Report, fix *report.Fix) (labels []string, sources []plan.Source) {
	for _, i := range fix.Cables {
		link := r.Cables[i].Link
		if link == nil {
			continue
		}
		if len(link.Cords) == 0 && link.Label != "" {
			labels = append(labels, link.Label)
		}
		for _, cord := range link.Cords {
			if cord.Label != "" {
				labels = append(labels, cord.Label)
			}
		}
		if link.Source != (plan.Source{}) {
			sources = append(sources, link.Source)
		}
	}
	return slices.Compact(labels), sources
}
