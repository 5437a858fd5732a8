// Package picture lays out the graphs of a report, and gives everything its place.
// Left to itself, Graphviz makes a hairball of a fat tree and takes minutes over it.
package picture

import (
	"cmp"
	"fmt"
)

const (
	pointsPerInch = 72
	// margin surrounds the picture.
	margin = 0.3 * pointsPerInch
)

// canvas collects boxes and curves. Its unit is the point, and y grows downward.
// Curves are drawn last, because none passes through a box that it does not end on.
type canvas struct {
	boxes         []box
	curves        []curve
	width, height float64
}

type point struct{ x, y float64 }

// box is a rectangle with centred lines of text. Its place is its top left corner.
type box struct {
	x, y, width, height float64
	lines               []string
	size                float64
	bold                bool
	fill, border, ink   string
	pen                 float64
	dashed, flushLeft   bool
}

func (b box) middle() point { return point{b.x + b.width/2, b.y + b.height/2} }

// box draws a rectangle, and returns its name for curves.
func (c *canvas) box(b box) string {
	b.size, b.ink, b.border, b.pen = cmp.Or(b.size, 11), cmp.Or(b.ink, ink), cmp.Or(b.border, b.fill), cmp.Or(b.pen, 1)
	c.width, c.height = max(c.width, b.x+b.width), max(c.height, b.y+b.height)
	c.boxes = append(c.boxes, b)
	return boxName(len(c.boxes) - 1)
}

func boxName(place int) string { return fmt.Sprint("n", place+1) }

// text writes lines flush left, wrapped to the box's width, and returns the y below them.
func (c *canvas) text(b box, words string) float64 {
	if words == "" {
		return b.y
	}
	b.size = cmp.Or(b.size, 11)
	room := b.width
	if b.bold {
		room /= 1.12 // the widest of the stand-ins, DejaVu Sans, is that much wider in bold
	}
	b.lines, b.flushLeft = wrap(words, room, b.size), true
	b.height = float64(len(b.lines)) * b.size * 1.25
	c.box(b)
	return b.y + b.height
}

// stroke is how a line looks.
type stroke struct {
	color string
	pen   float64
	style string
}

// curve is a cubic curve between two boxes.
type curve struct {
	stroke
	from, to, tooltip string
	points            [4]point
}

func (c *canvas) curve(from, to string, s stroke, tooltip string, points [4]point) {
	c.curves = append(c.curves, curve{s, from, to, tooltip, points})
}

func across(from, to point) [4]point {
	middle := (from.x + to.x) / 2
	return [4]point{from, {middle, from.y}, {middle, to.y}, to}
}

func upright(from, to point) [4]point {
	third := (to.y - from.y) / 3
	return [4]point{from, {from.x, from.y + third}, {to.x, to.y - third}, to}
}
