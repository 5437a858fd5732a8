package graph

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	panelWidth   = 470
	panelGap     = 16
	panelInset   = 12
	portWidth    = 112
	portTextSize = 10
	// mostCablesDrawn is a switch's ports. The close-up of more would not fit any screen.
	mostCablesDrawn = 64
)

// panel is the close-up of a job, or of faulty cables that have none.
type panel struct {
	title, note plan.Text
	cables      []int
	// job may be nil. number is its number in the report.
	job    *report.Fix
	number int
}

// panels lists a close-up for each job, then for each finding whose cables no job covers, then for each faulty cable left.
func (d *drawing) panels() []panel {
	r := d.hall.Report
	var panels []panel
	covered := make([]bool, len(r.Cables))
	add := func(p panel) {
		panels = append(panels, p)
		for _, c := range p.cables {
			covered[c] = true
		}
	}
	needsNoPanel := func(c int) bool { return covered[c] || !hall.Faulty(d.status(c)) }
	for i := range r.Fixes {
		job := &r.Fixes[i]
		add(panel{title: job.Message, note: job.Why, cables: job.Cables, job: job, number: i + 1})
	}
	for i := range r.Findings {
		if cables := slices.DeleteFunc(slices.Clone(r.Findings[i].Cables), needsNoPanel); len(cables) > 0 {
			add(panel{title: r.Findings[i].Message, cables: cables})
		}
	}
	for i := range r.Cables {
		if !needsNoPanel(i) {
			add(panel{title: statusText(r.Cables[i].Status), note: r.Cables[i].Detail, cables: []int{i}})
		}
	}
	return panels
}

// closeUps fills rows of panels from y down to a limit, and says how many did not fit.
func (d *drawing) closeUps(y, limit float64) error {
	panels := d.panels()
	if len(panels) == 0 {
		return nil
	}
	y = d.text(box{y: y, width: d.pageWidth, size: 15, bold: true}, d.say(message.New("graph.close-ups"))) + 10
	perRow := int((d.pageWidth + panelGap) / (panelWidth + panelGap))
	width := (d.pageWidth+panelGap)/float64(perRow) - panelGap
	drawn := 0
	for row := range slices.Chunk(panels, perRow) {
		var contents []*canvas
		height := 0.0
		for _, p := range row {
			content, err := d.panel(p, width-2*panelInset)
			if err != nil {
				return err
			}
			contents = append(contents, content)
			height = max(height, content.height+2*panelInset)
		}
		if y+height > limit && drawn > 0 {
			break
		}
		for column, content := range contents {
			x := float64(column) * (width + panelGap)
			d.add(&box{name: "frame", x: x, y: y, width: width, height: height, fill: paper, border: rule})
			d.paste(content, x+panelInset, y+panelInset)
		}
		y += height + panelGap
		drawn += len(row)
	}
	if drawn < len(panels) {
		more := message.New("graph.more-close-ups", "count", len(panels)-drawn)
		d.text(box{y: y, width: d.pageWidth, size: 13, bold: true}, d.say(more))
	}
	return nil
}

// panel draws what is inside a close-up's frame.
func (d *drawing) panel(p panel, width float64) (*canvas, error) {
	c := &canvas{}
	title, note := d.panelWords(p)
	y := c.text(box{width: width * 0.94, size: 11.5, bold: true}, title) + 2
	y = c.text(box{y: y, width: width, size: 10.5, ink: faintInk}, note)
	if len(p.cables) == 0 {
		return c, nil
	}
	more := max(0, len(p.cables)-mostCablesDrawn)
	sketch := d.hall.Sketch(p.cables[:len(p.cables)-more], p.job)
	ports, err := d.layouts.draw(d.sketchDiagram(sketch, width))
	if err != nil {
		return nil, err
	}
	// The found lines come last. A miswired one needs no word, since it crosses to another row.
	for i, line := range ports.curves[len(sketch.Planned):] {
		if status := sketch.Found[i].Status; status != report.Miswired {
			left := line.from.x + line.from.width
			above := (line.from.middle().y+line.to.middle().y)/2 - 15
			word := d.say(statusText(status))
			ports.add(&box{x: left, y: above, width: line.to.x - left, height: 12, size: 8.5, lines: []string{word}})
		}
	}
	y = c.paste(ports, 0, y)
	if more > 0 {
		c.text(box{y: y + 6, width: width, size: 10.5, ink: faintInk}, d.say(message.New("graph.more-cables", "count", more)))
	}
	return c, nil
}

func (d *drawing) panelWords(p panel) (title, note string) {
	title, note = d.say(p.title), d.say(p.note)
	if p.job == nil {
		return title, note
	}
	title = strconv.Itoa(p.number) + ". " + title
	if p.job.Rack == "" {
		return title, note
	}
	rack := d.say(message.New("report.rack", "rack", p.job.Rack))
	if note == "" {
		return title, rack
	}
	return title, rack + " · " + note
}

// closeUpStyle keeps each column in order, so that a swap shows as a crossing.
func closeUpStyle(width float64) diagramStyle {
	return diagramStyle{columns: true, keepOrder: true, grid: true, rankGap: (width - 3*portWidth) / 2, boxGap: 5}
}

// sketchDiagram has the ports to work on in the middle, with the plan to their left and what was found to their right.
func (d *drawing) sketchDiagram(s hall.Sketch, width float64) *diagram {
	height := 19.0
	if slices.ContainsFunc(slices.Concat(s.Near, s.Far), func(e report.Endpoint) bool { return len(d.portLines(e)) > 1 }) {
		height = 30
	}
	// A column has its title, and then a box for each port. A box that no line reaches stays blank.
	column := func(title, titleInk string, ports []report.Endpoint) []*box {
		boxes := []*box{{width: portWidth, height: 14, size: 10.5, bold: true, ink: titleInk, lines: []string{title}}}
		for range ports {
			boxes = append(boxes, &box{width: portWidth, height: height, size: portTextSize})
		}
		return boxes
	}
	show := func(b *box, port report.Endpoint, fill, border string) *box {
		b.name, b.lines = port.Device+" "+port.Port, d.portLines(port)
		b.fill, b.border, b.ink = fill, border, ink
		return b
	}
	planned := column(d.plannedTitle(s), plannedStroke.color, s.Far)
	near := column("", ink, s.Near)
	found := column(d.say(message.New("graph.found")), ink, s.Far)
	nearBox := func(line hall.Line) *box { return show(near[1+line.Near], s.Near[line.Near], faultWash, vermilion) }
	farBox := func(in []*box, line hall.Line) *box { return show(in[1+line.Far], s.Far[line.Far], wash, rule) }

	g := &diagram{style: closeUpStyle(width), ranks: [][]*box{planned, near, found}}
	for _, line := range s.Planned {
		g.links = append(g.links, curve{from: farBox(planned, line), to: nearBox(line), stroke: plannedStroke})
	}
	for _, line := range s.Found {
		to := found[1+line.Far]
		if !line.LeadsNowhere {
			farBox(found, line)
		} else if to.lines == nil {
			to.lines, to.ink = []string{d.say(message.New("graph.nothing-found"))}, faintInk
		}
		g.links = append(g.links, curve{from: nearBox(line), to: to, stroke: lookOf(line.Status).stroke})
	}
	return g
}

func (d *drawing) plannedTitle(s hall.Sketch) string {
	switch {
	case len(s.Planned) == 0:
		return ""
	case d.hall.Report.Plan == nil:
		return d.say(message.New("graph.expected"))
	}
	return d.say(message.New("graph.planned"))
}

func (d *drawing) portLines(e report.Endpoint) []string {
	const room = portWidth - 6
	if e.Port == e.Device { // an adapter that is known only by its GUID
		return []string{shorten(e.Device, room, portTextSize)}
	}
	if line := e.Device + " " + e.Port; textWidth(line, portTextSize) <= room {
		return []string{line}
	}
	return []string{d.fitName(e.Device, room, portTextSize), shorten(e.Port, room, portTextSize)}
}
