package picture

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	panelWidth = 470
	panelGap   = 16
	panelInset = 12
	portWidth  = 112
	portGap    = 5
	titleSize  = 11.5
)

// panel is the close-up of a job, or of a faulty cable that has none.
type panel struct {
	title, note string
	cables      []int
	job         *report.Fix
}

// panels lists up to most close-ups, and counts all that there are.
func (d *drawing) panels(most int) (panels []panel, total int) {
	r := d.hall.Report
	covered := make([]bool, len(r.Cables))
	for i := range r.Fixes {
		job := &r.Fixes[i]
		for _, c := range job.Cables {
			covered[c] = true
		}
		if total++; len(panels) < most {
			panels = append(panels, panel{strconv.Itoa(i+1) + ". " + d.say(job.Message), d.jobNote(job), job.Cables, job})
		}
	}
	for i := range r.Findings {
		finding := &r.Findings[i]
		cables := slices.DeleteFunc(slices.Clone(finding.Cables), func(c int) bool { return covered[c] || !hall.Faulty(d.status(c)) })
		if len(cables) == 0 {
			continue
		}
		for _, c := range cables {
			covered[c] = true
		}
		if total++; len(panels) < most {
			panels = append(panels, panel{title: d.say(finding.Message), cables: cables})
		}
	}
	for i := range r.Cables {
		if !covered[i] && hall.Faulty(d.status(i)) {
			if total++; len(panels) < most {
				panels = append(panels, panel{title: d.say(statusText(r.Cables[i].Status)), note: d.say(r.Cables[i].Detail), cables: []int{i}})
			}
		}
	}
	return panels, total
}

func (d *drawing) jobNote(job *report.Fix) string {
	if job.Rack == "" {
		return d.say(job.Why)
	}
	rack := d.say(message.New("report.rack", "rack", job.Rack))
	if job.Why.IsZero() {
		return rack
	}
	return rack + " · " + d.say(job.Why)
}

// closeUps fills rows of panels down to a limit, and says how many did not fit.
func (d *drawing) closeUps(y, limit float64) {
	perRow := int((d.pageWidth + panelGap) / (panelWidth + panelGap))
	const lowestPanel = 90
	panels, total := d.panels(perRow * int(limit/lowestPanel))
	if total == 0 {
		return
	}
	y = d.text(box{y: y, width: d.pageWidth, size: 15, bold: true}, d.say(message.New("graph.close-ups"))) + 10
	width, drawn := (d.pageWidth+panelGap)/float64(perRow)-panelGap, 0
	for row := range slices.Chunk(panels, perRow) {
		// The frames go under their contents, so the row is first drawn on a scrap canvas to learn its height.
		scrap, bottom := &drawing{hall: d.hall, say: d.say}, y
		for _, p := range row {
			bottom = max(bottom, scrap.panel(p, 0, y, width))
		}
		if bottom > limit && drawn > 0 {
			break
		}
		for column, p := range row {
			x := float64(column) * (width + panelGap)
			d.box(box{x: x, y: y, width: width, height: bottom - y, fill: paper, border: rule})
			d.panel(p, x, y, width)
		}
		y, drawn = bottom+panelGap, drawn+len(row)
	}
	if drawn < total {
		d.text(box{y: y, width: d.pageWidth, size: 13, bold: true}, d.say(message.New("graph.more-close-ups", "count", total-drawn)))
	}
}

// panel draws the ports to work on in the middle, with the plan to their left and what was found to their right.
func (d *drawing) panel(p panel, x, y, width float64) float64 {
	x, width = x+panelInset, width-2*panelInset
	y = d.text(box{x: x, y: y + panelInset, width: width * 0.94, size: titleSize, bold: true}, p.title) + 2
	y = d.text(box{x: x, y: y, width: width, size: 10.5, ink: faintInk}, p.note) + 6
	if len(p.cables) == 0 {
		return y + panelInset
	}
	s := hall.NewSketch(d.hall.Report, p.cables, p.job)
	middle, right := x+(width-portWidth)/2, x+width-portWidth
	if title := message.New("graph.planned"); len(s.Planned) > 0 {
		if d.hall.Report.Plan == nil {
			title = message.New("graph.expected")
		}
		d.box(box{x: x, y: y, width: portWidth, height: 14, size: 10.5, bold: true, ink: plannedStroke.color, lines: []string{d.say(title)}})
	}
	d.box(box{x: right, y: y, width: portWidth, height: 14, size: 10.5, bold: true, lines: []string{d.say(message.New("graph.found"))}})
	y += 18
	height := 19.0
	if slices.ContainsFunc(slices.Concat(s.Near, s.Far), func(e report.Endpoint) bool { return len(portLines(e)) > 1 }) {
		height = 30
	}
	column := func(ports []report.Endpoint, x float64, style box) func(place int) (string, point) {
		names := make([]string, len(ports))
		return func(place int) (string, point) {
			style.x, style.y, style.width, style.height = x, y+float64(place)*(height+portGap), portWidth, height
			if names[place] == "" {
				style.lines, style.size = portLines(ports[place]), 10
				names[place] = d.box(style)
			}
			return names[place], style.middle()
		}
	}
	planned, found := column(s.Far, x, box{fill: wash, border: rule}), column(s.Far, right, box{fill: wash, border: rule})
	near := column(s.Near, middle, box{fill: faultWash, border: vermilion})
	join := func(left, right func(int) (string, point), from, to int, s stroke) point {
		a, start := left(from)
		z, end := right(to)
		d.curve(a, z, s, "", across(point{start.x + portWidth/2, start.y}, point{end.x - portWidth/2, end.y}))
		return point{(start.x + end.x) / 2, (start.y + end.y) / 2}
	}
	for _, line := range s.Planned {
		join(planned, near, line.Far, line.Near, plannedStroke)
	}
	for _, line := range s.Found {
		if at := join(near, found, line.Near, line.Far, lookOf(line.Status).stroke); line.Status != report.Miswired {
			d.box(box{x: at.x - 30, y: at.y - 15, width: 60, height: 12, size: 8.5, lines: []string{d.say(statusText(line.Status))}})
		}
	}
	y += float64(max(len(s.Near), len(s.Far)))*(height+portGap) - portGap
	if s.More > 0 {
		y = d.text(box{x: x, y: y + 6, width: width, size: 10.5, ink: faintInk}, d.say(message.New("graph.more-cables", "count", s.More)))
	}
	return y + panelInset
}

func portLines(e report.Endpoint) []string {
	const room, size = portWidth - 6, 10
	if e.Port == e.Device { // an adapter that is known only by its GUID
		return []string{shorten(e.Device, room, size)}
	}
	if line := e.Device + " " + e.Port; textWidth(line, size) <= room {
		return []string{line}
	}
	return []string{shorten(e.Device, room, size), shorten(e.Port, room, size)}
}
