package heat

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

// Column is a column of the table of kinds of path. Its cells hold numbers, or nothing.
type Column struct {
	Title plan.Text
	Cell  func(p *report.PathSummary) string
}

// PathColumns lists the columns that some row fills.
func PathColumns(paths []report.PathSummary) []Column {
	type row = *report.PathSummary
	count := func(title plan.Text, of func(row) int) Column {
		return Column{title, func(p row) string { return strconv.Itoa(of(p)) }}
	}
	spread := func(unit string, of func(row) *report.Spread) []Column {
		column := func(title plan.Text, pick func(*report.Spread) float64) Column {
			return Column{title, func(p row) string {
				if of(p) == nil {
					return ""
				}
				return Number(pick(of(p)))
			}}
		}
		return []Column{
			column(message.New("heat.median", "unit", unit), func(s *report.Spread) float64 { return s.Median }),
			column(message.New("heat.p99", "unit", unit), func(s *report.Spread) float64 { return s.P99 }),
			column(message.New("heat.worst", "unit", unit), func(s *report.Spread) float64 { return s.Worst }),
		}
	}
	columns := slices.Concat(
		[]Column{
			count(message.New("heat.tests"), func(p row) int { return p.Tests }),
			count(message.New("heat.slow-tests"), func(p row) int { return p.Slow }),
			count(message.New("heat.failed-tests"), func(p row) int { return p.Failed }),
		},
		spread("Gbit/s", func(p row) *report.Spread { return p.Gbps }),
		spread("µs", func(p row) *report.Spread { return p.LatencyUS }),
		spread("GB/s", func(p row) *report.Spread { return p.BusGBytesPerS }),
	)
	return slices.DeleteFunc(columns, func(c Column) bool {
		return !slices.ContainsFunc(paths, func(p report.PathSummary) bool { return c.Cell(&p) != "" })
	})
}

// PathName tells one row of the table from the others, as in "across spines · 400G · compute".
func PathName(p *report.PathSummary, lang string) string {
	name := p.Title.In(lang)
	if p.LinkGbps > 0 {
		name += " · " + Number(p.LinkGbps) + "G"
	}
	if p.Network != "" {
		name += " · " + p.Network
	}
	return name
}

// Describe words one test, as in "gpu01 rail0 → gpu09 rail0: 194 Gbit/s, slow".
func Describe(t *report.Test, lang string) string {
	ends := strings.TrimSpace(t.A.Device+" "+t.A.Port) + " → " + strings.TrimSpace(t.Z.Device+" "+t.Z.Port)
	if c := t.Result.Collective; c != nil && t.A.Device == "" {
		ends = strings.Join(c.Hosts, " ")
	}
	var facts []string
	for _, m := range measures {
		if value := m.of(t); value != nil {
			facts = append(facts, Number(*value)+" "+m.unit)
		}
	}
	return ends + ": " + strings.Join(append(facts, LevelOf(t).Title().In(lang)), ", ")
}
