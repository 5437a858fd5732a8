package picture

import (
	"io"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/graphviz"
	"github.com/railcheck/railcheck/render/internal/hall"
)

const (
	narrowPage = 2*panelWidth + panelGap
	usualPage  = 3*panelWidth + 2*panelGap
	widePage   = 4*panelWidth + 3*panelGap
	// The topology fits a large screen. The picture of jobs is for scrolling.
	topologyHeight = 3800
	jobsHeight     = 16000
	// flattest is the most times wider than tall that a picture may be.
	flattest = 3.5
)

// Options say what to draw, and how to word it.
type Options struct {
	// View is "topology", "overview", "jobs", "rails" or "hosts".
	View string
	// Say words a text as one safe line.
	Say func(plan.Text) string
	// Summary is the line beside the verdict, and Project the name under it.
	Summary, Project string
	// Format is "svg", "png" or "dot".
	Format string
}

type drawing struct {
	canvas
	hall      *hall.Hall
	say       func(plan.Text) string
	pageWidth float64
}

// Write draws one view of a hall.
func Write(w io.Writer, h *hall.Hall, opts Options) error {
	d := &drawing{hall: h, say: opts.Say, pageWidth: usualPage}
	switch opts.View {
	case "topology", "overview":
		f := d.fold()
		if f.widest() > 12 {
			d.pageWidth = widePage
		} else if f.widest() <= 8 && (opts.View == "overview" || len(h.Report.Fixes) <= 6) {
			d.pageWidth = narrowPage
		}
		y := d.overview(f, d.heading(opts))
		if opts.View == "topology" {
			d.closeUps(y+20, topologyHeight)
		}
	case "jobs":
		d.closeUps(d.heading(opts), jobsHeight)
	case "rails":
		blocks := h.Blocks()
		width := -float64(blockGap)
		for _, block := range blocks {
			width += blockWidth(block) + blockGap
		}
		d.pageWidth = min(max(width+1, narrowPage), widePage)
		d.matrix(blocks, d.heading(opts))
	case "hosts":
		d.hosts(opts)
	default:
		return message.Error("graph.unknown-view", "view", opts.View, "known", []string{"topology", "overview", "jobs", "rails", "hosts"})
	}
	d.box(box{y: max(d.height, d.pageWidth/flattest), width: d.pageWidth, height: 2})
	switch opts.Format {
	case "svg":
		return graphviz.SVG(w, d.dot())
	case "png":
		return d.png(w)
	case "dot":
		_, err := w.Write(d.dot())
		return err
	}
	return message.Error("report.unknown-format", "format", opts.Format, "known", []string{"svg", "png", "dot"})
}

// heading writes the verdict and what it rests on, and returns the y below it.
func (d *drawing) heading(opts Options) float64 {
	r := d.hall.Report
	word := d.say(message.New("report.verdict-" + string(r.Verdict)))
	if r.Drift != nil {
		word = d.say(message.New("drift.verdict-" + string(r.Verdict)))
	}
	width := textWidth(word, 16) + 28
	d.box(box{width: width, height: 40, fill: verdictColor(r.Verdict), ink: paper, size: 16, bold: true, lines: []string{word}})
	y := d.text(box{x: width + 14, y: 1, width: d.pageWidth - width - 14, size: 16, bold: true}, opts.Summary)
	note := opts.Project
	add := func(words string) {
		if note != "" {
			note += " · "
		}
		note += words
	}
	if !r.Time.IsZero() {
		add(r.Time.UTC().Format(time.DateTime) + " UTC")
	}
	if !r.Covers.IsZero() {
		add(d.say(message.New("report.covers", "what", r.Covers)))
	}
	if len(r.Scope) > 0 {
		add(d.say(message.New("report.scope", "selectors", r.Scope)))
	}
	return max(40, d.text(box{x: width + 14, y: y + 4, width: d.pageWidth - width - 14, ink: faintInk}, note)) + 28
}
