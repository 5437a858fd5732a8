// Package graph draws a report as SVG, PNG or DOT.
//
// A picture is a canvas that holds a heading, texts and diagrams, one below the other. Graphviz's dot lays out each
// diagram: the overview, a close-up or a PCIe tree. The overview is folded first, because dot would take minutes over a
// whole fat tree and make it unreadable. The rail matrix is a table, and needs no layout.
package graph

import (
	"cmp"
	"io"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/render/internal/words"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// A page has room for two, three or four close-ups side by side.
	narrowPage = 2*panelWidth + panelGap
	usualPage  = 3*panelWidth + 2*panelGap
	widePage   = 4*panelWidth + 3*panelGap
	// The topology fits a large screen. The picture of jobs is for scrolling.
	topologyHeight = 3800
	jobsHeight     = 16000
	// flattest is the most times wider than tall that a picture may be.
	flattest = 3.5
)

// Write draws the view of a report that Options.GraphView names, in Options.GraphFormat.
func Write(w io.Writer, r *report.Report, opts render.Options) error {
	return WriteHall(w, hall.New(r), opts)
}

// Index gives a function that indexes a report when it is first called. The pictures and the page of one report can share it.
func Index(r *report.Report) func() *hall.Hall {
	return sync.OnceValue(func() *hall.Hall { return hall.New(r) })
}

// WriteHall is like Write for a report that is indexed already.
func WriteHall(w io.Writer, h *hall.Hall, opts render.Options) error {
	d := &drawing{hall: h, opts: opts, pageWidth: usualPage, layouts: layouts{}}
	if err := d.drawView(cmp.Or(opts.GraphView, "topology")); err != nil {
		return err
	}
	// This invisible box gives the picture its full width, and its least height.
	d.add(&box{y: max(d.height, d.pageWidth/flattest), width: d.pageWidth, height: 2})
	switch opts.GraphFormat {
	case "", "svg":
		return writeSVG(w, d.dot())
	case "png":
		return d.writePNG(w)
	case "dot":
		_, err := w.Write(d.dot())
		return err
	}
	return message.Error("report.unknown-format", "format", opts.GraphFormat, "known", []string{"svg", "png", "dot"})
}

// drawing is one picture of a hall while it is being drawn.
type drawing struct {
	canvas
	hall      *hall.Hall
	opts      render.Options
	pageWidth float64
	layouts   layouts
}

func (d *drawing) say(t plan.Text) string { return d.opts.Say(t) }

func (d *drawing) drawView(view string) error {
	switch view {
	case "overview":
		_, err := d.overview(0)
		return err
	case "topology":
		y, err := d.overview(len(d.hall.Report.Fixes))
		if err != nil {
			return err
		}
		return d.closeUps(y+20, topologyHeight)
	case "jobs":
		return d.closeUps(d.heading(), jobsHeight)
	case "rails":
		d.matrix()
		return nil
	case "hosts":
		return d.hosts()
	case "paths":
		return d.paths()
	}
	return message.Error("graph.unknown-view", "view", view, "known", []string{"topology", "overview", "jobs", "rails", "hosts", "paths"})
}

// heading writes the verdict and what it rests on across the page, and returns the y below it.
func (d *drawing) heading() float64 {
	const badgeHeight = 40
	r := d.hall.Report
	verdict := d.say(words.Verdict(r))
	badgeWidth := textWidth(verdict, 16) + 28
	d.add(&box{
		width: badgeWidth, height: badgeHeight, fill: verdictColor(r.Verdict),
		lines: []string{verdict}, ink: paper, size: 16, bold: true,
	})

	var notes []string
	if d.opts.Cover.Project != "" {
		notes = append(notes, d.opts.Cover.Project)
	}
	if !r.Time.IsZero() {
		notes = append(notes, r.Time.UTC().Format(time.DateTime)+" UTC")
	}
	if !r.Covers.IsZero() {
		notes = append(notes, d.say(message.New("report.covers", "what", r.Covers)))
	}
	if len(r.Scope) > 0 {
		notes = append(notes, d.say(message.New("report.scope", "selectors", r.Scope)))
	}
	x := badgeWidth + 14
	y := d.text(box{x: x, y: 1, width: d.pageWidth - x, size: 16, bold: true}, words.Summary(r, d.opts.Lang))
	y = d.text(box{x: x, y: y + 4, width: d.pageWidth - x, ink: faintInk}, strings.Join(notes, " · "))
	return max(badgeHeight, y) + 28
}

// status is a cable's. With no plan, every cable that was seen is unplanned, and that is no fault.
func (d *drawing) status(cable int) report.Status {
	r := d.hall.Report
	if r.Plan == nil && r.Cables[cable].Status == report.Unplanned {
		return report.OK
	}
	return r.Cables[cable].Status
}

// linkTo gives the address in the report's page of some jobs, which it takes by number.
func (d *drawing) linkTo(jobs []int) string {
	const longest = 8000
	if len(jobs) == 0 {
		return ""
	}
	place := url.Values{}
	for _, number := range jobs {
		place.Add("job", d.hall.Report.Fixes[number-1].ID)
	}
	if address := "report.html#" + place.Encode(); len(address) <= longest {
		return address
	}
	return "report.html#view=jobs"
}

func statusText(s report.Status) plan.Text { return message.New("graph.status-" + string(s)) }

// fitName shortens a device's name to a width, and keeps the part that tells it from the others.
func (d *drawing) fitName(name string, width, size float64) string {
	fits := func(s string) bool { return textWidth(s, size) <= width }
	return shorten(d.hall.ShortName(name, fits), width, size)
}
