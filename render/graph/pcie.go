package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// mostHosts keeps the picture within what a browser scrolls through smoothly. --only picks others.
	mostHosts        = 12
	mostHostFindings = 6
	branchWidth      = 96
	cardWidth        = 200
	farEndWidth      = 150
	rowHeight        = 32
)

var treeStyle = diagramStyle{columns: true, rankGap: 34, boxGap: 7}

// faultyHost is a host with the findings about its inside.
type faultyHost struct {
	device   *report.Device
	findings []*report.Finding
}

// faultyHosts lists those with errors first. Where none has a fault it gives one sound host, to show how they are built.
func faultyHosts(r *report.Report) []faultyHost {
	byHost := map[string][]*report.Finding{}
	for i := range r.Findings {
		if f := &r.Findings[i]; f.InsideHost() {
			byHost[f.Device] = append(byHost[f.Device], f)
		}
	}
	var errors, warnings, sound []faultyHost
	for i := range r.Devices {
		host := faultyHost{&r.Devices[i], byHost[r.Devices[i].Name]}
		switch {
		case host.device.Host == nil:
		case slices.ContainsFunc(host.findings, func(f *report.Finding) bool { return f.Severity == report.Error }):
			errors = append(errors, host)
		case host.findings != nil:
			warnings = append(warnings, host)
		case sound == nil && len(host.device.Paths) > 0:
			sound = append(sound, host)
		}
	}
	if errors == nil && warnings == nil {
		return sound
	}
	return append(errors, warnings...)
}

// hosts draws the heading, and the PCIe tree of each faulty host.
func (d *drawing) hosts() error {
	all := faultyHosts(d.hall.Report)
	shown := all[:min(len(all), mostHosts)]
	trees := make([]*canvas, len(shown))
	d.pageWidth = narrowPage
	for i, host := range shown {
		tree, err := d.drawTree(host)
		if err != nil {
			return err
		}
		trees[i] = tree
		d.pageWidth = max(d.pageWidth, tree.width)
	}
	y := d.heading()
	for i, host := range shown {
		y = d.hostFindings(host, y) + 10
		y = d.paste(trees[i], 0, y) + 35
	}
	if len(all) == 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13}, d.say(message.New("pcie.no-hosts")))
	}
	if more := len(all) - len(shown); more > 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13, bold: true}, d.say(message.New("pcie.more-hosts", "count", more)))
	}
	return nil
}

// FaultyTrees draws as SVG the PCIe tree of each host that has a fault inside, up to a limit, by the host's name.
// It also counts the hosts past the limit.
func FaultyTrees(h *hall.Hall, opts render.Options) (trees map[string]string, more int, err error) {
	d := &drawing{hall: h, opts: opts, layouts: layouts{}}
	all := slices.DeleteFunc(faultyHosts(h.Report), func(host faultyHost) bool { return host.findings == nil })
	trees = map[string]string{}
	for _, host := range all[:min(len(all), mostHosts)] {
		tree, err := d.drawTree(host)
		if err != nil {
			return nil, 0, err
		}
		var svg strings.Builder
		if err := writeSVG(&svg, tree.dot()); err != nil {
			return nil, 0, err
		}
		trees[host.device.Name] = svg.String()
	}
	return trees, len(all) - len(trees), nil
}

// hostFindings writes a host's title and its first findings, and returns the y below them.
func (d *drawing) hostFindings(host faultyHost, y float64) float64 {
	y = d.text(box{y: y, width: d.pageWidth, size: 15, bold: true}, d.say(message.New("pcie.title", "host", host.device.Name))) + 6
	for _, f := range host.findings[:min(len(host.findings), mostHostFindings)] {
		y = d.text(box{y: y, width: d.pageWidth * 0.96}, d.say(f.Message)) + 4
	}
	if more := len(host.findings) - mostHostFindings; more > 0 {
		y = d.text(box{y: y, width: d.pageWidth, ink: faintInk}, d.say(message.New("pcie.more-findings", "count", more))) + 4
	}
	return y
}

func (d *drawing) drawTree(host faultyHost) (*canvas, error) {
	t := d.treeOf(host.device)
	for _, f := range host.findings {
		t.mark(f)
	}
	c, err := d.layouts.draw(d.treeDiagram(host.device.Name, t))
	if err != nil {
		return nil, err
	}
	// The lines of a fault are the thick ones, and go on top.
	slices.SortStableFunc(c.curves, func(a, b curve) int { return cmp.Compare(a.pen, b.pen) })
	if t.leftOut > 0 {
		c.text(box{y: c.height + 8, width: narrowPage, ink: faintInk}, d.say(message.New("pcie.more-cards", "count", t.leftOut)))
	}
	return c, nil
}

// treeDiagram runs from a host on the left to its cards on the right.
// The cards share a column, and the far ends of their cables the next.
func (d *drawing) treeDiagram(host string, t *hostTree) *diagram {
	g := &diagram{style: treeStyle, ranks: make([][]*box, t.depth+2)}
	var add func(b *branch) *box
	add = func(b *branch) *box {
		own, rank := d.branchBox(host, b), b.depth
		if b.card != nil {
			rank = t.depth
		}
		g.ranks[rank] = append(g.ranks[rank], own)
		for _, child := range b.children {
			childBox := add(child)
			g.links = append(g.links, curve{from: own, to: childBox, stroke: faultStroke(child.crossed)})
		}
		if b.cable != noCable {
			cable := &d.hall.Report.Cables[b.cable]
			far := d.farEndBox(host, cable)
			g.ranks[rank+1] = append(g.ranks[rank+1], far)
			g.links = append(g.links, curve{from: own, to: far, stroke: lookOf(cable.Status).stroke})
		}
		return own
	}
	add(t.trunk)
	g.ranks = slices.DeleteFunc(g.ranks, func(rank []*box) bool { return len(rank) == 0 })
	return g
}

func (d *drawing) branchBox(host string, b *branch) *box {
	own := &box{name: host + " " + b.name, width: branchWidth, height: rowHeight, size: 10, fill: wash, border: rule}
	if b.card != nil {
		own.width, own.fill, own.border = cardWidth, paper, faintInk
	}
	if b.fault != "" {
		s := faultStroke(b.fault)
		own.fill, own.border, own.pen, own.dashed = faultWash, s.color, 2, s.style == "dashed"
	}
	for _, line := range b.lines {
		own.lines = append(own.lines, shorten(line, own.width-6, own.size))
	}
	if b.parent == nil {
		own.name, own.lines = host, []string{d.fitName(host, own.width-6, own.size)}
	}
	return own
}

// farEndBox is the switch port that the plan gives a card's cable.
func (d *drawing) farEndBox(host string, cable *report.Cable) *box {
	const room, size = farEndWidth - 6, 10
	far := cable.Z.Endpoint
	if far.Device == host {
		far = cable.A.Endpoint
	}
	port := " " + shorten(far.Port, room/2, size)
	lines := []string{
		d.fitName(far.Device, room-textWidth(port, size), size) + port,
		d.say(message.New("pcie.cable", "status", statusText(cable.Status))),
	}
	name := far.Device + " " + far.Port
	return &box{name: name, width: farEndWidth, height: rowHeight, size: size, lines: lines, fill: wash, border: rule}
}

func faultStroke(severity report.Severity) stroke {
	switch severity {
	case "":
		return lookOf(report.OK).stroke
	case report.Error:
		return stroke{vermilion, 3, "solid"}
	}
	return stroke{amber, 3, "dashed"}
}
