// Package words holds the wording that several outputs share, so that they all say the same of one report.
package words

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/railcheck/railcheck/collectors/snapshot"
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Separator stands between the parts of one line.
const Separator = " · "

// mostListed is how many labels, rows or names a sentence lists.
const mostListed = 4

// Line words a text in a language, as one line that is safe to print.
func Line(t plan.Text, lang string) string { return textfile.Printable(t.In(lang)) }

// PlanRows says where in the plan's files some cables stand. It needs at least one source.
func PlanRows(sources []plan.Source) plan.Text {
	first := sources[0]
	var rows []int
	var places []plan.Text
	for _, s := range sources {
		if s.File == first.File && s.Sheet == first.Sheet && s.Row > 0 {
			rows = append(rows, s.Row)
		}
	}
	if len(rows) < len(sources) {
		for _, s := range slices.Compact(sources[:min(len(sources), mostListed)]) {
			places = append(places, s.Text())
		}
		return message.New("report.plan-places", "places", places)
	}
	slices.Sort(rows)
	numbers := make([]string, len(rows))
	for i, row := range rows {
		numbers[i] = strconv.Itoa(row)
	}
	if first.Sheet != "" {
		return message.New("report.sheet-rows", "sheet", first.Sheet, "count", len(rows), "rows", FirstFew(numbers))
	}
	return message.New("report.plan-rows", "count", len(rows), "rows", FirstFew(numbers))
}

// FirstFew joins a list. Of a long one it gives the first few items and the last.
func FirstFew(items []string) string {
	if len(items) <= mostListed {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:mostListed-1], ", ") + " … " + items[len(items)-1]
}

// Waiver says what became of a waiver.
func Waiver(w report.Waiver) plan.Text {
	switch {
	case w.State == "expired":
		return message.New("report.waiver-expired", "id", w.Subject(), "reason", w.Reason, "date", w.Expires.Format(time.DateOnly))
	case w.State == "worse":
		return message.New("waiver.worse", "id", w.Subject(), "reason", w.Reason)
	case w.State == "unused" && w.Device != "":
		return message.New("drift.waiver-idle", "id", w.Subject(), "reason", w.Reason)
	case w.State == "unused":
		return message.New("report.waiver-unused", "id", w.Subject(), "reason", w.Reason)
	case w.Expires.IsZero():
		return message.New("report.waiver-applied", "id", w.Subject(), "reason", w.Reason)
	}
	return message.New("report.waiver-until", "id", w.Subject(), "reason", w.Reason, "date", w.Expires.Format(time.DateOnly))
}

// Speed writes a speed as people do: 400G, 2.5G or 100M.
func Speed(mbps int) string {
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

// LayoutNote explains a host whose distances do not mean what they usually do. For other hosts it is zero.
func LayoutNote(h *snapshot.Host, a *report.Affinity) plan.Text {
	switch {
	case slices.ContainsFunc(a.GPUs, func(c report.Card) bool { return c.Port != "" }):
		return message.New("affinity.own-ports")
	case h.Layout == snapshot.FlatTree:
		return message.New("affinity.flat")
	case h.Layout == snapshot.CPUAttached:
		return message.New("affinity.cpu-attached")
	}
	return plan.Text{}
}

// Joined puts Separator between the parts that are not empty.
func Joined(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), Separator)
}
