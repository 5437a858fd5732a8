package picture

import (
	"slices"
	"strconv"

	"github.com/railcheck/railcheck/internal/message"
	"github.com/railcheck/railcheck/render/internal/hall"
	"github.com/railcheck/railcheck/verify/report"
)

const (
	cellWidth  = 16
	cellHeight = 11.5
	hostWidth  = 84
	blockGap   = 20
	mostBlocks = 64
)

// matrix draws hosts by rails, a block to a unit. Where there are too many blocks, the healthy ones give way.
func (d *drawing) matrix(blocks []hall.Block, y float64) {
	if len(blocks) == 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13}, d.say(message.New("graph.no-rails")))
		return
	}
	y = d.matrixLegend(y) + 16
	total := len(blocks)
	if total > mostBlocks {
		faulty := slices.DeleteFunc(slices.Clone(blocks), d.allRight)
		if len(faulty) > 0 {
			blocks = faulty
		}
		note := message.New("graph.some-blocks", "shown", min(len(blocks), mostBlocks), "total", total, "faulty", len(faulty))
		blocks = blocks[:min(len(blocks), mostBlocks)]
		y = d.text(box{y: y, width: d.pageWidth, size: 12}, d.say(note)) + 12
	}
	x, bottom := 0.0, y
	for _, block := range blocks {
		if x > 0 && x+blockWidth(block) > d.pageWidth {
			x, y = 0, bottom+blockGap
		}
		bottom = max(bottom, d.block(block, x, y))
		x += blockWidth(block) + blockGap
	}
}

func blockWidth(b hall.Block) float64 { return hostWidth + float64(len(b.Rails))*cellWidth }

func (d *drawing) allRight(b hall.Block) bool {
	for _, host := range b.Hosts {
		for _, c := range d.hall.Devices[host].Cables {
			if d.hall.Cables[c].Rail != hall.NoRail && d.status(c) != report.OK {
				return false
			}
		}
	}
	return true
}

// block paints the ground as right, and then only the cells that are not: a node for each would be slow.
func (d *drawing) block(b hall.Block, x, y float64) float64 {
	left, top := x+hostWidth, y+cellHeight+4
	height := float64(len(b.Hosts)) * cellHeight
	for column, rail := range b.Rails {
		at := left + float64(column)*cellWidth
		d.box(box{x: at, y: y, width: cellWidth, height: cellHeight, size: 9, bold: true, lines: []string{strconv.Itoa(rail)}})
		d.box(box{x: at + 1, y: top - 3.5, width: cellWidth - 2, height: 1.5, fill: railColor(rail)})
		d.box(box{x: at, y: top, width: cellWidth, height: height, fill: lookOf(report.OK).fill, border: paper})
	}
	for row, host := range b.Hosts {
		faulty := false
		for column, rail := range b.Rails {
			cell := box{x: left + float64(column)*cellWidth, y: top + float64(row)*cellHeight, width: cellWidth, height: cellHeight, fill: paper}
			if c, ok := d.hall.Cell(host, rail); ok {
				if d.status(c) == report.OK {
					continue
				}
				faulty = faulty || hall.Faulty(d.status(c))
				cell = statusCell(cell, d.status(c))
				if reached, wrong := d.hall.WrongRail(c); wrong {
					cell.lines = []string{strconv.Itoa(reached)}
				}
			}
			d.box(cell)
		}
		name := box{x: x, y: top + float64(row)*cellHeight, width: hostWidth - 4, size: 9, ink: faintInk}
		if faulty {
			name.bold, name.ink = true, ink
		}
		if faulty || row == 0 || row == len(b.Hosts)-1 || len(d.hall.Devices) <= 1024 {
			// Set against its own block, a name cannot be taken for a row of the one before.
			name.lines = []string{shorten(d.hall.Devices[host].Name, name.width, name.size)}
			name.width, name.height = textWidth(name.lines[0], name.size)+6, cellHeight
			name.x = left - name.width
			d.box(name)
		}
	}
	return top + height
}

func statusCell(b box, status report.Status) box {
	look := lookOf(status)
	b.fill, b.ink, b.border, b.size, b.bold = look.fill, look.ink, paper, 9, true
	if status == report.Pending {
		b.border = rule
	}
	if look.sign != "" {
		b.lines = []string{look.sign}
	}
	return b
}

func (d *drawing) matrixLegend(y float64) float64 {
	x := 0.0
	for _, status := range []report.Status{report.OK, report.Miswired, report.Down, report.Degraded, report.Unverified, report.Pending} {
		d.box(statusCell(box{x: x, y: y + 1, width: cellWidth, height: cellHeight}, status))
		words := d.say(statusText(status))
		d.text(box{x: x + cellWidth + 6, y: y, width: textWidth(words, 11) + 8}, words)
		x += cellWidth + textWidth(words, 11) + 28
	}
	return d.text(box{y: y + 20, width: d.pageWidth, ink: faintInk}, d.say(message.New("graph.matrix-key")))
}
