package graph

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
	// In a hall of more devices than this, a block names only its first, last and faulty hosts.
	mostNamedDevices = 1024
)

// matrix draws the heading, and hosts by rails with a block to a unit.
func (d *drawing) matrix() {
	blocks := d.hall.Blocks()
	inOneRow := 0.0
	for _, block := range blocks {
		inOneRow += blockWidth(block) + blockGap
	}
	d.pageWidth = min(max(inOneRow, narrowPage), widePage)
	y := d.heading()
	if len(blocks) == 0 {
		d.text(box{y: y, width: d.pageWidth, size: 13}, d.say(message.New("graph.no-rails")))
		return
	}
	y = d.matrixLegend(y) + 16
	// Where there are too many blocks, the healthy ones are left out.
	if total := len(blocks); total > mostBlocks {
		faulty := slices.DeleteFunc(slices.Clone(blocks), d.allRight)
		if len(faulty) > 0 {
			blocks = faulty
		}
		blocks = blocks[:min(len(blocks), mostBlocks)]
		note := message.New("graph.some-blocks", "shown", len(blocks), "total", total, "faulty", len(faulty))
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
		if d.hall.Devices[host].Faulty {
			return false
		}
		for _, c := range d.hall.Devices[host].Cables {
			if d.hall.Cables[c].Rail != hall.NoRail && d.status(c) != report.OK {
				return false
			}
		}
	}
	return true
}

// block paints the ground as right, and then only the cells that are not, because a node for each cell would be slow.
func (d *drawing) block(b hall.Block, x, y float64) (bottom float64) {
	left, top := x+hostWidth, y+cellHeight+2
	height := float64(len(b.Hosts)) * cellHeight
	ground := lookOf(report.OK).fill
	for column, rail := range b.Rails {
		at, number := left+float64(column)*cellWidth, strconv.Itoa(rail)
		d.add(&box{x: at, y: y, width: cellWidth, height: cellHeight, size: 9, bold: true, lines: []string{number}})
		d.add(&box{name: "rail " + number, x: at, y: top, width: cellWidth, height: height, fill: ground, border: paper})
	}
	for row, host := range b.Hosts {
		at := top + float64(row)*cellHeight
		hasFaultyCable := d.cells(host, b.Rails, left, at)
		faulty := hasFaultyCable || d.hall.Devices[host].Faulty
		isFirstOrLast := row == 0 || row == len(b.Hosts)-1
		if faulty || isFirstOrLast || len(d.hall.Devices) <= mostNamedDevices {
			d.hostName(d.hall.Devices[host].Name, faulty, left, at)
		}
	}
	return top + height
}

// cells draws those of a host's cells that are not right. A rail on which it has no cable in scope is blank.
func (d *drawing) cells(host int, rails []int, x, y float64) (faulty bool) {
	for column, rail := range rails {
		cable, hasCable := d.hall.Cell(host, rail)
		if hasCable && d.status(cable) == report.OK {
			continue
		}
		cell := &box{width: cellWidth, height: cellHeight, fill: paper}
		if hasCable {
			cell = statusCell(d.status(cable))
			faulty = faulty || hall.Faulty(d.status(cable))
			if reached, wrong := d.hall.WrongRail(cable); wrong {
				cell.lines = []string{strconv.Itoa(reached)}
			}
		}
		cell.name = d.hall.Devices[host].Name + " rail " + strconv.Itoa(rail)
		cell.x, cell.y = x+float64(column)*cellWidth, y
		d.add(cell)
	}
	return faulty
}

// hostName ends at the left edge of its own block, so that it cannot be taken for a row of the block before.
func (d *drawing) hostName(name string, faulty bool, right, y float64) {
	b := &box{name: name, y: y, height: cellHeight, size: 9, ink: faintInk}
	text := d.fitName(name, hostWidth-4, b.size)
	b.width = textWidth(text, b.size) + 6
	if faulty {
		text = "! " + text
		b.bold, b.ink, b.width = true, vermilion, textWidth(text, b.size)*boldWidth+6
	}
	b.x, b.lines = right-b.width, []string{text}
	d.add(b)
}

func statusCell(status report.Status) *box {
	look := lookOf(status)
	b := &box{width: cellWidth, height: cellHeight, fill: look.fill, border: paper}
	b.lines, b.ink, b.size, b.bold = []string{look.sign}, look.ink, 9, true
	if status == report.Pending {
		b.border = rule
	}
	return b
}

func (d *drawing) matrixLegend(y float64) float64 {
	x := 0.0
	statuses := []report.Status{report.OK, report.Miswired, report.Down, report.Degraded, report.Unverified, report.Pending}
	for _, status := range statuses {
		sample := statusCell(status)
		sample.name, sample.x, sample.y = "legend", x, y+1
		d.add(sample)
		words := d.say(statusText(status))
		d.text(box{x: x + cellWidth + 6, y: y, width: textWidth(words, 11) + 8}, words)
		x += cellWidth + textWidth(words, 11) + 28
	}
	return d.text(box{y: y + 20, width: d.pageWidth, ink: faintInk}, d.say(message.New("graph.matrix-key")))
}
