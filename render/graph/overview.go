package graph

import (
	"slices"
	"strconv"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/internal/portname"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	tierLabelWidth = 96
	tierGap        = 116
	groupGap       = 10
	widestGroup    = 168
	groupTextSize  = 10.5
	// mostJobNumbers is how many jobs a box lists by number. It only counts more.
	mostJobNumbers = 9
)

// overview draws the heading, and the tiers in rows with the hosts at the bottom. It returns the y below them.
// The page is made wider if many close-ups are to follow.
func (d *drawing) overview(closeUps int) (float64, error) {
	f := d.fold()
	if f.widestRow() > 12 {
		d.pageWidth = widePage
	} else if f.widestRow() <= 8 && closeUps <= 6 {
		d.pageWidth = narrowPage
	}
	if len(f.rows) == 0 {
		return d.heading(), nil
	}
	g := d.overviewDiagram(f)
	tiers, err := d.layouts.draw(g)
	if err != nil {
		return 0, err
	}
	d.pageWidth = max(d.pageWidth, tierLabelWidth+tiers.width)
	y := d.heading()
	inTopRow := func(b bundle) bool { return slices.Contains(f.rows[0], b.lower) }
	if slices.ContainsFunc(f.bundles, inTopRow) {
		y += arcHeight
	}
	y = d.paste(tiers, tierLabelWidth, y)
	d.labelTiers(f.rows, g.ranks)
	return d.legend(f.bundles, y+24), nil
}

// tiersStyle keeps each row in order, because rails are told apart by their place.
func tiersStyle(pageWidth float64) diagramStyle {
	return diagramStyle{keepOrder: true, rankGap: tierGap, boxGap: groupGap, rowWidth: pageWidth - tierLabelWidth}
}

func (d *drawing) overviewDiagram(f *folding) *diagram {
	g := &diagram{style: tiersStyle(d.pageWidth)}
	boxes := map[*group]*box{}
	for _, row := range f.rows {
		width := min(g.style.rowWidth/float64(len(row))-groupGap, widestGroup)
		var rank []*box
		lines := 0
		for _, each := range row {
			boxes[each] = d.groupBox(each, width)
			boxes[each].link = d.linkTo(f.jobsBehind(each))
			rank = append(rank, boxes[each])
			lines = max(lines, len(boxes[each].lines))
		}
		for _, b := range rank {
			b.height = float64(lines)*13.5 + 12
		}
		g.ranks = append(g.ranks, rank)
	}
	for _, b := range f.bundles {
		tooltip := d.say(message.New("graph.bundle", "count", b.count, "what", d.kindWords(b.kind)))
		g.links = append(g.links, curve{
			from: boxes[b.upper], to: boxes[b.lower], stroke: b.kind.stroke(), tooltip: tooltip, link: d.linkTo(b.jobs),
		})
	}
	return g
}

// labelTiers counts the devices beside each row, and the cables between two rows.
func (d *drawing) labelTiers(rows [][]*group, ranks [][]*box) {
	for r, row := range rows {
		first, devices := ranks[r][0], 0
		for _, g := range row {
			devices += len(g.members)
		}
		d.text(box{y: first.middle().y - 8, width: tierLabelWidth, size: 12, bold: true}, d.countOf(row[0], devices))
		if r > 0 {
			cables := d.say(message.New("graph.cables", "count", d.cablesUp(row[0].members[0].Tier)))
			d.text(box{y: first.y - tierGap/2 - 8, width: tierLabelWidth, ink: faintInk}, cables)
		}
	}
}

func (d *drawing) cablesUp(tier int) int {
	count := 0
	for _, c := range d.hall.Cables {
		a, z := d.hall.Devices[c.A].Tier, d.hall.Devices[c.Z].Tier
		if a != z && min(a, z) == tier {
			count++
		}
	}
	return count
}

// countOf words a number of devices like a group's first.
func (d *drawing) countOf(g *group, count int) string {
	first, kind := g.members[0], "devices"
	if kinds := [...]string{"hosts", "leaves", "spines", "cores"}; first.Role != "" && first.Tier < len(kinds) {
		kind = kinds[first.Tier]
	}
	return d.say(message.New("graph.count-"+kind, "count", count))
}

func (d *drawing) groupBox(g *group, width float64) *box {
	room := width - 8
	b := &box{width: width, size: groupTextSize, fill: wash, border: rule}
	b.name, b.lines = d.nameGroup(g, room)
	addLine := func(words string) { b.lines = append(b.lines, shorten(words, room, b.size)) }
	first, last := g.members[0], g.members[len(g.members)-1]
	if first.Unplanned && last.Unplanned {
		addLine(d.say(statusText(report.Unplanned)))
	}
	if network := d.networkOf(g); network != "" {
		addLine(network)
	}
	if unit := d.unitOf(g); unit != "" {
		addLine(d.say(message.New("graph.unit", "unit", unit)))
	}
	if first.Rail != hall.NoRail && g.count(func(m *hall.Device) bool { return m.Rail != first.Rail }) == 0 {
		addLine(d.say(message.New("graph.rail", "rail", first.Rail)))
	}
	if g.count(func(m *hall.Device) bool { return len(m.OutOfScopePorts) > 0 }) > 0 {
		b.fill, b.border, b.dashed = paper, faintInk, true
		b.lines = append(b.lines, wrap(d.say(message.New("graph.partly-out-of-scope")), room, b.size)...)
	}
	if silent := g.count(func(m *hall.Device) bool { return m.Silent }); silent > 0 {
		b.border, b.dashed = faintInk, true
		addLine(d.say(message.New("graph.silent", "count", silent)))
	}
	if g.count(func(m *hall.Device) bool { return m.Faulty }) > 0 {
		b.border, b.pen = vermilion, 1.2
	}
	if len(g.jobs) > 0 {
		b.fill, b.pen = faultWash, 2
		addLine(d.jobNumbers(g.jobs, room))
	}
	return b
}

// networkOf names the network of a group of switches, in a hall that has several.
func (d *drawing) networkOf(g *group) string {
	first, last := g.members[0], g.members[len(g.members)-1]
	if len(d.hall.Networks) < 2 || first.Tier == 0 || first.Network != last.Network {
		return ""
	}
	return d.hall.Networks[first.Network]
}

// unitOf names the unit that a whole group is in, in a hall that has several.
func (d *drawing) unitOf(g *group) string {
	unit := g.members[0].UnitName
	isMixed := g.count(func(m *hall.Device) bool { return m.UnitName != unit }) > 0
	hasOthers := slices.ContainsFunc(d.hall.Devices, func(m hall.Device) bool { return m.UnitName != "" && m.UnitName != unit })
	if isMixed || !hasOthers {
		return ""
	}
	return unit
}

// nameGroup gives a group's whole name, such as "gpu01 – gpu32", and the lines that show it in the room that a box has.
func (d *drawing) nameGroup(g *group, room float64) (name string, lines []string) {
	if len(g.members) == 1 {
		name = g.members[0].Name
		return name, []string{d.fitName(name, room, groupTextSize)}
	}
	from, to := g.firstAndLastName()
	name = from + " – " + to
	count := shorten(d.countOf(g, len(g.members)), room, groupTextSize)
	if textWidth(name, groupTextSize) <= room {
		return name, []string{count, name}
	}
	room -= textWidth("– ", groupTextSize)
	return name, []string{count, d.fitName(from, room, groupTextSize), "– " + d.fitName(to, room, groupTextSize)}
}

// firstAndLastName leaves out the devices that are named by their GUID, if two others have names.
func (g *group) firstAndLastName() (first, last string) {
	var names, guids []string
	for _, m := range g.members {
		if len(m.Name) == len("0x0123456789abcdef") && strings.HasPrefix(m.Name, "0x") {
			guids = append(guids, m.Name)
		} else {
			names = append(names, m.Name)
		}
	}
	if len(names) < 2 {
		names = append(names, guids...)
	}
	return slices.MinFunc(names, portname.Compare), slices.MaxFunc(names, portname.Compare)
}

// jobNumbers lists jobs by number if they fit, and else counts them.
func (d *drawing) jobNumbers(jobs []int, room float64) string {
	if len(jobs) <= mostJobNumbers {
		numbers := make([]string, len(jobs))
		for i, job := range jobs {
			numbers[i] = strconv.Itoa(job)
		}
		listed := d.say(message.New("graph.job-numbers", "count", len(jobs), "numbers", strings.Join(numbers, ", ")))
		if textWidth(listed, groupTextSize) <= room {
			return listed
		}
	}
	return d.say(message.New("graph.job-count", "count", len(jobs)))
}

func (k lineKind) stroke() stroke {
	if k.planned {
		return plannedStroke
	}
	return lookOf(k.status).stroke
}

func (d *drawing) kindWords(k lineKind) string {
	switch {
	case k.planned:
		return d.say(message.New("graph.planned-link"))
	case d.hall.Report.Plan == nil && k.status == report.OK:
		return d.say(message.New("graph.seen-link"))
	}
	return d.say(statusText(k.status))
}

// legend explains the kinds of line that the overview has, the worst first, and returns the y below it.
func (d *drawing) legend(bundles []bundle, y float64) float64 {
	const sampleWidth = 32
	var kinds []lineKind
	for _, b := range slices.Backward(bundles) {
		kinds = append(kinds, b.kind)
	}
	x := float64(tierLabelWidth)
	for _, kind := range slices.Compact(kinds) {
		start := d.add(&box{name: "legend", x: x, y: y, width: 2, height: 14})
		end := d.add(&box{name: "legend", x: x + sampleWidth, y: y, width: 2, height: 14})
		straight := []point{start.middle(), start.middle(), end.middle(), end.middle()}
		d.curves = append(d.curves, curve{from: start, to: end, stroke: kind.stroke(), points: straight})
		words := d.kindWords(kind)
		width := textWidth(words, 11) + 8
		d.text(box{x: end.x + 8, y: y, width: width}, words)
		x = end.x + width + 22
	}
	return y + 20
}
