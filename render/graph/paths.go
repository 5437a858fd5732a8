package graph

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// mostPathBoxes bounds the boxes of one tier, and mostMarked the suspects that get boxes of their own.
	mostPathBoxes  = 10
	mostMarked     = 12
	pathBoxWidth   = 116
	pathTextSize   = 11
	pathLineHeight = 15
)

var suspectStroke = stroke{vermilion, 3, "solid"}

// pathMarks holds the numbers of the suspects, by the device that each names and by the cables that it covers.
type pathMarks struct {
	devices map[string][]int
	cables  map[int][]int
	// apart are the devices that are drawn alone: those that are named, and the ends of the first cable of each suspect.
	apart map[string]bool
}

// paths draws a job's paths tier by tier, and lists the suspects under their numbers.
func (d *drawing) paths() error {
	r := d.hall.Report
	if r.Job == nil {
		return message.Error("diagnose.no-job-to-draw")
	}
	y := d.heading()
	suspects, findings := r.Job.Suspects(), r.FindingsByID()
	marks := markSuspects(r, suspects[:min(len(suspects), mostMarked)], findings)
	if len(r.Cables) > 0 {
		drawn, err := d.layouts.draw(d.pathDiagram(marks))
		if err != nil {
			return err
		}
		y = d.paste(drawn, max(0, (d.pageWidth-drawn.width)/2), y) + 20
	}
	y = d.text(box{y: y, width: d.pageWidth, ink: faintInk}, d.say(message.New("diagnose.legend"))) + 12
	for i, suspect := range suspects {
		if i == mostMarked {
			d.text(box{y: y, width: d.pageWidth, size: 13}, d.say(message.New("report.more-alike", "count", len(suspects)-i)))
			break
		}
		d.add(&box{y: y - 2, width: 24, height: 20, fill: vermilion, ink: paper, bold: true, lines: []string{strconv.Itoa(i + 1)}})
		y = d.text(box{x: 34, y: y, width: d.pageWidth - 34, size: 13}, d.say(findings[suspect.Findings[0]].Message)) + 10
	}
	return nil
}

func markSuspects(r *report.Report, suspects []report.Suspect, findings map[string]*report.Finding) pathMarks {
	marks := pathMarks{map[string][]int{}, map[int][]int{}, map[string]bool{}}
	for i, suspect := range suspects {
		first := findings[suspect.Findings[0]]
		marks.devices[first.Device], marks.apart[first.Device] = append(marks.devices[first.Device], i+1), true
		if len(first.Cables) > 0 {
			c := &r.Cables[first.Cables[0]]
			marks.apart[c.A.Device], marks.apart[c.Z.Device] = true, true
		}
		for _, id := range suspect.Findings {
			for _, c := range findings[id].Cables {
				marks.cables[c] = append(marks.cables[c], i+1)
			}
		}
	}
	return marks
}

func (d *drawing) pathDiagram(marks pathMarks) *diagram {
	r := d.hall.Report
	neighbours := map[string][]string{}
	for i := range r.Cables {
		a, z := r.Cables[i].A.Device, r.Cables[i].Z.Device
		neighbours[a], neighbours[z] = append(neighbours[a], z), append(neighbours[z], a)
	}
	// The top tier has the lowest number, since it is the first row.
	rowOfRole := map[plan.Role]int{plan.Core: -3, plan.Spine: -2, plan.Leaf: -1}
	rows := map[int][]string{}
	for _, device := range r.Devices {
		rows[rowOfRole[device.Role]] = append(rows[rowOfRole[device.Role]], device.Name)
	}
	g := &diagram{style: diagramStyle{rankGap: 90, boxGap: 14, keepOrder: true, rowWidth: d.pageWidth * 0.7}}
	boxOf, rankOf := map[string]*box{}, map[*box]int{}
	for rank, row := range slices.Sorted(maps.Keys(rows)) {
		var boxes []*box
		for _, group := range foldRow(rows[row], neighbours, marks.apart) {
			b := d.pathBox(group, marks.devices[group[0]])
			for _, name := range group {
				boxOf[name] = b
			}
			boxes, rankOf[b] = append(boxes, b), rank
		}
		g.ranks = append(g.ranks, boxes)
	}
	type line struct {
		from, to *box
		stroke
	}
	drawn := map[line]bool{}
	for i := range r.Cables {
		c := &r.Cables[i]
		l := line{boxOf[c.A.Device], boxOf[c.Z.Device], lookOf(report.OK).stroke}
		tooltip := ""
		if len(marks.cables[i]) > 0 {
			l.stroke, tooltip = suspectStroke, c.A.Device+" "+c.A.Port+" – "+c.Z.Device+" "+c.Z.Port
		} else if c.Status != report.OK {
			l.stroke = lookOf(c.Status).stroke
		}
		if rankOf[l.from] > rankOf[l.to] {
			l.from, l.to = l.to, l.from
		}
		if l.from != nil && l.to != nil && l.from != l.to && !drawn[l] {
			drawn[l], g.links = true, append(g.links, curve{from: l.from, to: l.to, stroke: l.stroke, tooltip: tooltip})
		}
	}
	// Suspects are drawn last, and so on top.
	slices.SortStableFunc(g.links, func(a, b curve) int { return cmp.Compare(a.pen, b.pen) })
	return g
}

// foldRow leaves a short row as it is. In a longer one, devices with the same neighbours share a box, or else all do.
func foldRow(names []string, neighbours map[string][]string, apart map[string]bool) [][]string {
	byNeighbours := func(name string) string {
		return strings.Join(slices.Compact(slices.SortedFunc(slices.Values(neighbours[name]), portname.Compare)), "\x00")
	}
	var groups [][]string
	for _, keyOf := range []func(string) string{strings.Clone, byNeighbours, func(string) string { return "" }} {
		groups = nil
		places := map[string]int{}
		for _, name := range names {
			key := keyOf(name)
			if at, known := places[key]; known && !apart[name] {
				groups[at] = append(groups[at], name)
				continue
			}
			if !apart[name] {
				places[key] = len(groups)
			}
			groups = append(groups, []string{name})
		}
		if len(groups) <= mostPathBoxes {
			break
		}
	}
	return groups
}

func (d *drawing) pathBox(names []string, suspects []int) *box {
	fit := func(name string) string { return d.fitName(name, pathBoxWidth-20, pathTextSize) }
	b := &box{name: names[0], width: pathBoxWidth, size: pathTextSize, fill: wash, border: rule, lines: []string{fit(names[0])}}
	if len(names) > 1 {
		b.lines = append(b.lines, d.say(message.New("diagnose.and-more", "count", len(names)-1)))
	}
	if len(suspects) > 0 {
		b.fill, b.border, b.pen, b.bold = faultWash, vermilion, 2, true
		b.lines = append(b.lines, shorten(d.say(message.New("diagnose.marked", "numbers", suspects)), pathBoxWidth-8, pathTextSize))
	}
	b.height = 2*pathLineHeight + 10
	return b
}
