package picture

import (
	"slices"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	// mostHosts keeps the picture within what a browser scrolls through smoothly. --only picks others.
	mostHosts        = 12
	mostHostFindings = 6
	branchWidth      = 96
	branchGap        = 26
	cardWidth        = 200
	farEndWidth      = 150
	rowHeight        = 32
	cardGap          = 7
)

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

// hosts draws the PCIe tree of each faulty host, from its NUMA nodes on the left to its cables on the right.
func (d *drawing) hosts(opts Options) {
	hosts := faultyHosts(d.hall.Report)
	trees := make([]*hostTree, min(len(hosts), mostHosts))
	d.pageWidth = narrowPage
	for i := range trees {
		trees[i] = d.treeOf(hosts[i].device)
		d.pageWidth = max(d.pageWidth, float64(trees[i].depth)*(branchWidth+branchGap)+cardWidth+2*branchGap+farEndWidth)
	}
	y := d.heading(opts)
	for i, t := range trees {
		y = d.text(box{y: y, width: d.pageWidth, size: 15, bold: true}, d.say(message.New("pcie.title", "host", hosts[i].device.Name))) + 6
		for n, f := range hosts[i].findings {
			if t.mark(f); n < mostHostFindings {
				y = d.text(box{y: y, width: d.pageWidth * 0.96}, d.say(f.Message)) + 4
			}
		}
		if more := len(hosts[i].findings) - mostHostFindings; more > 0 {
			y = d.text(box{y: y, width: d.pageWidth, ink: faintInk}, d.say(message.New("pcie.more-findings", "count", more))) + 4
		}
		y += 10
		d.branch(t, t.trunk, &y)
		y += 28
	}
	if more := len(hosts) - len(trees); more > 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13, bold: true}, d.say(message.New("pcie.more-hosts", "count", more)))
	} else if len(hosts) == 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13}, d.say(message.New("pcie.no-hosts")))
	}
}

// branch draws a node level with the middle of what hangs off it. Each leaf takes the row at y, and moves y on.
func (d *drawing) branch(t *hostTree, b *branch, y *float64) (string, box) {
	own := box{x: float64(b.depth) * (branchWidth + branchGap), y: *y, width: branchWidth, height: rowHeight, size: 10, fill: wash, border: rule}
	names, boxes := make([]string, len(b.children)), make([]box, len(b.children))
	for i, child := range b.children {
		names[i], boxes[i] = d.branch(t, child, y)
		own.y = (boxes[0].y + boxes[i].y) / 2
	}
	if len(b.children) == 0 {
		*y += rowHeight + cardGap
	}
	if b.card != nil {
		own.x, own.width, own.fill, own.border = float64(t.depth)*(branchWidth+branchGap), cardWidth, paper, faintInk
	}
	if b.fault != "" {
		s := faultStroke(b.fault)
		own.fill, own.border, own.pen, own.dashed = faultWash, s.color, 2, s.style == "dashed"
	}
	for _, line := range b.lines {
		own.lines = append(own.lines, shorten(line, own.width-6, own.size))
	}
	name, right := d.box(own), point{own.x + own.width, own.middle().y}
	for i, child := range b.children {
		to := point{boxes[i].x, boxes[i].middle().y}
		// The bend stays in the gap, where a long line to a card passes no other box.
		bend := point{right.x + branchGap, to.y}
		d.curve(name, names[i], faultStroke(child.crossed), "", across(right, bend))
		if to.x > bend.x {
			d.curve(name, names[i], faultStroke(child.crossed), "", across(bend, to))
		}
	}
	if b.card != nil && b.cable >= 0 {
		d.farEnd(name, right, &d.hall.Report.Cables[b.cable], t.trunk.lines[0])
	}
	return name, own
}

// farEnd draws a card's cable, to the switch port that the plan gives it.
func (d *drawing) farEnd(card string, from point, cable *report.Cable, host string) {
	far := cable.Z.Endpoint
	if far.Device == host {
		far = cable.A.Endpoint
	}
	end := box{x: from.x + 2*branchGap, y: from.y - rowHeight/2, width: farEndWidth, height: rowHeight, size: 10, fill: wash, border: rule}
	end.lines = []string{shorten(far.Device+" "+far.Port, farEndWidth-6, end.size), d.say(message.New("pcie.cable", "status", statusText(cable.Status)))}
	d.curve(card, d.box(end), lookOf(cable.Status).stroke, "", across(from, point{end.x, from.y}))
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
