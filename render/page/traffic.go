package page

import (
	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/textfile"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/heat"
	"github.com/railcheck/railcheck/verify/report"
)

// mostTestsListed keeps the page small when a whole hall is slow.
const mostTestsListed = 1000

// traffic is the part "traffic", which only a report with results of traffic tests has.
type traffic struct {
	Titles   map[string]string `json:"titles"`
	Coverage string            `json:"coverage"`
	// Paths is a table, with its header first.
	Paths    [][]string `json:"paths"`
	Map      *heatMap   `json:"map,omitempty"`
	NotFast  []remark   `json:"notFast,omitempty"`
	Untested []int      `json:"untested,omitempty"`
}

type heatMap struct {
	Caption string `json:"caption"`
	// Groups hold a name and a rack.
	Groups []pair     `json:"groups"`
	Legend []heatCell `json:"legend"`
	Cells  []heatCell `json:"cells"`
}

type heatCell struct {
	Row    int    `json:"row"`
	Column int    `json:"column"`
	Class  string `json:"class"`
	Text   string `json:"text"`
	Title  string `json:"title"`
	Device string `json:"device,omitempty"`
}

// heatClasses gives each level the colour of the cable status that is most like it.
var heatClasses = map[heat.Level]string{
	heat.Fast: "ok", heat.Slow: "degraded", heat.VerySlow: "faulty",
	heat.Failed: "down", heat.Shared: "pending", heat.Unjudged: "unverified",
}

func trafficOf(r *report.Report, opts render.Options) traffic {
	part := traffic{
		Titles: map[string]string{
			"paths": opts.Say(message.New("heat.title")),
			"map":   opts.Say(message.New("heat.pairs")), "notFast": opts.Say(message.New("heat.not-fast")),
			"untested": opts.Say(message.New("heat.untested")),
		},
		Coverage: opts.Say(r.Traffic.Coverage.Text), Paths: pathTable(r.Traffic.Paths, opts),
		NotFast: testsNotFast(r.Traffic.Tests, opts), Untested: r.Traffic.Untested,
	}
	if m := heat.New(r); m != nil {
		part.Map = heatMapOf(m, opts)
	}
	return part
}

func pathTable(paths []report.PathSummary, opts render.Options) [][]string {
	rows := [][]string{{opts.Say(message.New("heat.path"))}}
	for i := range paths {
		rows = append(rows, []string{textfile.Printable(heat.PathName(&paths[i], opts.Lang))})
	}
	for _, column := range heat.PathColumns(paths) {
		rows[0] = append(rows[0], opts.Say(column.Title))
		for i := range paths {
			rows[i+1] = append(rows[i+1], column.Cell(&paths[i]))
		}
	}
	return rows
}

func testsNotFast(tests []report.Test, opts render.Options) []remark {
	var lines []remark
	count := 0
	for i := range tests {
		t := &tests[i]
		if heat.LevelOf(t) < heat.Slow {
			continue
		}
		count++
		if count <= mostTestsListed {
			lines = append(lines, remark{Text: textfile.Printable(heat.Describe(t, opts.Lang)), Device: textfile.Printable(t.A.Device)})
		}
	}
	if count > mostTestsListed {
		lines = append(lines, remark{Text: opts.Say(message.New("heat.more-tests", "count", count-mostTestsListed))})
	}
	return lines
}

func heatMapOf(m *heat.Map, opts render.Options) *heatMap {
	drawn := &heatMap{Caption: opts.Say(m.Caption)}
	for _, level := range heat.Levels() {
		drawn.Legend = append(drawn.Legend, heatCell{Class: heatClasses[level], Text: level.Sign(), Title: opts.Say(level.Title())})
	}
	for row, group := range m.Groups {
		drawn.Groups = append(drawn.Groups, pair{textfile.Printable(group.Name), textfile.Printable(group.Rack)})
		for column, cell := range m.Cells[row] {
			if cell.Worst == nil {
				continue
			}
			level := heat.LevelOf(cell.Worst)
			drawn.Cells = append(drawn.Cells, heatCell{
				Row: row, Column: column, Class: heatClasses[level], Text: level.Sign() + m.Figure(cell.Worst),
				Title:  opts.Say(message.New("heat.cell", "test", heat.Describe(cell.Worst, opts.Lang), "count", cell.Tests)),
				Device: textfile.Printable(cell.Worst.A.Device),
			})
		}
	}
	return drawn
}
