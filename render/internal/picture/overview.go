package picture

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/plan"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	tierLabelWidth = 96
	rowGap         = 116
	boxGap         = 8
	boxLine        = 13.5
	widestBox      = 168
)

// overview draws the tiers in rows with the hosts at the bottom, and returns the y below them.
func (d *drawing) overview(f *folding, y float64) float64 {
	d.tally(f)
	if slices.ContainsFunc(f.bundles, func(b bundle) bool { return d.tier(f, b.low) == d.tier(f, b.high) }) {
		y += arcHeight / 2
	}
	for r, row := range slices.Backward(f.rows) {
		slot := (d.pageWidth - tierLabelWidth) / float64(len(row))
		width, height, devices := min(slot-boxGap, widestBox), 0.0, 0
		for _, g := range row {
			f.groups[g].box = d.groupBox(f.groups[g], width)
			height, devices = max(height, float64(len(f.groups[g].box.lines))*boxLine+12), devices+len(f.groups[g].members)
		}
		for place, g := range row {
			b := &f.groups[g].box
			b.x, b.y, b.height = tierLabelWidth+slot*float64(place)+(slot-width)/2, y, height
			f.groups[g].name = d.box(*b)
		}
		d.text(box{y: y + height/2 - 8, width: tierLabelWidth, size: 12, bold: true}, d.say(d.countOf(f.groups[row[0]], devices)))
		if y += height; r > 0 {
			count := d.cablesUp(d.tier(f, f.rows[r-1][0]))
			d.text(box{y: y + rowGap/2 - 8, width: tierLabelWidth, ink: faintInk}, d.say(message.New("graph.cables", "count", count)))
			y += rowGap
		}
	}
	d.drawBundles(f)
	return d.legend(f, y+24)
}

func (d *drawing) tier(f *folding, g int) int { return d.hall.Devices[f.groups[g].members[0]].Tier }

func (d *drawing) cablesUp(tier int) int {
	count := 0
	for _, c := range d.hall.Cables {
		if a, z := d.hall.Devices[c.A].Tier, d.hall.Devices[c.Z].Tier; a != z && min(a, z) == tier {
			count++
		}
	}
	return count
}

// countOf words a number of devices like a group's first.
func (d *drawing) countOf(g *group, count int) plan.Text {
	first := &d.hall.Devices[g.members[0]]
	kind := "devices"
	if first.Role != "" && first.Tier < 4 {
		kind = [...]string{"hosts", "leaves", "spines", "cores"}[first.Tier]
	}
	return message.New("graph.count-"+kind, "count", count)
}

func (d *drawing) groupBox(g *group, width float64) box {
	b := box{width: width, size: 10.5, fill: wash, border: rule}
	first, last := &d.hall.Devices[g.members[0]], &d.hall.Devices[g.members[len(g.members)-1]]
	from, to := d.nameSpan(g)
	switch span := from + " – " + to; {
	case len(g.members) == 1:
		b.lines = []string{first.Name}
	case textWidth(span, b.size) <= width-8:
		b.lines = []string{d.say(d.countOf(g, len(g.members))), span}
	default:
		b.lines = []string{d.say(d.countOf(g, len(g.members))), from, "– " + to}
	}
	if first.Unplanned && last.Unplanned {
		b.lines = append(b.lines, d.say(statusText(report.Unplanned)))
	}
	if len(d.hall.Networks) > 1 && first.Tier > 0 && first.Network == last.Network && d.hall.Networks[first.Network] != "" {
		b.lines = append(b.lines, d.hall.Networks[first.Network])
	}
	if first.Rail != hall.NoRail && !slices.ContainsFunc(g.members, func(i int) bool { return d.hall.Devices[i].Rail != first.Rail }) {
		b.lines = append(b.lines, d.say(message.New("graph.rail", "rail", first.Rail)))
		b.border, b.pen = railColor(first.Rail), 1.6
	}
	if g.silent > 0 {
		b.dashed = true
		b.lines = append(b.lines, d.say(message.New("graph.silent", "count", g.silent)))
		if b.border == rule {
			b.border = faintInk
		}
	}
	if len(g.jobs) > 0 {
		b.fill, b.border, b.pen = faultWash, vermilion, 2
		b.lines = append(b.lines, d.jobNumbers(g.jobs, width-8, b.size))
	}
	for i, line := range b.lines {
		b.lines[i] = shorten(line, width-6, b.size)
	}
	return b
}

// nameSpan gives a group's first and last name in sorted order. A GUID stands there only for want of names.
func (d *drawing) nameSpan(g *group) (from, to string) {
	var names, guids []string
	for _, i := range g.members {
		if name := d.hall.Devices[i].Name; hall.IsGUID(name) {
			guids = append(guids, name)
		} else {
			names = append(names, name)
		}
	}
	if len(names) < 2 {
		names = append(names, guids...)
	}
	return slices.MinFunc(names, portname.Compare), slices.MaxFunc(names, portname.Compare)
}

// jobNumbers lists jobs by number if they fit, and else counts them.
func (d *drawing) jobNumbers(jobs []int, width, size float64) string {
	numbers := make([]string, min(len(jobs), 9))
	for i := range numbers {
		numbers[i] = strconv.Itoa(jobs[i])
	}
	listed := d.say(message.New("graph.job-numbers", "count", len(jobs), "numbers", strings.Join(numbers, ", ")))
	if len(numbers) == len(jobs) && textWidth(listed, size) <= width {
		return listed
	}
	return d.say(message.New("graph.job-count", "count", len(jobs)))
}

const arcHeight = 56

// drawBundles spreads the lines along the edges of their boxes, in the order that keeps them from crossing there.
func (d *drawing) drawBundles(f *folding) {
	type plug struct{ bundle, other, end int }
	type edge struct {
		group int
		top   bool
	}
	plugs := map[edge][]plug{}
	for i, b := range f.bundles {
		lower, upper := edge{b.low, true}, edge{b.high, d.tier(f, b.low) == d.tier(f, b.high)}
		plugs[lower], plugs[upper] = append(plugs[lower], plug{i, b.high, 0}), append(plugs[upper], plug{i, b.low, 1})
	}
	ends := make([][2]point, len(f.bundles))
	for at, list := range plugs {
		slices.SortStableFunc(list, func(a, b plug) int {
			x, y := f.bundles[a.bundle], f.bundles[b.bundle]
			return cmp.Or(cmp.Compare(f.groups[a.other].box.x, f.groups[b.other].box.x), hall.Harm(x.status)-hall.Harm(y.status), x.rail-y.rail)
		})
		b := f.groups[at.group].box
		if !at.top {
			b.y += b.height
		}
		for place, p := range list {
			ends[p.bundle][p.end] = point{b.x + b.width*(float64(place)+1)/(float64(len(list))+1), b.y}
		}
	}
	for i, b := range f.bundles {
		from, to := ends[i][0], ends[i][1]
		points := upright(from, to)
		if from.y == to.y {
			points[1].y, points[2].y = from.y-arcHeight, to.y-arcHeight
		}
		tooltip := d.say(message.New("graph.bundle", "count", b.count, "what", d.bundleWords(b.bundleKey)))
		d.curve(f.groups[b.low].name, f.groups[b.high].name, b.stroke(), tooltip, points)
	}
}

func (b bundleKey) stroke() stroke {
	switch {
	case b.planned:
		return plannedStroke
	case b.rail != hall.NoRail:
		return stroke{color: railColor(b.rail), pen: 1.2}
	}
	return lookOf(b.status).stroke
}

func (d *drawing) bundleWords(b bundleKey) plan.Text {
	switch {
	case b.planned:
		return message.New("graph.planned-link")
	case b.rail != hall.NoRail:
		return message.New("graph.rail", "rail", b.rail)
	case d.hall.Report.Plan == nil && b.status == report.OK:
		return message.New("graph.seen-link")
	}
	return statusText(b.status)
}

func statusText(s report.Status) plan.Text { return message.New("graph.status-" + string(s)) }

// legend explains the kinds of line that the overview has: the statuses on one line, and the rails on the next.
func (d *drawing) legend(f *folding, y float64) float64 {
	kinds := map[bundleKey]bool{}
	for _, b := range f.bundles {
		kinds[bundleKey{rail: b.rail, status: b.status, planned: b.planned}] = true
	}
	sorted := slices.SortedFunc(maps.Keys(kinds), func(a, b bundleKey) int {
		return cmp.Or(a.rail-b.rail, hall.Harm(b.status)-hall.Harm(a.status), strings.Compare(strconv.FormatBool(a.planned), strconv.FormatBool(b.planned)))
	})
	x := float64(tierLabelWidth)
	for i, kind := range sorted {
		words := d.say(d.bundleWords(kind))
		width := textWidth(words, 11) + 8
		if x+width+40 > d.pageWidth || i > 0 && kind.rail != hall.NoRail && sorted[i-1].rail == hall.NoRail {
			x, y = tierLabelWidth, y+20
		}
		from, to := d.box(box{x: x, y: y, width: 2, height: 14}), d.box(box{x: x + 30, y: y, width: 2, height: 14})
		sample := kind.stroke()
		if kind.rail != hall.NoRail {
			sample.pen = 3
		}
		d.curve(from, to, sample, "", across(point{x, y + 7}, point{x + 32, y + 7}))
		d.text(box{x: x + 38, y: y, width: width}, words)
		x += width + 54
	}
	return y + 20
}
