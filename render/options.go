// Package render writes reports for the terminal and for scripts: text, JSON, CSV, JUnit XML, Prometheus metrics and tables.
// Each file that is handed to people has a package beneath this one: workbook, page, graph, labels and scheduler.
// None of them judges anything: every status, finding and job comes from the report.
package render

import (
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/words"
)

// Options say how an output looks. The zero value gives plain English.
type Options struct {
	// Lang is "en" or "zh". It never changes a JSON key, an enum, an id or a CSV header.
	Lang string
	// Color lets Terminal use ANSI colours.
	Color bool
	// Width is the terminal's width in columns. Zero means 120.
	Width int
	// All makes Terminal list every job and finding, where it would count those past the first few.
	All bool
	// PortCounters makes Prometheus add the counters and optics of every port.
	PortCounters bool
	// Cover names the project and its parties on the workbook and the page.
	Cover Cover
	// GraphFormat is "svg", "png" or "dot". Empty means "svg".
	GraphFormat string
	// GraphView is what graph.Write draws: "overview", the tiers with healthy parts folded; "jobs", a close-up of
	// each job; "topology", the overview above as many close-ups as fit a screen; "rails", hosts by rails;
	// "hosts", the PCIe tree of each host that has a fault inside; or "paths", those of a diagnosed job. Empty means "topology".
	GraphView string
}

// Say words a text as one line that is safe to print.
func (o Options) Say(t plan.Text) string { return words.Line(t, o.Lang) }
