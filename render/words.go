package render

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// The wording that the terminal, the graphs and the page share.

const noteSeparator = " · "

func verdictText(r *report.Report) plan.Text {
	if r.Drift != nil {
		return message.New("drift.verdict-" + string(r.Verdict))
	}
	return message.New("report.verdict-" + string(r.Verdict))
}

func summaryLine(r *report.Report, opts Options) string {
	if r.Drift != nil {
		return driftSummary(r, opts)
	}
	s := r.Summary
	var parts []string
	if s.Planned > 0 {
		parts = append(parts, opts.say(message.New("report.cables-right", "ok", s.OK, "planned", s.Planned)))
	} else {
		read := 0
		for i := range r.Devices {
			if r.Devices[i].State == report.Read {
				read++
			}
		}
		parts = append(parts, opts.say(message.New("report.devices-read", "count", read)))
	}
	counts := []struct {
		what  string
		count int
	}{
		{"miswired", s.Miswired}, {"down", s.Down}, {"degraded", s.Degraded},
		{"unverified", s.Unverified}, {"pending", s.Pending}, {"unplanned", s.Unplanned},
		{"errors", 0}, {"warnings", 0},
	}
	// Without these, a run that fails on a host or an uplink would read "FAIL, all cables right".
	if s.Miswired+s.Down+s.Degraded == 0 {
		for _, f := range r.Findings {
			switch {
			case f.Waived:
			case f.Severity == report.Error:
				counts[len(counts)-2].count++
			case f.Severity == report.Warning:
				counts[len(counts)-1].count++
			}
		}
	}
	for _, c := range counts {
		if c.count > 0 {
			parts = append(parts, opts.say(message.New("report.count-"+c.what, "count", c.count)))
		}
	}
	return strings.Join(parts, noteSeparator)
}

// findingsWithoutJob lists the findings that are not waived and that no job would clear.
func findingsWithoutJob(r *report.Report) []*report.Finding {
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

// fixNotes says who does a job and when, and how to find its cables. Numbers gives each job's place by id.
func fixNotes(r *report.Report, fix *report.Fix, numbers map[string]int, opts Options) string {
	var notes []string
	if fix.Owner == report.Network {
		notes = append(notes, opts.say(message.New("report.for-network")))
	}
	for _, id := range fix.After {
		notes = append(notes, opts.say(message.New("report.after-job", "number", numbers[id])))
	}
	labels, sources := fixReferences(r, fix)
	if len(labels) > 0 {
		notes = append(notes, opts.say(message.New("report.labels", "count", len(labels), "labels", firstFew(labels))))
	}
	if len(sources) > 0 {
		notes = append(notes, opts.say(rowsText(sources)))
	}
	return strings.Join(notes, noteSeparator)
}

func rowsText(sources []plan.Source) plan.Text {
	first := sources[0]
	var rows []int
	var places []plan.Text
	for _, s := range sources {
		if s.File == first.File && s.Sheet == first.Sheet && s.Row > 0 {
			rows = append(rows, s.Row)
		}
	}
	if len(rows) < len(sources) {
		for _, s := range slices.Compact(sources[:min(len(sources), labelsListed)]) {
			places = append(places, s.Text())
		}
		return message.New("report.plan-places", "places", places)
	}
	slices.Sort(rows)
	words := make([]string, len(rows))
	for i, row := range rows {
		words[i] = strconv.Itoa(row)
	}
	if first.Sheet != "" {
		return message.New("report.sheet-rows", "sheet", first.Sheet, "count", len(rows), "rows", firstFew(words))
	}
	return message.New("report.plan-rows", "count", len(rows), "rows", firstFew(words))
}

func firstFew(items []string) string {
	if len(items) <= labelsListed {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:labelsListed-1], ", ") + " … " + items[len(items)-1]
}

func waiverText(w report.Waiver) plan.Text {
	switch {
	case w.State == "expired":
		return message.New("report.waiver-expired", "id", w.ID, "reason", w.Reason, "date", w.Expires.Format(time.DateOnly))
	case w.State == "unused":
		return message.New("report.waiver-unused", "id", w.ID, "reason", w.Reason)
	case w.Expires.IsZero():
		return message.New("report.waiver-applied", "id", w.ID, "reason", w.Reason)
	}
	return message.New("report.waiver-until", "id", w.ID, "reason", w.Reason, "date", w.Expires.Format(time.DateOnly))
}

// speedLabel writes a speed as people do: 400G, 2.5G or 100M.
func speedLabel(mbps int) string {
	switch {
	case mbps == 0:
		return ""
	case mbps%1000 == 0:
		return strconv.Itoa(mbps/1000) + "G"
	case mbps > 1000:
		return strconv.FormatFloat(float64(mbps)/1000, 'f', -1, 64) + "G"
	}
	return strconv.Itoa(mbps) + "M"
}
